//! Marks on cells. Each has a shape of its own as well as a colour.

use super::{layout::centre, sprites::SPRITES};
use crate::{
    render::{
        ArrowStyle, Scene,
        marks::Marks,
        paint::{Align, Canvas, Type, point},
        theme::Ink,
    },
    rules::{Cell, CellSet},
};

pub fn draw_name(canvas: &mut Canvas, cell: Cell) {
    canvas.write(&cell.to_string(), Type::Body, centre(cell), Align::Centre, Ink::Label);
}

pub fn draw_marked(canvas: &mut Canvas, scene: &Scene, marks: &Marks) {
    let vacant = scene.position.vacant();
    // A dot would be lost beneath a piece, and the throne keeps its own colour.
    let framed =
        (scene.targets - (vacant - Cell::THRONE)).chain(scene.selected).collect::<CellSet>();
    let choices = (scene.targets | framed | advised(scene)) - Cell::THRONE;
    let even_rings = CellSet::ring(2) | CellSet::ring(4);
    let tints = [
        (marks.left | marks.landed, Ink::MovedCell),
        (marks.crowned, Ink::Throne),
        (marks.struck, Ink::StruckCell),
        (choices - even_rings, Ink::ChoiceCell),
        (choices & even_rings, Ink::EvenChoiceCell),
    ];
    let mut covered = CellSet::EMPTY;
    for (cells, ink) in tints {
        covered |= cells;
        cells.for_each(|cell| canvas.stamp(&SPRITES.tint, centre(cell), ink));
    }
    for (cells, ink) in [(marks.left, Ink::Moved), (marks.struck & vacant, Ink::Struck)] {
        (cells - scene.targets).for_each(|cell| canvas.stamp(&SPRITES.ghost, centre(cell), ink));
    }
    (scene.targets & vacant).for_each(|cell| canvas.stamp(&SPRITES.dot, centre(cell), Ink::Choice));
    framed.for_each(|cell| canvas.stamp(&SPRITES.frame, centre(cell), Ink::Choice));
    (covered & vacant).for_each(|cell| draw_name(canvas, cell));
}

/// Both ends of each advised action.
fn advised(scene: &Scene) -> CellSet {
    let advice = scene.arrows.iter().filter(|arrow| arrow.style == ArrowStyle::Advice);
    advice.flat_map(|arrow| [arrow.action.origin(), arrow.action.destination()]).flatten().collect()
}

/// A cross at the foot of each struck cell, clear of its name and of a queen's crown.
pub fn draw_crosses(canvas: &mut Canvas, struck: CellSet) {
    for at in struck.map(|cell| centre(cell) + point(0.0, 31.0)) {
        SPRITES.badge.stamp(canvas, at, Ink::White, Ink::Struck);
        canvas.stamp(&SPRITES.cross, at, Ink::White);
    }
}
