//! Tests that run the real serenity client against a Discord stand-in on loopback.

mod faults;
mod harness;
mod play;
#[path = "../standin/mod.rs"]
mod standin;
mod standin_checks;
#[path = "../support/mod.rs"]
mod support;
