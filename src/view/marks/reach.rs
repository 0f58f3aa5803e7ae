//! Lit tiles: where one click can go under a turn limit, and where a held crate can be pushed.

use bevy::{platform::collections::HashSet, prelude::*};

use crate::{
    nav::{Direction, Point, Tile, fewest_turns},
    platform::task::Task,
    play::{CrateSelection, Session},
    view::{CameraRig, FramePacing, Layer, Sketch, widgets::palette},
    walk::{Controls, PathQueue, Player, Position, WalkMap},
};

/// Below this many pixels a tile there are too many to light one by one.
const MIN_ZOOM: f32 = 10.0;

/// An outline round the tiles, and a dot on each. The ground keeps its own colour.
fn light(sketch: &mut Sketch, tiles: &[Tile]) {
    let lit: HashSet<Tile> = tiles.iter().copied().collect();
    let edges = tiles
        .iter()
        .flat_map(|&tile| Direction::STRAIGHT.map(|way| (tile, tile.step(way))));
    let edges = Vec::from_iter(edges.filter(|(_, beyond)| !lit.contains(beyond)).map(
        |(tile, beyond)| {
            let middle = tile.centre().lerp(beyond.centre(), 0.47);
            let (x, y) = (
                f64::from(beyond.y - tile.y) * 0.48,
                f64::from(beyond.x - tile.x) * 0.48,
            );
            (
                Point::new(middle.x - x, middle.y - y),
                Point::new(middle.x + x, middle.y + y),
            )
        },
    ));
    for (width, colour) in [
        (0.1, Color::WHITE.with_alpha(0.8)),
        (0.05, palette::REACH_DOT),
    ] {
        edges
            .iter()
            .for_each(|&(from, to)| _ = sketch.line(from, to, width, colour));
    }
    tiles
        .iter()
        .for_each(|&tile| _ = sketch.disc(tile, 0.11, palette::REACH_DOT));
}

#[derive(Resource, Default)]
pub(in crate::view) struct Reach {
    /// The map's version and the start that the answer is for.
    asked: Option<(u64, Tile)>,
    coming: Option<Task<Vec<bool>>>,
    lit: Vec<bool>,
}

/// Finds the tiles that one click can reach under the level's turn limit.
pub(super) fn find_reach(
    session: Option<Res<Session>>,
    controls: Res<Controls>,
    map: Option<Single<&WalkMap>>,
    player: Option<Single<(&PathQueue, &Position), With<Player>>>,
    mut reach: ResMut<Reach>,
    mut pacing: ResMut<FramePacing>,
) {
    let limit = session.and_then(|session| session.level().max_turns);
    let grid = map.as_ref().and_then(|map| map.terrain().as_grid());
    let (Some(limit), Some(map), Some(grid), Some(&(queue, position))) =
        (limit, &map, grid, player.as_deref())
    else {
        return *reach = Reach::default();
    };
    let from = queue
        .destination()
        .filter(|_| !controls.steering)
        .unwrap_or(queue.step_end(position.0))
        .tile();
    let question = Some((map.version(), from));
    if reach.asked != question {
        let grid = grid.clone();
        let coming = Some(Task::spawn_unless(map.is_small(), async move {
            fewest_turns::within_turns(&grid, from, limit).await
        }));
        *reach = Reach {
            asked: question,
            coming,
            lit: Vec::new(),
        };
    }
    if let Some(job) = &mut reach.coming {
        pacing.request_redraw();
        let Some(lit) = job.poll() else { return };
        (reach.lit, reach.coming) = (lit.unwrap_or_default(), None);
    }
}

pub(super) fn draw_reach(
    reach: Res<Reach>,
    map: Single<&WalkMap>,
    controls: Res<Controls>,
    drag: Res<CrateSelection>,
    rig: Res<CameraRig>,
    mut sketch: ResMut<Sketch>,
) {
    let (Some((_, from)), Some(grid)) = (reach.asked, map.terrain().as_grid()) else {
        return;
    };
    if controls.clicks && drag.held().is_none() && rig.zoom() >= MIN_ZOOM {
        let (least, most) = rig.visible();
        let visible =
            (least.y..=most.y).flat_map(|y| (least.x..=most.x).map(move |x| Tile::new(x, y)));
        let lit = visible.filter(|&tile| {
            tile == from
                || grid
                    .index(tile)
                    .is_some_and(|index| reach.lit.get(index) == Some(&true))
        });
        light(&mut sketch, &lit.collect::<Vec<_>>());
    }
}

pub(super) fn light_crate_targets(
    drag: Res<CrateSelection>,
    rig: Res<CameraRig>,
    mut sketch: ResMut<Sketch>,
    mut pacing: ResMut<FramePacing>,
) {
    let Some(held) = drag.held() else { return };
    sketch
        .glow(held)
        .size(1.1)
        .tint(palette::GOLD)
        .on(Layer::Overhead);
    match drag.reach() {
        Some(reach) => light(
            &mut sketch,
            &reach
                .tiles()
                .filter(|tile| rig.sees(tile.centre()))
                .collect::<Vec<_>>(),
        ),
        None => pacing.request_redraw(),
    }
}
