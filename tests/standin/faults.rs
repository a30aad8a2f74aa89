//! Making REST requests fail, stall or lose their answers.

use std::{io, time::Duration};

use axum::{
    Json,
    body::{Body, Bytes},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use regex::Regex;
use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::{StandIn, refusal::Refusal, world::World};

/// Upsets the next matching request, as in `Fault::on("POST /channels").status(502).times(3)`.
pub struct Fault {
    pattern: Regex,
    remaining: usize,
    chance: Option<(f64, StdRng)>,
    upset: Upset,
}

#[derive(Clone, Default)]
pub struct Upset {
    pub delay: Duration,
    pub gate: Option<Gate>,
    pub after_effect: bool,
    /// With none, the request gets its true answer.
    pub failure: Option<Failure>,
}

/// Holds requests back until the test opens it, which fixes an order of events without any timing.
#[derive(Clone, Default)]
pub struct Gate {
    reached: CancellationToken,
    opened: CancellationToken,
}

impl Gate {
    pub fn open(&self) {
        self.opened.cancel();
    }

    /// Waits until a request is being held.
    pub async fn reached(&self) {
        let reached = tokio::time::timeout(Duration::from_secs(60), self.reached.cancelled());
        reached.await.expect("a request reaches the gate");
    }

    pub(super) async fn pass(&self) {
        self.reached.cancel();
        self.opened.cancelled().await;
    }
}

#[derive(Clone)]
pub enum Failure {
    Refuse(Refusal),
    RateLimit(Duration),
    Cut,
    Hang,
}

impl Fault {
    /// `pattern` is a regular expression sought in lines such as `POST /channels/123/messages`.
    pub fn on(pattern: &str) -> Self {
        let pattern = Regex::new(pattern).expect("a valid pattern");
        Self { pattern, remaining: 1, chance: None, upset: Upset::default() }
    }

    pub fn times(self, remaining: usize) -> Self {
        Self { remaining, ..self }
    }

    /// Upsets every matching request until `StandIn::clear_faults`.
    pub fn always(self) -> Self {
        self.times(usize::MAX)
    }

    /// Upsets this share of matching requests until `StandIn::clear_faults`.
    pub fn at_rate(self, rate: f64, seed: u64) -> Self {
        Self { chance: Some((rate, StdRng::seed_from_u64(seed))), ..self.always() }
    }

    pub fn status(self, status: u16) -> Self {
        self.error(status, 0)
    }

    /// Answers with one of Discord's JSON error codes.
    pub fn error(self, status: u16, code: u32) -> Self {
        self.fail(Failure::Refuse(Refusal::new(status, code, "Injected fault")))
    }

    pub fn rate_limit(self, retry_after: Duration) -> Self {
        self.fail(Failure::RateLimit(retry_after))
    }

    /// Closes the connection without an answer.
    pub fn cut(self) -> Self {
        self.fail(Failure::Cut)
    }

    /// Never answers.
    pub fn hang(self) -> Self {
        self.fail(Failure::Hang)
    }

    /// Holds the request back first. If the client gives up meanwhile, it never takes effect.
    pub fn delay(mut self, delay: Duration) -> Self {
        self.upset.delay = delay;
        self
    }

    /// The request takes effect at once, and only its answer is late or lost.
    pub fn after_effect(mut self) -> Self {
        self.upset.after_effect = true;
        self
    }

    fn fail(mut self, failure: Failure) -> Self {
        self.upset.failure = Some(failure);
        self
    }

    fn strike(&mut self, line: &str) -> Option<Upset> {
        let strikes = self.remaining > 0
            && self.pattern.is_match(line)
            && self.chance.as_mut().is_none_or(|(rate, dice)| dice.random_bool(*rate));
        strikes.then(|| {
            self.remaining -= 1;
            self.upset.clone()
        })
    }
}

impl Failure {
    pub async fn respond(self) -> Response {
        match self {
            Self::Refuse(refusal) => refusal.into_response(),
            Self::RateLimit(wait) => rate_limited(wait.as_secs_f64()),
            // A body that fails at once makes the server hang up before it has sent anything.
            Self::Cut => {
                let broken = [Err::<Bytes, _>(io::Error::other("cut"))];
                Body::from_stream(futures::stream::iter(broken)).into_response()
            }
            Self::Hang => std::future::pending().await,
        }
    }
}

fn rate_limited(seconds: f64) -> Response {
    let headers = [
        ("retry-after", seconds.to_string()),
        ("x-ratelimit-reset-after", seconds.to_string()),
        ("x-ratelimit-remaining", "0".to_owned()),
        ("x-ratelimit-scope", "user".to_owned()),
    ];
    let body = json!({
        "message": "You are being rate limited.", "retry_after": seconds, "global": false,
    });
    (StatusCode::TOO_MANY_REQUESTS, headers, Json(body)).into_response()
}

impl World {
    pub fn upset_for(&mut self, line: &str) -> Option<Upset> {
        let upset = self.faults.iter_mut().find_map(|fault| fault.strike(line))?;
        self.faults_fired += 1;
        Some(upset)
    }
}

impl StandIn {
    /// Arms a fault. When several match a request, the one armed first strikes.
    pub fn inject(&self, fault: Fault) {
        self.world().faults.push(fault);
    }

    /// Holds back every matching request until the gate is opened.
    pub fn hold(&self, pattern: &str) -> Gate {
        let (mut fault, gate) = (Fault::on(pattern).always(), Gate::default());
        fault.upset.gate = Some(gate.clone());
        self.inject(fault);
        gate
    }

    pub fn clear_faults(&self) {
        self.world().faults.clear();
    }

    /// How many requests have been upset so far.
    pub fn faults_fired(&self) -> usize {
        self.world().faults_fired
    }
}
