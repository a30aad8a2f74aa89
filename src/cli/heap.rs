//! glibc keeps for good whatever memory a burst of moves once took, unless it is asked for it back.

use std::{thread, time::Duration};

const INTERVAL: Duration = Duration::from_secs(10);

pub(super) fn trim_now_and_then() {
    thread::spawn(|| {
        loop {
            thread::sleep(INTERVAL);
            // SAFETY: it takes no pointer, locks each arena itself, and touches only free memory.
            #[expect(unsafe_code)]
            unsafe {
                libc::malloc_trim(0)
            };
        }
    });
}
