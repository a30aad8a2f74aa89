//! The settings file and the environment.

use crate::folder::{Folder, assert_says};

#[test]
fn the_example_file_works_as_it_stands() {
    let folder = Folder::new().with("config.toml", include_str!("../../config.example.toml"));
    assert_says(&folder.run("play", ""), &["Game 1 begins"]);
    assert_eq!(folder.files(), ["agon.db", "config.toml"]);
}

#[test]
fn the_environment_wins_over_the_named_file_which_wins_over_the_default_one() {
    let folder = Folder::new()
        .with("config.toml", "database_url = 'sqlite://default.db'")
        .with("named.toml", "\u{feff}# From Notepad\r\ndatabase_url = 'sqlite://named.db'\r\n")
        .env("DATABASE_URL", "");
    folder.run("play --config named.toml", "");
    let folder = folder.env("DATABASE_URL", " sqlite:my%20100%25%3F.db?mode=rwc\n");
    folder.run("--config named.toml play", "");
    assert_eq!(folder.files(), ["config.toml", "my 100%?.db", "named.db", "named.toml"]);
}

#[test]
fn a_bad_file_is_refused_by_key_and_line_without_its_secrets() {
    for (file, phrases) in [
        ("discord_tokn = 'hunter2'", &["discord_tokn, line 1", "unknown", "discord_token"][..]),
        ("\ndiscord_token = hunter2", &["line 2", "must be quoted"]),
        ("discord_token = 'hunter2", &["line 1"]),
        ("[log]\ndiscord_token = 'hunter2'", &["log.discord_token, line 2", "unknown"]),
        ("database_url = 'postgres://me:hunter2/x@db/agon'", &["database_url", "percent-encode"]),
        (
            "database_url = 'mysql://me:hunter2@db/agon'",
            &["database_url", "sqlite:// or postgres://"],
        ),
        ("discord_api_base = 'http://me:hunter2@127.0.0.1/api'", &["discord_api_base", "no path"]),
        ("[engine]\nthreads = 0", &["engine.threads, line 2", "nonzero"]),
        ("[log]\nlevel = 'loud'", &["log.level", "info or debug"]),
        ("[monitoring]\nport = 99999", &["monitoring.port", "99999"]),
        ("[shards]\nfirst = 0\nlast = 2\ntotal = 2", &["shards", "last < total"]),
    ] {
        let refusal = Folder::new().with("config.toml", file).refusal("play");
        assert_says(&refusal, &[&["config.toml"], phrases].concat());
        assert!(!refusal.contains("hunter2"), "{refusal}");
    }
    assert_says(&Folder::new().refusal("play --config nope.toml"), &["nope.toml", "No such file"]);
}

#[test]
fn a_bad_database_url_is_refused_by_cause_without_its_password() {
    for (url, cause) in [
        ("agon.db", "starts with sqlite:// or postgres://"),
        ("sqlite://", "names a file"),
        ("sqlite::memory:", "would lose every game"),
        ("sqlite://agon.db?mode=ro", "read-only"),
        ("sqlite://agon.db?colour=red", "`colour`"),
        ("sqlite://nope/agon.db", "folder does not exist"),
        ("sqlite://notes.txt", "not a database"),
        ("postgres://me:hunter2#@127.0.0.1:0/agon", "percent-encode"),
        ("postgres://me:hunter2@127.0.0.1:0/agon?sslmode=yes", "sslmode takes"),
        (
            "postgres://me:hunter2@127.0.0.1:0/agon",
            "could not open the store (PostgreSQL on 127.0.0.1)",
        ),
    ] {
        let folder = Folder::new().with("notes.txt", "Buy milk.").env("DATABASE_URL", url);
        let refusal = folder.refusal("play");
        assert_says(&refusal, &[cause]);
        assert!(!refusal.contains("hunter2"), "{refusal}");
        assert_eq!(folder.read("notes.txt"), b"Buy milk.");
    }
}
