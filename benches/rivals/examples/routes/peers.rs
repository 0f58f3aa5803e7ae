//! Other crates' contraction hierarchies, over the graph of a grid's open tiles.

use std::cell::RefCell;

use footfall::nav::{Grid, Tile};

use crate::measure::{Runner, runner, timed};

/// Lengths are whole numbers of this part of a step.
const SCALE: f64 = 4756.0;

pub struct TileGraph {
    grid: Grid,
    tiles: Vec<Tile>,
    /// By `Grid::index`.
    numbers: Vec<u32>,
    /// From, to and length, in order.
    arcs: Vec<[u32; 3]>,
}

impl TileGraph {
    pub fn new(grid: &Grid) -> Self {
        let tiles = Vec::from_iter(grid.tiles().filter(|&tile| grid.is_open(tile)));
        let mut numbers = vec![0; grid.tiles().count()];
        for (number, index) in (0..).zip(tiles.iter().filter_map(|&tile| grid.index(tile))) {
            numbers[index] = number;
        }
        let mut graph = Self {
            grid: grid.clone(),
            tiles,
            numbers,
            arcs: Vec::new(),
        };
        for (from, &tile) in (0..).zip(&graph.tiles) {
            for (to, cost) in grid.steps(tile) {
                let length = (cost.as_f64() * SCALE).round() as u32;
                graph.arcs.push([from, graph.number(to), length]);
            }
        }
        graph
    }

    fn number(&self, tile: Tile) -> u32 {
        self.numbers[self.grid.index(tile).unwrap_or_default()]
    }

    /// `cch` with its inertial flow order, and the seconds that it took to prepare. It gives a route with
    /// no cost, so this gives the number of tiles.
    pub fn cch(&self) -> (Runner<'_>, f64) {
        let column = |which: usize| Vec::from_iter(self.arcs.iter().map(|arc| arc[which]));
        let (count, tail) = (self.tiles.len() as u32, column(0));
        let first_out = (0..=count).map(|node| tail.partition_point(|&from| from < node) as u32);
        let graph = cch::graph::Graph {
            first_out: first_out.collect(),
            head: column(1),
            weight: column(2),
        };
        let (x, y): (Vec<f32>, Vec<f32>) =
            (self.tiles.iter().map(|tile| (tile.x as f32, tile.y as f32))).unzip();
        let ((structure, metric), seconds) = timed(|| {
            let order = cch::inertial_order(count, &tail, &graph.head, &y, &x);
            let structure = cch::Cch::build(&graph, &order);
            let metric = structure.customize(&graph.weight);
            (structure, metric)
        });
        // Its query borrows a view, which borrows the structure.
        let view = Box::leak(Box::new(Box::leak(Box::new(structure)).view()));
        let query = RefCell::new(cch::PathQuery::new(view));
        let search = runner(move |[from, to]| {
            let ends = [from, to].map(|tile| self.number(tile));
            let path = query.borrow_mut().path(&metric.view(), ends[0], ends[1])?;
            Some(std::hint::black_box(path).len() as f64)
        });
        (search, seconds)
    }

    /// `fast_paths`, and the seconds that it took to prepare.
    pub fn fast_paths(&self) -> (Runner<'_>, f64) {
        let mut input = fast_paths::InputGraph::new();
        for &[from, to, length] in &self.arcs {
            input.add_edge(from as usize, to as usize, length as usize);
        }
        input.freeze();
        let (graph, seconds) = timed(|| fast_paths::prepare(&input));
        let calculator = RefCell::new(fast_paths::create_calculator(&graph));
        let search = runner(move |ends| {
            let [from, to] = ends.map(|tile| self.number(tile) as usize);
            let path = calculator.borrow_mut().calc_path(&graph, from, to)?;
            Some(std::hint::black_box(path).get_weight() as f64 / SCALE)
        });
        (search, seconds)
    }
}
