//! The search's margins and thresholds. Change them only on the evidence of a match.

/// The lead that is taken to be safe with one ply left.
pub const SURPLUS_BASE: i32 = 25;
/// How much more it takes for each further ply.
pub const SURPLUS_PER_PLY: i32 = 30;
/// How much more for each 64 of the estimate, since lopsided positions swing further.
pub const SURPLUS_FOR_SHARPNESS: i32 = 15;
/// The lead from which the null move is tried.
pub const NULL_MOVE_SURPLUS: i32 = 10;
/// How many plies a null move saves, in quarters, before one quarter for each ply of depth.
pub const NULL_MOVE_SAVING: i32 = 12;

/// What it adds to an action's history to be the killer.
pub const KILLER_MERIT: i32 = 4000;
/// What it adds to move inward.
pub const INWARD_MERIT: i32 = 400;
/// What it adds to land one ring nearer the throne.
pub const CENTRAL_MERIT: i32 = 70;
/// What a cut-off adds to an action's history, for each ply of depth.
pub const HISTORY_BONUS: i32 = 220;

/// Quiet actions that are always tried.
pub const LATE_BASE: i32 = 4;
/// How many more are tried, in quarters of the square of the depth.
pub const LATE_GROWTH: i32 = 8;
/// The share of that, in sixteenths, for the much more alike ways to put a guard back.
pub const LATE_RETURN_SHARE: i32 = 13;
/// The most that a quiet action is expected to gain.
pub const SHORTFALL_BASE: i32 = 20;
/// How much more for each ply left.
pub const SHORTFALL_PER_PLY: i32 = 35;
/// How much more for each 64 of the estimate.
pub const SHORTFALL_FOR_SHARPNESS: i32 = 10;

/// The least reduction of a late action, in 1024ths of a ply.
pub const REDUCTION_BASE: i32 = 350;
/// How fast it grows with depth and lateness, in sixteenths.
pub const REDUCTION_GROWTH: i32 = 20;
/// How much a good history takes off, for each 4096 of it.
pub const REDUCTION_FOR_HISTORY: i32 = 500;
/// How much less on the principal variation.
pub const REDUCTION_WHEN_OPEN: i32 = 1000;
/// How much less for a step inward.
pub const REDUCTION_WHEN_INWARD: i32 = 200;
/// How much more when a guard is being put back.
pub const REDUCTION_WHEN_RETURNING: i32 = 800;

/// How far past the horizon hits are followed.
pub const QUIESCENCE_PLIES: i32 = 5;
/// The most that a hit past the horizon is expected to gain.
pub const HIT_GAIN: i32 = 200;
/// How many hits are tried in a position past the horizon.
pub const QUIESCENCE_WIDTH: i32 = 3;

/// How many shuffles in a row pass before a lead begins to fade.
pub const STALL_GRACE: i32 = 6;
