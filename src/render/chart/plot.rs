//! The frame that both charts share: a series across a box, with its scales.

use crate::render::{
    paint::{Align, Area, Canvas, Point, Shape, Type, point},
    theme::Ink,
};

pub const PICTURE: Area = Area::new(0, 0, 920, 560);
pub const BOX: Area = Area::new(136, 104, 856, 472);
/// Where the heading starts and ends.
pub const HEADING: [Point; 2] = [point(50.0, 56.0), point(870.0, 56.0)];

/// The point that is these shares of the way across the box and up it.
pub fn at(across: f32, up: f32) -> Point {
    let x = BOX.left as f32 + across * BOX.width() as f32;
    point(x, BOX.bottom as f32 - up * BOX.height() as f32)
}

/// How far across the box the value at `index` stands. A lone value stands at the end.
pub fn across(index: usize, count: usize) -> f32 {
    if count > 1 { index as f32 / (count - 1) as f32 } else { 1.0 }
}

/// The line through heights from 0 to 1, from side to side, with at most a point a pixel.
pub fn curve(heights: &[f32]) -> Vec<Point> {
    let count = heights.len();
    let kept = (0..count).rev().step_by(count.div_ceil(BOX.width()).max(1)).rev();
    let start = heights.first().map(|&first| at(0.0, first));
    start.into_iter().chain(kept.map(|index| at(across(index, count), heights[index]))).collect()
}

/// The part of the box below a curve.
pub fn beneath(curve: &[Point]) -> Shape {
    Shape::polygon(curve.iter().copied().chain([at(1.0, -0.001), at(0.0, -0.001)]))
}

/// A line across the box, with its value at the left.
pub fn draw_level(canvas: &mut Canvas, up: f32, label: &str, ink: Ink) {
    let start = at(0.0, up);
    let (_, y) = start.pixel();
    canvas.fill(Area::new(BOX.left, y - 1, BOX.right, y + 1), ink);
    canvas.write(label, Type::Body, start - point(12.0, 0.0), Align::Right, Ink::Muted);
}

/// Numbers beneath the box, for `count` values of which the first is number `first`.
pub fn draw_count(canvas: &mut Canvas, unit: &str, first: usize, count: usize) {
    let y = BOX.bottom as f32 + 36.0;
    canvas.write(unit, Type::Small, point(HEADING[0].x, y), Align::Left, Ink::Muted);
    let step = round_step(count as f64 / 7.0) as usize;
    for number in (first..first + count).filter(|number| number % step == 0) {
        let x = at(across(number - first, count), 0.0).x;
        let tick = Area::new(-1, 0, 1, 10).shifted((x as i32, BOX.bottom));
        canvas.fill(tick, Ink::Muted);
        canvas.write(&number.to_string(), Type::Body, point(x, y), Align::Centre, Ink::Muted);
    }
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is at least `least`, which is finite.
pub fn round_step(least: f64) -> f64 {
    let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    steps.find(|&step| step >= least).unwrap_or(least)
}
