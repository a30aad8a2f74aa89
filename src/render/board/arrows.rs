//! Arrows. Their heads sit on the border between cells, so that names stay readable.

use itertools::Itertools;

use super::{
    cells::draw_name,
    layout::{PITCH, centre, offset},
    sprites::Outlined,
};
use crate::{
    render::{
        ArrowStyle, Scene,
        paint::{Align, Canvas, Point, Shape, Type},
        theme::Ink,
    },
    rules::{Action, Cell, CellSet},
};

/// From the centre of a cell to the middle of the head that points at it.
const STAND_OFF: f32 = PITCH.x / 2.0;
/// Between arrows that join the same two cells.
const LANE_WIDTH: f32 = 30.0;
const SHAFT_WIDTH: f32 = 7.0;

/// The arrows of a scene, with those of its last turn.
pub struct Darts(Vec<Dart>);

struct Dart {
    from: Point,
    to: Point,
    /// `None` for the last turn.
    style: Option<ArrowStyle>,
}

impl Darts {
    pub fn of(scene: &Scene) -> Self {
        let has_arrow = |action| scene.arrows.iter().any(|arrow| arrow.action == action);
        let last = scene.last.iter().filter(|&&action| !has_arrow(action));
        let arrows = scene.arrows.iter().map(|arrow| (arrow.action, Some(arrow.style)));
        let all = last.map(|&action| (action, None)).chain(arrows);
        let mut darts = all.filter_map(|(action, style)| Dart::new(action, style)).collect_vec();
        spread_into_lanes(&mut darts);
        Self(darts)
    }

    /// The shafts of long arrows, which pass beneath pieces and names.
    pub fn draw_shafts(&self, canvas: &mut Canvas, vacant: CellSet) {
        for dart in self.0.iter().filter(|dart| (dart.to - dart.from).length() > PITCH.x * 1.5) {
            let ends = [dart.from + dart.heading() * 32.0, dart.head()];
            canvas.draw(&Shape::line(ends, SHAFT_WIDTH), dart.ink());
            let crossed = vacant.filter(|&cell| dart.passes_over(cell));
            crossed.for_each(|cell| draw_name(canvas, cell));
        }
    }

    pub fn draw_heads(&self, canvas: &mut Canvas) {
        self.0.iter().for_each(|dart| dart.draw_head(canvas));
    }
}

/// Sets arrows between the same two cells side by side, so that none hides another.
fn spread_into_lanes(darts: &mut [Dart]) {
    let routes = darts.iter_mut().into_group_map_by(|dart| {
        let (from, to) = (dart.from.pixel(), dart.to.pixel());
        (from.min(to), from.max(to))
    });
    for sharing in routes.into_values() {
        let gaps = (sharing.len() - 1) as f32;
        let across = sharing[0].heading().turned() * LANE_WIDTH.min(PITCH.x / gaps.max(1.0));
        for (lane, dart) in sharing.into_iter().enumerate() {
            let aside = across * (lane as f32 - gaps / 2.0);
            (dart.from, dart.to) = (dart.from + aside, dart.to + aside);
        }
    }
}

/// Where a placed piece comes from: just off the board, above or below its cell.
fn entrance(cell: Cell) -> Point {
    let (q, r) = cell.axial();
    let ways = [(-1, 1), (0, 1), (0, -1), (1, -1)];
    let outward = ways.into_iter().find(|(dq, dr)| Cell::from_axial(q + dq, r + dr).is_none());
    let (dq, dr) = outward.unwrap_or(ways[0]);
    centre(cell) + offset(dq, dr)
}

impl Dart {
    fn new(action: Action, style: Option<ArrowStyle>) -> Option<Self> {
        let to = action.destination()?;
        let from = action.origin().map_or_else(|| entrance(to), centre);
        Some(Self { from, to: centre(to), style })
    }

    fn heading(&self) -> Point {
        (self.to - self.from).unit()
    }

    fn head(&self) -> Point {
        self.to - self.heading() * STAND_OFF
    }

    fn ink(&self) -> Ink {
        if self.style == Some(ArrowStyle::Advice) { Ink::Choice } else { Ink::Moved }
    }

    /// Whether the shaft may touch a cell's name.
    fn passes_over(&self, cell: Cell) -> bool {
        let (way, heading) = (centre(cell) - self.from, self.heading());
        let along = way.x * heading.x + way.y * heading.y;
        (STAND_OFF..(self.head() - self.from).length()).contains(&along)
            && (way - heading * along).length() < 28.0
    }

    fn draw_head(&self, canvas: &mut Canvas) {
        // One side of the head from tip to tail, as distances ahead and aside.
        let side: &[(f32, f32)] = match self.style {
            None => &[(10.0, 0.0), (-11.0, 13.0)],
            Some(ArrowStyle::Advice) => &[(19.0, 0.0), (-1.0, 18.0), (-1.0, 7.0), (-17.0, 7.0)],
            Some(ArrowStyle::Numbered(_)) => {
                &[(22.0, 0.0), (3.0, 20.0), (3.0, 13.0), (-18.0, 13.0)]
            }
        };
        let mirrored = side[1..].iter().rev().map(|&(ahead, aside)| (ahead, -aside));
        let (at, heading) = (self.head(), self.heading());
        let corners = side.iter().copied().chain(mirrored);
        let corners = corners.map(|(ahead, aside)| heading * ahead + heading.turned() * aside);
        Outlined::polygon(&corners.collect_vec(), 2.0).stamp(canvas, at, Ink::White, self.ink());
        if let Some(ArrowStyle::Numbered(number)) = self.style {
            let middle = at - heading * 3.0;
            canvas.write(&number.to_string(), Type::Small, middle, Align::Centre, Ink::White);
        }
    }
}
