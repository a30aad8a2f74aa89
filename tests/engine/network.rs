use agon::{
    engine::network::{Evaluator, Network},
    rules::{Position, Rules, Symmetry},
};

use crate::{game, random_game, tactics::FORCED_WINS};

#[test]
fn an_updated_evaluation_equals_a_fresh_one() {
    for (seed, rules) in (0..).zip(Rules::all()) {
        let network = Network::built_in(rules);
        let mut running = Evaluator::new(&network);
        for position in random_game(rules, seed, 300).positions() {
            assert_eq!(running.evaluate(position), Evaluator::new(&network).evaluate(position));
        }
    }
}

#[test]
fn turning_the_board_hardly_changes_the_evaluation() {
    let network = Network::built_in(Rules::Classic);
    let score = |position: &Position| Evaluator::new(&network).evaluate(position).score;
    let (mut change, mut size) = (0, 0);
    for (position, ..) in FORCED_WINS {
        let position = *game("classic", position).position();
        for symmetry in Symmetry::all() {
            change += (score(&symmetry.position(&position)) - score(&position)).abs();
            size += score(&position).abs();
        }
    }
    assert!(change * 4 < size, "changed by {change} in {size}");
}

#[test]
fn weights_of_the_wrong_size_are_refused() {
    assert!(Network::from_bytes(&[0; 100]).is_err());
}
