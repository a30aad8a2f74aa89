//! The board for a terminal: each cell a brick two lines high, its piece over its name.

use anstyle::{Ansi256Color, Color, Style};
use itertools::Itertools;

use super::{notes, one_line, player, rows, status, wrapped};
use crate::{
    render::{Scene, marks::Marks},
    rules::{Cell, Piece, Role, Side},
};

const CELL_WIDTH: usize = 6;
const WIDTH: usize = 78;
const KEY: &str = "W/B side  Q queen  G guard  + throne  o from  > to  x struck  ? choice";

/// From the 256 colours that nearly every terminal has.
mod colour {
    pub const ODD_RING: u8 = 180;
    pub const EVEN_RING: u8 = 137;
    pub const GOLD: u8 = 220;
    pub const CRIMSON: u8 = 160;
    pub const MOVED: u8 = 117;
    pub const STRUCK: u8 = 210;
    pub const CHOICE: u8 = 114;
    pub const LABEL: u8 = 234;
    pub const WHITE: u8 = 231;
    pub const BLACK: u8 = 16;
}

pub fn terminal_board(scene: &Scene) -> String {
    let marks = Marks::of(scene);
    let mut lines = Vec::new();
    if let Some(names) = &scene.names {
        lines.extend(names.iter().map(|(side, name)| player(side, name)));
    }
    // Half the width, since a character can take two columns.
    lines.extend(scene.caption.as_deref().map(|caption| one_line(caption, WIDTH / 2)));
    for (short, cells) in rows() {
        let bricks = cells.into_iter().map(|cell| brick(scene, &marks, cell));
        let (tops, names): (String, String) = bricks.unzip();
        let indent = " ".repeat(short * CELL_WIDTH / 2 + 2);
        lines.extend([tops, names].map(|line| format!("{indent}{line}")));
    }
    lines.push(styled(Style::new().dimmed(), KEY));
    lines.extend(notes(scene).flat_map(|note| wrapped(&note, WIDTH)));
    lines.extend(status(scene).map(|status| styled(Style::new().bold(), &status)));
    lines.iter().join("\n")
}

/// A cell's two lines.
fn brick(scene: &Scene, marks: &Marks, cell: Cell) -> (String, String) {
    let (sign, ground) = match cell.ring() {
        _ if scene.targets.contains(cell) => ('?', colour::CHOICE),
        _ if marks.struck.contains(cell) => ('x', colour::STRUCK),
        _ if scene.selected == Some(cell) => (' ', colour::CHOICE),
        _ if marks.landed.contains(cell) => ('>', colour::MOVED),
        _ if marks.left.contains(cell) => ('o', colour::MOVED),
        _ if marks.crowned.contains(cell) => (' ', colour::GOLD),
        0 => (' ', colour::GOLD),
        1 | 3 | 5 => (' ', colour::ODD_RING),
        _ => (' ', colour::EVEN_RING),
    };
    let (ground, name) = (inked(colour::LABEL, ground), format!("{:^4}", cell.to_string()));
    let (top, middle) = match scene.position.piece_at(cell) {
        Some(piece) => (letters(piece).to_owned(), livery(piece)),
        None if sign == ' ' && cell == Cell::THRONE => (" +  ".to_owned(), ground),
        None => (format!(" {sign}  "), ground),
    };
    let lead = if scene.position.occupied().contains(cell) { sign } else { ' ' };
    let line = |lead: char, text: &str| {
        [styled(ground, &lead.to_string()), styled(middle, text), styled(ground, " ")].concat()
    };
    (line(lead, &top), line(' ', &name))
}

fn letters(piece: Piece) -> &'static str {
    match (piece.side, piece.role) {
        (Side::White, Role::Queen) => "(WQ)",
        (Side::White, Role::Guard) => "(WG)",
        (Side::Black, Role::Queen) => "[BQ]",
        (Side::Black, Role::Guard) => "[BG]",
    }
}

fn livery(piece: Piece) -> Style {
    let (text, ground) = match (piece.side, piece.role) {
        (Side::White, Role::Queen) => (colour::CRIMSON, colour::WHITE),
        (Side::White, Role::Guard) => (colour::BLACK, colour::WHITE),
        (Side::Black, Role::Queen) => (colour::GOLD, colour::BLACK),
        (Side::Black, Role::Guard) => (colour::WHITE, colour::BLACK),
    };
    inked(text, ground).bold()
}

fn inked(text: u8, ground: u8) -> Style {
    let colour = |number| Some(Color::Ansi256(Ansi256Color(number)));
    Style::new().fg_color(colour(text)).bg_color(colour(ground))
}

pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}
