//! Adding a game's result to its players' records, in the transaction that ends it.

use itertools::Itertools;
use sqlx::AnyConnection;

use super::{
    Result,
    batch::{Statement, insert_many},
    error::corrupt,
    standings::standing,
};
use crate::{
    model::{Contest, GuildId, Score, Standing, Tally, UserId},
    rules::{BySide, Outcome, Side},
};

/// A person in the game.
struct Seat {
    side: Side,
    opponent: UserId,
    standing: Standing,
}

pub(super) async fn count_result(connection: &mut AnyConnection, contest: &Contest) -> Result<()> {
    let seat = |side: Side| {
        let standing = Standing::new(contest.player(side).person()?.clone());
        Some(Seat { side, opponent: contest.player(!side).id()?, standing })
    };
    // Locking in order of id keeps two games that end at once from deadlocking.
    let seats = Side::BOTH.into_iter().filter_map(seat);
    let mut seats = seats.sorted_by_key(|seat| seat.standing.person.id).collect_vec();
    let outcome = contest.counted_outcome().filter(|_| !seats.is_empty());
    let Some(outcome) = outcome else { return Ok(()) };
    let guild = contest.heading.place.guild;
    lock(connection, guild, &mut seats).await?;
    if let [one, other] = &mut seats[..] {
        let (white, black) = if one.side == Side::White { (one, other) } else { (other, one) };
        Standing::rate(BySide::new(&mut white.standing, &mut black.standing), outcome);
        chart_points(guild, &seats).execute(&mut *connection).await?;
    }
    for Seat { standing, .. } in &mut seats {
        standing.best_level = standing.best_level.max(contest.level_beaten());
    }
    let overwrite = "rating = excluded.rating, deviation = excluded.deviation, volatility = excluded.volatility,
         wins = excluded.wins, draws = excluded.draws, losses = excluded.losses,
         streak = excluded.streak, best_streak = excluded.best_streak, best_level = excluded.best_level";
    standings(guild, &seats, overwrite).execute(&mut *connection).await?;
    rivalries(guild, &seats, outcome).execute(connection).await?;
    Ok(())
}

/// Fills in the stored standings, which are created if need be and held until the transaction ends.
async fn lock(connection: &mut AnyConnection, guild: GuildId, seats: &mut [Seat]) -> Result<()> {
    // Without the sums, SQLite would give a whole-numbered rating back as an integer.
    let rename = "name = excluded.name
         RETURNING player, name, rating + 0.0 AS rating, deviation + 0.0 AS deviation,
                   volatility + 0.0 AS volatility, wins, draws, losses, streak, best_streak, best_level";
    for row in standings(guild, seats, rename).fetch_all(connection).await? {
        let stored = standing(&row)?;
        let seat = seats.iter_mut().find(|seat| seat.standing.person.id == stored.person.id);
        seat.ok_or_else(|| corrupt("someone else's standing"))?.standing = stored;
    }
    Ok(())
}

/// Inserts the standings, and makes these `changes` to any that are there already.
fn standings(guild: GuildId, seats: &[Seat], changes: &str) -> Statement {
    let insert = insert_many(
        "standings",
        "player, guild, name, rating, deviation, volatility, wins, draws, losses, streak, best_streak, best_level",
        seats.len(),
        &format!("ON CONFLICT (player, guild) DO UPDATE SET {changes}"),
    );
    seats.iter().fold(insert, |insert, Seat { standing, .. }| {
        let Standing { person, rating, rated, streak, best_streak, best_level } = standing;
        let insert = insert.bind(person.id.0).bind(guild.0).bind(person.name.as_str());
        let insert = insert.bind(rating.rating).bind(rating.deviation).bind(rating.volatility);
        let insert = insert.bind(rated.wins).bind(rated.draws).bind(rated.losses);
        insert.bind(streak).bind(best_streak).bind(best_level.map(|level| i64::from(level.get())))
    })
}

fn chart_points(guild: GuildId, seats: &[Seat]) -> Statement {
    let insert = insert_many("ratings", "player, guild, number, rating", seats.len(), "");
    seats.iter().fold(insert, |insert, Seat { standing, .. }| {
        let insert = insert.bind(standing.person.id.0).bind(guild.0);
        insert.bind(standing.rated.games()).bind(standing.rating.rating)
    })
}

fn rivalries(guild: GuildId, seats: &[Seat], outcome: Outcome) -> Statement {
    let insert = insert_many(
        "rivalries",
        "player, guild, opponent, wins, draws, losses",
        seats.len(),
        "ON CONFLICT (player, guild, opponent) DO UPDATE SET wins = rivalries.wins + excluded.wins,
         draws = rivalries.draws + excluded.draws, losses = rivalries.losses + excluded.losses",
    );
    seats.iter().fold(insert, |insert, seat| {
        let Tally { wins, draws, losses } = Tally::default().with(Score::of(seat.side, outcome));
        let insert = insert.bind(seat.standing.person.id.0).bind(guild.0).bind(seat.opponent.0);
        insert.bind(wins).bind(draws).bind(losses)
    })
}
