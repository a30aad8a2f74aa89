//! Games as files: `/export`, `/replay` and `/import`.

use crate::{
    club::{
        failure::{Failure, Result, refusal, unreadable},
        talk::{Attachment, Message, Upload},
        visit::Visit,
    },
    model::{Contest, GameId},
    rules::{BadRecord, Record},
};

impl Visit<'_> {
    pub(super) async fn export(&self, game: Option<GameId>) -> Result {
        let contest = self.visible_game(game).await?;
        self.send_file(
            &contest,
            Attachment::Record { stem: stem(&contest), record: contest.record() },
        )
        .await
    }

    pub(super) async fn replay(&self, game: Option<GameId>) -> Result {
        let contest = self.visible_game(game).await?;
        let theme = self.club.store.look(&self.request.place).await?.theme;
        self.send_file(
            &contest,
            Attachment::Replay { stem: stem(&contest), record: contest.record(), theme },
        )
        .await
    }

    async fn send_file(&self, contest: &Contest, file: Attachment) -> Result {
        let message = Message::from(self.words().title(&contest.heading)).with(file);
        self.answer(self.reply_about(contest, message)).await
    }

    pub(super) async fn import(&self, upload: &Upload) -> Result {
        let not_imported =
            |cause: BadRecord| unreadable(format!("I could not import that: {cause}"));
        if upload.bytes > Record::MAX_BYTES as u64 {
            return Err(not_imported(BadRecord::TooLarge));
        }
        let bytes = self.club.courier.fetch(upload, Record::MAX_BYTES).await;
        let bytes = bytes.map_err(|_| refusal("I could not fetch that file. Please try again."))?;
        let reading = tokio::task::spawn_blocking(move || Record::from_bytes(&bytes));
        let record = reading.await.map_err(|_| Failure::Panic)?.map_err(not_imported)?;
        let mut contest =
            Contest::import(self.request.place, self.request.who.id, record, self.now());
        self.club.store.create(&mut contest, None).await?;
        self.whisper(self.viewer(&contest, contest.length()).await?).await
    }
}

fn stem(contest: &Contest) -> String {
    format!("agon-{}", contest.id())
}
