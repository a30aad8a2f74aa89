//! serenity in and out: events become requests, and replies become messages.
//!
//! No serenity type leaves this module.

mod courier;
mod events;
mod intake;
mod markdown;
mod outgoing;
mod registration;
mod responder;
mod retry;
mod session;

pub use session::{Connection, ServeError, Session, run, sign_in};

/// Discord's ids fit a signed integer, as databases need, until the year 2084.
fn inward(id: impl Into<u64>) -> i64 {
    id.into().cast_signed()
}

fn outward<Id: From<std::num::NonZeroU64>>(id: i64) -> Id {
    std::num::NonZeroU64::new(id.cast_unsigned()).unwrap_or(std::num::NonZeroU64::MIN).into()
}
