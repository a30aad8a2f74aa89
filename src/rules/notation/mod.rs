//! Text for actions, positions and whole games: written one way, read in many.

mod canonical;
mod position_string;
mod reading;
mod record;
mod record_reader;
mod tokens;

pub use canonical::BadAction;
pub use position_string::BadPosition;
pub use reading::{Manner, Misread, Question, Reading, Typed};
pub use record::Record;
pub use record_reader::BadRecord;
pub use tokens::NotAMove;
