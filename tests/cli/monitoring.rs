//! `/health` and `/metrics`.

use std::{net::TcpListener, time::Duration};

use crate::{
    folder::{Folder, assert_says},
    standin::{BotProcess, Resume, StandIn, TOKEN},
};

fn taken_port() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
    let port = listener.local_addr().expect("an address").port();
    (listener, port)
}

/// Asks until the answer has this status and phrase.
async fn wait_for(port: u16, path: &str, status: u16, phrase: &str) {
    let client = reqwest::Client::builder().no_proxy().build().expect("a client");
    let is_so = async || {
        let answer = client.get(format!("http://127.0.0.1:{port}{path}")).send().await.ok()?;
        Some(answer.status() == status && answer.text().await.ok()?.contains(phrase))
    };
    let asking = async {
        while is_so().await != Some(true) {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    let answered = tokio::time::timeout(Duration::from_secs(60), asking).await;
    assert!(answered.is_ok(), "{path} never gave {status} with {phrase:?}");
}

/// The addresses on which the process takes connections, in the kernel's hexadecimal.
#[cfg(target_os = "linux")]
fn listening(bot: &BotProcess) -> Vec<String> {
    use std::fs;

    let open = fs::read_dir(format!("/proc/{}/fd", bot.pid())).expect("a live process").flatten();
    let open: Vec<_> = open.filter_map(|file| fs::read_link(file.path()).ok()).collect();
    let tables = ["tcp", "tcp6"].map(|table| fs::read_to_string(format!("/proc/net/{table}")));
    let sockets = tables.iter().flatten().flat_map(|table| table.lines());
    sockets
        .map(|line| line.split_whitespace().collect::<Vec<_>>())
        .filter(|row| row[3] == "0A" && open.contains(&format!("socket:[{}]", row[9]).into()))
        .map(|row| row[1].into())
        .collect()
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn nothing_listens_by_default_and_a_port_alone_means_loopback() {
    let (_, port) = taken_port();
    let loopback = format!("{:08X}:{port:04X}", u32::from_ne_bytes([127, 0, 0, 1]));
    for (config, expected) in
        [(String::new(), None), (format!("monitoring.port = {port}"), Some(loopback))]
    {
        let mut bot = BotProcess::new(&StandIn::start().await).config(&config);
        bot.start().await;
        assert_eq!(listening(&bot), Vec::from_iter(expected));
    }
}

#[tokio::test]
async fn health_follows_the_gateway_and_metrics_count_requests() {
    let (discord, (_, port)) = (StandIn::start().await, taken_port());
    let mut bot = BotProcess::new(&discord).config(&format!("monitoring.port = {port}"));
    bot.start().await;
    wait_for(port, "/health", 200, "ok").await;
    discord.slash(discord.user("ann"), discord.channel("hall"), "help", &[]).reply().await;
    wait_for(port, "/metrics", 200, "agon_requests_total{command=\"help\"").await;

    discord.drop_gateway(Resume::Refused);
    wait_for(port, "/health", 503, "down").await;
    wait_for(port, "/health", 200, "ok").await;
}

#[test]
fn a_taken_port_stops_the_start() {
    let (_listener, port) = taken_port();
    let folder = Folder::new().with("config.toml", format!("monitoring.port = {port}"));
    let refusal = folder.env("DISCORD_TOKEN", TOKEN).refusal("");
    assert_says(&refusal, &[&format!("cannot listen on 127.0.0.1:{port}"), "in use"]);
}
