//! Dangers: sentries' beats and sight, and a crate that is stuck for good.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{
    nav::{Point, Step, Tile},
    play::Session,
    rules::PieceId,
    view::{CameraRig, Layer, Sketch, art, widgets::palette},
    walk::{Cursor, PathQueue, Player},
};

/// As many beats as are looked ahead for a sentry's round.
const MAX_BEATS: usize = 96;

/// While the cursor is on a sentry: every tile that it will see, were the player to wait.
pub(super) fn draw_watched_ground(
    session: If<Res<Session>>,
    cursor: Res<Cursor>,
    mut sketch: ResMut<Sketch>,
    mut known: Local<Option<((u64, PieceId), BTreeSet<Tile>)>>,
) {
    let Some(sentry) = session
        .scene()
        .named("sentry")
        .find(|sentry| Some(sentry.tile()) == cursor.tile())
    else {
        return *known = None;
    };
    let (puzzle, asked) = (session.puzzle(), (session.revision(), sentry.id()));
    known.take_if(|(about, _)| *about != asked);
    let (_, watched) = known.get_or_insert_with(|| {
        let wait = |state: &_| Some(puzzle.step(state, Step::Wait).ok()?.state);
        let states = std::iter::successors(Some(session.history().state().clone()), wait);
        let seen = states.take(MAX_BEATS).flat_map(|state| {
            let piece = puzzle.scene(&state).piece(sentry.id());
            [piece.rules().threatens(piece), vec![piece.tile()]].concat()
        });
        (asked, seen.collect())
    });
    for &tile in &*watched {
        sketch
            .sprite("sight", tile)
            .tint(palette::DANGER.with_alpha(0.45))
            .on(Layer::Tint);
    }
}

pub(super) fn draw_threats(
    session: If<Res<Session>>,
    queue: Single<&PathQueue, With<Player>>,
    rig: Res<CameraRig>,
    mut sketch: ResMut<Sketch>,
) {
    let scene = session.scene_shown(queue.progress());
    for sentry in scene.named("sentry") {
        let corners: Vec<Tile> = std::iter::once(sentry.home())
            .chain(sentry.path("beat").iter().copied())
            .collect();
        for pair in corners.windows(2) {
            let (from, to) = (pair[0].centre(), pair[1].centre());
            let dashes = (from.distance(to) * 3.0).round();
            for dash in (0..dashes as u32)
                .map(f64::from)
                .filter(|dash| rig.sees(from.lerp(to, dash / dashes)))
            {
                sketch.line(
                    from.lerp(to, (dash + 0.2) / dashes),
                    from.lerp(to, (dash + 0.8) / dashes),
                    0.06,
                    palette::BEAT,
                );
            }
            sketch.disc(from, 0.17, palette::BEAT);
            sketch.disc(to, 0.17, palette::BEAT);
        }
        if sentry.flag("spin") && corners.len() == 1 {
            let at = sentry.at();
            let badge = Point::new(at.x + 0.32, at.y + 0.3);
            sketch.disc(badge, 0.4, palette::BEAT).on(Layer::Overhead);
            sketch
                .image(art::icon("redo"), badge)
                .size(0.3)
                .on(Layer::Overhead);
        }
    }
    let seen: Vec<Tile> = scene
        .pieces()
        .flat_map(|piece| piece.rules().threatens(piece))
        .filter(|tile| rig.sees(tile.centre()))
        .collect();
    seen.iter().for_each(|&tile| {
        _ = sketch
            .sprite("square", tile)
            .tint(palette::GOLD.with_alpha(0.55))
            .on(Layer::Tint)
    });
    for &tile in &seen {
        let hatching = sketch.sprite("sight", tile);
        // These fill their tile, and would hide it.
        let is_covered = scene
            .at(tile)
            .any(|piece| matches!(piece.name(), "ice" | "conveyor" | "one-way"));
        hatching.tint(palette::DANGER).on(if is_covered {
            Layer::Marks
        } else {
            Layer::Tint
        });
    }

    if let Some(at) = session
        .doomed()
        .filter(|_| queue.progress() >= 0.5)
        .map(Tile::centre)
    {
        sketch
            .glow(at)
            .size(1.1)
            .tint(palette::DANGER)
            .on(Layer::Overhead);
        sketch
            .disc(at, 0.56, palette::DANGER_DEEP)
            .on(Layer::Overhead);
        sketch
            .image(art::icon("warning"), at)
            .size(0.38)
            .on(Layer::Overhead);
    }
}
