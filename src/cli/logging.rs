//! The log, on standard error.

use std::io::{self, IsTerminal};

use serde::Deserialize;
use serde_plain::derive_deserialize_from_fromstr;
use strum::EnumString;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{
    Layer, filter::Targets, fmt, layer::SubscriberExt, util::SubscriberInitExt,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LogSettings {
    level: Level,
    format: Format,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
enum Level {
    Error,
    Warn,
    #[default]
    Info,
    Debug,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
enum Format {
    #[default]
    Text,
    Json,
}

derive_deserialize_from_fromstr!(Level, "error, warn, info or debug");
derive_deserialize_from_fromstr!(Format, "text or json");

pub(super) fn start(settings: LogSettings) {
    let level = match settings.level {
        Level::Error => LevelFilter::ERROR,
        Level::Warn => LevelFilter::WARN,
        Level::Info => LevelFilter::INFO,
        Level::Debug => LevelFilter::DEBUG,
    };
    let output = fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .log_internal_errors(false);
    let output = match settings.format {
        Format::Text => output.with_target(false).boxed(),
        Format::Json => output.json().flatten_event(true).boxed(),
    };
    // Only this crate's own lines: serenity's quote payloads and URLs, which hold chat and tokens.
    tracing_subscriber::registry()
        .with(output)
        .with(Targets::new().with_target(env!("CARGO_CRATE_NAME"), level))
        .init();
}
