//! Feature space search (FESS; Shoham and Schaeffer, 2020).
//!
//! Each position maps to a cell of a small feature space: how many crates are not yet packed, and
//! its connectivity, the number of regions that the crates cut the floor into. The cells take
//! turns, so progress in any feature gets its share of time however many positions lack it. A cell
//! tries its lightest move first. A move weighs the same as its position if an advisor picks it as
//! the best for some feature, and one more otherwise. Every move is tried in the end, so running
//! out of them proves that there is no solution.
//!
//! Here the same search also pulls, from the end of the game; cells that others dominate get fewer
//! turns; and a position's moves are queued in batches to save memory.

mod evaluation;
mod feature_cells;
mod macro_moves;
mod packing;
mod room_connectivity;

pub use evaluation::{Exits, Strategy};
pub use feature_cells::CellLayout;
pub use macro_moves::MacroMove;
pub use packing::PackingPlan;

use xxhash_rust::xxh3::xxh3_64;

use self::{
    evaluation::Evaluator,
    feature_cells::{ADVISORS, Advisor, FeatureCells, Features, QueuedAction, WeightedMove},
    macro_moves::MacroMoveGenerator,
    room_connectivity::RoomConnectivity,
};
use super::{
    board_state::{BoardState, PlayerReach},
    compact_level::{MoveKind, Push, Square, WALL},
    corral::CorralFinder,
    deadlocks::DeadlockDetector,
    distances::DistanceTable,
    matching::MinMatching,
    transposition::{PositionId, TranspositionTable, key_after},
};
use crate::platform::task::{Pacer, checkpoint};

/// How many of a position's plain moves are queued at first. The rest are found again when their turn comes.
const FIRST_BATCH: usize = 6;
/// How many moves an advisor may put forward, in search of one that is new and not lost.
const ADVISOR_TRIES: usize = 4;
/// Each flood fill counts as the whole level, though most cover less.
const SQUARES_PER_CHECKPOINT: usize = 4096;

#[derive(Clone, Copy)]
struct TreeNode {
    /// Its own id, for a position that the search begins from.
    parent: PositionId,
    macro_move: MacroMove,
}

/// What one iteration of a search came to.
pub enum Iteration {
    Found(PositionId),
    NothingNew,
    Exhausted,
}

pub struct Fess<'a> {
    pub positions: TranspositionTable,
    nodes: Vec<TreeNode>,
    cells: FeatureCells,
    pacer: Pacer,
    work: u64,
    evaluator: Evaluator<'a>,
    state: BoardState<'a>,
    reach: PlayerReach,
    macro_moves: MacroMoveGenerator,
    rooms: RoomConnectivity,
    corrals: CorralFinder,
    deadlocks: DeadlockDetector<'a>,
    matching: MinMatching<'a>,
    key: Vec<Square>,
    moves: Vec<(Features, MacroMove)>,
}

impl<'a> Fess<'a> {
    pub async fn new(
        distances: &'a DistanceTable<'a>,
        strategy: Strategy,
        layout: CellLayout,
    ) -> Self {
        let level = distances.level;
        let mut search = Self {
            positions: TranspositionTable::new(level.crates.len()),
            nodes: Vec::new(),
            cells: FeatureCells::new(layout),
            pacer: Pacer::every(SQUARES_PER_CHECKPOINT),
            work: 0,
            evaluator: Evaluator::new(distances, strategy).await,
            state: BoardState::new(distances),
            reach: PlayerReach::new(level),
            macro_moves: MacroMoveGenerator::new(level),
            rooms: RoomConnectivity::new(level),
            corrals: CorralFinder::new(level),
            deadlocks: DeadlockDetector::new(distances),
            matching: MinMatching::default(),
            key: Vec::new(),
            moves: Vec::new(),
        };
        // A game may end with the player in any region.
        let (crates, players) = match distances.kind {
            MoveKind::Push => (&level.crates, vec![level.player]),
            MoveKind::Pull => (&level.goals, level.squares().collect()),
        };
        search.state.set_crates(crates);
        let mut taken = search.state.blocked.clone();
        for player in players {
            if !taken[player] {
                let lowest = search.reach.flood(level, &search.state.blocked, player);
                search
                    .reach
                    .squares()
                    .iter()
                    .for_each(|&square| taken[square] = true);
                let (parent, _) = search.positions.insert(&[crates, &[lowest][..]].concat());
                search.nodes.push(TreeNode {
                    parent,
                    macro_move: MacroMove::default(),
                });
            }
        }
        for root in 0..search.nodes.len() as PositionId {
            search.cells.push(
                Features::default(),
                WeightedMove {
                    weight: 0,
                    features: Features::default(),
                    parent: root,
                    next: QueuedAction::Resume(0),
                },
            );
        }
        search
    }

    /// Roughly how many squares it has visited, by which searches share the time alike on every machine.
    pub fn work(&self) -> u64 {
        self.work + self.deadlocks.work
    }

    pub fn bytes(&self) -> usize {
        self.positions.bytes()
            + size_of_val(&self.nodes[..])
            + self.cells.bytes()
            + self.moves.capacity() * size_of::<(Features, MacroMove)>()
            + DeadlockDetector::BYTES
    }

    /// Tries the lightest move of the next feature cell.
    pub async fn iterate(&mut self) -> Iteration {
        if self.positions.should_grow() {
            self.positions.grow().await;
        }
        self.pacer.spend(self.state.level.area()).await;
        let Some(WeightedMove {
            weight,
            parent,
            next,
            ..
        }) = self.cells.pop()
        else {
            return Iteration::Exhausted;
        };
        match next {
            QueuedAction::Resume(done) => {
                self.expand(parent, weight.saturating_sub(1), done as usize)
                    .await
            }
            QueuedAction::Make(macro_move) if self.is_worth_keeping(parent, macro_move) => {
                return Iteration::Found(self.keep(parent, macro_move, weight).await);
            }
            QueuedAction::Make(_) => {}
        }
        Iteration::NothingNew
    }

    /// Makes a move out of turn. Gives the position that it leads to, unless that is lost.
    pub async fn make(&mut self, parent: PositionId, macro_move: MacroMove) -> Option<PositionId> {
        match self.is_worth_keeping(parent, macro_move) {
            true => Some(self.keep(parent, macro_move, 0).await),
            false => self.positions.find(&self.key),
        }
    }

    /// Adds the position in `self.key`, and queues its first moves.
    async fn keep(&mut self, parent: PositionId, macro_move: MacroMove, weight: u32) -> PositionId {
        let (id, _) = self.positions.insert(&self.key);
        self.nodes.push(TreeNode { parent, macro_move });
        self.expand(id, weight, 0).await;
        id
    }

    pub fn kind(&self) -> MoveKind {
        self.state.distances.kind
    }

    /// The moves from `id`, which has just been found, each with a hash of the position that it leads to:
    /// a Zobrist hash (1970) of its crates, and of how much floor the player cannot reach.
    pub fn listed_moves(&self, id: PositionId) -> impl Iterator<Item = (u64, MacroMove)> {
        let key = |feature: u32| xxh3_64(&feature.to_le_bytes());
        let crates = self.positions.get(id).0.iter();
        let here = crates.fold(0, |hash, &square| hash ^ key(square.into()));
        self.moves.iter().map(move |&(after, macro_move)| {
            let moved = key(macro_move.from.into()) ^ key(macro_move.to.into());
            (
                here ^ moved ^ key(!u32::from(after.unreachable)),
                macro_move,
            )
        })
    }

    /// Whether `macro_move` leads to a position that is new and may be won. Leaves that in `self.key`.
    fn is_worth_keeping(&mut self, parent: PositionId, macro_move: MacroMove) -> bool {
        let level = self.state.level;
        let to = if self
            .evaluator
            .exits(macro_move.from)
            .contains(&macro_move.to)
        {
            WALL
        } else {
            macro_move.to
        };
        let player = level.next[macro_move.to][usize::from(macro_move.side)];
        key_after(
            &mut self.key,
            self.positions.get(parent).0,
            macro_move.from,
            to,
            player,
        );
        let count = level.crates.len();
        self.state.set_crates(&self.key[..count]);
        self.key[count] = self.reach.flood(level, &self.state.blocked, player);
        self.work += (self.reach.squares().len() + count) as u64;
        self.positions.find(&self.key).is_none()
            && (self.is_clearing() || !self.deadlocks.is_deadlock(&mut self.state, &self.reach, to))
    }

    fn is_clearing(&self) -> bool {
        matches!(self.evaluator.strategy, Strategy::Clear(_))
    }

    /// Queues a batch of the moves from a position, after the best `done`.
    async fn expand(&mut self, id: PositionId, weight: u32, done: usize) {
        let here = self.list_moves(id, done == 0).await;
        let (mut moves, end) = (std::mem::take(&mut self.moves), FIRST_BATCH.max(done * 4));
        if end < moves.len() {
            moves.select_nth_unstable(end).0.sort_unstable();
        } else {
            moves.sort_unstable();
        }
        let candidate = |weight, (features, macro_move)| WeightedMove {
            weight,
            features,
            parent: id,
            next: QueuedAction::Make(macro_move),
        };
        let mut advised = Vec::new();
        for &advisor in &ADVISORS[..if done == 0 { ADVISORS.len() } else { 0 }] {
            for (_, after, macro_move) in advice(advisor, here, &moves) {
                if advised.contains(&macro_move) {
                    break;
                }
                self.pacer.spend(self.state.level.area()).await;
                if self.is_worth_keeping(id, macro_move) {
                    advised.push(macro_move);
                    self.cells
                        .push(here, candidate(weight, (after, macro_move)));
                    break;
                }
            }
        }
        for &plain in moves
            .iter()
            .take(end)
            .skip(done)
            .filter(|(_, macro_move)| !advised.contains(macro_move))
        {
            self.cells.push(here, candidate(weight + 1, plain));
        }
        if let Some(&first_left) = moves.get(end) {
            self.cells.push(
                here,
                WeightedMove {
                    next: QueuedAction::Resume(end as u32),
                    ..candidate(weight + 1, first_left)
                },
            );
        }
        self.moves = moves;
    }

    /// Fills `self.moves` for a position, and returns its features.
    async fn list_moves(&mut self, id: PositionId, is_new: bool) -> Features {
        let (here, movable) = self.set_position(id, is_new);
        let player = self.positions.get(id).1;
        for from in movable {
            if (0..4).any(|heading| self.state.destination(&self.reach, from, heading).is_some()) {
                self.add_moves_of(from, player, here.connectivity);
                self.pacer.spend(self.state.level.area()).await;
            }
        }
        here
    }

    /// Sets a position out on the board. Gives its features, and the crates that are worth moving.
    fn set_position(&mut self, id: PositionId, is_new: bool) -> (Features, Vec<Square>) {
        let is_clearing = self.is_clearing();
        let Self { state, reach, .. } = self;
        let (level, distances) = (state.level, state.distances);
        let (crates, player) = self.positions.get(id);
        state.set_crates(crates);
        let connectivity = reach.count_regions(level, &state.blocked);
        reach.flood(level, &state.blocked, player);
        let here = Features::new(
            self.evaluator.evaluate(&state.crates),
            connectivity,
            self.rooms.count(&state.crates, WALL),
            (level.area() - state.crates.len() - reach.squares().len()) as u16,
        );
        self.moves.clear();
        self.work += (2 * level.area() + crates.len().pow(2)) as u64;
        let rows = (state.crates.iter()).map(|&square| distances.with_player_at(square, player));
        let movable = match distances.kind {
            _ if is_new && !is_clearing && !self.matching.is_possible(rows) => Vec::new(),
            MoveKind::Push => self.corrals.crates_to_push(state, reach).to_vec(),
            MoveKind::Pull => state.crates.clone(),
        };
        (here, movable)
    }

    /// Adds to `self.moves` those of the crate on `from`, in a position with this `connectivity`.
    fn add_moves_of(&mut self, from: Square, player: Square, connectivity: u16) {
        let Self {
            state, evaluator, ..
        } = self;
        let clear = (state.level.area() - state.crates.len()) as u16;
        let exits = evaluator.exits(from);
        self.rooms.count(&state.crates, from);
        let ends = self.macro_moves.generate(state, from, player);
        self.work += (2 * self.reach.squares().len() + 6 * ends.len()) as u64;
        for end in ends {
            let to = end.macro_move.to;
            if !exits.is_empty() && exits.contains(&to) {
                let evaluation = evaluator.evaluate_after(from, WALL, end.length);
                self.moves
                    .push((Features::new(evaluation, 0, 0, 0), end.macro_move));
                break;
            }
            state.shift(from, to);
            let freezes = state.is_freeze_deadlock(to);
            state.shift(to, from);
            if !freezes {
                let features = Features::new(
                    evaluator.evaluate_after(from, to, end.length),
                    connectivity.saturating_add_signed(end.regions_added.into()),
                    self.rooms.count_with(to),
                    clear - end.reach,
                );
                self.moves.push((features, end.macro_move));
            }
        }
    }

    /// The positions from `id` back to where the search began.
    pub fn ancestry(&self, id: PositionId) -> impl Iterator<Item = PositionId> {
        std::iter::successors(Some(id), |&id| {
            Some(self.nodes[id as usize].parent).filter(|&parent| parent != id)
        })
    }

    /// The pushes between where the search began and `id`, in the order of a game.
    pub async fn pushes(&mut self, id: PositionId) -> Vec<Push> {
        let kind = self.state.distances.kind;
        let mut line: Vec<TreeNode> = self
            .ancestry(id)
            .map(|id| self.nodes[id as usize])
            .collect();
        line.pop();
        if kind == MoveKind::Push {
            line.reverse();
        }
        let mut pushes = Vec::new();
        for TreeNode { parent, macro_move } in line {
            let (crates, player) = self.positions.get(parent);
            self.state.set_crates(crates);
            self.macro_moves
                .generate(&mut self.state, macro_move.from, player);
            pushes.extend(self.macro_moves.pushes(kind, macro_move));
            checkpoint().await;
        }
        pushes
    }
}

/// The few of `moves` that `advisor` ranks best, best first.
fn advice(
    advisor: Advisor,
    here: Features,
    moves: &[(Features, MacroMove)],
) -> Vec<(u16, Features, MacroMove)> {
    let ranked = |&(after, macro_move)| Some((advisor(here, after)?, after, macro_move));
    let mut choices: Vec<_> = moves.iter().filter_map(ranked).collect();
    if choices.len() > ADVISOR_TRIES {
        choices.select_nth_unstable(ADVISOR_TRIES);
        choices.truncate(ADVISOR_TRIES);
    }
    choices.sort_unstable();
    choices
}
