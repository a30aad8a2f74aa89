//! `agon play`, with someone sitting at it.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdout, Stdio},
};

use nix::{
    pty::openpty,
    sys::signal::{Signal, kill},
    unistd::Pid,
};

use crate::folder::{Folder, assert_says};

#[test]
fn a_plain_terminal_gets_colours_and_no_question_that_it_might_not_answer() {
    let (folder, terminal) = (Folder::new().env("TERM", "xterm"), openpty(None, None).unwrap());
    let mut keyboard = File::from(terminal.master);
    keyboard.write_all(b"f1 f2\nquit\n").unwrap();
    let input = terminal.slave.try_clone().unwrap();
    let started = folder.command("play --two-players").stdin(input).stdout(terminal.slave).spawn();
    let lines = BufReader::new(&keyboard).lines().map_while(Result::ok);
    let screen = lines.collect::<Vec<_>>().join("\n");
    assert!(started.unwrap().wait().unwrap().success());
    assert_says(&screen, &["\x1b[1mPlayer 1", "played ", "f1-f2"]);
    assert!(!screen.contains("\x1b_G"), "{screen:?}");
}

/// Starts a game whose input stays open, and reads until the phrase has been printed.
fn sit_until(folder: &Folder, arguments: &str, phrase: &str) -> (Child, BufReader<ChildStdout>) {
    let mut command = folder.command(arguments);
    let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = started.expect("agon starts");
    let mut output = BufReader::new(child.stdout.take().expect("a pipe"));
    assert!(output.by_ref().lines().map_while(Result::ok).any(|line| line.contains(phrase)));
    (child, output)
}

#[test]
fn a_clock_runs_out_while_nobody_types() {
    let folder = Folder::new();
    let (mut child, mut output) = sit_until(&folder, "play --clock '2s total'", "out of time");
    drop(child.stdin.take());
    let mut rest = String::new();
    output.read_to_string(&mut rest).unwrap();
    assert_says(&rest, &["Rematch", "\n> "]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn ctrl_c_leaves_while_the_engine_thinks_and_keeps_the_game() {
    let folder = Folder::new();
    let (mut child, _output) = sit_until(&folder, "play --level 5 --side black", "thinking");
    let _input = child.stdin.take();
    kill(Pid::from_raw(child.id().cast_signed()), Signal::SIGINT).unwrap();
    assert!(child.wait().unwrap().success());

    let (mut child, _output) = sit_until(&folder, "play", "Resuming game 1");
    child.kill().and_then(|()| child.wait()).unwrap();
}
