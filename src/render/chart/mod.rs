//! Charts: the chances through a game, and a rating through many.

mod chances;
mod plot;
mod rating;

use super::{Theme, paint::Canvas};
use crate::rules::BySide;

#[derive(Clone, Debug, PartialEq)]
pub enum Chart {
    Chances {
        /// White's expected score in each position, from 0 to 1.
        white: Vec<f32>,
        /// The indices of the deciding actions, numbered from 1 in this order. Action `n` leads
        /// from position `n` to the next, where its mark is drawn.
        marks: Vec<usize>,
        names: BySide<String>,
    },
    Rating {
        name: String,
        /// After each rated game, oldest first.
        ratings: Vec<f64>,
    },
}

impl Chart {
    pub fn png(&self, theme: Theme) -> Vec<u8> {
        let mut canvas = Canvas::new(plot::PICTURE, theme);
        match self {
            Self::Chances { white, marks, names } => {
                chances::Chances::new(white, marks, names).draw(&mut canvas);
            }
            Self::Rating { name, ratings } => rating::History::new(name, ratings).draw(&mut canvas),
        }
        canvas.png()
    }

    /// What the chart says, in at most 1024 characters.
    pub fn alt_text(&self) -> String {
        match self {
            Self::Chances { white, marks, names } => {
                chances::Chances::new(white, marks, names).describe()
            }
            Self::Rating { name, ratings } => rating::History::new(name, ratings).describe(),
        }
    }
}
