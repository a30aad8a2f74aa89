//! What a game's clock does to the game.

use jiff::Timestamp;

use super::{Contest, Ending, Event};
use crate::rules::{Outcome, Side, Victory};

impl Contest {
    pub fn deadline(&self) -> Option<Timestamp> {
        self.state.clock.as_ref()?.deadline(self.turn())
    }

    /// Ends the game if the side to act has run out of time, and tells whether it did.
    pub fn flag(&mut self, now: Timestamp) -> bool {
        let is_late = self.deadline().is_some_and(|deadline| deadline <= now);
        if is_late {
            self.end(Ending::Decided(Outcome::Won(!self.turn(), Victory::Time)), now);
            self.ping(self.heading.bot().map_or(self.turn(), |bot| !bot));
        }
        is_late
    }

    /// Adds to the other side's clock.
    pub fn give_time(&mut self, giver: Side) {
        if let Some(clock) = &mut self.state.clock {
            clock.add(!giver, clock.gift().0);
            self.state.nudges.forget_warning();
            self.report(Event::GaveTime(giver));
        }
    }

    pub fn resume(&mut self, side: Side, now: Timestamp) {
        if let Some(clock) = &mut self.state.clock {
            clock.resume(now);
            self.state.nudges.wait_afresh(now);
            self.report(Event::Resumed(side));
            if side != self.turn() {
                self.ping(!side);
            }
        }
    }
}
