//! Looking back: a game to step through, and lists of games.

use itertools::Itertools;

use super::{Words, boards, describe};
use crate::{
    club::talk::{Button, Choice, Control, Menu, Message},
    model::{ChannelId, Contest, Ending, Heading, UserId},
    render::Theme,
    store::{Cursor, Page, Shelf},
};

/// The most moves written out at once, which with two names still fits one message.
const MOVES_SHOWN: usize = 100;
const MOVES_BUDGET: usize = 1450;
const LIVE_GAMES_SHOWN: usize = 10;

impl Words<'_> {
    /// A game after `ply` actions, with controls to step through it.
    pub fn viewer(&self, contest: &Contest, ply: usize, theme: Theme, here: ChannelId) -> Message {
        let (game, last) = (contest.id(), contest.length());
        let step = |label: &str, to: usize| {
            Button::new(label, Control::Step(game, to)).enabled_if(to != ply)
        };
        let steps = [
            step("First", 0),
            step("Back", ply.saturating_sub(1)),
            step("Forward", (ply + 1).min(last)),
            step("Last", last),
        ];
        let is_public = contest.heading.is_public_in(here);
        let others = [
            is_public.then(|| Button::new("Show the channel", Control::Share(game, ply))),
            Some(Button::new("Earlier games", Control::List(None, Cursor::Newest))),
            (contest.heading.ending == Some(Ending::Unfinished) && ply == last)
                .then(|| Button::new("Challenge from here", Control::PlayOn(game)).primary()),
        ];
        let text = format!("{}\n{}", self.caption(contest, ply), self.moves_round(contest, ply));
        let message = Message::from(text)
            .with_board(boards::scene_at(contest, ply, theme))
            .with_buttons(steps);
        with_jumps(message, contest, ply).with_buttons(others.into_iter().flatten())
    }

    /// One position for the whole channel to see.
    pub fn exhibit(&self, contest: &Contest, ply: usize, theme: Theme) -> Message {
        Message::from(self.caption(contest, ply))
            .with_board(boards::scene_at(contest, ply, theme))
            .with_buttons([Button::new("Step through", Control::Open(contest.id()))])
    }

    fn caption(&self, contest: &Contest, ply: usize) -> String {
        let moment = match ply.checked_sub(1).and_then(|index| contest.game.turns().nth(index)) {
            Some((position, action)) => {
                let deed = describe::action(position, action);
                format!(
                    "Move {ply} of {}: {} {} ({deed}).",
                    contest.length(),
                    position.turn(),
                    self.notation(&[action])
                )
            }
            None => "The start.".into(),
        };
        format!(
            "{} · {}\n{moment}",
            self.title(&contest.heading),
            self.markup.date(contest.heading.started_at)
        )
    }

    /// As many numbered moves as fit, round the one on the board.
    fn moves_round(&self, contest: &Contest, ply: usize) -> String {
        let write = |count: usize| {
            let first = ply.saturating_sub(count / 2).min(contest.length().saturating_sub(count));
            let numbered = (1..).zip(contest.game.actions()).skip(first).take(count);
            let moves = numbered.map(|(number, action)| format!("{number}.{action}")).join(" ");
            let cut = |is_cut| if is_cut { "…" } else { "" };
            format!(
                "{}{}{}",
                cut(first > 0),
                self.markup.code(&moves),
                cut(first + count < contest.length())
            )
        };
        let attempts = [MOVES_SHOWN, MOVES_SHOWN * 3 / 4, MOVES_SHOWN / 3]
            .into_iter()
            .filter(|_| contest.length() > 0);
        attempts.map(write).find(|moves| moves.len() <= MOVES_BUDGET).unwrap_or_default()
    }

    pub fn game_list(&self, shelf: Shelf, page: &Page, asker: UserId) -> Message {
        let whose = match shelf {
            Shelf { channel: None, .. } => "Your games",
            Shelf { player: None, .. } => "Games in this channel",
            Shelf { .. } => "That player's games in this channel",
        };
        let line = |game: &Heading| {
            let pairing = self.markup.text(&describe::pairing(game));
            format!(
                "{pairing} · {} · {} · {}",
                self.markup.date(game.started_at),
                game.rules,
                describe::short_result(game)
            )
        };
        let lines = page.games.iter().map(line).join("\n");
        let text = format!(
            "{}\n{}",
            self.markup.bold(whose),
            if lines.is_empty() { "None yet." } else { &lines }
        );
        let open = |game: &Heading| Choice {
            detail: Some(describe::short_result(game)),
            ..Choice::new(describe::pairing(game), Control::View(game.id))
        };
        let turn = |label: &str, cursor: Option<Cursor>| {
            cursor.map(|cursor| Button::new(label, Control::List(shelf.player, cursor)))
        };
        let own = shelf
            .channel
            .map(|_| Button::new("All my games", Control::List(Some(asker), Cursor::Newest)));
        Message::from(text)
            .with_menus(&page.games.iter().map(open).collect_vec(), |_| "Open a game".into())
            .with_buttons(
                [turn("Newer", page.newer), turn("Older", page.older), own].into_iter().flatten(),
            )
    }

    /// Those waiting for the person come first, and the longest wait before the others.
    pub fn live_games(&self, mut games: Vec<Contest>, person: UserId) -> String {
        if games.is_empty() {
            return "You have no live games. Start one with /challenge.".into();
        }
        let is_theirs = |contest: &Contest| contest.heading.side_of(person) != Some(contest.turn());
        games.sort_by_key(|contest| (is_theirs(contest), contest.active_at));
        let line = |contest: &Contest| {
            let own_side = contest.heading.side_of(person).unwrap_or(contest.turn());
            let opponent = self.markup.text(&format!("{:.28}", contest.player(!own_side).name()));
            let turn = if is_theirs(contest) {
                "their move".into()
            } else {
                self.markup.bold("your move")
            };
            let time = match contest.deadline() {
                Some(deadline) => format!("due {}", self.when(deadline)),
                None => format!("last move {}", self.when(contest.active_at)),
            };
            format!(
                "Game {} against {opponent} in {} · {turn} · {time}",
                contest.id(),
                self.markup.link(&contest.heading.place)
            )
        };
        let more = games
            .len()
            .checked_sub(LIVE_GAMES_SHOWN)
            .filter(|&more| more > 0)
            .map(|more| format!("…and {more} more."));
        games.iter().take(LIVE_GAMES_SHOWN).map(line).chain(more).join("\n")
    }
}

/// Two menus reach any move: one picks a stretch of the game, the other a move in the stretch.
fn with_jumps(message: Message, contest: &Contest, ply: usize) -> Message {
    const STRETCH: usize = Menu::MAX_CHOICES;
    let (game, last) = (contest.id(), contest.length());
    let first = ply.saturating_sub(1) / STRETCH * STRETCH;
    let nearby = (1..).zip(contest.game.actions()).skip(first).take(STRETCH);
    let nearby = nearby.map(|(number, action)| {
        Choice::new(format!("{number}. {action}"), Control::Step(game, number))
    });
    let stretches = (1..=last).step_by(STRETCH).filter(|_| last > STRETCH).map(|from| {
        Choice::new(
            format!("Moves {from} to {}", (from + STRETCH - 1).min(last)),
            Control::Step(game, from),
        )
    });
    message
        .with_menus(&nearby.collect_vec(), |_| "Jump to a move".into())
        .with_menus(&stretches.collect_vec(), |_| "Jump to another part of the game".into())
}
