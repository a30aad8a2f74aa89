//! The engine over UGI.
