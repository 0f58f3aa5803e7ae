//! Routes across maps against plain Dijkstra, and requests that share work against those that do not.

use oorandom::Rand32;
use pathfinding::prelude::dijkstra;

use super::{PlanEnd, Planner, Request, Stairs};
use crate::{
    nav::{
        Cost, Grid, Ground, Jump, Moves, Point, Region, Terrain, Tile,
        model::{Model, random_region},
        testing::{random_tile, varied_grid},
    },
    platform::task::block_on,
};

/// A tile of the map with this index.
type Place = (usize, Tile);

/// Plans and walks leg after leg, as an agent does. Gives the cost if it reaches a goal.
fn travel(
    maps: &[Model],
    stairs: &[Stairs],
    mut at: Place,
    goals: &[(usize, Region)],
) -> Option<Cost> {
    let mut total = Cost::ZERO;
    for _ in 0..=stairs.len() {
        // The map that it is on comes first.
        let index = |map: usize| (map + maps.len() - at.0) % maps.len();
        let mut terrains = Vec::from_iter(maps.iter().map(|map| map.terrain.clone()));
        terrains.rotate_left(at.0);
        let turned = |one: &Stairs| Stairs {
            from_map: index(one.from_map),
            to_map: index(one.to_map),
            ..*one
        };
        let request = Request {
            from: at.1.centre(),
            goals: goals
                .iter()
                .map(|&(map, region)| (index(map), region))
                .collect(),
            waits: false,
        };
        let plan =
            block_on(Planner::new(terrains, stairs.iter().map(turned).collect()).plan(&request))
                .ok()?;
        let (end, cost) = maps[at.0].walk(at.1, plan.path);
        total += cost;
        match plan.end {
            PlanEnd::Reached(goal) => {
                assert!(goals[goal].0 == at.0 && maps[at.0].is_in(end, goals[goal].1));
                return Some(total);
            }
            PlanEnd::Nearest => return None,
            PlanEnd::Stairs(taken) => {
                let Stairs {
                    from_map,
                    to_map,
                    jump,
                } = stairs[taken];
                assert_eq!((from_map, jump.from.tile()), (at.0, end));
                (at, total) = ((to_map, jump.to.tile()), total + jump.cost);
            }
        }
    }
    panic!("it took some stairs twice");
}

#[test]
fn a_route_by_stairs_is_the_cheapest_through_edits() {
    let mut climbed = 0;
    for seed in 0..300 {
        let random = &mut Rand32::new(seed);
        let mut maps = [(); 3].map(|()| Model::random(random, seed));
        let mut stairs = Vec::new();
        for _ in 0..6 {
            let [from_map, on] = [0..3, 1..3].map(|range| random.rand_range(range) as usize);
            let to_map = (from_map + on) % 3;
            let [from, to] = [from_map, to_map].map(|map| maps[map].random_start(random).centre());
            let jump = Jump {
                from,
                to,
                cost: Cost::plain(random.rand_range(1..4), 0),
            };
            stairs.push(Stairs {
                from_map,
                to_map,
                jump,
            });
        }
        for _ in 0..4 {
            maps.iter_mut().for_each(|map| map.edit(random));
            let start = (0, maps[0].random_start(random));
            let goals = [(); 2].map(|()| {
                let map = random.rand_range(0..3) as usize;
                (map, random_region(random, maps[map].grid()))
            });
            let steps = |&(map, tile): &Place| {
                let walks = maps[map]
                    .steps(tile)
                    .into_iter()
                    .map(|(to, cost)| ((map, to), cost.0));
                let climbs = (stairs.iter())
                    .filter(|one| (one.from_map, one.jump.from.tile()) == (map, tile))
                    .filter(|one| maps[one.to_map].cost_at(one.jump.to.tile()).is_some())
                    .map(|one| ((one.to_map, one.jump.to.tile()), one.jump.cost.0));
                Vec::from_iter(walks.chain(climbs))
            };
            let is_goal = |&(map, tile): &Place| {
                goals
                    .iter()
                    .any(|goal| goal.0 == map && maps[map].is_in(tile, goal.1))
            };
            let expected = dijkstra(&start, steps, is_goal);
            climbed += expected
                .iter()
                .filter(|(route, _)| route.iter().any(|place| place.0 != 0))
                .count();
            let expected = expected.map(|(_, cost)| Cost(cost));
            assert_eq!(
                travel(&maps, &stairs, start, &goals),
                expected,
                "seed {seed}"
            );
        }
    }
    assert!(climbed > 200, "{climbed}");
}

#[test]
fn one_that_waits_goes_to_the_door_and_one_that_does_not_goes_as_near_as_it_can() {
    let mut terrain = Terrain::grid(Grid::new(9, 7, Moves::FourWay));
    (0..6).for_each(|y| _ = terrain.set_ground(Tile::new(4, y), Ground::WALL));
    terrain.move_obstacles(
        None,
        &[],
        &[Tile::new(4, 6).centre(), Tile::new(2, 0).centre()],
    );
    let planner = Planner::new(vec![terrain], Vec::new());
    for (waits, stop) in [(true, Tile::new(3, 6)), (false, Tile::new(3, 0))] {
        let goals = vec![(0, Region::on(Tile::new(8, 0).centre()))];
        let from = Tile::new(0, 0).centre();
        let plan = block_on(planner.plan(&Request { from, goals, waits })).unwrap();
        assert_eq!((plan.path.end().tile(), plan.end), (stop, PlanEnd::Nearest));
    }
}

#[test]
fn shared_plans_are_as_cheap_as_separate_ones() {
    for seed in 0..150 {
        let mut random = Rand32::new(seed);
        let grid = varied_grid(&mut random);
        let terrain = Terrain::grid(grid.clone());
        let planner = Planner::new(vec![terrain.clone()], Vec::new());
        let mut place = || random_tile(&mut random, &grid).centre();
        let goals = [place(), place(), Point::new(f64::NAN, 0.0)];
        let requests = (0..90).map(|index| {
            let (from, to) = (place(), goals[index % 3]);
            let goals = vec![(0, Region::on(to))];
            (
                [from, to],
                Request {
                    from,
                    goals,
                    waits: false,
                },
            )
        });
        let mut answered = 0;
        block_on(planner.plan_all(requests.collect(), |&[from, to], plan| {
            let path = plan.map(|plan| plan.path);
            let cost = (terrain.plan(from, to))
                .map(|steps| steps.iter().map(|step| step.cost).sum::<Cost>());
            assert_eq!(path.clone().map(|path| path.cost_left()), cost, "{seed}");
            assert!(terrain.allows_all(from, path.into_iter().flatten()));
            answered += 1;
            true
        }));
        assert_eq!(answered, 90);
    }
}
