//! An indexed image of a picture, or of one area of it.

use std::ops::Range;

use image::{GrayImage, Luma, Rgb, RgbImage};
use imageproc::drawing::draw_polygon_mut;

use super::{Area, Palette, Point, Shape, Stencil};
use crate::render::theme::{Ink, Theme};

/// Positions are the whole picture's; whatever falls outside the canvas's area is left out.
#[derive(Clone)]
pub struct Canvas {
    area: Area,
    indices: Vec<u8>,
    palette: &'static Palette,
}

impl Canvas {
    pub fn new(area: Area, theme: Theme) -> Self {
        let indices = vec![Ink::Backdrop as u8; area.pixels()];
        Self { area, indices, palette: Palette::of(theme) }
    }

    /// A copy of one area.
    pub fn part(&self, area: Area) -> Self {
        let area = area.intersection(self.area);
        let mut indices = Vec::with_capacity(area.pixels());
        for y in area.top..area.bottom {
            indices.extend_from_slice(&self.indices[self.row(y, area.left..area.right)]);
        }
        Self { area, indices, palette: self.palette }
    }

    /// Copies a newer drawing of some of this canvas onto it, and returns the difference: the least
    /// area that holds every changed pixel, with the others clear.
    pub fn update(&mut self, mut newer: Self) -> Option<Self> {
        let Area { left, top, right, bottom } = newer.area;
        let mut changed: Option<Area> = None;
        for (y, row) in (top..bottom).zip(newer.indices.chunks_mut(newer.area.width().max(1))) {
            let offsets = self.row(y, left..right);
            for (old, new) in self.indices[offsets].iter_mut().zip(&mut *row) {
                (*old, *new) = (*new, if old == new { Palette::CLEAR } else { *new });
            }
            let differs = |&index: &u8| index != Palette::CLEAR;
            if let Some(first) = row.iter().position(differs) {
                let last = row.iter().rposition(differs).unwrap_or(first);
                let span = Area::new(left + first as i32, y, left + last as i32 + 1, y + 1);
                changed = Some(changed.map_or(span, |above| above.union(span)));
            }
        }
        changed.map(|area| newer.part(area))
    }

    pub fn area(&self) -> Area {
        self.area
    }

    pub fn into_indices(self) -> Vec<u8> {
        self.indices
    }

    /// Whether anything drawn in `area` would show.
    pub fn shows(&self, area: Area) -> bool {
        self.area.intersection(area).pixels() > 0
    }

    pub fn fill(&mut self, area: Area, ink: Ink) {
        for y in area.top..area.bottom {
            let row = self.row(y, area.left..area.right);
            self.indices[row].fill(ink as u8);
        }
    }

    /// Fills a polygon quickly, with a jagged edge that something else must cover.
    pub fn flood(&mut self, corners: [Point; 6], ink: Ink) {
        let corners = corners.map(|corner| {
            let (x, y) = corner.pixel();
            imageproc::point::Point::new(x - self.area.left, y - self.area.top)
        });
        let (width, height) = (self.area.width() as u32, self.area.height() as u32);
        let indices = std::mem::take(&mut self.indices);
        let mut image = GrayImage::from_raw(width, height, indices).expect("an index a pixel");
        draw_polygon_mut(&mut image, &corners, Luma([ink as u8]));
        self.indices = image.into_raw();
    }

    /// Draws a shape that is needed only once.
    pub fn draw(&mut self, shape: &Shape, ink: Ink) {
        self.stamp(&shape.stencil(), Point::ORIGIN, ink);
    }

    pub fn stamp(&mut self, stencil: &Stencil, at: Point, ink: Ink) {
        let (left, top) = at.pixel();
        if !self.shows(stencil.area.shifted((left, top))) {
            return;
        }
        for run in &stencil.solid {
            let x = left + i32::from(run.x);
            let row = self.row(top + i32::from(run.y), x..x + i32::from(run.length));
            self.indices[row].fill(ink as u8);
        }
        let blends = self.palette.blends(ink);
        for speck in &stencil.fringe {
            if let Some(offset) = self.offset(left + i32::from(speck.x), top + i32::from(speck.y)) {
                let index = &mut self.indices[offset];
                *index = blends[usize::from(speck.cover - 1)][usize::from(*index)];
            }
        }
    }

    fn offset(&self, x: i32, y: i32) -> Option<usize> {
        let Area { left, top, right, bottom } = self.area;
        ((left..right).contains(&x) && (top..bottom).contains(&y))
            .then(|| ((y - top) * (right - left) + x - left) as usize)
    }

    /// The offsets of as much of a row as is on the canvas.
    fn row(&self, y: i32, columns: Range<i32>) -> Range<usize> {
        let (start, end) = (columns.start.max(self.area.left), columns.end.min(self.area.right));
        self.offset(start, y).map_or(0..0, |first| first..first + (end - start).max(0) as usize)
    }

    pub fn rgb(&self) -> RgbImage {
        let width = self.area.width() as u32;
        RgbImage::from_fn(width, self.area.height() as u32, |x, y| {
            Rgb(self.palette.colour(self.indices[(y * width + x) as usize]))
        })
    }

    pub fn png(&self) -> Vec<u8> {
        self.encode_png().expect("a picture has pixels and a palette, and memory takes any write")
    }

    fn encode_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let (width, height) = (self.area.width() as u32, self.area.height() as u32);
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.bytes());
        // Flat colour repeats as it is, so a filter would only cost time.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.indices)?;
        writer.finish()?;
        Ok(file)
    }
}
