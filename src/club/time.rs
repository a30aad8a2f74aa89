//! The time, as something that a test can move.

use async_trait::async_trait;
use jiff::Timestamp;

#[async_trait]
pub trait Time: Send + Sync {
    fn now(&self) -> Timestamp;

    async fn sleep_until(&self, moment: Timestamp);
}

pub struct SystemTime;

#[async_trait]
impl Time for SystemTime {
    /// To the millisecond, as the store keeps it.
    fn now(&self) -> Timestamp {
        let now = Timestamp::now();
        Timestamp::from_millisecond(now.as_millisecond()).unwrap_or(now)
    }

    async fn sleep_until(&self, moment: Timestamp) {
        tokio::time::sleep(self.now().duration_until(moment).try_into().unwrap_or_default()).await;
    }
}
