//! The search of one position.

use arrayvec::ArrayVec;

use super::{
    MAX_PLY, Search,
    ordering::{self, Picker, is_hit},
    tuning,
};
use crate::{
    engine::{
        score::{self, INFINITY, Score},
        table::{Bound, Finding},
        trail,
    },
    rules::{Action, Duty, Position},
};

/// The scores that matter: any at or outside these bounds is as good as another.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub fn around(score: Score, margin: Score) -> Self {
        Self { alpha: (score - margin).max(-INFINITY), beta: (score + margin).min(INFINITY) }
    }

    /// The window that only asks whether a score beats `alpha`.
    fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// Where a position stands in the tree.
#[derive(Clone, Copy)]
pub(super) struct Node {
    depth: i32,
    ply: usize,
    /// The action that led here.
    previous: Action,
}

impl Node {
    pub fn root(depth: i32) -> Self {
        Self { depth, ply: 0, previous: Action::Pass }
    }
}

impl Search<'_> {
    pub(super) fn search(&mut self, position: &Position, node: Node, window: Window) -> Score {
        self.budget.count_node();
        if let Some(score) = score::of_finished(position, node.ply) {
            return score;
        }
        let key = trail::key(position);
        if node.ply > 0 && self.trail.is_draw(key, node.ply) {
            return self.judge.draw(position);
        }
        if node.depth <= 0 || node.ply >= MAX_PLY {
            return self.quiesce(position, key, node, window);
        }
        let known = self.memory.table.find(key, node.ply);
        if let Some(known) = known
            && !window.is_open()
            && known.depth >= node.depth
            && known.settles(window.alpha, window.beta)
        {
            return known.score;
        }
        self.estimates[node.ply] = self.judge.estimate(position, key);
        self.trail.push(key);
        let score = self.prune(position, node, window).unwrap_or_else(|| {
            let finding = self.expand(position, node, window, known.and_then(|known| known.action));
            if !self.budget.is_spent() {
                self.memory.table.store(key, node.ply, finding);
            }
            finding.score
        });
        self.trail.pop();
        score
    }

    /// The mover's score after an action, searched `cost` plies less deeply than `node`.
    #[inline]
    fn try_action(
        &mut self,
        position: &Position,
        action: Action,
        node: Node,
        cost: i32,
        window: Window,
    ) -> Score {
        let next = position.after(action);
        let child = Node { depth: node.depth - cost, ply: node.ply + 1, previous: action };
        if next.turn() == position.turn() {
            self.search(&next, child, window)
        } else {
            -self.search(&next, child, Window { alpha: -window.beta, beta: -window.alpha })
        }
    }

    /// A score for a position so good that its actions need not be searched.
    fn prune(&mut self, position: &Position, node: Node, window: Window) -> Option<Score> {
        if window.is_open() || score::is_decided(window.beta) {
            return None;
        }
        let estimate = self.estimates[node.ply];
        let surplus = estimate - window.beta;
        // Reverse futility: a lead this large will outlast the few plies that remain.
        if node.depth <= tuning::SURPLUS_DEPTH && surplus >= tuning::SURPLUS_PER_PLY * node.depth {
            return Some((estimate + window.beta) / 2);
        }
        // Null move: if doing nothing keeps the lead, so will the best action.
        let may_rest = position.duty() == Duty::Step && node.previous != Action::Pass;
        if may_rest && node.depth >= tuning::NULL_MOVE_DEPTH && surplus >= 0 {
            let score = self.try_action(position, Action::Pass, node, 3 + node.depth / 4, window);
            return (score >= window.beta).then_some(window.beta);
        }
        None
    }

    fn expand(
        &mut self,
        position: &Position,
        node: Node,
        mut window: Window,
        favourite: Option<Action>,
    ) -> Finding {
        let favourite = self.best.filter(|_| node.ply == 0).map(|best| best.0).or(favourite);
        let mut best =
            Finding { action: None, score: -INFINITY, bound: Bound::AtMost, depth: node.depth };
        let mut failures = ArrayVec::<Action, 32>::new();
        let actions = position.actions();
        let picker = Picker::new(&actions, |action| self.rank(position, node, favourite, action));
        for (tried, action) in (0..).zip(picker) {
            if !is_hit(action)
                && best.score > -score::MAX_ESTIMATE
                && self.is_futile(node, tried, window)
            {
                break;
            }
            let score = self.weigh(position, action, node, tried, window);
            if self.budget.is_spent() {
                break;
            }
            best.score = best.score.max(score);
            if score > window.alpha {
                (best.action, best.bound, window.alpha) = (Some(action), Bound::Exact, score);
                if node.ply == 0 {
                    self.best = Some((action, score));
                }
            }
            if score >= window.beta {
                best.bound = Bound::AtLeast;
                self.learn(position, node, action, &failures);
                break;
            }
            if !is_hit(action) && !failures.is_full() {
                failures.push(action);
            }
        }
        best
    }

    #[inline]
    fn rank(
        &mut self,
        position: &Position,
        node: Node,
        favourite: Option<Action>,
        action: Action,
    ) -> i32 {
        if Some(action) == favourite {
            return 1 << 22;
        }
        let promise = ordering::promise(position, action);
        if is_hit(action) {
            return promise + (1 << 20);
        }
        let killer = if self.killers[node.ply] == Some(action) { tuning::KILLER_MERIT } else { 0 };
        let merit = killer + self.memory.history.merit(position.turn(), node.previous, action);
        if node.depth < tuning::ESTIMATED_ORDER_DEPTH {
            return merit + promise;
        }
        // Far from the leaves it pays to ask the network about every action.
        let next = position.after(action);
        let estimate =
            score::of_finished(&next, 0).unwrap_or_else(|| self.judge.estimate(&next, 0));
        merit
            + tuning::ESTIMATE_MERIT
                * score::seen_by(position.turn(), next.turn(), estimate).clamp(-5000, 5000)
    }

    /// Whether, near the leaves, the quiet actions that remain are too unlikely to matter.
    fn is_futile(&self, node: Node, tried: i32, window: Window) -> bool {
        let is_late =
            tried >= tuning::LATE_BASE + tuning::LATE_PER_DEPTH_SQUARED * node.depth * node.depth;
        let shortfall = window.alpha - self.estimates[node.ply];
        let is_hopeless = node.depth <= 4
            && shortfall >= tuning::SHORTFALL_BASE + tuning::SHORTFALL_PER_PLY * node.depth;
        node.ply > 0 && (is_late && !window.is_open() || is_hopeless)
    }

    /// Principal-variation search: a later action gets a full search only once a cheap one, with a
    /// closed window and less depth, has shown it to be better.
    #[inline]
    fn weigh(
        &mut self,
        position: &Position,
        action: Action,
        node: Node,
        tried: i32,
        window: Window,
    ) -> Score {
        if tried > 0 {
            let closed = Window::above(window.alpha);
            let reduction = if is_hit(action) { 0 } else { reduction(node.depth, tried, window) };
            let mut score = self.try_action(position, action, node, 1 + reduction, closed);
            if score > window.alpha && reduction > 0 {
                score = self.try_action(position, action, node, 1, closed);
            }
            if score <= window.alpha || !window.is_open() {
                return score;
            }
        }
        self.try_action(position, action, node, 1, window)
    }

    fn learn(&mut self, position: &Position, node: Node, action: Action, failures: &[Action]) {
        if is_hit(action) {
            return;
        }
        self.killers[node.ply] = Some(action);
        let bonus = (150 * node.depth).min(1500);
        self.memory.history.reward(position.turn(), node.previous, action, bonus);
        for &failure in failures {
            self.memory.history.reward(position.turn(), node.previous, failure, -bonus);
        }
    }

    /// Past the horizon, follows only hits, by a step or a replacement. The network has learnt
    /// what a piece waiting to go back is worth, which saves trying every cell for it.
    fn quiesce(&mut self, position: &Position, key: u64, node: Node, mut window: Window) -> Score {
        let mut best = self.judge.estimate(position, key);
        if best >= window.beta
            || node.depth <= -tuning::QUIESCENCE_PLIES
            || best + tuning::HIT_GAIN < window.alpha
            || position.trapping_cells().is_empty()
        {
            return best;
        }
        let mut hits = position.actions();
        hits.retain(|action| is_hit(*action));
        for action in Picker::new(&hits, |action| ordering::promise(position, action))
            .take(tuning::QUIESCENCE_WIDTH as usize)
        {
            window.alpha = window.alpha.max(best);
            best = best.max(self.try_action(position, action, node, 1, window));
            if best >= window.beta {
                break;
            }
        }
        best
    }
}

/// Late-move reduction: how many plies less an action deserves for coming late in the order.
fn reduction(depth: i32, tried: i32, window: Window) -> i32 {
    // Sixteenths of a base-2 logarithm, near enough, and without floats that differ between hosts.
    let log = |n: i32| 16 * n.ilog2() as i32 + ((16 * n) >> n.ilog2()) - 16;
    let plies = (tuning::REDUCTION_BASE + log(depth) * log(tried) * tuning::REDUCTION_GROWTH / 10)
        / 1024
        - i32::from(window.is_open());
    plies.min(depth - 2).max(0)
}
