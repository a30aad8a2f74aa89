//! The bot when things go wrong.
