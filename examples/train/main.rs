//! Learns the evaluation from nothing: plays games against itself, fits the network to them, and
//! repeats with the stronger player.

mod labels;
mod model;
mod optimiser;
mod sample;
mod schedule;
mod self_play;

use std::{
    fs,
    io::{Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use agon::rules::Rules;
use anyhow::{Context, Result};
use clap::Parser;
use indicatif::ProgressBar;
use model::Model;
use optimiser::Optimiser;
use rand::{SeedableRng, rngs::SmallRng};
use sample::Sample;
use schedule::Stage;
use self_play::{Played, Table};

const THREADS: usize = 2;
const POSITIONS_A_ROUND: usize = 50_000;

#[derive(Parser)]
struct Options {
    /// classic, or jaques, whose network serves all its variations
    rules: Rules,
    /// Where the weights go after each round
    weights: PathBuf,
    /// Stages to run instead of the standard ones, each ROUNDS:NODES:RATE:REUSE
    stages: Vec<Stage>,
    /// A folder to save the run in, and to resume it from
    #[arg(long)]
    checkpoint: Option<PathBuf>,
}

/// Everything that a run has made so far.
struct Run {
    model: Box<Model>,
    samples: Vec<Sample>,
}

impl Run {
    fn resume(folder: &Path) -> Result<Self> {
        let mut model = bytemuck::zeroed_box::<Model>();
        let mut file = fs::File::open(folder.join("model"))?;
        file.read_exact(bytemuck::bytes_of_mut(&mut *model))?;
        let samples = bytemuck::pod_collect_to_vec(&fs::read(folder.join("samples"))?);
        Ok(Self { model, samples })
    }

    fn save(&self, folder: &Path, fresh: usize) -> Result<()> {
        fs::create_dir_all(folder)?;
        fs::write(folder.join("model"), bytemuck::bytes_of(&*self.model))?;
        let mut file =
            fs::File::options().create(true).append(true).open(folder.join("samples"))?;
        Ok(file.write_all(bytemuck::cast_slice(&self.samples[fresh..]))?)
    }
}

/// Plays games at every table at once, until they hold about this many positions.
fn play_at(tables: [Table; THREADS], positions: usize, rng: &mut SmallRng) -> Vec<Played> {
    thread::scope(|scope| {
        let threads = tables.map(|mut table| {
            let mut rng = SmallRng::from_rng(rng);
            scope.spawn(move || {
                let mut games: Vec<Played> = Vec::new();
                while games.iter().map(|game| game.samples.len()).sum::<usize>()
                    < positions / THREADS
                {
                    games.push(table.play(&mut rng));
                }
                games
            })
        });
        threads.into_iter().flat_map(|thread| thread.join().expect("self-play failed")).collect()
    })
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut run = match options.checkpoint.as_deref().filter(|folder| folder.exists()) {
        Some(folder) => Run::resume(folder).context("cannot resume from the checkpoint")?,
        None => Run { model: Model::random(&mut SmallRng::seed_from_u64(0)), samples: Vec::new() },
    };
    let mut optimiser = Optimiser::new();
    let stages =
        if options.stages.is_empty() { schedule::standard(options.rules) } else { options.stages };
    let rounds = stages.iter().flat_map(|&stage| vec![stage; stage.rounds]);
    let progress = ProgressBar::new(rounds.clone().count() as u64);
    for stage in progress.wrap_iter(rounds) {
        let fresh = run.samples.len();
        let mut rng = SmallRng::seed_from_u64(fresh as u64);
        // The first games are the baseline's, which at least knows where the centre is.
        let network = (fresh > 0).then(|| Arc::from(run.model.quantised()));
        let tables = [0; THREADS].map(|_| Table::new(options.rules, network.clone(), stage.nodes));
        let games = play_at(tables, POSITIONS_A_ROUND, &mut rng);
        let (played, won) = (games.len(), games.iter().filter(|game| game.was_won).count());
        run.samples.extend(games.into_iter().flat_map(|game| game.samples));
        // All but the last third of the games were played too badly to learn from.
        let recent = &run.samples[fresh / 3 * 2..];
        let lessons = POSITIONS_A_ROUND * stage.reuse;
        let error = optimiser.fit(&mut run.model, recent, lessons, stage.rate, &mut rng);
        fs::write(&options.weights, bytemuck::bytes_of(&*run.model.quantised()))
            .with_context(|| format!("cannot write {}", options.weights.display()))?;
        if let Some(folder) = &options.checkpoint {
            run.save(folder, fresh).context("cannot save the checkpoint")?;
        }
        let total = run.samples.len();
        progress.suspend(|| {
            println!("{total} positions, {won} of {played} games won, error {error:.4}")
        });
    }
    Ok(())
}
