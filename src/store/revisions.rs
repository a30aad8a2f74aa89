//! Writing a game's changes, and letting those that wait at the same time share one commit.

use std::io;

use itertools::Itertools;
use jiff::Timestamp;
use sqlx::{AnyConnection, AnyPool, query};
use tokio::sync::{mpsc, oneshot};

use super::{Result, StoreError, batch::Statement, rows};
use crate::model::{Contest, Heading};

/// The `UPDATE` of a [`Revision`]'s columns, and any more.
macro_rules! revise {
    ($more:literal) => {
        concat!(
            "UPDATE games SET version = version + 1, active_at = $3, clock_since = $4, due_at = $5, ",
            "state = $6, actions = COALESCE($7, actions)",
            $more,
            " WHERE id = $1 AND version = $2"
        )
    };
}

/// The columns of a game that change as it is played.
pub(super) struct Revision {
    game: i64,
    replaces_version: i64,
    active_at: Timestamp,
    clock_since: Option<Timestamp>,
    due_at: Option<Timestamp>,
    state: String,
    /// `None` if the store has them already.
    actions: Option<String>,
}

impl Revision {
    pub(super) fn of(contest: &Contest, due_at: Option<Timestamp>) -> Result<Self> {
        Ok(Self {
            game: contest.id().0,
            replaces_version: contest.version,
            active_at: contest.active_at,
            clock_since: contest.state.clock.as_ref().and_then(|clock| clock.running_since),
            due_at,
            state: serde_json::to_string(&contest.state)?,
            actions: (contest.stored != Some(contest.stage()))
                .then(|| contest.game.actions().iter().join(" ")),
        })
    }

    pub(super) async fn write(&self, connection: &mut AnyConnection) -> Result<()> {
        unless_overtaken(self.statement(revise!("")), connection).await
    }

    /// Kept apart, since to name these columns is to have SQLite rewrite three indexes.
    pub(super) async fn write_with_ending(
        &self,
        connection: &mut AnyConnection,
        heading: &Heading,
    ) -> Result<()> {
        let (result, termination) = rows::stored_ending(heading);
        let end = self.statement(revise!(", ended_at = $3, result = $8, termination = $9"));
        unless_overtaken(end.bind(result).bind(termination), connection).await
    }

    fn statement(&self, sql: &'static str) -> Statement {
        query(sql)
            .bind(self.game)
            .bind(self.replaces_version)
            .bind(self.active_at.as_millisecond())
            .bind(self.clock_since.map(Timestamp::as_millisecond))
            .bind(self.due_at.map(Timestamp::as_millisecond))
            .bind(&self.state)
            .bind(self.actions.as_deref())
    }
}

async fn unless_overtaken(revision: Statement, connection: &mut AnyConnection) -> Result<()> {
    match revision.execute(connection).await?.rows_affected() {
        0 => Err(StoreError::Conflict),
        _ => Ok(()),
    }
}

/// SQLite's one writer waits for the disk at every commit, which would cap the moves a second. So
/// the revisions that arrive during one commit all go in the next. None is answered before it is on
/// the disk, and none waits for company.
#[derive(Clone)]
pub(super) struct GroupCommit(mpsc::UnboundedSender<(Revision, oneshot::Sender<Result<()>>)>);

impl GroupCommit {
    const LARGEST_GROUP: usize = 1024;

    /// Its task ends when the last clone is dropped.
    pub(super) fn start(writer: AnyPool) -> Self {
        let (sender, mut queue) = mpsc::unbounded_channel();
        let group_commit = Self(sender);
        tokio::spawn(async move {
            let mut group = Vec::new();
            while queue.recv_many(&mut group, Self::LARGEST_GROUP).await > 0 {
                let (revisions, askers): (Vec<_>, Vec<_>) = group.drain(..).unzip();
                let outcomes = commit(&writer, &revisions).await.unwrap_or_else(|fault| {
                    askers.iter().map(|_| Err(io::Error::other(fault.to_string()).into())).collect()
                });
                for (asker, outcome) in askers.into_iter().zip(outcomes) {
                    asker.send(outcome).ok();
                }
            }
        });
        group_commit
    }

    pub(super) async fn write(&self, revision: Revision) -> Result<()> {
        let (asker, outcome) = oneshot::channel();
        // If the task is gone, so is the asker, and the next line says so.
        self.0.send((revision, asker)).ok();
        outcome.await.map_err(|_| sqlx::Error::WorkerCrashed)?
    }
}

/// A conflict is one revision's affair, but any other failure undoes them all.
async fn commit(writer: &AnyPool, revisions: &[Revision]) -> Result<Vec<Result<()>>> {
    if let [alone] = revisions {
        return Ok(vec![alone.write(&mut *writer.acquire().await?).await]);
    }
    let (mut transaction, mut outcomes) = (writer.begin().await?, Vec::new());
    for revision in revisions {
        match revision.write(&mut transaction).await {
            outcome @ (Ok(()) | Err(StoreError::Conflict)) => outcomes.push(outcome),
            Err(fault) => return Err(fault),
        }
    }
    transaction.commit().await?;
    Ok(outcomes)
}
