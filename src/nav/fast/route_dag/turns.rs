//! The route with the fewest turns through a shortest-path DAG: a breadth-first search in which one
//! round follows whole lines, as in the line-search router of Mikami and Tabuchi (1968).
//!
//! Ties are then broken from the goal backward, as [`fewest_turns`](crate::nav::fewest_turns) says.

use super::{Heading, JUMP, RouteDag, index_of, stride};
use crate::{
    nav::{Direction, Grid, Tile, fast::bitboards::set_bits},
    platform::task::{Pacer, collect},
};

/// Above a cell's ways out: the headings that enter it with the fewest turns, those that do with one
/// more, and the round in which it was first entered. The start's round is 1.
const FEWEST: u32 = 9;
const ONE_MORE: u32 = 18;
const ROUND: u32 = 32;
const HEADINGS: u64 = (1 << 9) - 1;

impl RouteDag {
    /// The tiles of the route. The DAG leads from `from` to `to`.
    pub async fn fewest_turns(&mut self, grid: &Grid, from: Tile, to: Tile) -> Vec<Tile> {
        let (start, goal) = (index_of(grid, from), index_of(grid, to));
        self.cells[start] |= 1 << ROUND;
        self.touched.push(goal as u32);
        let (mut sources, mut entered) = (vec![start as u32], Vec::new());
        let (mut round, mut pacer) = (1, Pacer::every(16_384));
        while self.cells[goal] >> ROUND == 0 && !sources.is_empty() {
            round += 1;
            for source in sources.drain(..) {
                let steps = self.follow_lines(grid, source as usize, round, &mut entered);
                pacer.spend(steps).await;
            }
            std::mem::swap(&mut sources, &mut entered);
        }

        let last = (self.cells[goal] >> FEWEST).trailing_zeros();
        let back = std::iter::successors(Some((to, last, round)), |&(tile, heading, round)| {
            let before = match Direction::ALL.get(heading as usize).map(|way| way.offset()) {
                _ if tile == from => return None,
                Some((x, y)) => Tile::new(tile.x - x, tile.y - y),
                None => self.jumps.iter().find(|jump| jump[1] == tile)?[0],
            };
            let cell = self.cells[index_of(grid, before)];
            let first = match cell >> ROUND == round {
                true => heading,
                false => {
                    (cell >> FEWEST & HEADINGS | cell >> ONE_MORE & 1 << heading).trailing_zeros()
                }
            };
            Some((before, first, round - u64::from(first != heading)))
        });
        let mut tiles = collect(back.map(|(tile, ..)| tile), 16_384).await;
        tiles.reverse();
        tiles
    }

    /// Follows each line that turns off at `source`, adding the tiles that are new to `entered`. Gives
    /// how many steps it took.
    fn follow_lines(
        &mut self,
        grid: &Grid,
        source: usize,
        round: u64,
        entered: &mut Vec<u32>,
    ) -> usize {
        let (cell, mut steps) = (self.cells[source], 1);
        for heading in set_bits(cell & HEADINGS & !(cell >> FEWEST)) {
            let Some(&direction) = Direction::ALL.get(heading) else {
                self.follow_jumps(grid, source, round, entered);
                continue;
            };
            let (mut index, stride) = (source, stride(grid, direction));
            loop {
                (index, steps) = (index.wrapping_add_signed(stride), steps + 1);
                if !self.enter(index, heading as Heading, round, entered) {
                    break;
                }
            }
        }
        steps
    }

    /// One jump after another is no turn.
    fn follow_jumps(&mut self, grid: &Grid, pad: usize, round: u64, entered: &mut Vec<u32>) {
        for jump in 0..self.jumps.len() {
            let [from, landing] = self.jumps[jump].map(|tile| index_of(grid, tile));
            if from == pad && self.enter(landing, JUMP, round, entered) {
                self.follow_jumps(grid, landing, round, entered);
            }
        }
    }

    /// Says whether the line goes on. From a tile of an earlier round, it has gone on already.
    #[inline]
    fn enter(
        &mut self,
        index: usize,
        heading: Heading,
        round: u64,
        entered: &mut Vec<u32>,
    ) -> bool {
        let cell = &mut self.cells[index];
        if *cell >> ROUND == 0 {
            *cell |= round << ROUND;
            entered.push(index as u32);
        }
        if *cell >> ROUND != round {
            *cell |= u64::from(*cell >> ROUND == round - 1) << (ONE_MORE + heading);
            return false;
        }
        let goes_on = *cell >> heading & 1 > *cell >> (FEWEST + heading) & 1;
        *cell |= 1 << (FEWEST + heading);
        goes_on
    }
}
