//! A whole game as an animated GIF.
//!
//! After the first frame only the areas that change are drawn. Far-apart areas get frames of their
//! own, a moment each: one frame round them all would be most of the picture.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::{
    Scene, Theme,
    board::{self, layout, margins::CAPTION_LINE},
    paint::{Area, Palette},
};
use crate::rules::{Action, Record};

/// Delays, in hundredths of a second. Viewers stretch anything shorter than `MOMENT`.
const MOMENT: u16 = 2;
const OPENING: u16 = 120;
const ENDING: u16 = 500;

/// The game with its players' names, move numbers and result, looping for ever.
pub fn replay(record: &Record, theme: Theme) -> Vec<u8> {
    encode(record, theme).expect("frames lie within the picture, and memory takes any write")
}

fn encode(record: &Record, theme: Theme) -> Result<Vec<u8>, EncodingError> {
    let (width, height) = (layout::PICTURE.width() as u16, layout::PICTURE.height() as u16);
    let mut gif = Encoder::new(Vec::new(), width, height, Palette::of(theme).bytes())?;
    gif.set_repeat(Repeat::Infinite)?;

    let (positions, actions) = (record.game.positions(), record.game.actions());
    let names = Some(record.names.clone().map(Option::unwrap_or_default));
    let mut scene = Scene { names, theme, ..Scene::new(positions[0]) };
    for (ply, &position) in positions.iter().enumerate() {
        let recent = &actions[ply.saturating_sub(2)..ply];
        let is_end = ply == actions.len();
        scene.position = position;
        scene.last = recent.last().copied().into_iter().collect();
        scene.caption = (ply > 0).then(|| format!("Move {ply}"));
        scene.outcome = record.outcome.filter(|_| is_end);
        let areas = if ply == 0 || is_end { vec![layout::PICTURE] } else { changes(recent) };
        let delay = match recent.last() {
            _ if is_end => ENDING,
            Some(&action) => pace(action, actions.len()),
            None => OPENING,
        };
        write_areas(&mut gif, &scene, &areas, delay)?;
    }
    gif.into_inner()
}

/// How long an action is shown: less in a long game, and more when it strikes.
fn pace(action: Action, game_length: usize) -> u16 {
    let usual = (6000 / game_length).clamp(20, 60) as u16;
    if action.victims().is_empty() { usual } else { 2 * usual }
}

/// The move number, the marks of the action before, and the latest action.
fn changes(recent: &[Action]) -> Vec<Area> {
    let mut areas = vec![CAPTION_LINE];
    for area in recent.iter().filter_map(|&action| footprint(action)) {
        match areas.last_mut() {
            Some(last) if last.union(area).pixels() <= last.pixels() + area.pixels() => {
                *last = last.union(area);
            }
            _ => areas.push(area),
        }
    }
    areas
}

fn footprint(action: Action) -> Option<Area> {
    let cells = action.victims().chain(action.origin()).chain(action.destination());
    cells.map(layout::surroundings).reduce(Area::union)
}

/// Redraws areas of the scene, which then stays until `delay` has passed in all.
fn write_areas(
    gif: &mut Encoder<Vec<u8>>,
    scene: &Scene,
    areas: &[Area],
    delay: u16,
) -> Result<(), EncodingError> {
    for (index, &area) in areas.iter().enumerate() {
        let canvas = board::part(scene, area);
        let area = canvas.area();
        gif.write_frame(&Frame {
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            delay: if index + 1 == areas.len() { delay - MOMENT * index as u16 } else { MOMENT },
            dispose: DisposalMethod::Keep,
            buffer: canvas.into_indices().into(),
            ..Frame::default()
        })?;
    }
    Ok(())
}
