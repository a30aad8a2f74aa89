//! What several test programs share.

#![allow(dead_code, unused_imports, reason = "each test program uses a part of this module")]

mod database;
mod games;

pub use database::TestDatabase;
pub use games::{SampleGame, sample_game, sample_games};
