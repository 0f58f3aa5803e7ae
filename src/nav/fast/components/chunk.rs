//! Connected-component labelling of one 64×64 square of a grid, a run of open tiles at a time.

use crate::nav::{Direction, Grid, Moves, Tile, collections::UnionFind, fast::bitboards::set_bits};

/// Chunks are 64 tiles a side and overlap by one, so every step lies wholly inside some chunk.
pub const CHUNK_STRIDE: i32 = 63;

/// The number of a component within one chunk, from zero.
pub type LocalLabel = u16;

#[derive(Clone, Debug)]
pub struct Chunk {
    corner: Tile,
    rows: [u64; 64],
    /// The label of each run of open tiles, row by row.
    runs: Vec<LocalLabel>,
    /// Where each row begins in `runs`.
    row_starts: [u16; 65],
    /// The label of each run of open tiles down the first column and down the last.
    pub sides: [Vec<LocalLabel>; 2],
    pub label_count: usize,
}

impl Chunk {
    /// The chunk whose top-left tile is `corner`.
    pub fn new(grid: &Grid, corner: Tile) -> Self {
        let rows: [u64; 64] =
            std::array::from_fn(|y| grid.open_bits(Tile::new(corner.x, corner.y + y as i32)));
        let mut row_starts = [0; 65];
        for (y, row) in rows.iter().enumerate() {
            row_starts[y + 1] = row_starts[y] + run_starts(*row).count_ones() as u16;
        }
        let run_at = |x, y: usize| usize::from(row_starts[y]) + run_in_row(rows[y], x);

        // A diagonal that may not cut a corner joins nothing that two straight steps do not.
        let cuts = !matches!(grid.moves(), Moves::FourWay | Moves::EightWay);
        let leads = |x: usize, y: usize, direction| {
            let from = Tile::new(corner.x + x as i32, corner.y + y as i32);
            !grid.moves().is_hex() || grid.moves().has_hex_step(from, direction)
        };
        let mut sets = UnionFind::new(usize::from(row_starts[64]));
        for y in 1..64 {
            let (above, row) = (rows[y - 1], rows[y]);
            for x in set_bits(run_starts(above & row)) {
                sets.union(run_at(x, y - 1), run_at(x, y));
            }
            if cuts {
                let [left, right] = [above << 1, above >> 1].map(|beside| beside & row & !above);
                for x in set_bits(left).filter(|&x| leads(x, y, Direction::UpLeft)) {
                    sets.union(run_at(x - 1, y - 1), run_at(x, y));
                }
                for x in set_bits(right).filter(|&x| leads(x, y, Direction::UpRight)) {
                    sets.union(run_at(x + 1, y - 1), run_at(x, y));
                }
            }
        }
        let (runs, label_count) = sets.into_labels();
        let runs: Vec<LocalLabel> = runs.into_iter().map(|label| label as LocalLabel).collect();
        let sides = [0, 63].map(|x| {
            let column = (0..64).fold(0, |column, y| column | (rows[y] >> x & 1) << y);
            set_bits(run_starts(column))
                .map(|y| runs[run_at(x, y)])
                .collect()
        });
        Self {
            corner,
            rows,
            runs,
            row_starts,
            sides,
            label_count,
        }
    }

    /// The label of each run of open tiles along row `y`.
    pub fn row(&self, y: usize) -> &[LocalLabel] {
        &self.runs[usize::from(self.row_starts[y])..usize::from(self.row_starts[y + 1])]
    }

    /// The label of an open tile of this chunk.
    pub fn label(&self, tile: Tile) -> LocalLabel {
        let (x, y) = (tile.x - self.corner.x, tile.y - self.corner.y);
        self.row(y as usize)[run_in_row(self.rows[y as usize], x as usize)]
    }

    /// The tile of the chunk's square that is nearest `target`, open or not.
    pub fn nearest_point(&self, target: Tile) -> Tile {
        Tile::new(
            target.x.clamp(self.corner.x, self.corner.x + CHUNK_STRIDE),
            target.y.clamp(self.corner.y, self.corner.y + CHUNK_STRIDE),
        )
    }

    /// For each run of open tiles, its label and its tile nearest `target`.
    pub fn nearest_of_runs(&self, target: Tile) -> impl Iterator<Item = (LocalLabel, Tile)> {
        self.rows.iter().enumerate().flat_map(move |(y, &row)| {
            let spans = set_bits(run_starts(row)).zip(set_bits(row & !(row >> 1)));
            spans.zip(self.row(y)).map(move |((first, last), &label)| {
                let Tile { x: left, y: top } = self.corner;
                let x = target.x.clamp(left + first as i32, left + last as i32);
                (label, Tile::new(x, top + y as i32))
            })
        })
    }
}

fn run_starts(row: u64) -> u64 {
    row & !(row << 1)
}

/// Which of the row's runs holds the open tile `x`.
fn run_in_row(row: u64, x: usize) -> usize {
    (run_starts(row) << (63 - x)).count_ones() as usize - 1
}
