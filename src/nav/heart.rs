//! Where to start on a map that does not say.

use super::{Grid, Moves, Tile};

impl Grid {
    /// The tile nearest the middle of the largest open region.
    #[doc(alias = "centroid")]
    pub fn heart(&self) -> Option<Tile> {
        let (mut unvisited, mut largest) = (Unvisited::new(self), Vec::new());
        let mut first = 0;
        while let Some(further) = unvisited.flags[first..].iter().position(|&flag| flag) {
            first += further;
            let region = unvisited.flood(self, first);
            if region.len() > largest.len() {
                largest = region;
            }
        }
        let tiles = largest.iter().map(|&at| unvisited.tile(at as usize));
        let add = |(x, y), tile: Tile| (x + i64::from(tile.x), y + i64::from(tile.y));
        let ((x, y), count) = (tiles.clone().fold((0, 0), add), largest.len().max(1) as i64);
        let middle = Tile::new((x / count) as i32, (y / count) as i32);
        // Levels depend on which of equally near tiles this is: the first that the flood came to.
        (tiles.clone().find(|&tile| tile == middle))
            .or_else(|| tiles.min_by_key(|&tile| self.moves().distance(tile, middle)))
    }
}

/// A flag for each open tile, inside a blocked border. A map is read in one go, so this is made to be
/// quick: a neighbour is an addition away, and a tile a shift.
struct Unvisited {
    flags: Vec<bool>,
    row_bits: u32,
}

impl Unvisited {
    fn new(grid: &Grid) -> Self {
        let row = (grid.width() as usize + 1).next_power_of_two().max(64);
        let mut flags = vec![false; row * (grid.height() as usize + 2)];
        for (y, flags) in (-1..).zip(flags.chunks_mut(row)) {
            for (x, flags) in (0..grid.width() as i32)
                .step_by(64)
                .zip(flags.chunks_mut(64))
            {
                let open = grid.open_bits(Tile::new(x, y));
                for (bit, flag) in flags.iter_mut().enumerate() {
                    *flag = open >> bit & 1 == 1;
                }
            }
        }
        let row_bits = row.ilog2();
        Self { flags, row_bits }
    }

    #[inline(always)]
    fn tile(&self, index: usize) -> Tile {
        let x = index & ((1 << self.row_bits) - 1);
        Tile::new(x as i32, (index >> self.row_bits) as i32 - 1)
    }

    /// The indices that can be reached from `first`, breadth first.
    fn flood(&mut self, grid: &Grid, first: usize) -> Vec<u32> {
        let is_simple = grid.moves() == Moves::FourWay && !grid.is_irregular();
        let (row, mut region, mut next) = (1 << self.row_bits, vec![first as u32], 0);
        self.flags[first] = false;
        while next < region.len() {
            let at = region[next] as usize;
            next += 1;
            if is_simple {
                self.visit(at - row, &mut region);
                self.visit(at + 1, &mut region);
                self.visit(at + row, &mut region);
                self.visit(at - 1, &mut region);
            } else {
                for (to, _) in grid.steps(self.tile(at)) {
                    self.visit((to.y as usize + 1) * row + to.x as usize, &mut region);
                }
            }
        }
        region
    }

    #[inline(always)]
    fn visit(&mut self, index: usize, region: &mut Vec<u32>) {
        if self.flags[index] {
            self.flags[index] = false;
            region.push(index as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use oorandom::Rand32;

    use crate::nav::{Tile, testing::random_grid};

    #[test]
    fn it_is_the_tile_that_a_plain_flood_finds() {
        for seed in 0..600 {
            let grid = random_grid(&mut Rand32::new(seed));
            let (mut seen, mut largest) = (vec![false; grid.area()], Vec::new());
            for tile in grid.tiles().filter(|&tile| grid.is_open(tile)) {
                let mut region = Vec::new();
                grid.flood(tile, &mut seen, |tile| region.push(tile));
                largest = std::cmp::max_by_key(region, largest, Vec::len);
            }
            let mean = |part: fn(&Tile) -> i32| {
                largest.iter().map(part).sum::<i32>() / largest.len().max(1) as i32
            };
            let middle = Tile::new(mean(|tile| tile.x), mean(|tile| tile.y));
            let nearest = (largest.iter()).min_by_key(|&&tile| grid.moves().distance(tile, middle));
            assert_eq!(grid.heart().as_ref(), nearest, "seed {seed}");
        }
    }
}
