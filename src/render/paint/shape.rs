//! Shapes built from discs and polygons, rasterised by imageproc at four times the size.

use image::Luma;
use imageproc::drawing::{self, draw_filled_circle_mut, draw_polygon_mut};
use itertools::Itertools;

use super::{Area, Point, Stencil};

const SCALE: u32 = 4;

/// Figures in the order drawn: each adds to those before it or cuts into them.
#[derive(Default)]
pub struct Shape(Vec<(Figure, Stroke)>);

enum Figure {
    Disc(Point, f32),
    Polygon(Vec<Point>),
}

#[derive(Clone, Copy)]
enum Stroke {
    Cut,
    Add,
}

impl Shape {
    pub fn disc(centre: Point, radius: f32) -> Self {
        Self(vec![(Figure::Disc(centre, radius), Stroke::Add)])
    }

    pub fn ring(radius: f32, width: f32) -> Self {
        Self::disc(Point::ORIGIN, radius).without(Self::disc(Point::ORIGIN, radius - width))
    }

    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        Self(vec![(Figure::Polygon(corners.into_iter().collect()), Stroke::Add)])
    }

    /// A line through the points, with round ends and joints.
    pub fn line(points: impl IntoIterator<Item = Point> + Clone, width: f32) -> Self {
        let joints = points.clone().into_iter().map(|at| Self::disc(at, width / 2.0));
        let stretches = points.into_iter().tuple_windows().map(|(from, to): (Point, Point)| {
            let aside = (to - from).unit().turned() * (width / 2.0);
            Self::polygon([from + aside, to + aside, to - aside, from - aside])
        });
        joints.chain(stretches).fold(Self::default(), Self::with)
    }

    /// A line round a polygon.
    pub fn outline(corners: &[Point], width: f32) -> Self {
        Self::line(corners.iter().chain(corners.first()).copied(), width)
    }

    /// A polygon grown by `radius` on every side, which rounds its corners.
    pub fn rounded(corners: &[Point], radius: f32) -> Self {
        Self::polygon(corners.iter().copied()).with(Self::outline(corners, radius * 2.0))
    }

    pub fn with(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn without(mut self, other: Self) -> Self {
        self.0.extend(other.0.into_iter().map(|(figure, _)| (figure, Stroke::Cut)));
        self
    }

    pub fn stencil(&self) -> Stencil {
        let bounds = self.0.iter().filter_map(|(figure, _)| figure.bounds()).reduce(Area::union);
        let area = bounds.unwrap_or_default();
        let mut samples = Samples { area, bits: vec![0; area.pixels()] };
        for (figure, stroke) in &self.0 {
            samples.draw(figure, Luma([*stroke as u8]));
        }
        Stencil::new(area, &samples.bits, |bits| bits.count_ones() as f32 / u16::BITS as f32)
    }
}

impl Figure {
    fn bounds(&self) -> Option<Area> {
        match self {
            Self::Disc(centre, radius) => Some(Area::around(*centre, radius + 1.0)),
            Self::Polygon(corners) => {
                corners.iter().map(|&corner| Area::around(corner, 1.0)).reduce(Area::union)
            }
        }
    }
}

/// The enlarged image, with a pixel's sixteen samples in one word: counting bits shrinks it.
struct Samples {
    area: Area,
    bits: Vec<u16>,
}

impl Samples {
    fn draw(&mut self, figure: &Figure, colour: Luma<u8>) {
        let corner = super::point(self.area.left as f32, self.area.top as f32);
        let enlarged = |at: Point| ((at - corner) * SCALE as f32).pixel();
        match figure {
            Figure::Disc(centre, radius) => {
                let radius = (radius * SCALE as f32) as i32;
                draw_filled_circle_mut(self, enlarged(*centre), radius, colour);
            }
            Figure::Polygon(corners) => {
                // imageproc panics if a polygon ends where it began.
                let corners = corners.iter().map(|&at| enlarged(at)).unique();
                let corners = corners.map(|(x, y)| imageproc::point::Point { x, y }).collect_vec();
                if corners.len() > 1 {
                    draw_polygon_mut(self, &corners, colour);
                }
            }
        }
    }

    fn locate(&self, x: u32, y: u32) -> (usize, u32) {
        let word = (y / SCALE) as usize * self.area.width() + (x / SCALE) as usize;
        (word, y % SCALE * SCALE + x % SCALE)
    }
}

impl drawing::Canvas for Samples {
    type Pixel = Luma<u8>;

    fn dimensions(&self) -> (u32, u32) {
        (self.area.width() as u32 * SCALE, self.area.height() as u32 * SCALE)
    }

    fn get_pixel(&self, x: u32, y: u32) -> Luma<u8> {
        let (word, bit) = self.locate(x, y);
        Luma([(self.bits[word] >> bit & 1) as u8])
    }

    fn draw_pixel(&mut self, x: u32, y: u32, Luma([set]): Luma<u8>) {
        let (word, bit) = self.locate(x, y);
        self.bits[word] = self.bits[word] & !(1 << bit) | u16::from(set) << bit;
    }
}
