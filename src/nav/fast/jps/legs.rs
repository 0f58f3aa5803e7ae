//! The legs of all the cheapest routes that a jump point search has met.

use rustc_hash::FxHashMap;

use super::{JumpPointSearch, NONE, cost};
use crate::{
    nav::{Cost, Tile},
    platform::task::for_each,
};

/// A canonical path from one jump point to the next, or a link.
#[derive(Clone, Copy)]
pub struct CheapestLeg {
    pub ends: [LegEnd; 2],
    pub is_jump: bool,
}

#[derive(Clone, Copy)]
pub struct LegEnd {
    /// Tells the ends apart. It is at most the number of legs.
    pub number: usize,
    pub tile: Tile,
    /// The cost from the start.
    pub g: Cost,
}

impl JumpPointSearch {
    /// Those on the way to `goal`, in order of the cost at their ends. The last search met every tie.
    pub async fn cheapest_legs(&self, goal: Tile) -> Vec<CheapestLeg> {
        let mut ids = vec![self.id_of(goal)];
        let (mut numbers, mut legs) = (FxHashMap::from_iter([(ids[0], 0)]), Vec::new());
        let end = |id: u32, number| {
            let node = &self.nodes[id as usize];
            LegEnd {
                number,
                tile: node.tile,
                g: cost(node.g),
            }
        };
        let visits = (0..).map_while(|number| {
            let id = *ids.get(number)?;
            let first = &self.nodes[id as usize].arrival;
            let arrivals = std::iter::successors(Some(first), |arrival| {
                self.tied_arrivals.get(arrival.next as usize)
            });
            for arrival in arrivals.filter(|arrival| arrival.parent != NONE) {
                let before = *numbers.entry(arrival.parent).or_insert_with(|| {
                    ids.push(arrival.parent);
                    ids.len() - 1
                });
                legs.push(CheapestLeg {
                    ends: [end(arrival.parent, before), end(id, number)],
                    is_jump: arrival.is_jump,
                });
            }
            Some(())
        });
        for_each(visits, 4096, drop).await;
        legs.sort_unstable_by_key(|leg| leg.ends[1].g);
        legs
    }
}
