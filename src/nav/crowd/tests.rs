//! Crowds in tight places, with every move held against the rules.

use std::collections::HashMap;

use oorandom::Rand32;

use super::{ClassId, Crowd, CrowdEvent, MemberId, TimedStep, occupancy::diagonal};
use crate::nav::{
    FirstTables, Footprint, Grid, Ground, GroundCost, Moves, Navigator, Profile, Refusal, Terrain,
    Tile,
    testing::{dijkstra, random_tile, varied_grid},
};

const ALL_MOVES: [Moves; 3] = [Moves::FourWay, Moves::EightWay, Moves::CutCorners];

/// A crowd, and a record of it that is kept from its events alone.
struct CheckedCrowd {
    crowd: Crowd,
    /// Each class's.
    terrains: Vec<Terrain>,
    classes: Vec<ClassId>,
    tiles: Vec<Tile>,
    speeds: Vec<f64>,
    last: Vec<Option<TimedStep>>,
    left: HashMap<Tile, TimedStep>,
    crossed: HashMap<(Tile, usize), f64>,
    bound: usize,
    rested: Vec<Option<Tile>>,
    refusals: Vec<Refusal>,
    moves: usize,
}

impl CheckedCrowd {
    fn new(grid: &Grid) -> Self {
        let mut crowd = Crowd::default();
        crowd.add_class(grid.clone(), Footprint::ONE);
        Self {
            crowd,
            terrains: vec![Terrain::grid(grid.clone())],
            classes: Vec::new(),
            tiles: Vec::new(),
            speeds: Vec::new(),
            last: Vec::new(),
            left: HashMap::new(),
            crossed: HashMap::new(),
            bound: 0,
            rested: Vec::new(),
            refusals: Vec::new(),
            moves: 0,
        }
    }

    fn add_class(&mut self, profile: &Profile, side: u8) -> ClassId {
        let terrain = self.terrains[0]
            .for_agent(profile, Footprint::square(side))
            .unwrap();
        let class = (self.crowd).add_class(terrain.as_grid().unwrap().clone(), terrain.footprint());
        self.terrains.push(terrain);
        class
    }

    fn covered(&self, id: MemberId) -> impl Iterator<Item = Tile> {
        (self.terrains[self.classes[id]]
            .footprint()
            .at(self.tiles[id]))
        .tiles()
    }

    fn add(&mut self, tile: Tile, speed: f64, goal: Option<Tile>) -> Option<MemberId> {
        self.add_to(0, tile, speed, goal)
    }

    fn add_to(
        &mut self,
        class: ClassId,
        tile: Tile,
        speed: f64,
        goal: Option<Tile>,
    ) -> Option<MemberId> {
        let id = self.crowd.join(class, tile, speed)?;
        self.classes.push(class);
        self.tiles.push(self.crowd.tile(id));
        self.speeds.push(speed);
        self.last.push(None);
        self.rested.push(None);
        if let Some(goal) = goal {
            self.crowd.send(id, goal);
            self.bound += 1;
        }
        Some(id)
    }

    fn set_open(&mut self, tile: Tile, open: bool) {
        for (class, terrain) in self.terrains.iter_mut().enumerate() {
            terrain.set_ground(tile, if open { Ground::FLOOR } else { Ground::WALL });
            self.crowd.set_ground(class, terrain.as_grid().unwrap());
        }
    }

    fn tick(&mut self) {
        let (now, mut entries) = (self.crowd.now(), Vec::new());
        for (id, event) in self.crowd.tick() {
            match event {
                CrowdEvent::Moved(step) => {
                    let before = Vec::from_iter(self.covered(id));
                    self.check(id, step, now);
                    let after = Vec::from_iter(self.covered(id));
                    let left = before.iter().filter(|tile| !after.contains(tile));
                    self.left.extend(left.map(|&tile| (tile, step)));
                    let entered = after.iter().filter(|tile| !before.contains(tile));
                    entries.extend(entered.map(|&tile| (tile, step, after.len())));
                }
                CrowdEvent::Arrived => self.rested[id] = Some(self.tiles[id]),
                CrowdEvent::Refused(ref reason) => self.refusals.push(reason.clone()),
            }
            self.bound -= usize::from(!matches!(event, CrowdEvent::Moved(_)));
        }
        for &(tile, step, size) in &entries {
            let before = self.left.get(&tile);
            // Only steps that overlap in time can meet.
            if let Some(before) =
                before.filter(|other| other.start < step.end && step.start < other.end)
            {
                assert!(
                    before.start <= step.start && before.end <= step.end,
                    "caught up"
                );
                assert!(
                    size > 1 || before.waypoint.to.tile() != step.from,
                    "swapped"
                );
            }
        }
        if !entries.is_empty() {
            let mut tiles = Vec::from_iter((0..self.tiles.len()).flat_map(|id| self.covered(id)));
            tiles.sort_unstable();
            assert!(tiles.windows(2).all(|pair| pair[0] != pair[1]), "shared");
        }
    }

    fn check(&mut self, id: MemberId, step: TimedStep, now: f64) {
        let (to, cost) = (step.waypoint.to.tile(), step.waypoint.cost);
        assert_eq!(step.from, std::mem::replace(&mut self.tiles[id], to));
        let terrain = &self.terrains[self.classes[id]];
        assert_eq!(
            terrain.as_grid().unwrap().hop_cost(step.from, to),
            Some(cost)
        );
        assert!((now..=now + Crowd::TICK).contains(&step.start));
        assert!(step.end - step.start > cost.as_f64() / self.speeds[id] - 1e-9);
        assert!((self.last[id].replace(step)).is_none_or(|last| last.end <= step.start));
        if let Some((block, way)) =
            diagonal(step.from, to).filter(|_| terrain.footprint() == Footprint::ONE)
        {
            let other = self.crossed.get(&(block, 1 - way));
            assert!(other.is_none_or(|&end| end <= step.start), "crossed");
            self.crossed.insert((block, way), step.end);
        }
        self.moves += 1;
    }

    /// Runs until every order is over, and says how long that took. Then sees that all come to rest.
    #[track_caller]
    fn finish(&mut self, seconds: f64, name: &str) -> f64 {
        while self.bound > 0 {
            assert!(self.crowd.now() < seconds, "{name}: {} left", self.bound);
            self.tick();
        }
        let (took, mut quiet) = (self.crowd.now(), 0);
        while quiet < 300 {
            assert!(self.crowd.now() < took + 90.0, "{name}: no rest");
            let moves = self.moves;
            self.tick();
            quiet = if self.moves == moves { quiet + 1 } else { 0 };
        }
        took
    }
}

fn drawn(rows: &[&str], moves: Moves) -> Grid {
    let mut grid = Grid::new(rows[0].len() as u32, rows.len() as u32, moves);
    for tile in grid.tiles() {
        grid.set_open(
            tile,
            rows[tile.y as usize].as_bytes()[tile.x as usize] != b'#',
        );
    }
    grid
}

fn shuffled(random: &mut Rand32, tiles: impl Iterator<Item = Tile>) -> Vec<Tile> {
    let mut tiles: Vec<Tile> = tiles.collect();
    tiles.sort_by_cached_key(|_| random.rand_u32());
    tiles
}

/// Two rooms of 16×15 with a passage one tile wide, and `each` in either bound for the other. The
/// seed picks the moves, whether speeds differ, and whether a side shares one goal.
fn cross(seed: u64, passage: i32, each: usize) -> f64 {
    let mut random = Rand32::new(seed);
    let mut grid = Grid::new(32 + passage as u32, 15, ALL_MOVES[seed as usize % 3]);
    let (mixed, shared) = (seed % 2 == 1, seed % 4 >= 2);
    for tile in grid.tiles() {
        grid.set_open(tile, !(16..16 + passage).contains(&tile.x) || tile.y == 7);
    }
    let (mut trial, mut goals) = (CheckedCrowd::new(&grid), Vec::new());
    let rooms = [0..16, 16 + passage..32 + passage];
    for (side, destination) in [(0, 28 + passage), (1, 3)] {
        let room = |side: usize| {
            grid.tiles()
                .filter(|tile| rooms[side].contains(&tile.x))
                .collect::<Vec<_>>()
        };
        let starts = shuffled(&mut random, room(side).into_iter());
        let ends = shuffled(&mut random, room(1 - side).into_iter());
        for (&start, &end) in starts.iter().zip(&ends).take(each) {
            let speed = if mixed {
                3.0 + 6.0 * random.rand_float()
            } else {
                6.0
            };
            let goal = if shared {
                Tile::new(destination, 7)
            } else {
                end
            };
            trial.add(start, speed.into(), Some(goal));
            goals.push((goal, 1 - side));
        }
    }
    let took = trial.finish(600.0, &format!("seed {seed}"));
    assert_eq!(trial.refusals, [], "seed {seed}");
    for (id, (goal, side)) in goals.into_iter().enumerate() {
        let rested = trial.rested[id].unwrap();
        assert!(rooms[side].contains(&rested.x), "seed {seed}: {rested}");
        assert!(shared || rested == goal, "seed {seed}: {rested} for {goal}");
    }
    took
}

#[test]
fn two_hundred_cross_a_single_door_from_both_sides() {
    for seed in 0..24 {
        assert!(cross(seed, 1, 100) < 160.0, "seed {seed}");
    }
}

#[test]
fn two_groups_that_meet_in_a_narrow_corridor_all_arrive() {
    for seed in 0..36 {
        assert!(cross(seed, 20, 30) < 60.0, "seed {seed}");
    }
}

#[test]
fn one_alone_takes_as_long_as_the_cheapest_route_costs() {
    for seed in 0..200 {
        let mut random = Rand32::new(seed);
        let grid = varied_grid(&mut random);
        let [from, to] = [(); 2].map(|()| random_tile(&mut random, &grid));
        let Some(cost) = dijkstra(&grid, from).remove(&to) else {
            continue;
        };
        let (mut trial, speed) = (
            CheckedCrowd::new(&grid),
            [2.5, 6.0, 200.0][seed as usize % 3],
        );
        if grid.is_open(from) {
            trial.add(from, speed, Some(to));
            trial.finish(200.0, "alone");
            let took = trial.last[0].map_or(0.0, |last| last.end);
            assert!((took - cost.as_f64() / speed).abs() < 1e-6, "seed {seed}");
        }
    }
}

#[test]
fn a_few_on_a_large_map_go_by_stages_and_round_a_new_wall() {
    let mut grid = Grid::new(400, 300, Moves::EightWay);
    (0..280).for_each(|y| grid.set_open(Tile::new(200, y), false));
    grid.set_cost(Tile::new(0, 0), GroundCost::new(2.0).unwrap());
    let (from, to) = (Tile::new(10, 10), Tile::new(390, 10));
    let mut trial = CheckedCrowd::new(&grid);
    trial.add(from, 30.0, Some(to));
    trial.finish(40.0, "unhindered");
    let cheapest = crate::nav::Navigator::new(grid.clone())
        .route(from, to)
        .unwrap();
    let took = trial.last[0].unwrap().end;
    assert!(
        (took - cheapest.cost().as_f64() / 30.0).abs() < 0.1,
        "{took}"
    );

    let mut trial = CheckedCrowd::new(&grid);
    (0..3).for_each(|_| _ = trial.add(from, 30.0, Some(to)));
    (0..120).for_each(|_| trial.tick());
    (280..300).for_each(|y| trial.set_open(Tile::new(200, y), false));
    trial.set_open(Tile::new(200, 5), true);
    trial.finish(20.0, "hindered");
    assert!(trial.tiles.iter().all(|tile| tile.x > 385));
}

#[test]
fn many_on_a_large_map_set_out_at_once_and_alike_whoever_prepared_the_tables() {
    let (mut grid, random) = (Grid::new(300, 300, Moves::EightWay), &mut Rand32::new(1));
    (0..900).for_each(|_| grid.set_open(random_tile(random, &grid), false));
    let open = shuffled(random, grid.tiles().filter(|&tile| grid.is_open(tile)));
    let last_steps = [false, true].map(|are_ready| {
        let tables = FirstTables::of(&Navigator::new(grid.clone())).unwrap();
        if are_ready {
            crate::platform::task::block_on(tables.clone().get());
        }
        let mut trial = CheckedCrowd::new(&grid);
        trial.crowd.offer_tables(0, tables, 1.0);
        for ends in open.chunks(2).take(600) {
            trial.add(ends[0], 6.0, Some(ends[1]));
        }
        (0..5).for_each(|_| trial.tick());
        assert!(trial.last.iter().flatten().count() > 590);
        (0..100).for_each(|_| trial.tick());
        trial.last
    });
    assert_eq!(last_steps[0], last_steps[1]);
}

#[test]
fn a_group_spreads_round_its_goal() {
    for moves in ALL_MOVES {
        let (mut trial, goal) = (
            CheckedCrowd::new(&Grid::new(100, 60, moves)),
            Tile::new(70, 30),
        );
        (0..600).for_each(|_| _ = trial.add(Tile::new(10, 30), 6.0, Some(goal)));
        trial.finish(30.0, "group");
        let mut costs: Vec<_> = (Grid::new(100, 60, moves)
            .tiles()
            .map(|tile| moves.distance(tile, goal)))
        .collect();
        costs.sort_unstable();
        for &tile in &trial.tiles {
            assert!(
                moves.distance(tile, goal).as_f64() < costs[599].as_f64() + 1.0,
                "{tile}"
            );
        }
    }
}

#[test]
fn those_in_a_dead_end_come_out_to_let_another_in() {
    let rows = ["....######", "..........", "....######"];
    for moves in ALL_MOVES {
        for inside in 1..=4 {
            let mut trial = CheckedCrowd::new(&drawn(&rows, moves));
            let end = Tile::new(9, 1);
            trial.add(Tile::new(0, 1), 6.0, Some(end));
            (0..inside).for_each(|_| _ = trial.add(end, 4.0, None));
            trial.finish(60.0, "dead end");
            assert_eq!(trial.rested[0], Some(end));
        }
    }
}

#[test]
fn one_that_gave_way_goes_back_to_its_place() {
    let mut trial = CheckedCrowd::new(&drawn(
        &["..####..", "........", "..####.."],
        Moves::EightWay,
    ));
    let post = Tile::new(3, 1);
    trial.add(post, 6.0, Some(post));
    trial.add(Tile::new(0, 0), 6.0, Some(Tile::new(7, 2)));
    trial.finish(10.0, "post");
    assert_eq!(trial.tiles, [post, Tile::new(7, 2)]);
}

#[test]
fn an_order_with_no_room_to_pass_is_refused() {
    let mut trial = CheckedCrowd::new(&drawn(&["......"], Moves::FourWay));
    trial.add(Tile::new(0, 0), 6.0, Some(Tile::new(5, 0)));
    trial.add(Tile::new(3, 0), 6.0, None);
    trial.finish(5.0, "no room");
    assert_eq!(trial.refusals, [Refusal::BLOCKED]);
}

#[test]
fn one_that_cannot_move_is_walked_round() {
    let mut trial = CheckedCrowd::new(&Grid::new(7, 3, Moves::FourWay));
    trial.add(Tile::new(0, 1), 6.0, Some(Tile::new(6, 1)));
    trial.add(Tile::new(3, 1), 0.0, None);
    trial.finish(5.0, "statue");
    assert_eq!(trial.tiles, [Tile::new(6, 1), Tile::new(3, 1)]);
}

#[test]
fn on_any_map_with_walls_coming_and_going_the_rules_hold_and_orders_end() {
    let (mut orders, mut blocked) = (0, 0);
    for seed in 0..400 {
        let mut random = Rand32::new(seed);
        let grid = varied_grid(&mut random);
        let mut trial = CheckedCrowd::new(&grid);
        let destination = random_tile(&mut random, &grid);
        for _ in 0..grid.area() / 5 {
            let [from, to] = [(); 2].map(|()| random_tile(&mut random, &grid));
            let goal =
                [None, Some(destination), Some(to), Some(to)][random.rand_range(0..4) as usize];
            trial.add(from, f64::from(random.rand_range(4..12)), goal);
        }
        orders += trial.bound;
        for _ in 0..20 {
            (0..6).for_each(|_| trial.tick());
            trial.set_open(random_tile(&mut random, &grid), random.rand_float() < 0.6);
        }
        trial.finish(600.0, &format!("seed {seed}"));
        blocked += (trial
            .refusals
            .iter()
            .filter(|&why| *why == Refusal::BLOCKED))
        .count();
    }
    assert!(blocked * 50 < orders, "{blocked} of {orders} given up");
}

#[test]
fn a_large_one_and_small_ones_pass_each_other_in_a_corridor_whoever_was_ordered_first() {
    let rows = [
        "......########......",
        "......########......",
        "....................",
        "....................",
        "......########......",
        "......########......",
    ];
    for (moves, large_first) in ALL_MOVES
        .into_iter()
        .flat_map(|moves| [(moves, true), (moves, false)])
    {
        let mut trial = CheckedCrowd::new(&drawn(&rows, moves));
        let large = trial.add_class(&Profile::default(), 2);
        let (start, goal) = (
            Tile::new(if large_first { 8 } else { 0 }, 2),
            Tile::new(17, 2),
        );
        trial.add_to(large, start, 4.0, Some(goal));
        (0..6).for_each(|y| _ = trial.add(Tile::new(15, y), 6.0, Some(Tile::new(1, y))));
        trial.add(Tile::new(12, 3), 6.0, None);
        trial.finish(40.0, "corridor");
        assert_eq!(trial.rested[0], Some(goal), "{moves:?}");
        assert!(
            (0..6).all(|y| trial.rested[y as usize + 1] == Some(Tile::new(1, y))),
            "{moves:?}"
        );
    }
}

#[test]
fn an_idle_one_is_moved_aside_and_not_pushed_along() {
    for (moves, sides) in ALL_MOVES
        .into_iter()
        .flat_map(|moves| [[1, 2], [2, 1], [2, 2], [1, 3]].map(|sides| (moves, sides)))
    {
        let mut trial = CheckedCrowd::new(&Grid::new(30, 9, moves));
        let [walker, idle] = sides.map(|side| trial.add_class(&Profile::default(), side));
        trial.add_to(walker, Tile::new(0, 4), 6.0, Some(Tile::new(27, 4)));
        trial.add_to(idle, Tile::new(8, 4 - i32::from(sides[1] / 3)), 6.0, None);
        trial.finish(8.0, "aside");
        assert_eq!(
            trial.rested[0],
            Some(Tile::new(27, 4)),
            "{moves:?} {sides:?}"
        );
        assert!(trial.tiles[1].x < 12, "{moves:?} {sides:?}");
    }
}

#[test]
fn mixed_sizes_cross_a_wide_door_and_gather_at_one_goal() {
    for seed in 0..12 {
        let mut random = Rand32::new(seed);
        let mut grid = Grid::new(41, 20, ALL_MOVES[seed as usize % 3]);
        (0..20).for_each(|y| grid.set_open(Tile::new(20, y), (8..12).contains(&y)));
        let mut trial = CheckedCrowd::new(&grid);
        let large = trial.add_class(&Profile::default(), 2);
        for index in 0..60 {
            let (side, class) = (index % 2, if index % 6 < 2 { large } else { 0 });
            let from = Tile::new(
                (random.rand_range(0..15) + 24 * side) as i32,
                random.rand_range(0..18) as i32,
            );
            trial.add_to(class, from, 6.0, Some(Tile::new([32, 7][side as usize], 9)));
        }
        trial.finish(120.0, &format!("seed {seed}"));
        assert_eq!(trial.refusals, [], "seed {seed}");
        let has_crossed = |id: usize| (trial.rested[id].unwrap().x > 20) == id.is_multiple_of(2);
        assert!((0..60).all(has_crossed), "seed {seed}");
    }
}

#[test]
fn one_that_stands_firm_is_never_moved_and_still_walks() {
    let mut trial = CheckedCrowd::new(&Grid::new(9, 5, Moves::FourWay));
    let post = Tile::new(4, 2);
    let guard = trial.add(Tile::new(8, 2), 3.0, Some(post)).unwrap();
    trial.crowd.set_stands_firm(guard, true);
    (0..12).for_each(|_| _ = trial.add(Tile::new(0, 2), 6.0, Some(Tile::new(7, 2))));
    trial.finish(20.0, "guard");
    assert_eq!((trial.tiles[guard], &trial.refusals[..]), (post, &[][..]));
    assert!(
        trial.last[guard].unwrap().end < 2.5,
        "it went straight there, and stayed"
    );
}

#[test]
fn with_any_sizes_and_profiles_on_any_map_the_rules_hold_and_orders_end() {
    let (mut orders, mut blocked) = (0, 0);
    for seed in 0..200 {
        let mut random = Rand32::new(seed);
        let grid = varied_grid(&mut random);
        let mut trial = CheckedCrowd::new(&grid);
        let ghost = Profile::default().with_cost(Ground::WALL, 2.0);
        for (profile, side) in [
            (&ghost, 1),
            (&ghost, 2),
            (&ghost, 3),
            (&Profile::default(), 2),
        ] {
            trial.add_class(profile, side);
        }
        for _ in 0..grid.area() / 16 {
            let [from, to] = [(); 2].map(|()| random_tile(&mut random, &grid));
            let (class, goal) = (
                random.rand_range(0..5) as usize,
                (random.rand_range(0..4) > 0).then_some(to),
            );
            if let Some(id) = trial.add_to(class, from, f64::from(random.rand_range(4..12)), goal) {
                trial
                    .crowd
                    .set_stands_firm(id, random.rand_range(0..8) == 0);
            }
        }
        orders += trial.bound;
        for _ in 0..10 {
            (0..6).for_each(|_| trial.tick());
            trial.set_open(random_tile(&mut random, &grid), random.rand_float() < 0.6);
        }
        trial.finish(900.0, &format!("seed {seed}"));
        blocked += (trial
            .refusals
            .iter()
            .filter(|&why| *why == Refusal::BLOCKED))
        .count();
    }
    assert!(blocked * 10 < orders, "{blocked} of {orders} given up");
}
