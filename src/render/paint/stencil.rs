//! A shape as runs of pixels, ready to be stamped in any ink.

use super::Area;

/// The coverage of a pixel wholly inside a shape. Finer steps cost bytes and time, and barely show.
pub const SOLID: u8 = 3;

#[derive(Default)]
pub struct Stencil {
    /// Holds every run. Both are measured from the point where the stencil is stamped.
    pub(super) area: Area,
    pub(super) solid: Vec<Run>,
    pub(super) fringe: Vec<Speck>,
}

/// Wholly covered pixels side by side.
pub(super) struct Run {
    pub x: i16,
    pub y: i16,
    pub length: u16,
}

/// A partly covered pixel.
pub(super) struct Speck {
    pub x: i16,
    pub y: i16,
    pub cover: u8,
}

impl Stencil {
    /// From one sample for each pixel of `area`, and the share of the pixel that a sample covers.
    pub(super) fn new<T: Copy + PartialEq>(
        area: Area,
        samples: &[T],
        share: impl Fn(T) -> f32,
    ) -> Self {
        let mut stencil = Self { area, ..Self::default() };
        for (y, row) in (area.top as i16..).zip(samples.chunks(area.width().max(1))) {
            let mut x = area.left as i16;
            for alike in row.chunk_by(T::eq) {
                let end = x + alike.len() as i16;
                match (share(alike[0]) * f32::from(SOLID) + 0.5) as u8 {
                    0 => {}
                    SOLID.. => stencil.add_run(Run { x, y, length: alike.len() as u16 }),
                    cover => stencil.fringe.extend((x..end).map(|x| Speck { x, y, cover })),
                }
                x = end;
            }
        }
        stencil
    }

    fn add_run(&mut self, run: Run) {
        match self.solid.last_mut() {
            Some(last) if (last.x + last.length as i16, last.y) == (run.x, run.y) => {
                last.length += run.length;
            }
            _ => self.solid.push(run),
        }
    }
}
