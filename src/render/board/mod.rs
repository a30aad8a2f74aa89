//! A scene as a picture, in layers: the empty board, marked cells, pieces, arrows and margins.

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
    let mut canvas = part(scene, if has_heading { layout::PICTURE } else { layout::BOARD_ALONE });
    margins::draw_turn(&mut canvas, scene);
    canvas
}

/// One area of the picture, with no sign of whose turn it is.
pub fn part(scene: &Scene, area: Area) -> Canvas {
    let mut canvas = background::of(scene.theme).part(area);
    let (marks, darts) = (Marks::of(scene), arrows::Darts::of(scene));
    cells::draw_marked(&mut canvas, scene, &marks);
    darts.draw_shafts(&mut canvas, scene.position.vacant());
    pieces::draw_all(&mut canvas, &scene.position);
    darts.draw_heads(&mut canvas);
    cells::draw_crosses(&mut canvas, marks.struck);
    margins::draw(&mut canvas, scene);
    canvas
}
