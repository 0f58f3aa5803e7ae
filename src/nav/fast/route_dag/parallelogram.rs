//! All the walks between two tiles of plain floor that are as short as if there were no walls.
//!
//! They take the steps of the canonical path in any order, and so fill a parallelogram. Here a row of
//! it is the tiles after so many steps of the first run.

use super::{Heading, RouteDag, index_of, stride};
use crate::{
    nav::{Direction, Moves, Tile, fast::map_view::MapView, straighten::StraightRun},
    platform::task::Pacer,
};

/// A tile can be reached from the first corner; by a step from the row before; and leads on to the last.
const REACHED: u8 = 1;
const FROM_LAST_ROW: u8 = 2;
const LEADS_ON: u8 = 4;

#[derive(Clone, Copy)]
struct Parallelogram {
    corner: Tile,
    /// From row to row, and along a row.
    across: Direction,
    along: Direction,
    row_length: usize,
}

impl Parallelogram {
    fn first_of(self, row: usize) -> Tile {
        let (step, count) = (self.across.offset(), row as i32);
        StraightRun { step, count }.end(self.corner)
    }
}

impl RouteDag {
    /// There is at least one such walk.
    pub(super) async fn add_parallelogram(&mut self, map: MapView<'_>, from: Tile, to: Tile) {
        let [first, second] = StraightRun::canonical(map.boards.moves, from, to);
        // A run with no steps has no direction, and needs none.
        let [across, along] = [first, second].map(|run| run.direction().unwrap_or(Direction::Up));
        let (rows, row_length) = (first.count as usize + 1, second.count as usize + 1);
        let shape = Parallelogram {
            corner: from,
            across,
            along,
            row_length,
        };
        let (mut flags, mut pacer) = (std::mem::take(&mut self.flags), Pacer::every(32_768));
        flags.clear();
        for row in 0..rows {
            add_row(map, shape, row, &mut flags);
            pacer.spend(row_length).await;
        }
        flags[rows * row_length - 1] |= LEADS_ON;
        for row in (0..rows).rev() {
            self.work_back(map, shape, row, &mut flags[row * row_length..]);
            pacer.spend(row_length).await;
        }
        self.flags = flags;
    }

    /// Adds the steps out of a row that lead on. `flags` begins with that row's.
    fn work_back(&mut self, map: MapView, shape: Parallelogram, row: usize, flags: &mut [u8]) {
        let (flags, next_row) = flags.split_at_mut(shape.row_length);
        let (first, stride) = (
            index_of(map.grid, shape.first_of(row)),
            stride(map.grid, shape.along),
        );
        let mut next_leads_on = false;
        for (column, flags) in flags.iter_mut().enumerate().rev() {
            let goes_across =
                (next_row.get(column)).is_some_and(|next| !next & (FROM_LAST_ROW | LEADS_ON) == 0);
            let headings = u64::from(next_leads_on) << shape.along as Heading
                | u64::from(goes_across) << shape.across as Heading;
            if *flags & REACHED != 0 && headings != 0 {
                *flags |= LEADS_ON;
                self.add(
                    first.wrapping_add_signed(column as isize * stride),
                    headings,
                );
            }
            next_leads_on = *flags & LEADS_ON != 0;
        }
    }
}

/// Adds to `flags` which tiles of the next row can be reached.
fn add_row(map: MapView, shape: Parallelogram, row: usize, flags: &mut Vec<u8>) {
    let ((x, y), start) = (shape.across.offset(), flags.len());
    let needs_room = map.boards.moves == Moves::EightWay;
    flags.resize(start + shape.row_length, 0);
    let (earlier, flags) = flags.split_at_mut(start);
    let last_row = &earlier[start.saturating_sub(shape.row_length)..];
    let (mut tile, mut is_reached) = (shape.first_of(row), row == 0);
    for (column, flags) in flags.iter_mut().enumerate() {
        let open = |x, y| map.boards.is_open(Tile::new(tile.x - x, tile.y - y));
        let is_after_reached = last_row
            .get(column)
            .is_some_and(|flags| flags & REACHED != 0);
        // The corner may be a blocked tile that the walker is leaving.
        if (is_reached || is_after_reached) && (open(0, 0) || row + column == 0) {
            let from_last_row = is_after_reached && (!needs_room || open(x, 0) & open(0, y));
            is_reached |= from_last_row;
            *flags = (u8::from(is_reached) * REACHED) | (u8::from(from_last_row) * FROM_LAST_ROW);
        } else {
            is_reached = false;
        }
        tile = tile.step(shape.along);
    }
}
