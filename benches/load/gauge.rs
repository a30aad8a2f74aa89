//! What Linux knows about another process.

use std::{fs, time::Duration};

use nix::{time::ClockId, unistd::Pid};

#[derive(Clone, Copy)]
pub struct Gauge(pub Pid);

impl Gauge {
    /// User and system time of all its threads. It is exact while none of them is running.
    pub fn cpu(self) -> Duration {
        ClockId::pid_cpu_clock_id(self.0).and_then(ClockId::now).expect("a CPU clock").into()
    }

    pub fn resident_megabytes(self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0)).expect("a process");
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        let kibibytes =
            line.and_then(|line| line.trim_end_matches("kB").trim().parse::<f64>().ok());
        kibibytes.expect("a resident size") * 1024.0 / 1e6
    }

    /// Waits until the process has slept through a whole millisecond.
    pub async fn rest(self) {
        loop {
            let before = self.cpu();
            tokio::time::sleep(Duration::from_millis(1)).await;
            if self.is_asleep() && self.cpu() == before {
                return;
            }
        }
    }

    /// Whether no thread is running, or waiting for a core or the disk.
    fn is_asleep(self) -> bool {
        let threads = fs::read_dir(format!("/proc/{}/task", self.0)).expect("a process");
        threads
            .filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("stat")).ok())
            .all(|stat| stat.contains(") S "))
    }
}
