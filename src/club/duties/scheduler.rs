//! Wakes when a game falls due, and starts a task to attend to it.

use std::{collections::HashSet, panic::AssertUnwindSafe, sync::Arc};

use futures::FutureExt;
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use tokio::sync::{Semaphore, watch};
use tracing::error;

use crate::{
    club::{
        Club,
        failure::{Failure, Result},
    },
    model::{GameId, Place},
};

/// The longest sleep. It is also how often a pulse is recorded and failed work is tried again.
const TICK: SignedDuration = SignedDuration::from_secs(10);

pub(in crate::club) struct Scheduler {
    alarm: watch::Sender<Timestamp>,
    attending: Mutex<HashSet<GameId>>,
    /// Bounds the boards in memory when very many games fall due together.
    pub(super) hands: Semaphore,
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
}

impl Club {
    pub(in crate::club) async fn keep_schedule(self: Arc<Self>) {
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
            if self.presence.is_connected(self.shards.of(&place))
                && self.scheduler.attending.lock().insert(game)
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
        let result = AssertUnwindSafe(self.attend(game, &place)).catch_unwind().await;
        self.scheduler.attending.lock().remove(&game);
        // The work stays due, so a later round finds it again.
        if let Err(failure) = result.unwrap_or(Err(Failure::Panic)) {
            error!(%failure, game = game.0, "owed work failed");
            self.metrics.failed_chores.inc();
            self.note_fault(&failure);
        }
    }
}
