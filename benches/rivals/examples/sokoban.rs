//! Footfall's Sokoban solver beside the `soukoban` crate, with every answer replayed by the game's rules.
//!
//! Each level gets so many seconds of processor time, so a busy machine does not change the counts.

use std::{
    error::Error,
    path::PathBuf,
    sync::mpsc::{RecvTimeoutError, channel},
    time::Duration,
};

use clap::{Parser, ValueEnum};
use cpu_time::ProcessTime;
use footfall::{
    Registry,
    level::{Cell, Level, format::Source},
    nav::Tile,
    rules::{Aim, Budget, History, Puzzle, Status, solve},
};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[derive(Parser)]
struct Options {
    /// A collection, in the `sokoban` folder of $FOOTFALL_CORPUS unless the path is absolute.
    file: PathBuf,
    /// Limits to count solved levels under. Each level runs once, under the longest.
    #[arg(long, value_delimiter = ',', default_value = "1")]
    seconds: Vec<f64>,
    #[arg(long, default_value = "footfall")]
    solver: Solver,
    /// Count only solutions that are proved the best.
    #[arg(long)]
    fewest: Option<Fewest>,
    /// Only this many levels, from the first.
    #[arg(long)]
    first: Option<usize>,
    /// Only the levels with these numbers.
    #[arg(long, value_delimiter = ',')]
    levels: Vec<usize>,
    /// Swap rows and columns, to show how much the results owe to the order in which ties are broken.
    #[arg(long)]
    transposed: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Solver {
    Footfall,
    #[cfg(feature = "soukoban")]
    Soukoban,
}

#[derive(Clone, Copy, ValueEnum)]
enum Fewest {
    Moves,
    Pushes,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let corpus = PathBuf::from(std::env::var_os("FOOTFALL_CORPUS").unwrap_or_default());
    let registry = Registry::default();
    let collection = registry.open(corpus.join("sokoban").join(&options.file))?;
    let limit = Duration::try_from_secs_f64(options.seconds.iter().copied().fold(0.0, f64::max))?;

    let mut times = Vec::new();
    for (number, level) in (1..)
        .zip(collection.levels)
        .take(options.first.unwrap_or(usize::MAX))
        .filter(|(number, _)| options.levels.is_empty() || options.levels.contains(number))
    {
        let board = draw(&level?, options.transposed);
        let file = registry.read(Source::new("board.xsb", board.as_str()))?;
        let puzzle = registry.puzzle(file.level(1)?.clone())?;
        let began = ProcessTime::now();
        let answer = match options.solver {
            Solver::Footfall => ours(&puzzle, options.fewest, limit),
            #[cfg(feature = "soukoban")]
            Solver::Soukoban => theirs(&board, options.fewest, limit),
        };
        let seconds = began.elapsed().as_secs_f64();
        match &answer {
            Some(moves) => {
                let game = History::replay(&puzzle, moves)?;
                assert_eq!(game.state().status(), Status::Won, "level {number}");
                eprintln!("{number}\t{seconds:.3} s\t{} moves", game.tally().steps);
            }
            None => eprintln!("{number}\t{seconds:.3} s\tnot solved"),
        }
        times.push(answer.map_or(f64::INFINITY, |_| seconds));
    }

    for &limit in &options.seconds {
        let solved = || times.iter().copied().filter(|&seconds| seconds <= limit);
        println!(
            "{:?}, {limit} s a level: {} of {}, which took {:.2} s in all and {:.3} s at most",
            options.solver,
            solved().count(),
            times.len(),
            solved().sum::<f64>(),
            solved().fold(0.0, f64::max),
        );
    }
    println!("The heap held {} MiB at most.", HEAP.peak_usage() >> 20);
    assert!(
        HEAP.peak_usage() <= Budget::MAX_BYTES,
        "that is past the solver's bound"
    );
    Ok(())
}

fn ours(puzzle: &Puzzle, fewest: Option<Fewest>, limit: Duration) -> Option<String> {
    let aim = match fewest {
        None => Aim::Any,
        Some(Fewest::Moves) => Aim::FewestMoves,
        Some(Fewest::Pushes) => Aim::FewestPushes,
    };
    let budget = Budget::new(Duration::MAX);
    let solved = within(
        limit,
        || budget.cancel(),
        || solve(puzzle, puzzle.start(), aim, &budget),
    )
    .ok()?;
    (fewest.is_none() || solved.is_optimal()).then(|| solved.history().to_text())
}

#[cfg(feature = "soukoban")]
fn theirs(board: &str, fewest: Option<Fewest>, limit: Duration) -> Option<String> {
    use soukoban::solver::{Algorithm, Solver, Strategy};

    let strategy = match fewest {
        None => Strategy::Quick,
        Some(Fewest::Moves) => Strategy::MoveOptimal,
        Some(Fewest::Pushes) => Strategy::PushOptimal,
    };
    let solver = Solver::new(board.parse().expect("a board that it reads"), strategy);
    let actions = within(
        limit,
        || solver.request_stop(),
        || solver.search(Algorithm::AStar),
    );
    actions.ok().map(|actions| actions.to_string())
}

/// Runs `work`, and calls `stop` from another thread once that has used `limit` of processor time.
fn within<T>(limit: Duration, stop: impl Fn() + Send, work: impl FnOnce() -> T) -> T {
    let began = ProcessTime::now();
    let (working, watcher) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while watcher.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout)
            {
                if began.elapsed() >= limit {
                    stop();
                }
            }
        });
        let _working = working;
        work()
    })
}

/// The board as XSB, so that both solvers read the same text.
fn draw(level: &Level, transposed: bool) -> String {
    let tiles = level.tiles().expect("a Sokoban level has tiles");
    let has = |name, tile| {
        level
            .objects
            .iter()
            .any(|object| object.name == name && object.at.tile() == tile)
    };
    let symbol = |tile: Tile| {
        let choices = match tiles.get(tile) {
            Cell::Wall => ['#', '#'],
            _ if tile == level.start.tile() => ['@', '+'],
            _ if has("crate", tile) => ['$', '*'],
            _ => [' ', '.'],
        };
        choices[usize::from(has("goal", tile))]
    };
    let turn = |x, y| {
        if transposed {
            Tile::new(y, x)
        } else {
            Tile::new(x, y)
        }
    };
    let size = turn(tiles.width() as i32, tiles.height() as i32);
    let row = |y| (0..size.x).map(move |x| symbol(turn(x, y))).chain(['\n']);
    (0..size.y).flat_map(row).collect()
}
