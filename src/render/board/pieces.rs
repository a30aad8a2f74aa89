//! Guards and queens, each bearing the name of its cell.

use super::{
    layout::{centre, surroundings},
    sprites::SPRITES,
};
use crate::{
    render::{
        paint::{Align, Canvas, Point, Type, point},
        theme::Ink,
    },
    rules::{Cell, Piece, Position, Role, Side},
};

struct Livery {
    face: Ink,
    shade: Ink,
    outline: Ink,
    name: Ink,
}

const fn livery(side: Side) -> Livery {
    use Ink::*;
    match side {
        Side::White => Livery { face: White, shade: WhiteShade, outline: Outline, name: Black },
        Side::Black => {
            Livery { face: Black, shade: BlackShade, outline: BlackOutline, name: White }
        }
    }
}

pub(super) fn draw_all(canvas: &mut Canvas, position: &Position) {
    for side in Side::BOTH {
        position.guards(side).for_each(|cell| draw_guard(canvas, side, cell));
    }
    // A crown stands proud of its cell, so it goes over the guards.
    for side in Side::BOTH {
        position.queen(side).into_iter().for_each(|cell| draw_queen(canvas, side, cell));
    }
}

fn draw_guard(canvas: &mut Canvas, side: Side, cell: Cell) {
    if canvas.shows(surroundings(cell)) {
        let (at, livery) = (centre(cell), livery(side));
        SPRITES.piece.stamp(canvas, at, livery.outline, livery.face);
        canvas.stamp(&SPRITES.piece_side, at, livery.shade);
        canvas.write(
            &cell.to_string(),
            Type::Body,
            at - point(0.0, 2.0),
            Align::Centre,
            livery.name,
        );
    }
}

fn draw_queen(canvas: &mut Canvas, side: Side, cell: Cell) {
    let (at, livery) = (centre(cell), livery(side));
    SPRITES.piece.stamp(canvas, at, livery.outline, livery.face);
    canvas.stamp(&SPRITES.queen_band, at, Ink::Gold);
    SPRITES.crown.stamp(canvas, at - point(0.0, 27.0), Ink::Outline, Ink::Gold);
    canvas.write(&cell.to_string(), Type::Body, at + point(0.0, 3.0), Align::Centre, livery.name);
}

/// A disc in a side's colour, to stand beside a name.
pub fn draw_token(canvas: &mut Canvas, side: Side, at: Point, outline: Ink) {
    SPRITES.token.stamp(canvas, at, outline, livery(side).face);
}

/// A small piece that waits off the board.
pub(super) fn draw_spare(canvas: &mut Canvas, piece: Piece, at: Point) {
    match piece.role {
        Role::Queen => SPRITES.spare_queen.stamp(canvas, at, Ink::Gold, Ink::Gold),
        Role::Guard => SPRITES.spare_guard.stamp(canvas, at, Ink::Muted, livery(piece.side).face),
    }
}
