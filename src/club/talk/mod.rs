//! The club's whole interface to a front end: what comes in, and what goes out.

mod command;
mod control;
mod message;
mod ports;
mod request;
mod slash;

pub(super) use command::{ChallengeOptions, Command, Setting};
pub use control::{Control, Piece};
pub use message::{Attachment, Button, Choice, Emphasis, Menu, Message, Reply, Row};
pub use ports::{Backlog, Courier, Markup, Nonce, Responder, Undelivered};
pub use request::{Argument, Authority, Input, Request, Room, Said, Suggestion, Upload};
pub use slash::{COMMANDS, OptionKind, OptionSpec, Spec};
