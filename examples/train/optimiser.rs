//! Gradient descent, by Adam with weight decay.

use agon::{engine::network::MAX_WEIGHT, rules::Symmetry};
use itertools::izip;
use multiversion::multiversion;
use rand::RngExt;

use crate::{
    Dice,
    model::{self, Model},
    sample::Sample,
};

const BATCH: usize = 2048;
const DECAY: f32 = 0.02;
/// Steps over which the rate rises from nothing, while the averages fill.
const WARM_UP: f32 = 200.0;

pub struct Optimiser {
    gradient: Box<Model>,
    pub mean: Box<Model>,
    pub mean_square: Box<Model>,
    pub steps: usize,
}

impl Optimiser {
    pub fn new() -> Self {
        let zeroed = bytemuck::zeroed_box;
        Self { gradient: zeroed(), mean: zeroed(), mean_square: zeroed(), steps: 0 }
    }

    /// Learns from `lessons` samples, each drawn at random and turned by a random symmetry, at a
    /// rate that falls as it goes. Returns the root-mean-square error in expected score.
    pub fn fit(
        &mut self,
        model: &mut Model,
        samples: &[Sample],
        lessons: usize,
        rate: f32,
        rng: &mut Dice,
    ) -> f32 {
        let batches = lessons.div_ceil(BATCH);
        let mut squares = 0.0;
        for done in 0..batches {
            let draw = |_| samples[rng.random_range(0..samples.len())];
            for sample in (0..BATCH).map(draw).collect::<Vec<_>>() {
                let inputs = sample.inputs(rng.random_range(0..Symmetry::COUNT));
                let error = model::learn(model, &mut self.gradient, &inputs, sample.targets);
                squares += f64::from(error * error);
            }
            self.steps += 1;
            let share = (1.02 - done as f32 / batches as f32).min(self.steps as f32 / WARM_UP);
            step(self, model, rate * share);
        }
        (squares / (batches * BATCH) as f64).sqrt() as f32
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx2", "x86_64+avx2"))]
fn step(optimiser: &mut Optimiser, model: &mut Model, rate: f32) {
    let Optimiser { gradient, mean, mean_square, .. } = optimiser;
    for (weight, gradient, mean, mean_square) in
        izip!(model.weights(), gradient.weights(), mean.weights(), mean_square.weights())
    {
        // The tiny term keeps unused weights' averages from becoming slow subnormal numbers.
        let slope = std::mem::take(gradient) + 1e-12;
        *mean += 0.1 * (slope - *mean);
        *mean_square += 0.005 * (slope * slope - *mean_square);
        let change = *mean / (mean_square.sqrt() + 1e-4) + DECAY * *weight;
        *weight = (*weight - rate * change).clamp(-MAX_WEIGHT, MAX_WEIGHT);
    }
}
