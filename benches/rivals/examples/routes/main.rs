//! Grid routes on the Moving AI maps, beside `pathfinding::astar`, `grid_pathfinding`, `cch` and
//! `fast_paths`.
//!
//! Prints the tables of docs/performance/routes.md, and stops if a route is not the cheapest.

mod baseline;
mod maps;
mod measure;
mod peers;

use std::{collections::VecDeque, error::Error};

use clap::{Parser, ValueEnum};
use footfall::nav::{Grid, Tile};

use maps::{GAME, Map, OTHER};
use measure::{
    Edit, Finish, Runner, Stages, change_cost, open_or_shut, race, routes, routes_with_edits,
    routes_with_fewest_turns, runner,
};

#[derive(Parser)]
struct Options {
    /// Only these tables.
    #[arg(long, value_delimiter = ',')]
    tables: Vec<Table>,
    /// Only these maps.
    #[arg(long, value_delimiter = ',')]
    maps: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Table {
    EightWay,
    FourWay,
    Patches,
    Squares,
    Objects,
    /// Slow, so printed only if it is asked for.
    Peers,
    Size,
}

/// A cell of a table. Speed-ups are also summed up for each group of maps.
enum Figure {
    SpeedUp(f64),
    Text(String),
}

fn micros(seconds: f64) -> Figure {
    let decimals = usize::from(seconds < 1e-4);
    Figure::Text(format!("{:.decimals$} µs", seconds * 1e6))
}

fn millis(seconds: f64) -> Figure {
    Figure::Text(format!("{:.1} ms", seconds * 1e3))
}

fn preparing(stages: &Stages) -> Figure {
    let [kept, peak] = [stages.kept_bytes, stages.peak_bytes].map(|bytes| bytes as f64 / 1e6);
    Figure::Text(format!(
        "{:.2} s, {kept:.0} MB ({peak:.0})",
        stages.prepare_seconds
    ))
}

fn print_head(title: &str, columns: &str) {
    let rule = "---|".repeat(columns.split('|').count() + 1);
    println!("\n{title}\n\n| map | {columns} |\n|{rule}");
}

fn print_row(name: &str, figures: &[Figure]) {
    let cells = figures.iter().map(|figure| match figure {
        Figure::SpeedUp(ratio) => format!("{ratio:.0$}×", usize::from(*ratio < 10.0)),
        Figure::Text(text) => text.clone(),
    });
    println!("| {name} | {} |", cells.collect::<Vec<_>>().join(" | "));
}

/// Prints a row for each map, and the geometric means of each group.
fn print_table(title: &str, columns: &str, maps: &[Map], mut row: impl FnMut(&Map) -> Vec<Figure>) {
    print_head(title, columns);
    for (group, names) in [("**game maps**", &GAME[..]), ("**other maps**", &OTHER[..])] {
        let mut rows = Vec::new();
        for map in maps.iter().filter(|map| names.contains(&map.name)) {
            rows.push(row(map));
            print_row(map.name, &rows[rows.len() - 1]);
        }
        let mean = |column: usize| {
            let logs = rows.iter().map(|row| match row[column] {
                Figure::SpeedUp(ratio) => Some(ratio.ln() / rows.len() as f64),
                Figure::Text(_) => None,
            });
            let sum = logs.sum::<Option<f64>>();
            sum.map_or(Figure::Text(String::new()), |sum| {
                Figure::SpeedUp(sum.exp())
            })
        };
        if rows.len() == names.len() {
            print_row(group, &(0..rows[0].len()).map(mean).collect::<Vec<_>>());
        }
    }
}

const SPEED: &str = "A* | unprepared | prepared | a query | preparing, kept (peak)";

/// The cells under [`SPEED`], how the baseline did, and how each of `guests` did in the same race.
fn speed(map: &Map, stages: &Stages, guests: Vec<Runner>) -> (Vec<Figure>, Finish, Vec<Finish>) {
    let a_star = baseline::AStar::new(stages.fresh.grid());
    let mut runners = vec![
        runner(|ends| a_star.cost(ends)),
        routes(&stages.fresh),
        routes(&stages.prepared),
    ];
    for guest in guests {
        runners.push(guest);
    }
    let mut finishes = race(map, &runners);
    let guests = finishes.split_off(3);
    let (baseline, fresh, prepared) = (&finishes[0], &finishes[1], &finishes[2]);
    let wrong = baseline.disagreements(fresh) + baseline.disagreements(prepared);
    assert_eq!(wrong, 0, "routes differ from A*'s");
    let row = vec![
        millis(baseline.seconds),
        Figure::SpeedUp(baseline.seconds / fresh.seconds),
        Figure::SpeedUp(baseline.seconds / prepared.seconds),
        micros(prepared.seconds),
        preparing(stages),
    ];
    (row, baseline.clone(), guests)
}

/// The map's row in the eight-way table, and its row in the table of edits.
fn eight_way(map: &Map) -> [Vec<Figure>; 2] {
    let stages = Stages::new(&map.eight_way);
    let doors = map.doors(&stages.prepared);
    let with_doors = |navigator| {
        doors
            .iter()
            .map(move |door| routes_with_edits(navigator, door, open_or_shut))
    };
    let rival = baseline::grid_pathfinding(&map.eight_way).map(runner);
    let guests = with_doors(&stages.prepared).chain(rival).collect();
    let (mut row, baseline, guests) = speed(map, &stages, guests);
    let speed_up = |finish: &Finish| Figure::SpeedUp(baseline.seconds / finish.seconds);
    row.extend(match guests.get(doors.len()) {
        Some(rival) => [
            speed_up(rival),
            Figure::Text(baseline.disagreements(rival).to_string()),
        ],
        None => [(); 2].map(|()| Figure::Text("not built".into())),
    });

    let mut edits = Vec::new();
    let without_tables = race(map, &Vec::from_iter(with_doors(&stages.fresh)));
    for (expected, finish) in without_tables.iter().zip(&guests) {
        assert_eq!(expected.disagreements(finish), 0, "tables changed a cost");
        edits.push(speed_up(finish));
    }
    edits.push(micros(measure::edit_seconds(&stages.prepared, doors[0][0])));
    edits.push(micros(measure::sealed_seconds(map, &stages.prepared)));
    [row, edits]
}

/// The cells under [`SPEED`], then the speed-ups with each kind of edit and with the fewest turns.
fn with_costs(map: &Map, grid: &Grid) -> Vec<Figure> {
    let stages = Stages::new(grid);
    let [door, _, breach] = map.doors(&stages.prepared);
    let edits: [(&[Tile], Edit); 3] = [
        (&door, open_or_shut),
        (&breach, open_or_shut),
        (&door, change_cost),
    ];
    let guests = |navigator| {
        let edited = edits.map(|(tiles, edit)| routes_with_edits(navigator, tiles, edit));
        Vec::from_iter(edited)
    };
    let mut all = guests(&stages.prepared);
    all.push(routes_with_fewest_turns(&stages.prepared));
    let (mut row, baseline, finishes) = speed(map, &stages, all);
    let expected = race(map, &guests(&stages.fresh));
    for (expected, finish) in expected.iter().chain([&baseline]).zip(&finishes) {
        assert_eq!(expected.disagreements(finish), 0, "tables changed a cost");
        row.push(Figure::SpeedUp(baseline.seconds / finish.seconds));
    }
    row
}

/// A*'s time, and the speed-ups of a level with objects and, if it has links, of any cheapest route.
fn with_objects(map: &Map, grid: &Grid) -> Vec<Figure> {
    let (stages, a_star) = (Stages::new(grid), baseline::AStar::new(grid));
    let both = [&stages.fresh, &stages.prepared];
    let mut runners = vec![runner(|ends| a_star.cost(ends))];
    runners.extend(both.map(routes_with_fewest_turns));
    runners.extend(
        both.map(routes)
            .into_iter()
            .filter(|_| !grid.links().is_empty()),
    );
    let finishes = race(map, &runners);
    let speed_ups = finishes[1..].iter().map(|finish| {
        assert_eq!(
            finishes[0].disagreements(finish),
            0,
            "routes differ from A*'s"
        );
        Figure::SpeedUp(finishes[0].seconds / finish.seconds)
    });
    std::iter::once(millis(finishes[0].seconds))
        .chain(speed_ups)
        .collect()
}

fn beside_peers(map: &Map) -> Vec<Figure> {
    let grid = map.with_patches();
    let (stages, graph) = (Stages::new(&grid), peers::TileGraph::new(&grid));
    let a_star = baseline::AStar::new(&grid);
    let ours = (routes(&stages.prepared), stages.prepare_seconds);
    let mut runners = vec![runner(|ends| a_star.cost(ends))];
    let mut preparing = Vec::new();
    for (search, seconds) in [ours, graph.cch(), graph.fast_paths()] {
        runners.push(search);
        preparing.push(Figure::Text(format!("{seconds:.1} s")));
    }
    let finishes = race(map, &runners);
    let speed_up = |finish: &Finish| Figure::SpeedUp(finishes[0].seconds / finish.seconds);
    let cells = finishes[1..].iter().map(speed_up).zip(preparing);
    cells.flat_map(<[_; 2]>::from).collect()
}

fn print(table: Table, maps: &[Map]) {
    let costs = format!("{SPEED} | door | breach | cost | fewest turns");
    let alone = |map: &Map, grid: &Grid| speed(map, &Stages::new(grid), Vec::new()).0;
    match table {
        Table::EightWay => {
            let mut edits = VecDeque::new();
            let columns = format!("{SPEED} | grid_pathfinding | its lengths that differ");
            print_table("Eight-way", &columns, maps, |map| {
                let [row, edited] = eight_way(map);
                edits.push_back(edited);
                row
            });
            let columns = "door | gate | breach | clone and edit | sealed goal";
            print_table("Edits", columns, maps, |_| {
                edits.pop_front().unwrap_or_default()
            });
        }
        Table::FourWay => print_table("Four-way", SPEED, maps, |map| alone(map, &map.four_way)),
        Table::Patches => print_table("Ground costs, in patches", &costs, maps, |map| {
            with_costs(map, &map.with_patches())
        }),
        Table::Squares => print_table("Ground costs, in squares", &costs, maps, |map| {
            with_costs(map, &map.with_squares())
        }),
        Table::Objects => {
            let columns = "A* | a gem, unprepared | prepared | A* with links | \
                teleporters, unprepared | prepared | links alone, unprepared | prepared";
            print_table("Objects and links", columns, maps, |map| {
                let mut row = with_objects(map, &map.eight_way);
                row.extend(with_objects(map, &map.with_teleporters()));
                row
            });
        }
        Table::Peers => {
            let columns = "Footfall | preparing | cch | preparing | fast_paths | preparing";
            print_table("Beside other hierarchies", columns, maps, beside_peers);
        }
        Table::Size => {
            print_head(
                "Size",
                "opening | its memory | clone and edit | preparing, kept (peak) | fewest turns, unprepared",
            );
            for side in [1024, 4096] {
                let grid = maps::scattered_blocks(side);
                let (seconds, bytes) = measure::first_fewest_turns(&grid);
                let stages = Stages::new(&grid);
                let row = [
                    millis(stages.open_seconds),
                    Figure::Text(format!("{:.1} MB", stages.open_bytes as f64 / 1e6)),
                    micros(measure::edit_seconds(&stages.prepared, Tile::new(9, 9))),
                    preparing(&stages),
                    Figure::Text(format!("{:.0} ms, {} MB", seconds * 1e3, bytes / 1_000_000)),
                ];
                print_row(&format!("{side}×{side}"), &row);
            }
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let corpus = std::env::var_os("FOOTFALL_CORPUS")
        .ok_or("set FOOTFALL_CORPUS to the folder that holds movingai/")?;
    let names = GAME.into_iter().chain(OTHER);
    if let Some(unknown) = (options.maps.iter()).find(|map| !names.clone().any(|name| name == *map))
    {
        return Err(format!("no map is named {unknown}; use {GAME:?} or {OTHER:?}").into());
    }
    let maps = names
        .filter(|name| options.maps.is_empty() || options.maps.iter().any(|map| map == name))
        .map(|name| Map::open(corpus.as_ref(), name).map_err(|error| error.to_string()))
        .collect::<Result<Vec<_>, _>>()?;
    for &table in Table::value_variants() {
        if options.tables.is_empty() && table != Table::Peers || options.tables.contains(&table) {
            print(table, &maps);
        }
    }
    Ok(())
}
