//! Positions and games that several tests start from.

use std::sync::LazyLock;

use agon::rules::{Action, Game, Position, Rules};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

pub const START: &str = "1g2G1/G5g/8/g7G/10/Q9q/10/g7G/8/G5g/1g2G1 w -";
pub const EMPTY: &str = "6/7/8/9/10/11/10/9/8/7/6 w setup";
/// `e5-f5` traps the guards on f4 and g5.
pub const DOUBLE_TRAP: &str = "q2ggg/6g/8/4G4/4g5/2Gg7/4G5/9/8/7/Q2GGG w -";
/// Black's guard on f4 is ousted.
pub const GUARD_OUSTED: &str = "q1gggg/6g/8/9/10/2Gg*G6/10/9/8/7/Q1GGGG b -";
/// Black's guard is off the board.
pub const GUARD_DRIVEN: &str = "q1gggg/6g/8/9/10/2G1G6/10/9/8/7/Q1GGGG b G";
/// Both queens are still to enter.
pub const GUARDS_ONLY: &str = "gggggg/7/8/9/10/11/10/9/8/7/GGGGGG w -";
/// White has nothing but a pass.
pub const BLOCKED: &str = "4gg/6g/8/9/4GG4/4qQG4/4GG4/9/8/gg5/Gg4 w -";
pub const WON: &str = "qggggg/6g/8/9/4GG4/4GQG4/4GG4/9/8/7/6 b -";

pub fn position(rules: &str, text: &str) -> Position {
    let rules = rules.parse().expect("a rule set");
    Position::parse(rules, text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The game of these canonical actions.
pub fn game(rules: &str, actions: &str) -> Game {
    let actions = actions.split_whitespace().map(|text| text.parse().expect("an action"));
    Game::replay(rules.parse().expect("a rule set"), actions).expect("a legal game")
}

/// Finished games in all nine rule sets, with more in classic, which has rules of its own.
pub static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let mut random = StdRng::seed_from_u64(1842);
    let count = |rules: Rules| if rules.is_classic() { 40 } else { 2 };
    let schedule = Rules::all().flat_map(|rules| std::iter::repeat_n(rules, count(rules)));
    schedule.map(|rules| random_game(rules, &mut random)).collect()
});

fn random_game(rules: Rules, random: &mut StdRng) -> Game {
    let mut game = Game::new(rules);
    let eagerness = random.random_range(2..40);
    // Even play wanders on the edge, so hits and inward steps are favoured.
    let weight = |action: &Action| match (action.origin(), action.destination()) {
        _ if !action.victims().is_empty() => 4 * eagerness,
        (Some(from), Some(to)) if to.ring() < from.ring() => eagerness,
        _ => 1,
    };
    while game.outcome().is_none() {
        let actions = game.position().actions();
        let action = actions.choose_weighted(random, weight).expect("a live game has an action");
        game.play(*action).expect("a generated action is legal");
    }
    game
}
