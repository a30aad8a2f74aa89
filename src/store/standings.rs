//! Records and ratings, written in the transaction that ends a game.

use sqlx::{AnyConnection, Row, any::AnyRow, query, query_scalar};

use super::{Result, Store, rows};
use crate::{
    model::{Contest, GuildId, Name, Person, Rating, Score, Standing, Tally, UserId},
    rules::{BySide, Side},
};

/// Everything that `/stats` shows of one person on one server.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub standing: Standing,
    pub against_bot: Tally,
    /// Their most frequent opponents, with the asker first if the two have met.
    pub rivals: Vec<(Name, Tally)>,
    /// After each of their latest rated games, oldest first.
    pub ratings: Vec<f64>,
}

impl Store {
    pub async fn profile(
        &self,
        guild: GuildId,
        player: UserId,
        asker: UserId,
    ) -> Result<Option<Profile>> {
        let of_player = |sql| query(sql).bind(player.0).bind(guild.0);
        let found = of_player("SELECT * FROM standings WHERE player = $1 AND guild = $2");
        let Some(row) = found.fetch_optional(&self.readers).await? else { return Ok(None) };
        let bot =
            of_player("SELECT * FROM rivalries WHERE player = $1 AND guild = $2 AND opponent = $3");
        let bot = bot.bind(UserId::BOT.0).fetch_optional(&self.readers).await?;
        let rivals = of_player(
            "SELECT name, r.wins, r.draws, r.losses FROM rivalries AS r
             JOIN standings AS s ON s.player = r.opponent AND s.guild = r.guild
             WHERE r.player = $1 AND r.guild = $2
             ORDER BY r.opponent = $3 DESC, r.wins + r.draws + r.losses DESC, r.opponent LIMIT 5",
        );
        let rivals = rivals.bind(asker.0).fetch_all(&self.readers).await?;
        let ratings = query_scalar(
            "SELECT rating FROM ratings WHERE player = $1 AND guild = $2 ORDER BY number DESC LIMIT 100",
        );
        let mut ratings = ratings.bind(player.0).bind(guild.0).fetch_all(&self.readers).await?;
        ratings.reverse();
        Ok(Some(Profile {
            standing: standing(&row)?,
            against_bot: bot.as_ref().map(tally).transpose()?.unwrap_or_default(),
            rivals: rivals
                .iter()
                .map(|row| Ok((Name::new(row.try_get("name")?), tally(row)?)))
                .collect::<Result<_>>()?,
            ratings,
        }))
    }

    /// The highest rated of those who have played a rated game on a server.
    pub async fn leaders(&self, guild: GuildId, count: u8) -> Result<Vec<Standing>> {
        let leaders = query(
            "SELECT * FROM standings WHERE guild = $1 AND wins + draws + losses > 0 ORDER BY rating DESC, player LIMIT $2",
        );
        leaders
            .bind(guild.0)
            .bind(i64::from(count))
            .fetch_all(&self.readers)
            .await?
            .iter()
            .map(standing)
            .collect()
    }

    /// Someone's place on a server's table, from 1, with their standing.
    pub async fn rank(&self, guild: GuildId, player: UserId) -> Result<Option<(i64, Standing)>> {
        let ranked = query(
            "SELECT *, (SELECT COUNT(*) + 1 FROM standings
                        WHERE guild = $2 AND wins + draws + losses > 0 AND rating > own.rating) AS place
             FROM standings AS own WHERE player = $1 AND guild = $2 AND wins + draws + losses > 0",
        );
        let row = ranked.bind(player.0).bind(guild.0).fetch_optional(&self.readers).await?;
        row.map(|row| Ok((row.try_get("place")?, standing(&row)?))).transpose()
    }
}

pub(super) async fn count_result(connection: &mut AnyConnection, contest: &Contest) -> Result<()> {
    let Some(outcome) = contest.counted_outcome() else { return Ok(()) };
    let guild = contest.heading.place.guild;
    let mut standings = BySide::new(None, None);
    // Locking in order of id keeps two games that end at once from deadlocking.
    let mut sides = Side::BOTH;
    sides.sort_by_key(|&side| contest.player(side).id());
    for side in sides {
        let (Some(person), Some(opponent)) =
            (contest.player(side).person(), contest.player(!side).id())
        else {
            continue;
        };
        standings[side] = Some(lock(connection, guild, person).await?);
        add_to_rivalry(connection, guild, person.id, opponent, Score::of(side, outcome)).await?;
    }
    match Side::BOTH.map(|side| standings[side].take()) {
        [Some(white), Some(black)] => {
            let mut both = BySide::new(white, black);
            Standing::rate(&mut both, outcome);
            for side in sides {
                write(connection, guild, &both[side]).await?;
                add_to_chart(connection, guild, &both[side]).await?;
            }
            Ok(())
        }
        [Some(mut alone), None] | [None, Some(mut alone)] => {
            alone.best_level = alone.best_level.max(contest.level_beaten());
            write(connection, guild, &alone).await
        }
        [None, None] => Ok(()),
    }
}

/// A person's standing, created if need be, and held until the transaction ends.
async fn lock(connection: &mut AnyConnection, guild: GuildId, person: &Person) -> Result<Standing> {
    let Rating { rating, deviation, volatility } = Rating::new();
    let row = query(
        "INSERT INTO standings (player, guild, name, rating, deviation, volatility) VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (player, guild) DO UPDATE SET name = $3",
    );
    let row = row.bind(person.id.0).bind(guild.0).bind(person.name.as_str());
    row.bind(rating).bind(deviation).bind(volatility).execute(&mut *connection).await?;
    // SQLite's RETURNING would give a whole-numbered rating back as an integer.
    let row = query("SELECT * FROM standings WHERE player = $1 AND guild = $2")
        .bind(person.id.0)
        .bind(guild.0);
    standing(&row.fetch_one(connection).await?)
}

async fn write(connection: &mut AnyConnection, guild: GuildId, standing: &Standing) -> Result<()> {
    query(
        "UPDATE standings SET rating = $3, deviation = $4, volatility = $5, wins = $6, draws = $7, losses = $8,
                              streak = $9, best_streak = $10, best_level = $11
         WHERE player = $1 AND guild = $2",
    )
    .bind(standing.person.id.0)
    .bind(guild.0)
    .bind(standing.rating.rating)
    .bind(standing.rating.deviation)
    .bind(standing.rating.volatility)
    .bind(standing.rated.wins)
    .bind(standing.rated.draws)
    .bind(standing.rated.losses)
    .bind(standing.streak)
    .bind(standing.best_streak)
    .bind(standing.best_level.map(|level| i64::from(level.get())))
    .execute(connection)
    .await?;
    Ok(())
}

async fn add_to_chart(
    connection: &mut AnyConnection,
    guild: GuildId,
    standing: &Standing,
) -> Result<()> {
    let point =
        query("INSERT INTO ratings (player, guild, number, rating) VALUES ($1, $2, $3, $4)");
    let point = point.bind(standing.person.id.0).bind(guild.0).bind(standing.rated.games());
    point.bind(standing.rating.rating).execute(connection).await?;
    Ok(())
}

async fn add_to_rivalry(
    connection: &mut AnyConnection,
    guild: GuildId,
    player: UserId,
    opponent: UserId,
    score: Score,
) -> Result<()> {
    let Tally { wins, draws, losses } = Tally::default().with(score);
    let result = query(
        "INSERT INTO rivalries (player, guild, opponent, wins, draws, losses) VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (player, guild, opponent) DO UPDATE
         SET wins = rivalries.wins + $4, draws = rivalries.draws + $5, losses = rivalries.losses + $6",
    );
    let result = result.bind(player.0).bind(guild.0).bind(opponent.0);
    result.bind(wins).bind(draws).bind(losses).execute(connection).await?;
    Ok(())
}

fn tally(row: &AnyRow) -> Result<Tally> {
    Ok(Tally {
        wins: row.try_get("wins")?,
        draws: row.try_get("draws")?,
        losses: row.try_get("losses")?,
    })
}

fn standing(row: &AnyRow) -> Result<Standing> {
    Ok(Standing {
        person: Person {
            id: UserId(row.try_get("player")?),
            name: Name::new(row.try_get("name")?),
        },
        rating: Rating {
            rating: row.try_get("rating")?,
            deviation: row.try_get("deviation")?,
            volatility: row.try_get("volatility")?,
        },
        rated: tally(row)?,
        streak: row.try_get("streak")?,
        best_streak: row.try_get("best_streak")?,
        best_level: row.try_get::<Option<i64>, _>("best_level")?.map(rows::level).transpose()?,
    })
}
