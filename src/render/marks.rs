//! Which cells a scene singles out, for pictures and text alike.

use super::Scene;
use crate::rules::{Cell, CellSet, Outcome, Victory};

pub struct Marks {
    /// Cells that the last turn left vacant.
    pub left: CellSet,
    /// Cells that the last turn landed on.
    pub landed: CellSet,
    /// Ousted pieces, and the vacant cell of one that was just driven back.
    pub struck: CellSet,
    /// The winning formation.
    pub crowned: CellSet,
}

impl Marks {
    pub fn of(scene: &Scene) -> Self {
        let (last, vacant) = (scene.last.iter(), scene.position.vacant());
        let driven = last.clone().flat_map(|action| action.victims()).collect::<CellSet>() & vacant;
        Self {
            left: last.clone().filter_map(|action| action.origin()).collect::<CellSet>() & vacant,
            landed: last.filter_map(|action| action.destination()).collect::<CellSet>() - vacant,
            struck: scene.position.ousted() | driven,
            crowned: match scene.outcome {
                Some(Outcome::Won(_, Victory::Formation)) => CellSet::ring(1) | Cell::THRONE,
                _ => CellSet::EMPTY,
            },
        }
    }
}
