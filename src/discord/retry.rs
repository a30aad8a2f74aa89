//! Telling Discord's failures apart, and trying again where that can help.

use std::{error::Error, time::Duration};

use backon::{ExponentialBuilder, Retryable};
use serenity::http::{HttpError, StatusCode};

use crate::club::talk::Undelivered;

pub(super) const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
pub(super) const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// Includes waiting in serenity's rate limiter, which would otherwise have no bound.
const ATTEMPT_TIMEOUT: Duration = Duration::from_secs(30);
/// With its limiter off, serenity drops the wait that a 429 asks for.
const RATE_LIMIT_PAUSE: Duration = Duration::from_secs(1);

/// Discord's JSON error codes.
pub(super) mod code {
    pub const UNKNOWN_CHANNEL: isize = 10003;
    pub const ALREADY_ACKNOWLEDGED: isize = 40060;
    pub const REPLY_NEEDS_HISTORY: isize = 160_002;
    pub const MISSING_PERMISSIONS: isize = 50013;
}

/// A failed call, stripped of its URL, which can hold a token.
#[derive(Debug, thiserror::Error)]
pub(super) enum Trouble {
    #[error("status {status}, code {code}")]
    Refused { status: StatusCode, code: isize },
    /// No usable answer came, so the call may or may not have taken effect.
    #[error("{0}")]
    Lost(String),
    #[error("{0}")]
    Invalid(String),
}

impl Trouble {
    pub(super) fn has_code(&self, wanted: isize) -> bool {
        matches!(*self, Self::Refused { code, .. } if code == wanted)
    }

    /// Whether the same message might be taken without its attachments.
    pub(super) fn may_be_the_files(&self) -> bool {
        let statuses = [StatusCode::BAD_REQUEST, StatusCode::PAYLOAD_TOO_LARGE];
        matches!(self, Self::Refused { status, .. } if statuses.contains(status))
            || self.has_code(code::MISSING_PERMISSIONS)
    }

    fn is_rate_limit(&self) -> bool {
        matches!(self, Self::Refused { status: StatusCode::TOO_MANY_REQUESTS, .. })
    }

    pub(super) fn may_pass(&self) -> bool {
        match self {
            Self::Refused { status, .. } => status.is_server_error() || self.is_rate_limit(),
            Self::Lost(_) => true,
            Self::Invalid(_) => false,
        }
    }
}

impl From<reqwest::Error> for Trouble {
    fn from(error: reqwest::Error) -> Self {
        if let Some(status) = error.status() {
            return Self::Refused { status, code: 0 };
        }
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
        Self::Lost(causes.last().map(ToString::to_string).unwrap_or_default())
    }
}

impl From<serenity::Error> for Trouble {
    fn from(error: serenity::Error) -> Self {
        match error {
            serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => {
                Self::Refused { status: response.status_code, code: response.error.code }
            }
            serenity::Error::Http(HttpError::Request(error)) => error.into(),
            serenity::Error::Json(_) => Self::Lost("an answer that is not Discord's".into()),
            other => Self::Invalid(other.to_string()),
        }
    }
}

impl From<Trouble> for Undelivered {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            _ if trouble.may_pass() => Self::Passing(trouble.to_string()),
            // The token has been reset. What is owed stays owed for a start with the new one.
            Trouble::Refused { status: StatusCode::UNAUTHORIZED, .. } => {
                Self::Passing(trouble.to_string())
            }
            _ if trouble.has_code(code::UNKNOWN_CHANNEL) => Self::ChannelGone,
            Trouble::Refused { status: StatusCode::FORBIDDEN, .. } => Self::Forbidden,
            other => Self::Rejected(other.to_string()),
        }
    }
}

/// Makes a call once, within a time limit.
pub(super) async fn attempt<T>(
    call: impl Future<Output = Result<T, impl Into<Trouble>>>,
) -> Result<T, Trouble> {
    let answer = tokio::time::timeout(ATTEMPT_TIMEOUT, call).await;
    answer.map_err(|_| Trouble::Lost("no answer in time".into()))?.map_err(Into::into)
}

/// Makes a call that is safe to repeat, a few times if need be.
pub(super) async fn persist<T, E: Into<Trouble>, F: Future<Output = Result<T, E>>>(
    mut call: impl FnMut() -> F,
) -> Result<T, Trouble> {
    let backoff = ExponentialBuilder::new()
        .with_min_delay(Duration::from_millis(100))
        .with_max_times(4)
        .with_jitter();
    (|| attempt(call()))
        .retry(backoff)
        .when(Trouble::may_pass)
        .adjust(|trouble, wait| {
            wait.map(|wait| if trouble.is_rate_limit() { wait + RATE_LIMIT_PAUSE } else { wait })
        })
        .await
}
