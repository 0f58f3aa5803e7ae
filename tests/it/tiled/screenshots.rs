//! The game's picture of each corpus map, held against Tiled's.

use std::{fs, path::Path};

use image::{Rgb, RgbImage, RgbaImage};
use serde::Deserialize;

use super::{corpus_maps, run_tiled};
use crate::harness::RealWindow;

/// A pixel agrees if no channel is further than this from Tiled's, somewhere within a pixel of its place.
const MAX_DIFFERENCE: u8 = 24;
/// Of the pixels that Tiled paints solid, away from the walker. The rest allows for objects, animation, and
/// translucent pictures, which the game blends in linear light.
const MIN_AGREEMENT: f64 = 0.95;

/// The trace's `view` event.
#[derive(Deserialize)]
struct View {
    picture: [[f64; 2]; 2],
    start: [f64; 2],
    tile: f64,
}

/// The share of solid pixels that agree, where the map is `width` pixels of the `expected` picture across.
fn agreement(screen: &RgbImage, view: &View, expected: &RgbaImage, width: u32) -> f64 {
    let size = <[u32; 2]>::from(expected.dimensions()).map(f64::from);
    let [least, most] = view.picture;
    let scale = f64::from(width) / (most[0] - least[0]);
    let near = |axis: usize, pixel: u32| {
        let along = |by: f64| (f64::from(pixel) + by - least[axis]) * scale;
        along(-0.5).max(0.0) as u32..=along(1.5).min(size[axis] - 1.0) as u32
    };
    // From afar, the walker has a beacon round it.
    let reach = (0.7 * view.tile).max(16.0);
    let is_clear = |&(x, y): &(u32, u32)| {
        (f64::from(x) - view.start[0]).hypot(f64::from(y) - view.start[1]) > reach
    };
    let inside = |axis: usize| least[axis].ceil() as u32..most[axis] as u32;
    let (mut solid, mut agreed) = (0, 0);
    for (x, y) in inside(1)
        .flat_map(|y| inside(0).map(move |x| (x, y)))
        .filter(is_clear)
    {
        let Rgb(shown) = screen.get_pixel(x, y);
        let mut wanted =
            near(1, y).flat_map(|y| near(0, x).map(move |x| expected.get_pixel(x, y).0));
        if wanted.clone().all(|pixel| pixel[3] == 255) {
            solid += 1;
            agreed += u32::from(wanted.any(|pixel| {
                (0..3).all(|part| pixel[part].abs_diff(shown[part]) <= MAX_DIFFERENCE)
            }));
        }
    }
    f64::from(agreed) / f64::from(solid)
}

fn agreement_with_tiled(map: &Path) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("tiled.png");
    run_tiled(
        "tmxrasterizer",
        folder.path(),
        // That layer holds only bare shapes, which are for the editor to show.
        &["--no-smoothing", "--hide-layer", "Object group"],
        [map, &picture],
    );
    let expected = image::open(picture).unwrap().into_rgba8();
    // Tiled pads an infinite map to whole chunks.
    let is_infinite = fs::read_to_string(map).unwrap().contains(r#"infinite="1""#);
    let columns = expected
        .enumerate_pixels()
        .filter(|(.., pixel)| !is_infinite || pixel[3] > 0);
    let width = columns.map(|(x, ..)| x + 1).max().unwrap();

    // With the walls chosen, no panel asks for them.
    let mut window = RealWindow::open(folder.path(), &["play", map.to_str().unwrap(), "--walls="]);
    window.wait_for("loaded");
    window.xdotool("mousemove 5 360 click --repeat 30 --delay 20 5");
    let (mut best, mut tries) = (0.0, 0);
    window.poll("the whole map to be in view", |window| {
        let view: View = serde_json::from_value(window.latest("view")?).unwrap();
        let is_in_view =
            |[x, y]: &[f64; 2]| (0.0..=1280.0).contains(x) && (0.0..=720.0).contains(y);
        view.picture.iter().all(is_in_view).then_some(())?;
        (best, tries) = (
            agreement(&window.screenshot(), &view, &expected, width).max(best),
            tries + 1,
        );
        (best >= MIN_AGREEMENT || tries == 40).then_some(best)
    })
}

#[test]
#[ignore = "needs FOOTFALL_CORPUS, Tiled, Xvfb and xdotool"]
fn each_corpus_map_is_drawn_as_tiled_draws_it() {
    let shares = corpus_maps()
        .into_iter()
        .map(|map| (agreement_with_tiled(&map), map));
    let shares = Vec::from_iter(shares.inspect(|(share, map)| println!("{share:.3} {map:?}")));
    assert!(shares.iter().all(|(share, _)| *share >= MIN_AGREEMENT));
}
