//! A map in a saved world. Its obstacles and [`WalkLink`](super::WalkLink)s are entities of their own.

use serde::{Deserialize, Serialize};

use super::{MapFrame, WalkMap};
use crate::nav::{FloorError, Jump, SavedTerrain};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedMap {
    terrain: SavedTerrain,
    links: Vec<Jump>,
    frame: MapFrame,
}

/// A clone is a new map with the same ground, which takes in obstacles for itself.
impl Clone for WalkMap {
    fn clone(&self) -> Self {
        let mut terrain = self.terrain().without_obstacles();
        terrain.set_jumps(self.links.own.clone());
        Self {
            tilemap: self.tilemap,
            ..Self::framed(terrain, self.frame)
        }
    }
}

impl From<WalkMap> for SavedMap {
    fn from(map: WalkMap) -> Self {
        Self {
            terrain: SavedTerrain::of(map.terrain()),
            links: map.links.own,
            frame: map.frame,
        }
    }
}

impl TryFrom<SavedMap> for WalkMap {
    type Error = FloorError;

    fn try_from(saved: SavedMap) -> Result<Self, FloorError> {
        let mut terrain = saved.terrain.restore()?;
        terrain.set_jumps(saved.links);
        Ok(Self::framed(terrain, saved.frame))
    }
}
