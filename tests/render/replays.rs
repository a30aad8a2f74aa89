use agon::{
    render::{Scene, Theme, replay},
    rules::{Game, Record, Rules},
};
use image::DynamicImage;
use itertools::Itertools;

use crate::{
    fixtures::*,
    golden::{approved, frames},
};

fn record(game: Game) -> Record {
    Record { names: names().map(Some), ..Record::of(game) }
}

#[test]
fn the_replay_in_the_docs_is_current() {
    let gif = replay(&record(game(3)), Theme::Wood);
    let approved = approved("docs/images/replay.gif", &gif);
    let decoded = |file| {
        let mut decoder = gif::DecodeOptions::new().read_info(file).unwrap();
        let palette = decoder.global_palette().unwrap().to_vec();
        let frames = std::iter::from_fn(|| {
            let frame = decoder.read_next_frame().unwrap()?;
            Some((frame.left, frame.top, frame.width, frame.delay, frame.buffer.to_vec()))
        });
        (frames.collect_vec(), palette)
    };
    assert!(decoded(gif.as_slice()) == decoded(approved.as_slice()));
}

#[test]
fn a_replay_ends_on_the_picture_of_the_result() {
    let position = "qggggg/6g/8/9/4GG4/3G1QG4/4GG4/9/8/7/6 w -";
    let game = played(Rules::Classic, position, "f4-f5");
    let last = frames(&replay(&record(game.clone()), Theme::Dark)).last().unwrap();
    let last = DynamicImage::from(last.into_buffer()).into_rgb8();
    let caption = Some("Move 1".into());
    let still = Scene { caption, theme: Theme::Dark, ..posted(&game, 1) }.image();
    // A replay does not tint the cells of a move, here f4 and f5.
    let mut differing = still.enumerate_pixels().filter(|&(x, y, pixel)| last[(x, y)] != *pixel);
    assert!(differing.all(|(x, y, _)| x.abs_diff(346) <= 76 && y.abs_diff(500) <= 44));
}

#[test]
fn a_game_with_no_actions_is_one_frame() {
    assert_eq!(frames(&replay(&Record::of(Game::new(Rules::Classic)), Theme::Wood)).count(), 1);
}

#[test]
fn eighty_actions_are_at_most_300_kb() {
    for row in [CLASSIC_WIN, LONGEST, JAQUES_WIN] {
        let mut game = game(row);
        game.truncate(80);
        let bytes = replay(&record(game), Theme::Wood).len();
        assert!(bytes <= 300_000, "row {row}: {bytes}");
    }
}

#[test]
fn the_longest_game_fits_an_upload() {
    let game = game(LONGEST);
    assert_eq!(game.actions().len(), Game::MAX_ACTIONS);
    assert!(replay(&record(game), Theme::Wood).len() <= 10 << 20);
}
