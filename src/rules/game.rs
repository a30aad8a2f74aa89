//! A game: a position with its history, which the drawing rules need.

use super::{Action, Draw, Illegal, Outcome, Position, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The start, then the position after each action.
    positions: Vec<Position>,
    actions: Vec<Action>,
}

impl Game {
    /// A game is drawn once it has this many actions.
    pub const MAX_ACTIONS: usize = 600;

    pub fn new(rules: Rules) -> Self {
        Self::from_position(Position::start(rules))
    }

    pub fn from_position(start: Position) -> Self {
        Self { positions: vec![start], actions: Vec::new() }
    }

    /// The game that these actions make from the start.
    ///
    /// Each is checked, but a repetition is looked for only at the end, which keeps loading a long
    /// game linear in its length.
    pub fn replay(
        rules: Rules,
        actions: impl IntoIterator<Item = Action>,
    ) -> Result<Self, Illegal> {
        let (mut game, mut actions) = (Self::new(rules), actions.into_iter());
        // With room for the next action, which is why most games are loaded.
        game.positions.reserve(actions.size_hint().0 + 1);
        actions.try_for_each(|action| game.extend(action))?;
        Ok(game)
    }

    pub fn rules(&self) -> Rules {
        self.position().rules()
    }

    pub fn position(&self) -> &Position {
        &self.positions[self.actions.len()]
    }

    /// Every position so far: the one at index `n` comes before action `n`.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Each action with the position that it was played in.
    pub fn turns(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&Position, Action)> + ExactSizeIterator {
        self.positions.iter().zip(self.actions.iter().copied())
    }

    /// How the rules have ended the game, if they have.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        position.outcome().or_else(|| {
            if self.occurrences(position) >= 3 {
                Some(Outcome::Drawn(Draw::Repetition))
            } else {
                (self.actions.len() >= Self::MAX_ACTIONS).then_some(Outcome::Drawn(Draw::Length))
            }
        })
    }

    /// How often a position has stood on the board.
    pub fn occurrences(&self, position: &Position) -> usize {
        self.positions.iter().filter(|&earlier| earlier == position).count()
    }

    /// Plays an action, or says why not and changes nothing.
    pub fn play(&mut self, action: Action) -> Result<(), Illegal> {
        match self.outcome() {
            Some(_) => Err(Illegal::GameOver),
            None => self.extend(action),
        }
    }

    /// Passes for as long as the side to act has nothing else.
    pub fn play_forced_passes(&mut self) {
        while self.play(Action::Pass).is_ok() {}
    }

    /// Takes back everything after the first `length` actions.
    pub fn truncate(&mut self, length: usize) {
        self.actions.truncate(length);
        self.positions.truncate(self.actions.len() + 1);
    }

    fn extend(&mut self, action: Action) -> Result<(), Illegal> {
        self.position().check(action)?;
        self.positions.push(self.position().after(action));
        self.actions.push(action);
        Ok(())
    }
}
