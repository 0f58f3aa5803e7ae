//! The game's picture of each corpus map, held against Tiled's.

use std::path::Path;

use image::{Rgb, RgbImage, RgbaImage};

use super::{corpus_maps, run_tiled};
use crate::harness::RealWindow;

/// A pixel agrees if no channel is further than this from Tiled's, somewhere within a pixel of its place.
const MAX_DIFFERENCE: u8 = 24;
/// Of the pixels that Tiled paints solid. The rest allows for the walker, the objects and animation.
const MIN_AGREEMENT: f64 = 0.95;

/// The share of solid pixels that agree, where `corners` are those of the map on the screen.
fn agreement(screen: &RgbImage, corners: [[f64; 2]; 2], expected: &RgbaImage) -> f64 {
    let size = <[u32; 2]>::from(expected.dimensions()).map(f64::from);
    let [least, most] = corners;
    let near = |axis: usize, pixel: u32| {
        let scale = size[axis] / (most[axis] - least[axis]);
        let along = |by: f64| (f64::from(pixel) + by - least[axis]) * scale;
        along(-0.5).max(0.0) as u32..=along(1.5).min(size[axis] - 1.0) as u32
    };
    let inside = |axis: usize| least[axis].ceil() as u32..most[axis] as u32;
    let (mut solid, mut agreed) = (0, 0);
    for (x, y) in inside(1).flat_map(|y| inside(0).map(move |x| (x, y))) {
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
        &["--no-smoothing"],
        [map, &picture],
    );
    let expected = image::open(picture).unwrap().into_rgba8();

    // With the walls chosen, no panel asks for them.
    let mut window = RealWindow::open(folder.path(), &["play", map.to_str().unwrap(), "--walls="]);
    window.wait_for("loaded");
    window.xdotool("mousemove 5 360 click --repeat 30 --delay 20 5");
    let (mut best, mut tries) = (0.0, 0);
    window.poll("the whole map to be in view", |window| {
        let corners: [[f64; 2]; 2] =
            serde_json::from_value(window.latest("view")?["picture"].clone()).unwrap();
        let is_in_view =
            |[x, y]: &[f64; 2]| (0.0..=1280.0).contains(x) && (0.0..=720.0).contains(y);
        corners.iter().all(is_in_view).then_some(())?;
        (best, tries) = (
            agreement(&window.screenshot(), corners, &expected).max(best),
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
