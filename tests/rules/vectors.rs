//! Check values from a separate implementation of the rules, one test case a row.

use agon::rules::{Action, Game, Outcome, Side, perft};
use itertools::Itertools;

use crate::support::position;

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().map(|row| row.split('\t').collect())
}

fn played(mut game: Game, actions: &str) -> Game {
    for text in actions.split_whitespace() {
        let action: Action = text.parse().expect("an action");
        assert_eq!(action.to_string(), text);
        assert!(game.position().actions().contains(&action), "{text} in {:?}", game.position());
        game.play(action).unwrap_or_else(|error| panic!("{text}: {error}"));
    }
    game
}

fn result(game: &Game) -> &'static str {
    match game.outcome().map(Outcome::winner) {
        Some(Some(Side::White)) => "p1win",
        Some(Some(Side::Black)) => "p2win",
        Some(None) => "draw",
        None => "none",
    }
}

#[test]
fn perft_counts() {
    for row in rows(include_str!("../data/perft.tsv")) {
        let start = position(row[0], row[1]);
        for (depth, count) in (1..).zip(&row[2..]) {
            assert_eq!(&perft(&start, depth).to_string(), count, "{start:?} at depth {depth}");
        }
    }
}

#[test]
fn one_rule_a_row() {
    for row in rows(include_str!("../data/cases.tsv")) {
        let [name, rules, start, actions, after, expected, legal] = row[..] else {
            panic!("{row:?}")
        };
        let game = played(Game::from_position(position(rules, start)), actions);
        assert_eq!(game.position().to_string(), after, "{name}");
        assert_eq!(result(&game), expected, "{name}");
        let generated = game.position().actions().iter().map(Action::to_string).sorted().join(" ");
        assert_eq!(generated, legal, "{name}");
    }
}

#[test]
fn whole_games() {
    for row in rows(include_str!("../data/games.tsv")) {
        let [rules, expected, reason, last, actions] = row[..] else { panic!("{row:?}") };
        let game = played(Game::new(rules.parse().unwrap()), actions);
        assert_eq!(game.position(), &position(rules, last));
        assert_eq!(result(&game), expected);
        assert_eq!(game.outcome().unwrap().termination(), reason);
    }
}
