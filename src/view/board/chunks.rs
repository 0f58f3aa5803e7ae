//! Keeps entities only for the chunks near the view, since an entity for each tile of a large map
//! would take gigabytes.

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};

use super::{Board, tiles};
use crate::{
    nav::{Direction, Tile},
    view::{CameraRig, FramePacing},
};

/// Tiles along a chunk's side.
pub(super) const SIDE: i32 = 16;
/// Below this many pixels a tile, the overview is shown instead.
const MIN_ZOOM: f32 = 13.0;
/// So that a sudden zoom or jump does not hold up a frame. The overview fills in meanwhile.
const MAX_PER_FRAME: usize = 16;

#[derive(Component, Default)]
pub(super) struct Chunks {
    spawned: HashMap<IVec2, Entity>,
    /// Whether they, or the map's own art, cover the whole view.
    pub complete: bool,
}

fn chunk_of(tile: Tile) -> IVec2 {
    IVec2::new(tile.x, tile.y).div_euclid(IVec2::splat(SIDE))
}

pub(super) fn stream_chunks(
    board: Single<(Entity, &Board, &mut Chunks)>,
    rig: Res<CameraRig>,
    mut pacing: ResMut<FramePacing>,
    mut painter: tiles::Painter,
    mut commands: Commands,
) {
    let (entity, board, mut chunks) = board.into_inner();
    let Some(map) = board.level.tiles().filter(|_| board.level.art.is_none()) else {
        return;
    };
    let near = rig.zoom() >= MIN_ZOOM;
    // Corner tiles are drawn by the chunk below and to the right, so there is one more row and column of them.
    let last = chunk_of(Tile::new(map.width() as i32, map.height() as i32));
    let (least, most) = rig.visible();
    let least = chunk_of(Tile::new(
        least.x.saturating_sub(2),
        least.y.saturating_sub(2),
    ))
    .max(IVec2::ZERO);
    let most = chunk_of(Tile::new(
        most.x.saturating_add(2),
        most.y.saturating_add(2),
    ))
    .min(last);

    // A tile's picture depends on the eight round it.
    let around = |&tile: &Tile| {
        Direction::ALL
            .map(|way| tile.step(way))
            .into_iter()
            .chain([tile])
    };
    let within = |place: IVec2, slack: i32| {
        near && place.cmpge(least - slack).all() && place.cmple(most + slack).all()
    };
    let repainted = (board.repainted.iter()).filter(|&&tile| within(chunk_of(tile), 2));
    let touched: HashSet<Tile> = repainted.flat_map(around).collect();
    let mut stale = HashSet::new();
    for tile in touched {
        let place = chunk_of(tile);
        if let Some(&chunk) = chunks.spawned.get(&place)
            && !painter.repaint(map, tile, chunk, &mut commands)
        {
            stale.insert(place);
        }
    }
    chunks.spawned.retain(|place, &mut chunk| {
        let keep = within(*place, 1) && !stale.contains(place);
        if !keep {
            commands.entity(chunk).despawn();
        }
        keep
    });

    let wanted = (least.y..=most.y).flat_map(|y| (least.x..=most.x).map(move |x| IVec2::new(x, y)));
    let missing: Vec<IVec2> = wanted
        .take_while(|_| near)
        .filter(|place| !chunks.spawned.contains_key(place))
        .collect();
    chunks.complete = near && missing.len() <= MAX_PER_FRAME;
    for place in missing.into_iter().take(MAX_PER_FRAME) {
        let chunk = commands
            .spawn((Transform::default(), Visibility::default(), ChildOf(entity)))
            .id();
        let origin = Tile::new(place.x * SIDE, place.y * SIDE);
        tiles::spawn_chunk(map, board.theme, origin, chunk, &mut commands);
        chunks.spawned.insert(place, chunk);
        pacing.request_redraw();
    }
}
