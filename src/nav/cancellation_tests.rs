//! Every long search pauses, and neither pausing nor dropping it spoils a later answer.

use std::sync::mpsc;

use oorandom::Rand32;

use super::{
    Floor, Grid, GroundCost, Link, Moves, Navigator, Point, Region, Terrain, Tile,
    planner::{PlanResult, Planner, Request},
    search::{Outcome, Searches, Watcher},
    testing::random_tile,
};
use crate::platform::task::{
    Task, is_cancelled,
    testing::{finish_within, interleave},
};

const FROM: Tile = Tile::new(0, 0);
const TO: Tile = Tile::new(99, 60);

/// Scattered walls, and a long one that sends the route from [`FROM`] to [`TO`] a long way round.
fn cluttered() -> Grid {
    let (mut grid, random) = (Grid::new(100, 100, Moves::EightWay), &mut Rand32::new(3));
    (0..500).for_each(|_| grid.set_open(random_tile(random, &grid), false));
    (0..95).for_each(|y| grid.set_open(Tile::new(80, y), false));
    [FROM, TO]
        .into_iter()
        .for_each(|end| grid.set_open(end, true));
    grid
}

fn with_costs() -> Grid {
    let mut grid = cluttered();
    for tile in grid.tiles().filter(|tile| tile.x % 7 < 3) {
        grid.set_cost(tile, GroundCost::new(2.5).unwrap());
    }
    grid
}

/// Prepared, and then edited: a wall has come and another has gone.
fn edited(grid: Grid) -> Navigator {
    let mut navigator = Navigator::new(grid);
    navigator.install(navigator.prepare());
    navigator.set_open(Tile::new(80, 90), true);
    navigator.set_open(Tile::new(80, 95), false);
    navigator
}

/// `make` gives a subject that shares nothing with the last. Whether `work` on it is interleaved with
/// itself or dropped midway, `answer` must then be what it is for an untouched one.
#[track_caller]
fn assert_cancellable<Subject: Clone, F: Future + Send, Answer: PartialEq + std::fmt::Debug>(
    make: impl Fn() -> Subject,
    work: impl Fn(Subject) -> F,
    answer: impl Fn(&Subject) -> Answer,
) -> [F::Output; 2] {
    let (expected, subject) = (answer(&make()), make());
    let (results, pauses) = interleave(|| work(subject.clone()));
    assert!(pauses >= 4, "it paused {pauses} times");
    assert_eq!(answer(&subject), expected);
    for limit in [1, 2, pauses / 2, pauses - 1] {
        let subject = make();
        assert!(finish_within(limit, work(subject.clone())).is_none());
        assert_eq!(answer(&subject), expected, "dropped at checkpoint {limit}");
    }
    results
}

#[test]
fn every_kind_of_plan_can_be_paused_and_dropped() {
    let linked = || {
        let mut grid = cluttered();
        grid.set_links(vec![Link::new(Tile::new(5, 95), Tile::new(90, 90))]);
        Terrain::grid(grid)
    };
    let any_angle = || Terrain::any_angle(Floor::from_grid(&cluttered(), 0.0).unwrap());
    let among_obstacles = || {
        let mut terrain = any_angle();
        terrain.move_obstacles(None, &[], &[TO.centre(), Point::new(80.5, 96.0)]);
        terrain.set_links(vec![(Point::new(5.0, 95.0), Point::new(90.0, 90.0))]);
        terrain
    };
    let terrains: [&dyn Fn() -> Terrain; 7] = [
        &|| Terrain::grid(cluttered()),
        &|| Terrain::grid(with_costs()),
        &|| Terrain::grid(cluttered()).with_fewest_turns(true),
        &|| Terrain::grid(cluttered()).with_max_turns(Some(30)),
        &linked,
        &any_angle,
        &among_obstacles,
    ];
    let (from, to) = (FROM.centre(), TO.centre());
    for make in terrains {
        let plan = |terrain: &Terrain| terrain.plan(from, to).unwrap();
        let work = |terrain: Terrain| async move { terrain.plan_async(from, to).await.unwrap() };
        for paused in assert_cancellable(make, work, plan) {
            assert_eq!(paused, plan(&make()));
        }
    }
}

#[test]
fn a_route_dropped_while_it_takes_in_edits_leaves_the_shared_tables_sound() {
    for grid in [cluttered(), with_costs()] {
        let cheapest = Navigator::new(edited(grid.clone()).grid().clone()).route(FROM, TO);
        let make = || std::sync::Arc::new(edited(grid.clone()));
        let routes = assert_cancellable(
            make,
            |shared| async move { shared.route_async(FROM, TO, &mut Watcher::nobody()).await },
            |shared| shared.route(FROM, TO).unwrap().cost(),
        );
        for route in routes {
            assert_eq!(route.unwrap().cost(), cheapest.as_ref().unwrap().cost());
        }
    }
}

#[test]
fn preparing_can_be_paused_and_dropped() {
    for grid in [cluttered(), with_costs()] {
        let [tables, _] = assert_cancellable(
            || Navigator::new(grid.clone()),
            |navigator| async move { navigator.prepare_async().await },
            |navigator| navigator.route(FROM, TO),
        );
        let [mut paused, mut unpaused] = [(); 2].map(|()| Navigator::new(grid.clone()));
        paused.install(tables);
        unpaused.install(unpaused.prepare());
        assert!(!paused.wants_preparing());
        assert_eq!(paused.route(FROM, TO), unpaused.route(FROM, TO));
    }
    assert_cancellable(
        || Floor::from_grid(&cluttered(), 0.0).unwrap(),
        |floor| async move { floor.prepare_async().await },
        |floor| floor.route(FROM.centre(), TO.centre()).unwrap(),
    );
}

#[test]
fn a_batch_pauses_while_it_builds_a_shared_flow_field() {
    let terrain = Terrain::grid(with_costs());
    let planner = Planner::new(vec![terrain.clone()], Vec::new());
    let request = Request {
        from: FROM.centre(),
        goals: vec![(0, Region::on(TO.centre()))],
        waits: false,
    };
    let ([costs, _], pauses) = interleave(|| async {
        let mut costs = Vec::new();
        let keep = |(): &(), plan: PlanResult| {
            costs.push(plan.unwrap().path.cost_left());
            true
        };
        planner
            .plan_all(vec![((), request.clone()); 50], keep)
            .await;
        costs
    });
    let cheapest = terrain.navigator().unwrap().route(FROM, TO).unwrap().cost();
    assert!(costs == [cheapest; 50] && pauses >= 4, "{pauses} pauses");
}

#[test]
fn the_built_in_searches_give_up_in_a_task_that_was_dropped() {
    let (sender, outcomes) = mpsc::channel();
    let task = Task::spawn(async move {
        sender.send(None).unwrap();
        while !is_cancelled() {}
        for search in Searches::default().iter() {
            let outcome = search.run(&cluttered(), FROM, TO, &mut Watcher::nobody());
            sender.send(Some(outcome)).unwrap();
        }
    });
    assert_eq!(outcomes.recv(), Ok(None));
    drop(task);
    let expected = vec![Some(Outcome::Stuck(FROM)); Searches::default().iter().count()];
    assert_eq!(Vec::from_iter(outcomes), expected);
}
