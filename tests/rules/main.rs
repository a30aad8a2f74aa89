//! The rules core, against check values and against itself.

mod vectors;
