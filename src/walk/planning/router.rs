//! Between entities and `nav`'s planner, which numbers maps and stairs.

use bevy::prelude::*;

use crate::{
    nav::{
        Point, Refusal,
        planner::{CompactPath, PlanEnd, PlanResult, Planner, Request, Stairs},
    },
    walk::{
        Goal,
        map::{Maps, PlacedLink, TerrainId},
        path_queue::PathEnd,
    },
};

/// The route that answers an order.
#[derive(Clone, Debug)]
pub(in crate::walk) struct Answer {
    pub path: CompactPath,
    pub end: PathEnd,
}

/// The maps as one kind of agent found them at one moment. It can go to another thread.
pub(in crate::walk) struct Router {
    pub planner: Planner,
    /// In the planner's order.
    maps: Vec<Entity>,
    stairs: Vec<PlacedLink>,
}

impl Router {
    /// For walks that begin on the terrain `id`, if there is one.
    pub fn new(all: &Maps, id: TerrainId) -> Option<Self> {
        let own = all.agent_terrain(id)?;
        let (mut maps, mut terrains) = (vec![id.map?], vec![own.terrain.clone()]);
        let (mut links, mut stairs, mut from_map) = (Vec::new(), Vec::new(), 0);
        while let Some(map) = all.map(maps.get(from_map).copied()) {
            for &link in map.stairs() {
                let to_map = maps
                    .iter()
                    .position(|&known| known == link.to_map)
                    .or_else(|| {
                        terrains.push(all.map(Some(link.to_map))?.terrain_like(own)?.clone());
                        maps.push(link.to_map);
                        Some(maps.len() - 1)
                    });
                if let Some(to_map) = to_map {
                    let jump = link.jump;
                    stairs.push(Stairs {
                        from_map,
                        to_map,
                        jump,
                    });
                    links.push(link);
                }
            }
            from_map += 1;
        }
        Some(Self {
            planner: Planner::new(terrains, stairs),
            maps,
            stairs: links,
        })
    }

    pub fn request(&self, from: Point, goal: &Goal) -> Request {
        let index = |map| self.maps.iter().position(|&known| Some(known) == map);
        let goals = (goal.regions(self.maps[0]))
            .map(|(map, region)| (index(map).unwrap_or(usize::MAX), region));
        Request {
            from,
            goals: goals.collect(),
            waits: goal.waits,
        }
    }

    pub fn answer(&self, plan: PlanResult) -> Result<Answer, Refusal> {
        plan.map(|plan| Answer {
            path: plan.path,
            end: match plan.end {
                PlanEnd::Reached(index) => PathEnd::Reached(index),
                PlanEnd::Nearest => PathEnd::Nearest,
                PlanEnd::Stairs(index) => PathEnd::Stairs(self.stairs[index]),
            },
        })
    }

    pub async fn plan(&self, request: &Request) -> Result<Answer, Refusal> {
        self.answer(self.planner.plan(request).await)
    }
}
