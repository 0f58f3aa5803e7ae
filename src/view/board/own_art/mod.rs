//! A map that brings its own tilesets. These may have margins, gaps, oversized cells and any number of
//! them, none of which a tilemap's array texture takes. So the part near the view is drawn as plain
//! meshes, in the order that the map's editor draws it.

mod fallback;
mod occlusion;
mod pages;
mod quads;

use std::sync::Arc;

use bevy::{math::DVec2, prelude::*};
pub(super) use occlusion::hide_walker;

use self::{
    pages::{Pages, Pass},
    quads::{Area, Quad},
};
use super::{Board, chunks::Chunks};
use crate::{
    level::art::{Art, Stamp},
    play::Settings,
    view::{CameraRig, FramePacing, Layer},
};

/// Round a map that has no background colour, and under it where nothing is painted.
pub(super) const BACKDROP: Color = Color::srgb(0.11, 0.12, 0.15);
/// With more tiles than this in view, the overview is shown instead.
const MAX_TILES_IN_VIEW: f64 = 60_000.0;
/// How far beyond the view is drawn, so that a small move of the camera draws nothing afresh.
const MARGIN: f64 = 10.0;
/// With more pictures than this in view, tiles are not animated.
const MAX_ANIMATED_QUADS: usize = 30_000;

#[derive(Component)]
pub(super) struct OwnArt {
    art: Arc<Art>,
    pages: Pages,
    /// What is drawn: its area, the parent of its meshes, and the frame of each animation.
    drawn: Option<(Area, Entity, Vec<Option<Stamp>>)>,
    /// What of it can hide the walker.
    occluders: Vec<Quad>,
    is_animated: bool,
}

pub(super) fn load_own_art(
    board: Single<(Entity, &Board), Added<Board>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut commands: Commands,
) {
    let (entity, board) = *board;
    if let Some(art) = board.level.art.clone() {
        let own = OwnArt {
            pages: Pages::load(&art, board.theme, &mut images, &mut materials),
            art,
            drawn: None,
            occluders: Vec::new(),
            is_animated: false,
        };
        commands
            .entity(entity)
            .insert((own, occlusion::Occlusion::default()));
    }
}

pub(super) fn draw_own_art(
    board: Single<(Entity, &Board, &mut OwnArt, &mut Chunks)>,
    rig: Res<CameraRig>,
    (time, settings): (Res<Time>, Res<Settings>),
    mut pacing: ResMut<FramePacing>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let (entity, board, mut own, mut chunks) = board.into_inner();
    let Some(map) = board.level.tiles() else {
        return;
    };
    let (art, view) = (own.art.clone(), Area::between(rig.visible_picture()));
    let on_map = view.size().min(Area::between(art.extent).size());
    chunks.complete = on_map.element_product() <= MAX_TILES_IN_VIEW;
    let millis = if settings.reduced_motion {
        0
    } else {
        time.elapsed().as_millis() as u64
    };
    let frames =
        Vec::from_iter((0..art.animations.len() as u32).map(|index| art.frame(index, millis)));
    let is_current = |(area, _, shown): &(Area, _, _)| {
        area.contains(view) && (!own.is_animated || *shown == frames)
    };
    if own.drawn.as_ref().map_or(!chunks.complete, |drawn| {
        chunks.complete && is_current(drawn)
    }) {
        return;
    }
    let was_drawn = own
        .drawn
        .take()
        .map(|(_, root, _)| commands.entity(root).despawn());
    own.occluders.clear();
    if !chunks.complete {
        return;
    }

    let area = view.grown(DVec2::splat(MARGIN));
    let (under, over) = fallback::quads(&art, map, area);
    let (own_quads, is_animated) = quads::within(&art, map, area, millis);
    let quads = [under, own_quads, over].concat();
    let root = commands
        .spawn((Transform::default(), Visibility::default(), ChildOf(entity)))
        .id();
    let depths = Layer::Board.z()..Layer::Board.z() + 9.0;
    own.pages.spawn(
        &quads,
        Pass::Whole,
        depths,
        root,
        &mut meshes,
        &mut commands,
    );
    own.is_animated = is_animated && quads.len() <= MAX_ANIMATED_QUADS;
    own.occluders = quads
        .into_iter()
        .filter(|quad| quad.foot.is_some())
        .collect();
    own.drawn = Some((area, root, frames));
    if was_drawn.is_none() {
        pacing.request_redraw();
    }
}
