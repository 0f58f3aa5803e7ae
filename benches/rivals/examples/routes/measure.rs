//! Timing. Every time is in seconds of this thread's processor time, which other programs disturb least.

use std::{hint::black_box, time::Duration};

use cpu_time::ThreadTime;
use footfall::nav::{Direction, Grid, GroundCost, Navigator, Tile};
use peak_alloc::PeakAlloc;

use crate::maps::Map;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

pub fn timed<Answer>(work: impl FnOnce() -> Answer) -> (Answer, f64) {
    let start = ThreadTime::now();
    let answer = black_box(work());
    (answer, start.elapsed().as_secs_f64())
}

fn median(rounds: usize, round: impl FnMut() -> f64) -> f64 {
    let mut times: Vec<f64> = std::iter::repeat_with(round).take(rounds).collect();
    times.sort_by(f64::total_cmp);
    times[rounds / 2]
}

/// Gives the cost of the route for each query; infinite where there is none.
pub type Runner<'a> = Box<dyn Fn(&[[Tile; 2]]) -> Vec<f64> + 'a>;

/// Asks `search` one query after another.
pub fn runner<'a>(search: impl Fn([Tile; 2]) -> Option<f64> + 'a) -> Runner<'a> {
    Box::new(move |queries| {
        let costs = queries.iter().map(|&ends| search(ends));
        costs.map(|cost| cost.unwrap_or(f64::INFINITY)).collect()
    })
}

pub fn routes(navigator: &Navigator) -> Runner<'_> {
    runner(|[from, to]| black_box(navigator.route(from, to)).map(|route| route.cost().as_f64()))
}

/// The routes that a level with objects gets.
pub fn routes_with_fewest_turns(navigator: &Navigator) -> Runner<'_> {
    runner(|[from, to]| {
        let route = black_box(footfall::bench_hooks::fewest_turns(navigator, from, to));
        route.map(|route| route.cost().as_f64())
    })
}

pub type Edit = fn(&mut Navigator, Tile);

pub fn open_or_shut(navigator: &mut Navigator, tile: Tile) {
    navigator.set_open(tile, !navigator.grid().is_open(tile));
}

/// From 1 to 2 and so on to 5, and round again.
pub fn change_cost(navigator: &mut Navigator, tile: Tile) {
    let next = navigator.grid().cost(tile).as_f64() % 5.0 + 1.0;
    navigator.set_cost(tile, GroundCost::new(next).unwrap_or(GroundCost::PLAIN));
}

/// Edits the tiles of `door` before every ten queries. The tables are never made again.
pub fn routes_with_edits<'a>(navigator: &'a Navigator, door: &'a [Tile], edit: Edit) -> Runner<'a> {
    Box::new(move |queries| {
        let (mut navigator, mut costs) = (navigator.clone(), Vec::new());
        for ten in queries.chunks(10) {
            door.iter().for_each(|&tile| edit(&mut navigator, tile));
            costs.extend(routes(&navigator)(ten));
        }
        costs
    })
}

/// How one runner did.
#[derive(Clone, Default)]
pub struct Finish {
    /// For one query.
    pub seconds: f64,
    costs: Vec<f64>,
}

impl Finish {
    /// How many of its costs differ from those of `other`.
    pub fn disagreements(&self, other: &Self) -> usize {
        let differ = |(ours, theirs): &(&f64, &f64)| (*ours - *theirs).abs() > 0.001;
        self.costs.iter().zip(&other.costs).filter(differ).count()
    }
}

/// Times each runner on each query once. They take turns, so that a machine whose speed drifts favours
/// none. Each turn begins with a few milliseconds of other queries, to undo the last one's use of the caches.
pub fn race(map: &Map, runners: &[Runner]) -> Vec<Finish> {
    const TURNS: usize = 5;
    const WARM_UP: Duration = Duration::from_millis(10);
    let mut finishes = vec![Finish::default(); runners.len()];
    for turn in 0..TURNS {
        let queries = Vec::from_iter(map.queries.iter().copied().skip(turn).step_by(TURNS));
        for (runner, finish) in runners.iter().zip(&mut finishes) {
            let start = ThreadTime::now();
            for others in map
                .others
                .chunks(5)
                .take_while(|_| start.elapsed() < WARM_UP)
            {
                runner(others);
            }
            let (costs, seconds) = timed(|| runner(&queries));
            finish.costs.extend(costs);
            finish.seconds += seconds / map.queries.len() as f64;
        }
    }
    finishes
}

/// A navigator before and after preparing, with what each stage took.
pub struct Stages {
    pub fresh: Navigator,
    pub prepared: Navigator,
    pub open_seconds: f64,
    pub prepare_seconds: f64,
    /// Heap bytes: of the fresh navigator, of its tables, and the most in use while making them.
    pub open_bytes: usize,
    pub kept_bytes: usize,
    pub peak_bytes: usize,
}

impl Stages {
    pub fn new(grid: &Grid) -> Self {
        let before = HEAP.current_usage();
        let (fresh, open_seconds) = timed(|| Navigator::new(grid.clone()));
        let open_bytes = HEAP.current_usage() - before;
        let mut prepared = fresh.clone();
        let before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        let (preparation, prepare_seconds) = timed(|| fresh.prepare());
        prepared.install(preparation);
        Self {
            open_seconds,
            prepare_seconds,
            open_bytes,
            kept_bytes: HEAP.current_usage() - before,
            peak_bytes: HEAP.peak_usage() - before,
            fresh,
            prepared,
        }
    }
}

/// The time to clone a navigator and open or block a tile, as a game does while a search holds the
/// original.
pub fn edit_seconds(navigator: &Navigator, tile: Tile) -> f64 {
    let mut held = Vec::new();
    median(21, || {
        let (edited, seconds) = timed(|| {
            let mut edited = navigator.clone();
            edited.set_open(tile, !edited.grid().is_open(tile));
            edited
        });
        // Were it dropped, the next clone would find its memory ready.
        held.push(edited);
        seconds
    })
}

/// The time and the most heap bytes of a first route with the fewest turns, from near one corner of
/// `grid` to the middle of a far side.
pub fn first_fewest_turns(grid: &Grid) -> (f64, usize) {
    let (navigator, side) = (Navigator::new(grid.clone()), grid.width() as i32);
    let from = grid
        .tiles()
        .find(|&tile| grid.is_open(tile))
        .unwrap_or_default();
    let to = navigator.nearest_reachable(from, Tile::new(side - 1, side / 2));
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let (route, seconds) = timed(|| footfall::bench_hooks::fewest_turns(&navigator, from, to));
    assert!(route.is_some());
    (seconds, HEAP.peak_usage() - before)
}

/// The time to learn that a goal is sealed off and to find the tile nearest it, right after the sealing.
pub fn sealed_seconds(map: &Map, navigator: &Navigator) -> f64 {
    let mut queries = map.queries.iter().rev();
    median(21, || {
        let (mut navigator, [from, to]) = (
            navigator.clone(),
            *queries.next().expect("there are enough"),
        );
        for way in Direction::ALL {
            navigator.set_open(to.step(way), false);
        }
        timed(|| {
            (
                navigator.route(from, to),
                navigator.nearest_reachable(from, to),
            )
        })
        .1
    })
}
