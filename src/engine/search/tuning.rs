//! The search's margins and thresholds. Change them only on the evidence of a match.

/// Reverse futility applies up to this depth.
pub const SURPLUS_DEPTH: i32 = 6;
/// The lead, for each ply left, that is taken to be safe.
pub const SURPLUS_PER_PLY: i32 = 50;
/// The null move is tried from this depth.
pub const NULL_MOVE_DEPTH: i32 = 3;
/// What a killer adds to an action's history.
pub const KILLER_MERIT: i32 = 4000;
/// From this depth the network orders the actions.
pub const ESTIMATED_ORDER_DEPTH: i32 = 4;
/// What a point of its score counts for against history.
pub const ESTIMATE_MERIT: i32 = 100;
/// Quiet actions that are always tried.
pub const LATE_BASE: i32 = 4;
/// How many more are tried with depth.
pub const LATE_PER_DEPTH_SQUARED: i32 = 2;
/// The most that a quiet action is expected to gain.
pub const SHORTFALL_BASE: i32 = 40;
/// How much more for each ply left.
pub const SHORTFALL_PER_PLY: i32 = 60;
/// How far past the horizon hits are followed.
pub const QUIESCENCE_PLIES: i32 = 4;
/// The most that a hit past the horizon is expected to gain.
pub const HIT_GAIN: i32 = 300;
/// How many hits are tried in a position past the horizon.
pub const QUIESCENCE_WIDTH: i32 = 3;
/// The least reduction of a late action, in 1024ths of a ply.
pub const REDUCTION_BASE: i32 = 500;
/// How fast it grows with depth and lateness, in tenths.
pub const REDUCTION_GROWTH: i32 = 10;
