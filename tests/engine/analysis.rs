use agon::{
    engine::{Assessment, Engine, Level, Reason, Review},
    rules::{Game, Rules, Side},
};

use crate::{EMPTY_THRONE, WIN_IN_ONE, action, game, random_game};

/// The centre is full, and shared.
const BLOCKADE: &str = "6/7/8/5G3/3GGG4/3ggQGG3/4ggq3/3gg4/8/7/6 w -";

fn review(game: &Game) -> Review {
    let mut engine = Engine::new(1);
    let assess = |ply| engine.assess(game, ply);
    Review::new(game, &(0..game.positions().len()).map(assess).collect::<Vec<_>>())
}

#[test]
fn a_hint_says_what_the_action_does() {
    let advice = Engine::new(1).hint(&game("classic", WIN_IN_ONE)).unwrap();
    assert_eq!(advice.action, action("d5-e5"));
    assert_eq!(advice.reason.to_string(), "it completes the formation and wins");
}

#[test]
fn reasons_name_what_happens_on_the_board() {
    let start = "1g2G1/G5g/8/g7G/10/Q9q/10/g7G/8/G5g/1g2G1 w -";
    let skirmish = "ggg3/q5g/8/9/1G8/3gG6/10/9/g7/6Q/GGGG2 w -";
    for (rules, position, played, reason) in [
        ("classic", start, "f1-f2", "it brings the queen on f1 nearer the throne"),
        ("classic", skirmish, "g2-f3xf4", "it ousts the guard on f4"),
        ("jaques", skirmish, "g2-f3xf4", "it drives back the guard on f4"),
        (
            "classic",
            "ggg3/q5g/8/9/10/Q2G7/10/9/g7/5GG/GGG2g w -",
            "f4-f5",
            "it takes f5, next to the throne",
        ),
        (
            "classic",
            "ggg3/q5g/8/9/10/4Q6/10/9/g7/4GGG/GGG2g w -",
            "f5-f6",
            "it puts the queen on the throne",
        ),
    ] {
        let (position, played) = (*game(rules, position).position(), action(played));
        position.check(played).unwrap();
        assert_eq!(Reason::for_action(&position, played).to_string(), reason);
    }
}

#[test]
fn every_legal_action_has_a_reason() {
    for (seed, rules) in (0..).zip(Rules::all()) {
        for (position, played) in random_game(rules, seed, 200).turns() {
            let reason =
                Reason::for_preferring(position, position.actions()[0], played).to_string();
            assert!(reason.starts_with("it ") && !reason.ends_with('.'), "{reason}");
        }
    }
}

#[test]
fn a_review_finds_the_blunder() {
    let mut game = game("classic", EMPTY_THRONE);
    game.play(action("d5-e5")).unwrap();
    let review = review(&game);
    assert!(review.chances[0] > 0.5 && review.chances[1] == 0.0, "{review:?}");
    assert!(review.accuracy[Side::White] < 10.0 && review.accuracy[Side::Black] == 100.0);
    let [point] = &review.turning_points[..] else { panic!("{review:?}") };
    assert_eq!((point.ply, point.side, point.played), (0, Side::White, action("d5-e5")));
    assert_eq!(point.reason.to_string(), "it avoids ringing an empty throne, which loses");
}

#[test]
fn a_review_keeps_the_three_costliest_mistakes_in_game_order() {
    let game = random_game(Rules::Classic, 3, 6);
    let assessment = |(ply, white): (usize, u16)| {
        let mut actions = game.positions()[ply].actions().into_iter();
        Assessment { white, best: actions.find(|other| Some(other) != game.actions().get(ply)) }
    };
    let whites = [500, 300, 400, 100, 90, 80, 900];
    let review =
        Review::new(&game, &whites.into_iter().enumerate().map(assessment).collect::<Vec<_>>());
    let points: Vec<_> =
        review.turning_points.iter().map(|point| (point.ply, point.side)).collect();
    assert_eq!(points, [(0, Side::White), (2, Side::White), (5, Side::Black)]);
    assert!((review.turning_points[2].before - 0.92).abs() < 1e-6);
}

#[test]
fn a_losing_mistake_is_explained_by_the_reply() {
    let game = Game::replay(Rules::Classic, [action("f1-g1")]).unwrap();
    let assessments = [(500, "f1-f2"), (10, "f11-f10")]
        .map(|(white, best)| Assessment { white, best: Some(action(best)) });
    assert_eq!(
        Review::new(&game, &assessments).turning_points[0].reason.to_string(),
        "it holds out, while after f1-g1 Black breaks through with f11-f10"
    );
}

#[test]
fn a_review_survives_assessments_that_do_not_fit() {
    let game = random_game(Rules::Classic, 0, 10);
    for count in [0, 3, 11, 40] {
        let nonsense = vec![Assessment { white: 60_000, best: Some(action("Q@a1")) }; count];
        let review = Review::new(&game, &nonsense);
        assert_eq!((review.chances.len(), review.turning_points.len()), (11, 0));
        assert!(review.chances.iter().all(|chance| (0.0..=1.0).contains(chance)));
    }
}

#[test]
fn the_stored_form_of_an_assessment_is_fixed() {
    let stored = r#"{"white":512,"best":"f1-f2"}"#;
    let assessment = Assessment { white: 512, best: Some(action("f1-f2")) };
    assert_eq!(serde_json::to_string(&assessment).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Assessment>(stored).unwrap(), assessment);
}

#[test]
fn no_draw_is_taken_or_offered_in_the_opening() {
    let mut engine = Engine::new(1);
    for (rules, length) in Rules::all().take(2).flat_map(|rules| [(rules, 0), (rules, 16)]) {
        let game = random_game(rules, 5, length);
        assert_eq!(Side::BOTH.map(|side| engine.accepts_draw(&game, side)), [false, false]);
        assert!(!engine.choose(&game, Level::default(), 0, None).unwrap().offers_draw);
    }
}

#[test]
fn only_the_loser_takes_a_draw_in_a_won_position() {
    let game = game("classic", WIN_IN_ONE);
    assert_eq!(Side::BOTH.map(|side| Engine::new(1).accepts_draw(&game, side)), [false, true]);
}

#[test]
fn a_draw_is_taken_and_offered_in_a_dead_position() {
    let (mut engine, mut game) = (Engine::new(1), game("classic", BLOCKADE));
    let shuffles = "h6-g7 e7-d6 f8-e7 d4-e4 g7-h6 e4-d4 h6-h5 d4-e4 \
                    h5-h6 e4-d4 h6-h5 d4-e4 h5-h4 e4-d4 e7-f8 d4-e4";
    shuffles.split_whitespace().for_each(|shuffle| game.play(action(shuffle)).unwrap());
    assert_eq!(Side::BOTH.map(|side| engine.accepts_draw(&game, side)), [true, true]);
    assert!(engine.choose(&game, Level::default(), 0, None).unwrap().offers_draw);
}
