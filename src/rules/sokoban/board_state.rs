//! One position set out on the board, where a search can ask what the player reaches and which
//! crates are frozen.

use super::{
    compact_level::{CompactLevel, MoveKind, PerSquare, Side, Square, SquareSet, WALL},
    distances::DistanceTable,
};

/// In a flood's marks, beside 0 for clear floor and 1 for what is blocked.
const REACHED: u8 = 2;

/// The squares that the player can walk to.
#[derive(Clone)]
pub struct PlayerReach {
    marks: PerSquare<u8>,
    /// Begins with the `count` squares that were reached, nearest first.
    queue: Vec<Square>,
    count: usize,
    /// The steps to each of those, once they are [counted](Self::count_steps).
    pub steps: PerSquare<u16>,
}

impl PlayerReach {
    pub fn new(level: &CompactLevel) -> Self {
        Self {
            marks: level.per_square(0),
            queue: vec![WALL; level.area() + 1],
            count: 0,
            steps: level.per_square(0),
        }
    }

    /// Flood fills from `player`. Returns the lowest square reached: the normalised player
    /// position, which stands for any of them.
    pub fn flood(
        &mut self,
        level: &CompactLevel,
        blocked: &PerSquare<bool>,
        player: Square,
    ) -> Square {
        self.marks.copy_flags(blocked);
        self.spread(level, player);
        self.squares().iter().copied().fold(player, Square::min)
    }

    /// Much of a search's time goes here, so it takes no branch on what it finds.
    #[inline]
    fn spread(&mut self, level: &CompactLevel, seed: Square) {
        let (marks, queue) = (&mut self.marks, &mut self.queue[..]);
        (marks[seed], queue[0]) = (REACHED, seed);
        let (mut done, mut count) = (0, 1);
        while done < count {
            for next in level.next[queue[done]] {
                let is_new = marks[next] == 0;
                marks[next] |= u8::from(is_new) * REACHED;
                queue[count] = next;
                count += usize::from(is_new);
            }
            done += 1;
        }
        self.count = count;
    }

    /// Sets [`Self::steps`] for the last flood.
    pub fn count_steps(&mut self, level: &CompactLevel) {
        let squares = &self.queue[..self.count];
        (squares.iter()).for_each(|&square| self.steps[square] = u16::MAX);
        self.steps[squares[0]] = 0;
        for &square in squares {
            let steps = self.steps[square] + 1;
            for next in level.next[square] {
                self.steps[next] = steps.min(self.steps[next]);
            }
        }
    }

    /// How many separate regions the clear floor has. Spoils the last flood.
    pub fn count_regions(&mut self, level: &CompactLevel, blocked: &PerSquare<bool>) -> u16 {
        self.marks.copy_flags(blocked);
        let mut regions = 0;
        for seed in level.squares() {
            if self.marks[seed] == 0 {
                regions += 1;
                self.spread(level, seed);
            }
        }
        regions
    }

    #[inline]
    pub fn squares(&self) -> &[Square] {
        &self.queue[..self.count]
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.marks[square] == REACHED
    }
}

/// Crates on the floor.
pub struct BoardState<'a> {
    pub level: &'a CompactLevel,
    pub distances: &'a DistanceTable<'a>,
    /// What [`Self::set_crates`] was given. [`Self::shift`] leaves it alone.
    pub crates: Vec<Square>,
    /// Walls and crates.
    pub blocked: PerSquare<bool>,
    /// The crates last found frozen.
    pub frozen: Vec<Square>,
    frozen_set: SquareSet,
}

impl<'a> BoardState<'a> {
    pub fn new(distances: &'a DistanceTable<'a>) -> Self {
        let level = distances.level;
        Self {
            level,
            distances,
            crates: Vec::new(),
            blocked: level.flags(&[WALL]),
            frozen: Vec::new(),
            frozen_set: SquareSet::new(level),
        }
    }

    /// Replaces the crates, of which any on [`WALL`] are off the board.
    /// Every [`Self::shift`] must have been taken back.
    pub fn set_crates(&mut self, crates: &[Square]) {
        self.crates
            .drain(..)
            .for_each(|square| self.blocked[square] = false);
        let crates = &crates[crates.partition_point(|&square| square == WALL)..];
        self.crates.extend_from_slice(crates);
        crates
            .iter()
            .for_each(|&square| self.blocked[square] = true);
    }

    /// Moves a crate, to try something out.
    #[inline]
    pub fn shift(&mut self, from: Square, to: Square) {
        self.blocked[from] = false;
        self.blocked[to] = true;
    }

    #[inline]
    pub fn has_crate(&self, square: Square) -> bool {
        self.blocked[square] && square != WALL
    }

    /// Where the crate on `from` lands, if the player can move it towards `heading` onto a live square.
    #[inline]
    pub fn destination(&self, reach: &PlayerReach, from: Square, heading: Side) -> Option<Square> {
        let [to, other] = self
            .level
            .squares_needed(self.distances.kind, from, heading);
        let allowed = reach.contains(other) && !self.blocked[to] && self.distances.live[to];
        (allowed && (self.distances.kind == MoveKind::Push || reach.contains(to))).then_some(to)
    }

    /// Whether the crate on `square` can never move again, and it or one that holds it is off target.
    pub fn is_freeze_deadlock(&mut self, square: Square) -> bool {
        if self.can_move(square, |square| self.blocked[square]) {
            return false;
        }
        self.clear_frozen();
        self.assume_frozen(square);
        let mut done = 0;
        while let Some(&stuck) = self.frozen.get(done) {
            done += 1;
            for heading in 0..4 {
                for next in self
                    .level
                    .squares_needed(self.distances.kind, stuck, heading)
                {
                    if self.blocked[next]
                        && !self.frozen_set.contains(next)
                        && !self.can_move(next, |square| self.blocked[square])
                    {
                        self.assume_frozen(next);
                    }
                }
            }
        }
        self.release_movable();
        !self.distances.all_on_targets(&self.frozen)
    }

    /// Sets [`Self::frozen`] to every crate that can never move again.
    pub fn find_all_frozen(&mut self) {
        self.clear_frozen();
        (0..self.crates.len()).for_each(|index| self.assume_frozen(self.crates[index]));
        self.release_movable();
    }

    /// Whether `square` is a wall or among [`Self::frozen`].
    #[inline]
    pub fn is_frozen(&self, square: Square) -> bool {
        self.frozen_set.contains(square)
    }

    #[inline]
    fn can_move(&self, square: Square, stops: impl Fn(Square) -> bool) -> bool {
        (0..4).any(|heading| {
            let [to, other] = self
                .level
                .squares_needed(self.distances.kind, square, heading);
            self.distances.live[to] && !stops(to) && !stops(other)
        })
    }

    fn clear_frozen(&mut self) {
        self.frozen.clear();
        self.frozen_set.clear();
        self.frozen_set.insert(WALL);
    }

    fn assume_frozen(&mut self, square: Square) {
        self.frozen_set.insert(square);
        self.frozen.push(square);
    }

    /// Drops each crate that the rest do not block, until those left block one another.
    fn release_movable(&mut self) {
        let mut frozen = std::mem::take(&mut self.frozen);
        let mut count = usize::MAX;
        while std::mem::replace(&mut count, frozen.len()) != frozen.len() {
            frozen.retain(|&stuck| {
                let loose = self.can_move(stuck, |square| self.frozen_set.contains(square));
                if loose {
                    self.frozen_set.remove(stuck);
                }
                !loose
            });
        }
        self.frozen = frozen;
    }
}
