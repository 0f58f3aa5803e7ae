//! A level as the solver sees it: the squares that the player can get to, numbered so that searches
//! can use plain arrays.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::SokobanBoard;
use crate::{
    nav::{Direction, Tile},
    rules::Unsolved,
};

/// A floor tile's number. Every wall is [`WALL`].
pub type Square = u16;
pub const WALL: Square = 0;
/// An index into [`Direction::STRAIGHT`]. `side ^ 2` is the opposite one.
pub type Side = usize;

const MAX_SQUARES: usize = 65_000;
const MAX_GOALS: usize = 1_000;
/// Each distance table has eight bytes for every pair of a goal and a square.
const MAX_PAIRS: usize = 4_000_000;

/// A value for every [`Square`], and one for [`WALL`].
#[derive(Clone, Debug)]
pub struct PerSquare<T>(Vec<T>);

impl<T> Index<Square> for PerSquare<T> {
    type Output = T;

    #[inline]
    fn index(&self, square: Square) -> &T {
        &self.0[usize::from(square)]
    }
}

impl<T> IndexMut<Square> for PerSquare<T> {
    #[inline]
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[usize::from(square)]
    }
}

impl<T: Clone> PerSquare<T> {
    pub fn fill(&mut self, value: T) {
        self.0.fill(value);
    }
}

impl PerSquare<u8> {
    /// Sets each to 1 where `flags` holds, and otherwise 0.
    #[inline]
    pub fn copy_flags(&mut self, flags: &PerSquare<bool>) {
        (self.0.iter_mut().zip(&flags.0)).for_each(|(own, &flag)| *own = flag.into());
    }
}

/// How a search moves crates: it pushes from the start, or pulls from the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Push,
    Pull,
}

impl MoveKind {
    pub fn reversed(self) -> Self {
        match self {
            Self::Push => Self::Pull,
            Self::Pull => Self::Push,
        }
    }

    /// The side of a crate that the player is on, before and after moving it towards `heading`.
    /// Given the player's side, it gives the heading.
    #[inline]
    pub fn side(self, heading: Side) -> Side {
        match self {
            Self::Push => heading ^ 2,
            Self::Pull => heading,
        }
    }
}

/// One push: of the crate on `from`, by one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    pub from: Square,
    pub heading: Side,
}

/// A position to be solved, and the floor under it.
pub struct CompactLevel {
    pub next: PerSquare<[Square; 4]>,
    pub tiles: PerSquare<Tile>,
    pub player: Square,
    /// In rising order, as are the crates of every position.
    pub crates: Vec<Square>,
    pub goals: Vec<Square>,
}

impl CompactLevel {
    /// Crates that can never move become walls, and whatever lies behind them is left out.
    pub fn new(board: &SokobanBoard, player: Tile, crates: &[Tile]) -> Result<Self, Unsolved> {
        let too_large = |what: String| Err(Unsolved::TooLarge(what));
        let frozen = board.frozen(crates);
        let mut numbers = FxHashMap::from_iter([(player, 1)]);
        let mut tiles = vec![player];
        let mut next = vec![[WALL; 4]];
        while let Some(&tile) = tiles.get(next.len() - 1) {
            if tiles.len() > MAX_SQUARES {
                return too_large(format!("the limit is {MAX_SQUARES} floor tiles"));
            }
            next.push(Direction::STRAIGHT.map(|direction| {
                let tile = tile.step(direction);
                if !board.floor.is_open(tile) || frozen.contains(&tile) {
                    return WALL;
                }
                *numbers.entry(tile).or_insert_with(|| {
                    tiles.push(tile);
                    tiles.len() as Square
                })
            }));
        }
        if crates
            .iter()
            .any(|tile| !numbers.contains_key(tile) && !board.goals.contains(tile))
        {
            return Err(Unsolved::NoSolution);
        }
        let squares = |tiles: &mut dyn Iterator<Item = &Tile>| {
            let mut squares: Vec<Square> = tiles
                .filter_map(|tile| numbers.get(tile).copied())
                .collect();
            squares.sort_unstable();
            squares.dedup();
            squares
        };
        let (crates, goals) = (
            squares(&mut crates.iter()),
            squares(&mut board.goals.iter()),
        );
        if crates.len() != goals.len() {
            return Err(Unsolved::NoSolution);
        }
        if goals.len() > MAX_GOALS {
            return too_large(format!("the limit is {MAX_GOALS} goals"));
        }
        if goals.len() * tiles.len() > MAX_PAIRS {
            return too_large(format!(
                "goals times floor tiles may be at most {MAX_PAIRS}"
            ));
        }
        Ok(Self {
            next: PerSquare(next),
            tiles: PerSquare([&[player], &tiles[..]].concat()),
            player: 1,
            crates,
            goals,
        })
    }

    /// The number of floor squares.
    pub fn area(&self) -> usize {
        self.next.0.len() - 1
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        1..self.next.0.len() as Square
    }

    pub fn per_square<T: Clone>(&self, value: T) -> PerSquare<T> {
        PerSquare(vec![value; self.next.0.len()])
    }

    /// `true` for each of `squares`.
    pub fn flags(&self, squares: &[Square]) -> PerSquare<bool> {
        let mut flags = self.per_square(false);
        squares.iter().for_each(|&square| flags[square] = true);
        flags
    }

    /// The two squares that must be clear to move the crate on `from`: where it goes, and the other
    /// one that the player needs.
    #[inline]
    pub fn squares_needed(&self, kind: MoveKind, from: Square, heading: Side) -> [Square; 2] {
        let to = self.next[from][heading];
        match kind {
            MoveKind::Push => [to, self.next[from][heading ^ 2]],
            MoveKind::Pull => [to, self.next[to][heading]],
        }
    }
}

/// A set of squares that empties in constant time.
#[derive(Clone)]
pub struct SquareSet {
    stamps: PerSquare<u32>,
    now: u32,
}

impl SquareSet {
    pub fn new(level: &CompactLevel) -> Self {
        Self {
            stamps: level.per_square(0),
            now: 1,
        }
    }

    pub fn clear(&mut self) {
        if self.now == u32::MAX {
            self.stamps.fill(0);
            self.now = 0;
        }
        self.now += 1;
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.stamps[square] == self.now
    }

    /// Whether `square` is new to the set.
    #[inline]
    pub fn insert(&mut self, square: Square) -> bool {
        std::mem::replace(&mut self.stamps[square], self.now) != self.now
    }

    #[inline]
    pub fn remove(&mut self, square: Square) {
        self.stamps[square] = 0;
    }
}
