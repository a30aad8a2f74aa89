//! Wakes when a game falls due, and starts a task to attend to it.

use std::{collections::HashMap, panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures::FutureExt;
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use tokio::sync::{Semaphore, watch};
use tracing::error;

use crate::{
    club::{
        Club, Time,
        failure::{Result, contained},
    },
    model::{GameId, Place},
};

/// The longest sleep. It is also how often a pulse is recorded and failed work is tried again.
const TICK: SignedDuration = SignedDuration::from_secs(10);
/// How often work that fails for no passing reason is tried, each wait twice the one before. After
/// that it waits for the game to change, or for the next start.
const TRIES: u32 = 8;
/// Keeps a scheduler that panics at every start from taking a whole core.
const PAUSE_AFTER_PANIC: Duration = Duration::from_millis(250);

pub(in crate::club) struct Scheduler {
    alarm: watch::Sender<Timestamp>,
    attending: Mutex<HashMap<GameId, Attendance>>,
    /// Bounds the boards in memory when very many games fall due together.
    pub(super) hands: Semaphore,
}

#[derive(Clone, Copy)]
enum Attendance {
    /// If the game is found due meanwhile, its task may already be past seeing that.
    Busy {
        failures: u32,
        found_due: bool,
    },
    Resting {
        failures: u32,
        until: Timestamp,
    },
}

impl Default for Scheduler {
    fn default() -> Self {
        Self {
            alarm: watch::Sender::new(Timestamp::MIN),
            attending: Mutex::default(),
            hands: Semaphore::new(64),
        }
    }
}

impl Scheduler {
    pub(in crate::club) fn wake_by(&self, moment: Timestamp) {
        self.alarm.send_if_modified(|alarm| std::mem::replace(alarm, moment.min(*alarm)) > moment);
    }

    /// A game that has changed may have left its trouble behind.
    pub(super) fn forgive(&self, game: GameId) {
        let mut attending = self.attending.lock();
        if matches!(attending.get(&game), Some(Attendance::Resting { .. })) {
            attending.remove(&game);
        }
    }

    /// Whether a game that is due should get a task now.
    fn claim(&self, game: GameId, now: Timestamp) -> bool {
        let mut attending = self.attending.lock();
        let failures = match attending.get_mut(&game) {
            None => 0,
            Some(&mut Attendance::Resting { failures, until }) if until <= now => failures,
            Some(Attendance::Resting { .. }) => return false,
            Some(Attendance::Busy { found_due, .. }) => {
                *found_due = true;
                return false;
            }
        };
        attending.insert(game, Attendance::Busy { failures, found_due: false });
        true
    }

    /// Work that failed stays due, so a later round finds it again.
    fn release(&self, game: GameId, result: &Result, time: &dyn Time) {
        let mut attending = self.attending.lock();
        let Some(Attendance::Busy { failures, found_due }) = attending.remove(&game) else {
            return;
        };
        match result {
            Ok(()) if found_due => self.wake_by(Timestamp::MIN),
            Err(failure) if !failure.may_pass() => {
                let next_try = time.now() + TICK * (1 << failures);
                let failures = failures + 1;
                let until = if failures < TRIES { next_try } else { Timestamp::MAX };
                attending.insert(game, Attendance::Resting { failures, until });
            }
            _ => {}
        }
    }
}

impl Club {
    pub(in crate::club) async fn keep_schedule(self: Arc<Self>) {
        while AssertUnwindSafe(self.make_rounds()).catch_unwind().await.is_err() {
            error!("the scheduler panicked, and starts again");
            tokio::time::sleep(PAUSE_AFTER_PANIC).await;
        }
    }

    async fn make_rounds(self: &Arc<Self>) {
        let mut next_tick = self.time.now();
        let mut alarm = self.scheduler.alarm.subscribe();
        while !self.closing.is_cancelled() {
            let now = self.time.now();
            // The second test notices a system clock that has been set back.
            if now >= next_tick || now + TICK < next_tick {
                next_tick = now + TICK;
                self.tick().await;
            }
            self.scheduler.alarm.send_replace(next_tick);
            if let Err(failure) = self.start_due_work().await {
                error!(%failure, "could not look for due games");
                self.note_fault(&failure);
            }
            self.report_health();
            loop {
                let moment = *alarm.borrow_and_update();
                tokio::select! {
                    () = self.time.sleep_until(moment) => break,
                    () = self.closing.cancelled() => break,
                    _ = alarm.changed() => {}
                }
            }
        }
    }

    async fn tick(&self) {
        self.limits.prune();
        self.pulse().await;
        if let Err(error) = self.store.drop_expired_challenges(self.time.now()).await {
            error!(%error, "could not drop expired challenges");
        }
    }

    async fn start_due_work(self: &Arc<Self>) -> Result {
        for shard in self.shards.iter().filter(|&shard| self.presence.is_connected(shard)) {
            self.refund_downtime(shard).await?;
        }
        let now = self.time.now();
        let due = self.store.due_games(&self.shards, now).await?;
        self.metrics.games_due.set(due.len() as i64);
        for (game, place) in due {
            if self.presence.is_connected(self.shards.of(&place)) && self.scheduler.claim(game, now)
            {
                self.tasks.spawn(Arc::clone(self).attend_safely(game, place));
            }
        }
        if let Some(next) = self.store.next_due(now).await? {
            self.scheduler.wake_by(next);
        }
        Ok(())
    }

    async fn attend_safely(self: Arc<Self>, game: GameId, place: Place) {
        let result = contained(self.attend(game, &place)).await;
        self.scheduler.release(game, &result, &*self.time);
        if let Err(failure) = result {
            error!(%failure, game = game.0, "owed work failed");
            self.metrics.failed_chores.inc();
            self.note_fault(&failure);
        }
    }
}
