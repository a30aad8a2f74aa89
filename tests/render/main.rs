//! Pictures, and boards in words. `UPDATE_GOLDEN=1 cargo test --test render` redraws the golden
//! files, and with them the pictures in `docs/images`.

#![allow(clippy::unwrap_used)]

mod boards;
mod charts;
mod fixtures;
mod golden;
mod replays;
mod words;
