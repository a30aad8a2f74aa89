use agon::{render::Scene, rules::CellSet};
use anstream::adapter::strip_str;

use crate::{fixtures::*, golden::assert_text};

#[test]
fn alt_text_describes_the_position() {
    assert_eq!(
        double_ousting().alt_text(),
        "Agon board, classic rules. Game 12 · move 1. Black to replace. \
         White (Ada): queen a1; guards a4, a5, a6, f3, f5, h5. \
         Black (Grace): queen f4; guards g5, j7, k3, k4, k5, k6. \
         Last: e5-f5xf4xg5. Ousted: f4, g5."
    );
    assert_eq!(
        Scene::of(&game(JAQUES_WIN), 0).alt_text(),
        "Agon board, jaques rules. White: 7 off the board. Black: 7 off the board."
    );
    let won = Scene::of(&game(CLASSIC_WIN), usize::MAX).alt_text();
    assert!(won.contains("White wins (formation). White: queen f6 on the throne;"), "{won}");
}

fn choosing() -> Scene {
    let targets = CellSet::around(cell("c3"));
    Scene { selected: Some(cell("f4")), targets, ..double_ousting() }
}

#[test]
fn text_boards_match_their_golden_files() {
    assert_text("tests/render/golden/plain.txt", &choosing().text());
    assert_text("tests/render/golden/terminal.txt", &strip_str(&choosing().ansi()).to_string());
}

#[test]
fn the_terminal_board_is_coloured_and_names_every_cell() {
    let board = Scene::of(&game(CLASSIC_WIN), 0).ansi();
    assert!(board.contains("\u{1b}[48;5;"));
    let words = strip_str(&board).to_string();
    let named: CellSet = words.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    assert_eq!(named, CellSet::BOARD);
}

#[test]
fn any_scene_keeps_within_its_limits() {
    for text in awkward_names() {
        let scene = overloaded(&text);
        let alt_text = scene.alt_text();
        assert!(alt_text.encode_utf16().count() <= 1024 && alt_text.contains("queen f4"));

        let plain = scene.text();
        assert_eq!(plain, overloaded("Ada").text(), "people's text stays out of a code block");
        assert!(plain.len() < 900 && plain.lines().all(|line| line.len() <= 32), "{plain}");

        let terminal = scene.ansi();
        assert!(!terminal.contains("\u{1b}[31m") && !terminal.contains(['\0', '\u{202e}']));
        assert!(strip_str(&terminal).to_string().lines().all(|line| line.chars().count() <= 80));
    }
}
