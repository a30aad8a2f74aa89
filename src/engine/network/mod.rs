//! The learnt evaluation: a small network, one for classic and one for jaques.
//!
//! The first layer is a sum of one row for each piece, so it is updated rather than recomputed.
//! Its halves are clipped and multiplied in pairs, which lets a unit mean "this and that", as a
//! line of three does. Two narrow layers follow.

mod evaluator;
mod features;

use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};
pub use evaluator::{Evaluator, Verdict};
pub use features::{INPUTS, Planes};

use crate::rules::Rules;

pub const SUMS: usize = 384;
pub const PAIRS: usize = SUMS / 2;
pub const SECOND: usize = 16;
pub const THIRD: usize = 32;
/// The log-odds of the mover's expected result, and of a draw.
pub const OUTPUTS: usize = 2;

/// What stands for 1.0 in the first layer.
pub const FIRST_UNIT: i16 = 255;
/// What stands for 1.0 in the second layer's weights.
pub const SECOND_UNIT: i16 = 1024;
/// No weight may be larger, or the integer sums could overflow.
pub const MAX_WEIGHT: f32 = 3.9;

/// The weights, laid out as in their file, which is little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Network {
    pub first: [[i16; SUMS]; INPUTS],
    pub first_bias: [i16; SUMS],
    pub second: [[i16; PAIRS]; SECOND],
    pub second_bias: [f32; SECOND],
    pub third: [[f32; THIRD]; SECOND],
    pub third_bias: [f32; THIRD],
    pub output: [[f32; THIRD]; OUTPUTS],
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a weights file has exactly {} bytes", size_of::<Network>())]
pub struct BadWeights;

impl Network {
    pub fn from_bytes(bytes: &[u8]) -> Result<Arc<Self>, BadWeights> {
        if bytes.len() != size_of::<Self>() {
            return Err(BadWeights);
        }
        let mut network = bytemuck::zeroed_box::<Self>();
        bytemuck::bytes_of_mut(&mut *network).copy_from_slice(bytes);
        Ok(network.into())
    }

    pub fn built_in(rules: Rules) -> Arc<Self> {
        fn load(bytes: &[u8; size_of::<Network>()]) -> Arc<Network> {
            Network::from_bytes(bytes).expect("the size was checked when this was compiled")
        }
        static CLASSIC: LazyLock<Arc<Network>> =
            LazyLock::new(|| load(include_bytes!("../../../nets/classic.bin")));
        static JAQUES: LazyLock<Arc<Network>> =
            LazyLock::new(|| load(include_bytes!("../../../nets/jaques.bin")));
        Arc::clone(if rules.is_classic() { &CLASSIC } else { &JAQUES })
    }
}
