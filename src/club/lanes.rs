//! A first-come, first-served queue for each key, which takes no memory while it is empty.

use std::{collections::HashMap, hash::Hash, sync::Arc};

use parking_lot::Mutex;
use tokio::sync::{Mutex as FairLock, OwnedMutexGuard};

pub(super) struct Lanes<K>(Mutex<HashMap<K, Arc<FairLock<()>>>>);

/// The head of one queue. Dropping it lets the next one in.
pub(super) struct Lane<'a, K: Eq + Hash> {
    lanes: &'a Lanes<K>,
    key: K,
    held: Option<OwnedMutexGuard<()>>,
}

impl<K> Default for Lanes<K> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Copy + Eq + Hash> Lanes<K> {
    /// Takes its place in the queue when it is first polled.
    pub(super) async fn enter(&self, key: K) -> Lane<'_, K> {
        let mut lane = Lane { lanes: self, key, held: None };
        let lock = Arc::clone(self.0.lock().entry(key).or_default());
        // Unconstrained, since yielding to the runtime here could let a later arrival queue first.
        lane.held = Some(tokio::task::unconstrained(lock.lock_owned()).await);
        lane
    }
}

impl<K: Eq + Hash> Drop for Lane<'_, K> {
    fn drop(&mut self) {
        let mut lanes = self.lanes.0.lock();
        self.held = None;
        if lanes.get(&self.key).is_some_and(|lock| Arc::strong_count(lock) == 1) {
            lanes.remove(&self.key);
        }
    }
}
