//! A terrain as plain data, for a saved world. Obstacles are left out, since they are entities.

use serde::{Deserialize, Serialize};

use super::{Terrain, TerrainKind};
use crate::nav::{Floor, FloorError, Grid, Ground, Moves, Point};

#[derive(Serialize, Deserialize)]
pub(crate) enum SavedTerrain {
    Grid {
        width: u32,
        height: u32,
        moves: Moves,
        /// Row by row, each ground with how many tiles in a row have it.
        runs: Vec<(Ground, u32)>,
        max_turns: Option<u32>,
    },
    Floor {
        walls: Vec<Vec<Point>>,
        radius: f64,
        direct: bool,
    },
}

impl SavedTerrain {
    pub fn of(terrain: &Terrain) -> Self {
        match &terrain.kind {
            TerrainKind::Grid(on_grid) => {
                let (grid, mut runs) = (on_grid.navigator.grid(), Vec::new());
                for ground in grid.tiles().map(|tile| on_grid.ground(tile)) {
                    match runs.last_mut() {
                        Some((last, count)) if *last == ground => *count += 1,
                        _ => runs.push((ground, 1)),
                    }
                }
                Self::Grid {
                    width: grid.width(),
                    height: grid.height(),
                    moves: grid.moves(),
                    runs,
                    max_turns: on_grid.max_turns,
                }
            }
            TerrainKind::Floor(off_grid) => {
                let (walls, radius) = off_grid.bare.to_rings();
                Self::Floor {
                    walls,
                    radius,
                    direct: off_grid.direct,
                }
            }
        }
    }

    pub fn restore(self) -> Result<Terrain, FloorError> {
        Ok(match self {
            Self::Grid {
                width,
                height,
                moves,
                runs,
                max_turns,
            } => {
                let repeat = |(ground, count)| std::iter::repeat_n(ground, count as usize);
                let grounds = runs.into_iter().flat_map(repeat);
                Terrain::of_grounds(Grid::new(width, height, moves), grounds)
                    .with_max_turns(max_turns)
            }
            Self::Floor {
                walls,
                radius,
                direct,
            } => Terrain::off_grid(Floor::from_rings(&walls, radius)?, direct),
        })
    }
}
