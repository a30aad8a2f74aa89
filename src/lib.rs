//! Agon, the Victorian race to the throne, as a Discord bot, a terminal game and an engine.

pub mod cli;
pub mod engine;
pub mod render;
pub mod rules;
