//! A monospace board for a phone, with each row between the names of its end cells.

use itertools::Itertools;

use super::{notes, rows, status, wrapped};
use crate::{
    render::Scene,
    rules::{Cell, Side},
};

/// What a phone's code block holds without wrapping.
const WIDTH: usize = 30;
const MOST_NOTE_LINES: usize = 10;

pub fn plain_board(scene: &Scene) -> String {
    let board = rows().map(|(indent, cells)| {
        let symbols: String = cells.iter().flat_map(|&cell| symbol(scene, cell)).collect();
        format!("{:indent$}{} {symbols}{}", "", cells[0], cells[cells.len() - 1])
    });
    let key = (!scene.targets.is_empty()).then(|| "o marks a choice".to_owned());
    let lines = Side::BOTH.map(|side| forces(scene, side)).into_iter().chain(status(scene));
    let lines = lines.chain(key).chain(notes(scene)).flat_map(|line| wrapped(&line, WIDTH));
    board.chain([String::new()]).chain(lines.take(MOST_NOTE_LINES)).join("\n")
}

/// A cell, and the space after it.
fn symbol(scene: &Scene, cell: Cell) -> [char; 2] {
    let letter = match scene.position.piece_at(cell) {
        Some(piece) => piece.letter(),
        None if scene.targets.contains(cell) => 'o',
        None if cell == Cell::THRONE => '+',
        None => '.',
    };
    [letter, if scene.position.ousted().contains(cell) { '*' } else { ' ' }]
}

/// "White Q f1, G a5 b1": both the key to the letters and the names of the cells.
fn forces(scene: &Scene, side: Side) -> String {
    let lists = [scene.position.queen(side).into_iter().collect(), scene.position.guards(side)];
    let mut lists = lists.into_iter().filter_map(|mut cells| {
        let letter = scene.position.piece_at(cells.first()?)?.letter();
        Some(format!(" {letter} {}", cells.join(" ")))
    });
    format!("{side}:{}", lists.join(","))
}
