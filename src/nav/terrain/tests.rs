//! Sizes, profiles, hexagons and ranges, through edits, against plain Dijkstra.

use oorandom::Rand32;

use super::{Range, Region, SavedTerrain, Terrain};
use crate::{
    nav::{
        Cost, Floor, Footprint, Grid, Ground, Moves, Point, Profile, Tile,
        model::{Model, random_region},
        testing::random_tile,
    },
    platform::task::block_on,
};

#[test]
fn routes_for_any_size_and_profile_are_the_cheapest_through_edits() {
    let mut found = 0;
    for seed in 0..400 {
        let random = &mut Rand32::new(seed);
        let mut model = Model::random(random, seed);
        for round in 0..8 {
            if let Some(navigator) = model.terrain.fast_navigator().filter(|_| round % 3 == 1) {
                let tables = navigator.prepare();
                std::sync::Arc::make_mut(navigator).install(tables);
            }
            model.edit(random);
            let from = model.random_start(random);
            let costs = model.costs_from(from);
            for _ in 0..4 {
                let to = random_tile(random, model.grid());
                let steps = model
                    .terrain
                    .plan(from.centre(), to.centre())
                    .unwrap_or_default();
                let (end, cost) = model.walk(from, steps);
                assert_eq!(costs.get(&end), Some(&cost), "seed {seed}");
                assert_eq!(end == to, costs.contains_key(&to), "seed {seed}");
                found += usize::from(end == to);
            }
        }
    }
    assert!(found > 3000, "{found}");
}

#[test]
fn a_walk_into_range_of_any_of_several_things_is_the_cheapest() {
    let mut walked = 0;
    for seed in 0..600 {
        let random = &mut Rand32::new(seed);
        let mut model = Model::random(random, seed);
        for _ in 0..6 {
            model.edit(random);
            let from = model.random_start(random);
            let count = [1, 1, 3, 40][random.rand_range(0..4) as usize];
            let regions = Vec::from_iter((0..count).map(|_| random_region(random, model.grid())));
            let is_goal = |tile| regions.iter().any(|&region| model.is_in(tile, region));
            let goals = model
                .costs_from(from)
                .into_iter()
                .filter(|&(tile, _)| is_goal(tile));
            let steps = block_on(model.terrain.plan_into(from.centre(), &regions));
            let (end, cost) = model.walk(from, steps.unwrap_or_default());
            let cheapest = goals.map(|(_, cost)| cost).min();
            assert_eq!(is_goal(end).then_some(cost), cheapest, "seed {seed}");
            let bound = |&region: &Region| model.terrain.lower_bound(from.centre(), region);
            assert!(
                cheapest.is_none() || regions.iter().map(bound).min() <= cheapest,
                "seed {seed}"
            );
            walked += usize::from(cheapest > Some(Cost::ZERO));
        }
    }
    assert!(walked > 600, "{walked}");
}

#[test]
fn a_reach_holds_just_the_tiles_within_its_budget() {
    for seed in 0..300 {
        let random = &mut Rand32::new(seed);
        let mut model = Model::random(random, seed);
        model.edit(random);
        let (from, budget) = (
            model.random_start(random),
            f64::from(random.rand_range(0..9)),
        );
        let mut expected = model.costs_from(from);
        expected.retain(|_, cost| cost.as_f64() <= budget);
        let reach = model.terrain.reach(from, budget).unwrap();
        assert_eq!(expected, reach.iter().collect(), "seed {seed}");
        for (tile, cost) in reach.iter() {
            let steps = Vec::from_iter(reach.route(tile).unwrap().waypoints(model.grid()));
            assert_eq!(model.walk(from, steps), (tile, cost), "seed {seed}");
        }
    }
}

/// A room with a wall down the middle, and gaps in it one and three tiles wide.
fn two_gaps() -> Terrain {
    let mut grid = Grid::new(11, 9, Moves::EightWay);
    (0..6).for_each(|y| grid.set_open(Tile::new(5, y), y == 1));
    Terrain::any_angle(Floor::from_grid(&grid, 0.1).unwrap())
}

#[test]
fn each_radius_takes_the_gap_that_it_fits() {
    let (from, to) = (Point::new(1.5, 1.5), Point::new(9.5, 1.5));
    let restored = SavedTerrain::of(&two_gaps()).restore().unwrap();
    for (radius, goes_round) in [(0.0, false), (0.45, false), (0.8, true)] {
        let profile = Profile::default().with_radius(radius);
        let terrain = restored.for_agent(&profile, Footprint::ONE).unwrap();
        let steps = terrain.plan(from, to).unwrap();
        assert_eq!(steps.last().unwrap().to, to);
        assert_eq!(
            steps.iter().any(|step| step.to.y > 6.0 + radius - 1e-6),
            goes_round
        );
    }
    let negative = Profile::default().with_radius(-1.0);
    assert!(restored.for_agent(&negative, Footprint::ONE).is_err());
}

#[test]
fn off_the_grid_a_walk_ends_on_coming_within_range_and_a_bat_passes_a_fence() {
    let (mut terrain, fence) = (two_gaps(), Ground::blocking(0));
    terrain.move_obstacles(Some(fence.kind), &[], &[Point::new(5.5, 1.5)]);
    let region = Region {
        range: Range::Within(2.0),
        ..Region::on(Point::new(9.5, 1.5))
    };
    let walk = |profile| {
        let terrain = terrain.for_agent(&profile, Footprint::ONE).unwrap();
        let steps = block_on(terrain.plan_into(Point::new(1.5, 1.5), &[region])).unwrap();
        assert!((1.5..=2.0).contains(&steps.last().unwrap().to.distance(region.at)));
        steps.iter().map(|step| step.cost).sum::<Cost>().as_f64()
    };
    assert_eq!(walk(Profile::default().with_cost(fence, 1.0)), 6.0);
    assert!(walk(Profile::default()) > 9.0);
}
