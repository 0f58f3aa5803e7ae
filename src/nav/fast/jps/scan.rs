//! The pruning rules of jump point search, and the scans that find jump points.
//!
//! The scans read the line and its two neighbours from bitboards, a word at a time (block-based
//! JPS; Harabor and Grastien, 2014).

use crate::nav::{
    Moves, Tile,
    fast::bitboards::{BitString, Bitboard, Bitboards, WORD_BITS, set_bits},
    space::Offset,
};

/// A set of the eight directions, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DirectionSet(pub u16);

impl DirectionSet {
    /// The step that goes nowhere stands for taking the links from a tile.
    const LINKS: u16 = 1 << 4;

    #[inline]
    pub fn with_links(self) -> Self {
        Self(self.0 | Self::LINKS)
    }

    #[inline]
    pub fn without_links(self) -> Self {
        Self(self.0 & !Self::LINKS)
    }

    #[inline]
    fn add_if(&mut self, (x, y): Offset, wanted: bool) {
        self.0 |= u16::from(wanted) << ((y + 1) * 3 + x + 1);
    }

    #[inline]
    pub fn has(self, (x, y): Offset) -> bool {
        self.0 >> ((y + 1) * 3 + x + 1) & 1 == 1
    }

    /// Every step that `moves` allows.
    pub fn all(moves: Moves) -> Self {
        let mut steps = Self(0);
        for direction in moves.directions() {
            steps.add_if(direction.offset(), true);
        }
        steps
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Offset> {
        set_bits(self.0.into()).map(|bit| (bit as i32 % 3 - 1, bit as i32 / 3 - 1))
    }
}

/// The directions of the forced neighbours of `tile` when it is entered by a step: those that only
/// a path through `tile` reaches most cheaply, because a wall is in the way of the others. A jump
/// point is a tile that has some.
#[inline]
pub fn forced_neighbours(boards: &Bitboards, tile: Tile, (x, y): Offset) -> DirectionSet {
    let open = |x, y| boards.is_open(Tile::new(tile.x + x, tile.y + y));
    let cuts = boards.moves == Moves::CutCorners;
    let mut steps = DirectionSet(0);
    if x != 0 && y != 0 {
        steps.add_if((-x, y), cuts && !open(-x, 0) && open(-x, y));
        steps.add_if((x, -y), cuts && !open(0, -y) && open(x, -y));
        return steps;
    }
    for (side_x, side_y) in [(y, x), (-y, -x)] {
        let diagonal = (x + side_x, y + side_y);
        if cuts {
            steps.add_if(
                diagonal,
                !open(side_x, side_y) & open(diagonal.0, diagonal.1),
            );
        } else {
            let wall_ends = open(side_x, side_y) & !open(side_x - x, side_y - y);
            steps.add_if((side_x, side_y), wall_ends);
            steps.add_if(diagonal, wall_ends & (boards.moves == Moves::EightWay));
        }
    }
    steps
}

/// The directions of the natural and the forced neighbours of a jump point that was entered by a
/// step.
#[inline]
pub fn successors(boards: &Bitboards, tile: Tile, (x, y): Offset) -> DirectionSet {
    let mut steps = forced_neighbours(boards, tile, (x, y));
    steps.add_if((x, y), true);
    steps.add_if((x, 0), x != 0);
    steps.add_if((0, y), y != 0);
    steps
}

/// The directions in which a path may leave `tile` as a jump point, however it was entered.
pub fn exits(boards: &Bitboards, tile: Tile) -> DirectionSet {
    let entries = DirectionSet::all(boards.moves).iter().filter(|&step| {
        (boards.moves != Moves::FourWay || step.0 == 0)
            && forced_neighbours(boards, tile, step) != DirectionSet(0)
    });
    DirectionSet(entries.fold(0, |all, step| all | successors(boards, tile, step).0))
}

/// Calls `found` with each jump point, or the goal, that is reached by setting off from `from` with
/// `step`, and with the step that enters it.
#[inline]
pub fn jump(
    boards: &Bitboards,
    from: Tile,
    step: Offset,
    goal: Tile,
    mut found: impl FnMut(Tile, Offset),
) {
    let (x, y) = step;
    let branches = match boards.moves {
        Moves::FourWay if y == 0 => [(0, 1), (0, -1)],
        _ if x != 0 && y != 0 => [(x, 0), (0, y)],
        _ => {
            if let Some(point) = jump_straight(boards, from, step, goal) {
                found(point, step);
            }
            return;
        }
    };
    let mut tile = from;
    for _ in 0..boards.free_steps(from, step, i32::MAX) {
        tile = Tile::new(tile.x + x, tile.y + y);
        let rounds_a_corner = boards.moves == Moves::CutCorners
            && forced_neighbours(boards, tile, step) != DirectionSet(0);
        if tile == goal || rounds_a_corner {
            return found(tile, step);
        }
        for branch in branches {
            if let Some(point) = jump_straight(boards, tile, branch, goal) {
                found(point, branch);
            }
        }
    }
}

/// The first jump point, or the goal, along a row or a column.
#[inline(always)]
fn jump_straight(boards: &Bitboards, from: Tile, (x, y): Offset, goal: Tile) -> Option<Tile> {
    let ([rows, columns], cuts) = (&boards.straight, boards.moves == Moves::CutCorners);
    let (Bitboard { bits, stride, .. }, position, to_goal) = if y == 0 {
        let to_goal = (goal.y == from.y).then(|| (goal.x - from.x) * x);
        (rows, rows.in_rows(from), to_goal)
    } else {
        let to_goal = (goal.x == from.x).then(|| (goal.y - from.y) * y);
        (columns, columns.in_columns(from), to_goal)
    };
    let (count, open) = if x + y > 0 {
        first_stop::<true>(bits, position, *stride, cuts)
    } else {
        first_stop::<false>(bits, position, *stride, cuts)
    };
    if to_goal.is_some_and(|steps| 0 < steps && steps <= count) {
        return Some(goal);
    }
    open.then(|| Tile::new(from.x + x * count, from.y + y * count))
}

/// How many steps along a line the first wall or jump point is, and whether it is a jump point.
/// The lines on either side are `stride` bits away.
#[inline]
fn first_stop<const FORWARDS: bool>(
    bits: &BitString,
    start: usize,
    stride: usize,
    cuts: bool,
) -> (i32, bool) {
    // Neither end of a word can be tested, since each lacks a neighbour.
    const TESTED: u64 = (1 << WORD_BITS) - 2;
    let mut position = start;
    loop {
        let read = |at| {
            if FORWARDS {
                bits.word_from(at)
            } else {
                bits.word_before(at)
            }
        };
        let wall_ends = |side: u64| {
            let (before, after) = if FORWARDS {
                (side << 1, side >> 1)
            } else {
                (side >> 1, side << 1)
            };
            if cuts { !side & after } else { side & !before }
        };
        let line = read(position);
        let stops = !line | wall_ends(read(position - stride)) | wall_ends(read(position + stride));
        if FORWARDS {
            if stops & TESTED != 0 {
                let count = (stops & TESTED).trailing_zeros() as usize;
                return ((position - start + count) as i32, line >> count & 1 == 1);
            }
            position += WORD_BITS - 1;
        } else {
            if stops & TESTED.reverse_bits() != 0 {
                let count = (stops & TESTED.reverse_bits()).leading_zeros() as usize;
                return ((start - position + count) as i32, line << count >> 63 == 1);
            }
            position -= WORD_BITS - 1;
        }
    }
}
