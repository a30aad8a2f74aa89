//! A scene as a picture, in layers: the empty board, marked cells, pieces, arrows and margins.

mod arrowheads;
mod arrows;
mod background;
mod cells;
pub mod layout;
pub mod margins;
pub mod pieces;
mod sprites;

use super::{
    Scene,
    marks::Marks,
    paint::{Area, Canvas},
};

pub fn picture(scene: &Scene) -> Canvas {
    let has_heading = scene.names.is_some() || scene.caption.is_some();
    let area = if has_heading { layout::PICTURE } else { layout::BOARD_ALONE };
    let mut canvas = part(scene, &Marks::of(scene), area);
    margins::draw_turn(&mut canvas, scene);
    canvas
}

/// One area of the picture, with no sign of whose turn it is.
pub fn part(scene: &Scene, marks: &Marks, area: Area) -> Canvas {
    let mut canvas = background::of(scene.theme).part(area);
    let darts = arrows::Darts::of(scene);
    cells::draw_marked(&mut canvas, scene, marks);
    darts.draw_trails(&mut canvas);
    pieces::draw_all(&mut canvas, &scene.position);
    darts.draw_heads(&mut canvas);
    cells::draw_crosses(&mut canvas, marks.struck);
    margins::draw(&mut canvas, scene);
    canvas
}
