//! What a click would do: the hovered tile, the previewed route with its price, and the cursor's shape.

use bevy::{
    prelude::*,
    window::{CursorIcon, PrimaryWindow, SystemCursorIcon},
};

use super::{consequences, draw_route};
use crate::{
    level::Score,
    nav::{Cost, Point, Step},
    play::{CrateSelection, Forecast, Outcome, PredictedWalk, Session},
    view::{
        CameraRig, Layer, Sketch, slides,
        widgets::{Hover, for_pointer, palette},
    },
    walk::Cursor,
};

/// How far from the point that it touches a fingertip hides the screen, in logical pixels.
const FINGERTIP: f32 = 34.0;

/// Crosshairs that reach out from under a finger, in line with the place that it has chosen.
fn draw_crosshairs(sketch: &mut Sketch, rig: &CameraRig, at: Point, colour: Color) {
    let out = |(x, y): (f64, f64), pixels: f32| {
        let tiles = f64::from(pixels / rig.zoom());
        Point::new(at.x + x * tiles, at.y + y * tiles)
    };
    for way in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
        let (from, to) = (out(way, FINGERTIP * 0.7), out(way, FINGERTIP * 1.5));
        for (pixels, colour) in [(6.0, Color::WHITE), (3.0, colour)] {
            sketch
                .line(from, to, pixels / rig.zoom(), colour)
                .on(Layer::Overhead);
        }
    }
}

pub(super) fn draw_forecast(
    session: If<Res<Session>>,
    forecast: Res<Forecast>,
    drag: Res<CrateSelection>,
    cursor: Res<Cursor>,
    rig: Res<CameraRig>,
    ui_scale: Res<UiScale>,
    mut sketch: ResMut<Sketch>,
) {
    let (Some(walk), Some(point)) = (&forecast.walk, cursor.point()) else {
        return;
    };
    let on_grid = session.level().movement.is_grid();
    let colour = if matches!(
        walk.outcome,
        Outcome::Loses(_) | Outcome::Dooms | Outcome::Refused(_)
    ) {
        palette::DANGER
    } else {
        palette::ROUTE
    };
    let (hovered, end) = (
        if on_grid {
            point.tile().centre()
        } else {
            point
        },
        walk.end(),
    );

    if on_grid {
        sketch.glow(hovered).tint(colour);
    }
    if cursor.is_touch() {
        draw_crosshairs(&mut sketch, &rig, hovered, colour);
    }
    draw_route(
        &mut sketch,
        &rig,
        walk.from,
        slides::unfold(session.scene(), walk.from, &walk.waypoints),
        colour,
    );
    let pushes = walk
        .waypoints
        .iter()
        .any(|waypoint| matches!(waypoint.step, Step::Push(_)));
    if !walk.waypoints.is_empty() && !pushes {
        sketch
            .sprite("ring", end)
            .size((16.0 / rig.zoom()).max(0.5))
            .tint(colour);
    }
    if drag.held().is_some() && pushes {
        sketch
            .sprite("crate", hovered)
            .tint(Color::WHITE.with_alpha(0.6))
            .on(Layer::Overhead);
    }
    match walk.outcome {
        Outcome::Refused(_) => {
            _ = sketch
                .sprite("cross", hovered)
                .size(0.45)
                .tint(colour)
                .on(Layer::Overhead)
        }
        Outcome::Loses(_) => {
            // Where the one who catches the walker will be standing by then.
            let scene = session.puzzle().scene(&walk.state);
            for piece in scene.pieces().filter(|&piece| {
                piece.tile() == end.tile() || piece.rules().threatens(piece).contains(&end.tile())
            }) {
                if let Some(pose) = piece.rules().pose(piece).filter(|_| piece.is_solid()) {
                    sketch
                        .sprite(&pose, piece.at())
                        .tint(Color::WHITE.with_alpha(0.55))
                        .on(Layer::Overhead);
                    sketch.line(piece.at(), end, 0.06, colour.with_alpha(0.7));
                }
            }
            sketch
                .sprite("cross", end)
                .size(0.6)
                .tint(colour)
                .on(Layer::Overhead);
        }
        _ => {}
    }
    if let Some(words) = caption(&session, walk, drag.held().is_some()) {
        let place = if pushes || cursor.is_touch() || walk.waypoints.is_empty() {
            hovered
        } else {
            end
        };
        // The walker's hat stands above its tile.
        let headroom = match cursor.is_touch() {
            true => f64::from(FINGERTIP * 1.6 / rig.zoom()),
            false if place == walk.from => 0.8,
            false => 0.5,
        };
        let headroom = headroom + f64::from(13.0 * ui_scale.0 / rig.zoom());
        let plate = if colour == palette::DANGER {
            palette::DANGER_DEEP
        } else {
            palette::NIGHT
        };
        let lines = [
            consequences::summary(&session, walk),
            for_pointer(&words, cursor.is_touch()),
        ];
        for (line, index) in lines.into_iter().filter(|line| !line.is_empty()).zip(0..) {
            let rise = f64::from(index * 24) * f64::from(ui_scale.0 / rig.zoom());
            sketch
                .label(line, rig.above(place, headroom + rise), 14.0 * ui_scale.0)
                .plate(plate);
        }
    }
}

fn caption(session: &Session, walk: &PredictedWalk, holding: bool) -> Option<String> {
    let count = |number: usize, noun: &str| {
        format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
    };
    let steps = walk.waypoints.len();
    Some(
        match (
            &walk.outcome,
            walk.waypoints.first().map(|first| first.step),
        ) {
            (Outcome::Refused(reason), _) => reason.to_string(),
            (Outcome::Loses(_), _) => "Caught!".to_owned(),
            (Outcome::Dooms, _) => "Stuck for good".to_owned(),
            (Outcome::Grabs, _) => if holding {
                "Choose a lit tile"
            } else {
                "Drag to move"
            }
            .to_owned(),
            (_, None) => return None,
            (_, Some(Step::Wait)) => "Wait".to_owned(),
            (_, Some(Step::Push(_))) if steps == 1 => "Push".to_owned(),
            _ => match session.level().scored_by() {
                Score::Steps => count(steps, "step"),
                Score::Clicks if session.level().max_turns.is_some() => count(
                    walk.waypoints
                        .windows(2)
                        .filter(|pair| pair[0].step != pair[1].step)
                        .count(),
                    "turn",
                ),
                Score::Clicks => "1 click".to_owned(),
                Score::Cost => {
                    let cost: Cost = walk.waypoints.iter().map(|waypoint| waypoint.cost).sum();
                    session.thresholds().show_with_unit(cost.as_f64())
                }
            },
        },
    )
}

pub(super) fn shape_cursor(
    forecast: Res<Forecast>,
    drag: Res<CrateSelection>,
    hover: Hover,
    window: Single<(Entity, Option<&CursorIcon>), With<PrimaryWindow>>,
    mut commands: Commands,
) {
    let shape = CursorIcon::from(match forecast.walk.as_ref().map(|walk| &walk.outcome) {
        Some(Outcome::Refused(_)) => SystemCursorIcon::NotAllowed,
        Some(_) if drag.held().is_some() => SystemCursorIcon::Grabbing,
        Some(Outcome::Grabs) => SystemCursorIcon::Grab,
        Some(_) => SystemCursorIcon::Pointer,
        None if hover.control().is_some() => SystemCursorIcon::Pointer,
        None => SystemCursorIcon::Default,
    });
    if window.1 != Some(&shape) {
        commands.entity(window.0).insert(shape);
    }
}
