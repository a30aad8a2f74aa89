//! How much one person may ask for. Each limit is far above real play.

use std::{num::NonZeroU32, sync::Arc, time::Duration};

use governor::{
    Quota, RateLimiter, clock::Clock, middleware::NoOpMiddleware, state::keyed::HashMapStateStore,
};
use jiff::Timestamp;
use serde::Deserialize;

use super::{Time, failure::Failure};
use crate::model::UserId;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LimitSettings {
    pub enabled: bool,
}

impl Default for LimitSettings {
    fn default() -> Self {
        Self { enabled: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Allowance {
    /// Anything at all.
    Requests,
    /// Whatever makes the bot post in a channel, other than a legal move.
    Posts,
    /// Hints, reviews, replays and imports.
    HeavyWork,
    /// Challenges that notify this person.
    Pings(UserId),
    /// Telling someone in the channel that they are over a limit.
    Scoldings,
}

/// The burst, and the seconds that it takes to earn one more, in the order of [`Allowance`].
const QUOTAS: [(u32, u64); 5] = [(600, 1), (30, 4), (20, 15), (3, 1200), (1, 60)];

type Key = (UserId, Option<UserId>);
type Limiter = RateLimiter<Key, HashMapStateStore<Key>, ClubClock, NoOpMiddleware<Duration>>;

/// Empty when the limits are lifted.
pub(super) struct Limits(Vec<Limiter>);

impl Limits {
    pub(super) fn new(settings: &LimitSettings, time: &Arc<dyn Time>) -> Self {
        let limiter = |(burst, seconds)| {
            let quota = Quota::with_period(Duration::from_secs(seconds))?
                .allow_burst(NonZeroU32::new(burst)?);
            Some(RateLimiter::hashmap_with_clock(quota, ClubClock(Arc::clone(time))))
        };
        Self(QUOTAS.into_iter().filter(|_| settings.enabled).filter_map(limiter).collect())
    }

    pub(super) fn spend(&self, person: UserId, allowance: Allowance) -> Result<(), Failure> {
        let (index, target) = match allowance {
            Allowance::Requests => (0, None),
            Allowance::Posts => (1, None),
            Allowance::HeavyWork => (2, None),
            Allowance::Pings(target) => (3, Some(target)),
            Allowance::Scoldings => (4, None),
        };
        let Some(limiter) = self.0.get(index) else { return Ok(()) };
        let verdict = limiter.check_key(&(person, target));
        verdict.map_err(|over| Failure::TooFast(over.wait_time_from(limiter.clock().now())))
    }

    /// Drops everyone whose allowance is whole again.
    pub(super) fn prune(&self) {
        for limiter in &self.0 {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

struct ClubClock(Arc<dyn Time>);

impl Clock for ClubClock {
    type Instant = Duration;

    fn now(&self) -> Duration {
        self.0.now().duration_since(Timestamp::UNIX_EPOCH).unsigned_abs()
    }
}
