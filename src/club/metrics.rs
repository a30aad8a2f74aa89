//! Figures for whoever runs the bot.

use prometheus_client::{
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Metric, Registry},
};

type Labels = [(&'static str, &'static str); 2];

pub struct Metrics {
    registry: Registry,
    pub(super) requests: Family<Labels, Counter>,
    pub(super) request_seconds: Histogram,
    pub(super) boards: Counter,
    pub(super) failed_posts: Counter,
    pub(super) failed_chores: Counter,
    pub(super) games_due: Gauge,
    pub(super) healthy: Gauge,
    /// Set by a front end that keeps rate-limit state.
    pub rate_limit_buckets: Gauge,
}

impl Default for Metrics {
    fn default() -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("agon");
        let all = &mut registry;
        let seconds = Histogram::new(exponential_buckets(0.001, 3.0, 10));
        Self {
            requests: add(all, "requests", "Requests, by command and outcome", Family::default()),
            request_seconds: add(all, "request_seconds", "Time to handle a request", seconds),
            boards: add(all, "boards", "Boards announced", Counter::default()),
            failed_posts: add(
                all,
                "failed_posts",
                "Boards that could not be posted",
                Counter::default(),
            ),
            failed_chores: add(
                all,
                "failed_chores",
                "Owed work that will be tried again",
                Counter::default(),
            ),
            games_due: add(all, "games_due", "Games that are owed something now", Gauge::default()),
            healthy: add(
                all,
                "healthy",
                "1 while the store and every shard are up",
                Gauge::default(),
            ),
            rate_limit_buckets: add(
                all,
                "rate_limit_buckets",
                "Routes in the rate limiter",
                Gauge::default(),
            ),
            registry,
        }
    }
}

impl Metrics {
    pub fn is_healthy(&self) -> bool {
        self.healthy.get() == 1
    }

    /// Everything, in the OpenMetrics text format.
    pub fn encode(&self) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)?;
        Ok(text)
    }
}
