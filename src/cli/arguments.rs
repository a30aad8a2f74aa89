//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::render::Theme;

/// Agon, the Victorian race to the throne. With no command, runs the Discord bot.
#[derive(Parser)]
#[command(
    version,
    after_help = "The environment overrides the settings: DISCORD_TOKEN, DATABASE_URL, DISCORD_API_BASE."
)]
pub(super) struct Arguments {
    /// The settings file [default: config.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(subcommand)]
    pub task: Option<Task>,
}

#[derive(Subcommand)]
pub(super) enum Task {
    /// Play in this terminal; an unfinished game is resumed
    Play(PlayOptions),
    /// Run the engine over UGI
    Engine,
    /// Draw a record: its final position as .png, or the whole game as .gif
    Render {
        record: PathBuf,
        /// The file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// wood, dark or contrast
        #[arg(long, default_value_t, value_parser = theme)]
        theme: Theme,
    },
    /// Show what decided a recorded game
    Review { record: PathBuf },
    /// Copy the SQLite store to a new file, safely while the bot runs
    Backup { file: PathBuf },
    /// Copy a SQLite file into the empty store that DATABASE_URL names, and check the copy
    Transfer { file: PathBuf },
}

/// For a new game. They mean what the options of `/challenge` do, and are read by the same code.
#[derive(Args, Default, PartialEq, Eq)]
pub(super) struct PlayOptions {
    /// The engine's level, from 1 to 5 [default: 2]
    #[arg(long)]
    pub level: Option<String>,
    /// classic, jaques, or jaques with variations such as jaques+alternate [default: classic]
    #[arg(long)]
    pub rules: Option<String>,
    /// Your side: white, black or random [default: white]
    #[arg(long)]
    pub side: Option<String>,
    /// Such as "10m total" or 3d/move [default: none]
    #[arg(long)]
    pub clock: Option<String>,
    /// Two people at one keyboard, in place of the engine
    #[arg(long, conflicts_with = "level")]
    pub two_players: bool,
}

fn theme(name: &str) -> Result<Theme, &'static str> {
    name.to_lowercase().parse().map_err(|_| "the themes are wood, dark and contrast")
}
