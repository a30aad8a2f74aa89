//! What each command and control does. This file only routes.

mod challenges;
mod chat;
mod guide;
mod hint;
mod history;
mod leaving;
mod moves;
mod needs;
mod offers;
mod plans;
mod records;
mod review;
mod settings;
mod starting;
mod stats;
mod suggestions;

use futures::{FutureExt, future::BoxFuture};

pub(super) use self::needs::Access;
use self::starting::Origin;
use super::{
    failure::Result,
    talk::{Command, Control, Setting},
    visit::Visit,
};
use crate::{model::Proposal, rules::Game};

impl Visit<'_> {
    pub(super) fn dispatch<'a>(&'a self, command: &'a Command) -> BoxFuture<'a, Result> {
        match command {
            Command::Challenge(options) => self.challenge(options).boxed(),
            Command::Move(text) => self.slash_move(text).boxed(),
            Command::Board => self.show_board().boxed(),
            Command::History { game, player } => self.history(*game, player.as_ref()).boxed(),
            Command::Export(game) => self.export(*game).boxed(),
            Command::Resign => self.ask_to_resign().boxed(),
            Command::Rules => self.rules_here().boxed(),
            Command::Help => self.help().boxed(),
            Command::Offer(proposal) => self.offer(None, *proposal).boxed(),
            Command::Hint => self.hint(None).boxed(),
            Command::Plan(moves) => self.plan(moves.as_deref()).boxed(),
            Command::Games => self.live_games().boxed(),
            Command::Replay(game) => self.replay(*game).boxed(),
            Command::Review(game) => self.review(*game).boxed(),
            Command::Import(upload) => self.import(upload).boxed(),
            Command::Stats(player) => self.stats(player.as_ref()).boxed(),
            Command::Leaderboard(player) => self.leaderboard(player.as_ref()).boxed(),
            Command::Settings(changes) => self.settings(changes.clone()).boxed(),
            Command::Close => self.close_game().boxed(),
            Command::Forget => self.ask_to_forget().boxed(),
            Command::Press(control) => self.press(control),
        }
    }

    fn press<'a>(&'a self, control: &'a Control) -> BoxFuture<'a, Result> {
        match *control {
            Control::Accept(challenge) => self.accept(challenge, Origin::Invitation).boxed(),
            Control::AcceptInThread(challenge) => {
                self.accept(challenge, Origin::ThreadOffer).boxed()
            }
            Control::Decline(challenge) => self.decline(challenge).boxed(),
            Control::Issue(challenge) => self.issue_held(challenge).boxed(),
            Control::Rematch(game) => self.rematch(game).boxed(),
            Control::PlayOn(game) => self.play_on(game).boxed(),
            Control::Pick(game, stamp, piece) => self.pick(game, stamp, piece).boxed(),
            Control::Try(game, stamp, action) => self.try_action(game, stamp, action).boxed(),
            Control::Play(game, stamp, ref actions) => {
                self.play_chosen(game, stamp, actions).boxed()
            }
            Control::Reconsider(game, stamp) => self.reconsider(game, stamp).boxed(),
            Control::SetUpForMe(game, stamp) => self.set_up_for_me(game, stamp).boxed(),
            Control::Hint(game) => self.hint(Some(game)).boxed(),
            Control::StartPlan(game, stamp) => self.start_plan(game, stamp).boxed(),
            Control::ClearPlan(game) => self.clear_plan(game).boxed(),
            Control::Agree(game, stamp, offer) => self.agree(game, stamp, offer).boxed(),
            Control::Refuse(game, stamp, offer) => self.refuse(game, stamp, offer).boxed(),
            Control::GiveTime(game) => self.give_time(game).boxed(),
            Control::Pause(game) => self.offer(Some(game), Proposal::Pause).boxed(),
            Control::Resume(game) => self.resume(game).boxed(),
            Control::Resign(game) => self.resign(game).boxed(),
            Control::CallOff(game) => self.call_off(game).boxed(),
            Control::Open(game) => self.history(Some(game), None).boxed(),
            Control::View(game) => self.step(game, Game::MAX_ACTIONS).boxed(),
            Control::Step(game, ply) => self.step(game, ply).boxed(),
            Control::Share(game, ply) => self.share(game, ply).boxed(),
            Control::List(player, cursor) => self.turn_page(player, cursor).boxed(),
            Control::Replay(game) => self.replay(Some(game)).boxed(),
            Control::Review(game) => self.review(Some(game)).boxed(),
            Control::Rules(rules) => self.other_rules(rules).boxed(),
            Control::SetReminders(reminders) => {
                self.change_setting(Setting::Reminders(reminders)).boxed()
            }
            Control::SetTheme(theme) => self.change_setting(Setting::Theme(theme)).boxed(),
            Control::SetOldBoards(how) => self.change_setting(Setting::OldBoards(how)).boxed(),
            Control::Forget => self.forget().boxed(),
            Control::Cancel => self.rewrite("Nothing has changed.").boxed(),
        }
    }
}
