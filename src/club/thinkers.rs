//! The engine's threads, shared fairly.

use std::num::NonZeroUsize;

use serde::Deserialize;
use tokio::sync::Semaphore;

use super::{failure::Failure, lanes::Lanes};
use crate::{engine::Engine, model::UserId};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EngineSettings {
    pub threads: NonZeroUsize,
    /// For all threads together.
    pub table_megabytes: NonZeroUsize,
}

impl Default for EngineSettings {
    /// Leaves a core free for everything else.
    fn default() -> Self {
        let spare_cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
        Self {
            threads: NonZeroUsize::new(spare_cores.min(4)).unwrap_or(NonZeroUsize::MIN),
            table_megabytes: const { NonZeroUsize::new(64).unwrap() },
        }
    }
}

pub(super) struct Thinkers {
    threads: Semaphore,
    megabytes_each: usize,
    /// One job a person in the queue, so that nobody's many games keep others waiting.
    people: Lanes<UserId>,
    /// One background job in the queue, so that a live game waits for at most one.
    background: tokio::sync::Mutex<()>,
}

impl Thinkers {
    pub(super) fn new(settings: &EngineSettings) -> Self {
        // Each thread needs a megabyte, so the memory limit bounds their number too.
        let threads =
            settings.threads.min(settings.table_megabytes).get().min(Semaphore::MAX_PERMITS);
        Self {
            threads: Semaphore::new(threads),
            megabytes_each: settings.table_megabytes.get() / threads,
            people: Lanes::default(),
            background: tokio::sync::Mutex::default(),
        }
    }

    /// Runs a job that a live game is waiting for.
    pub(super) async fn think<T: Send + 'static>(
        &self,
        on_behalf_of: UserId,
        job: impl FnOnce(&mut Engine) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let _turn = self.people.enter(on_behalf_of).await;
        self.run(job).await
    }

    /// Runs a short piece of a job that can wait.
    pub(super) async fn ponder<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Engine) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let _turn = self.background.lock().await;
        self.run(job).await
    }

    async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Engine) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let _thread = self.threads.acquire().await;
        let megabytes = self.megabytes_each;
        // An engine for each job, so that an idle bot holds no tables.
        let thinking = tokio::task::spawn_blocking(move || job(&mut Engine::new(megabytes)));
        thinking.await.map_err(|_| Failure::Panic)
    }
}
