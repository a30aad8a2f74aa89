//! Moving with buttons and menus.

use agon::rules::{Action, Cell, Duty, Game, Role, Side};
use itertools::Itertools;

use crate::{
    harness::{Table, assert_says, assert_whispers},
    standin::Message,
    support::{sample_game, sample_games},
};

/// Taps an action's piece on the newest board, and gives the choice of cells.
async fn tap_piece(table: &Table, game: &Game, ply: usize) -> Message {
    let (board, action) = (table.newest().await, game.actions()[ply]);
    let names_the_piece = |label: &String| match action {
        Action::Move { from, .. } => label.rsplit(' ').next() == Some(&from.to_string()),
        Action::Place { role, .. } => label.ends_with(&format!(" {role}")),
        Action::Pass => false,
    };
    let label =
        board.button_labels().into_iter().find(names_the_piece).expect("a button for the piece");
    table.click(table.player(game.positions()[ply].turn()), &board, &label).await
}

async fn tap_action(table: &Table, game: &Game, ply: usize) {
    let (player, action) = (table.player(game.positions()[ply].turn()), game.actions()[ply]);
    let (cells, to) =
        (tap_piece(table, game, ply).await, action.destination().expect("no pass").to_string());
    assert!(cells.private && cells.files.len() == 1);
    let next = if cells.menus().is_empty() {
        table.click(player, &cells, &to).await
    } else {
        table.pick(player, &cells, &to).await
    };
    if !next.buttons().is_empty() {
        let answer =
            action.victims().first().map_or("None".into(), |victim| format!("Drive back {victim}"));
        table.click(player, &next, &answer).await;
    }
}

#[tokio::test]
async fn whole_games_can_be_tapped() {
    let table = Table::new().await;
    for rules in ["classic", "jaques+guards-only"] {
        let game = sample_game(rules, "formation");
        assert!(game.actions().iter().any(|action| !action.victims().is_empty()));
        table.follow(&game, 0).await;
        for ply in (0..game.actions().len()).filter(|&ply| game.actions()[ply] != Action::Pass) {
            tap_action(&table, &game, ply).await;
        }
        assert_says(&table.newest().await, "wins by formation");
        assert_eq!(table.contest().await.game, game);
    }
}

#[tokio::test]
async fn an_ousted_queen_is_offered_every_cell_across_several_menus() {
    let table = Table::new().await;
    let queen_waits = |game: Game| {
        let ply = game.positions().iter().position(|position| {
            matches!(position.duty(), Duty::Replace(cells) if position.piece_at(cells.first().unwrap()).unwrap().role == Role::Queen)
        });
        Some((ply?, game))
    };
    let (ply, game) = sample_games()
        .filter_map(|sample| queen_waits(sample.game))
        .min_by_key(|found| found.0)
        .unwrap();
    table.follow(&game, ply).await;

    let menus = tap_piece(&table, &game, ply).await.menus();
    let offered = menus
        .iter()
        .flat_map(|menu| &menu.options)
        .map(|choice| choice.label.parse::<Cell>().unwrap());
    let legal = game.positions()[ply].destinations(game.actions()[ply].origin().unwrap());
    assert!(legal.len() > 50);
    assert_eq!(offered.collect_vec(), legal.collect_vec());
}

#[tokio::test]
async fn old_controls_and_onlookers_never_move_anything() {
    let mut table = Table::new().await;
    let first = table.begin(&[]).await;
    assert_whispers(&table.click(table.cat, &first, "Queen f1").await, "not playing");
    assert_whispers(&table.click(table.bob, &first, "Queen f1").await, "not your turn");
    let cells = table.click(table.ann, &first, "Queen f1").await;
    table.restart().await;
    table.click(table.ann, &cells, "f2").await;
    assert_whispers(&table.click(table.ann, &cells, "g1").await, "earlier position");

    // A takeback brings the same position back, but not its controls.
    let request = table.slash(table.ann, "undo", &[]).await;
    table.click(table.bob, &request, "Accept").await;
    assert_whispers(&table.click(table.ann, &cells, "g1").await, "earlier position");

    table.resign(table.ann).await;
    table.begin(&[]).await;
    assert_whispers(&table.click(table.ann, &cells, "g1").await, "Game 1 is over");
    assert_eq!(table.moves().await, "");
}

#[tokio::test]
async fn a_button_spreads_the_set_up_round_the_edge() {
    let table = Table::new().await;
    table.begin(&[("rules", "jaques".into())]).await;
    for player in [table.ann, table.bob] {
        table.click(player, &table.newest().await, "Place for me").await;
    }
    let position = *table.contest().await.game.position();
    assert_eq!(position.duty(), Duty::Step);
    for side in Side::BOTH {
        let pieces = position.pieces(side);
        let closest = pieces
            .cartesian_product(pieces)
            .filter(|(a, b)| a < b)
            .map(|(a, b)| a.distance(b))
            .min();
        assert!(closest >= Some(2), "{position}");
    }
}
