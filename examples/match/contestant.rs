//! An engine in another process.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    str::FromStr,
};

use agon::rules::{Game, Rules};
use anyhow::{Context, Result, bail};
use itertools::Itertools;

/// How to start an engine and what to ask of it.
#[derive(Clone)]
pub struct Entry {
    command: String,
    go: String,
    options: Vec<(String, String)>,
}

impl FromStr for Entry {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let command = "target/release/agon engine".into();
        let mut entry = Self { command, go: "go".into(), options: Vec::new() };
        for word in shlex::split(text).context("a quotation is not closed")? {
            match word.split_once('=').with_context(|| format!("{word} is not KEY=VALUE"))? {
                ("cmd", command) => entry.command = command.into(),
                (limit @ ("movetime" | "nodes" | "depth"), value) => {
                    entry.go += &format!(" {limit} {value}");
                }
                (name, value) => entry.options.push((name.into(), value.into())),
            }
        }
        if entry.go == "go" {
            bail!("give a limit: movetime, nodes or depth");
        }
        Ok(entry)
    }
}

pub struct Contestant {
    entry: Entry,
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Contestant {
    pub fn start(entry: &Entry, rules: Rules) -> Result<Self> {
        let words = shlex::split(&entry.command).unwrap_or_default();
        let (program, arguments) = words.split_first().context("cmd is not a command")?;
        let mut process = (Command::new(program).args(arguments))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {program}"))?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        let mut this =
            Self { entry: entry.clone(), process, input, output: BufReader::new(output) };
        this.ask("ugi", "ugiok")?;
        writeln!(this.input, "setoption name Rules value {rules}")?;
        for (name, value) in &entry.options {
            writeln!(this.input, "setoption name {name} value {value}")?;
        }
        Ok(this)
    }

    pub fn new_game(&mut self) -> Result<()> {
        self.ask("uginewgame\nisready", "readyok").map(drop)
    }

    pub fn play(&mut self, game: &mut Game) -> Result<()> {
        let moves = game.actions().iter().format(" ");
        let request = format!("position startpos moves {moves}\n{}", self.entry.go);
        let answer = self.ask(&request, "bestmove")?;
        let fault = || format!("{} answered {answer} to:\n{request}", self.entry.command);
        game.play(answer.parse().with_context(fault)?).with_context(fault)
    }

    /// Sends a request, and returns the word after `reply` in the line that starts with it.
    fn ask(&mut self, request: &str, reply: &str) -> Result<String> {
        self.input.write_all(format!("{request}\n").as_bytes())?;
        for line in (&mut self.output).lines() {
            let line = line?;
            if let Some(rest) = line.strip_prefix(reply) {
                return Ok(rest.split_whitespace().next().unwrap_or_default().into());
            } else if let Some(fault) = line.strip_prefix("info string error: ") {
                bail!("{}: {fault}", self.entry.command);
            }
        }
        bail!("{} ended before it sent {reply}", self.entry.command)
    }
}

impl Drop for Contestant {
    fn drop(&mut self) {
        // An engine that has already gone needs no ending.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
