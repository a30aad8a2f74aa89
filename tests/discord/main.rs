//! Tests that run the real serenity client against a Discord stand-in on loopback.

#[path = "../standin/mod.rs"]
mod standin;
mod standin_checks;
