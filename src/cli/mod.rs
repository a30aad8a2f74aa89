//! The command line.

pub mod ugi;
