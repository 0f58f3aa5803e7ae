//! Routes: the one being walked, a hinted one, and how any is drawn.

use bevy::prelude::*;

use crate::{
    nav::{Point, Step, Waypoint},
    play::{Hint, Replay, Session},
    view::{CameraRig, Layer, Sketch, art, slides, widgets::palette},
    walk::{Agent, PathQueue, Player, Position},
};

/// Draws steps as a line, with an arrow for each push and an arc of dots for each jump.
pub(crate) fn draw_route(
    sketch: &mut Sketch,
    rig: &CameraRig,
    from: Point,
    waypoints: impl IntoIterator<Item = Waypoint>,
    colour: Color,
) {
    let width = (3.0 / rig.zoom()).max(0.09);
    let (mut runs, mut at) = (Vec::<(Point, Point)>::new(), from);
    let mut last = None;
    let mut pushes = Vec::new();
    for waypoint in waypoints {
        let straight_on = match waypoint.step {
            Step::Stride { first, .. } => !first,
            // On hexagons, steps that are alike may zigzag.
            step => last == Some(step) && rig.projection.hexagons.is_none(),
        };
        match (waypoint.step, runs.last_mut()) {
            (Step::Wait, _) => {}
            (Step::Jump(_), _) => draw_jump(sketch, at, waypoint.to, width, colour),
            (_, Some(run)) if straight_on => run.1 = waypoint.to,
            _ => runs.push((at, waypoint.to)),
        }
        if matches!(waypoint.step, Step::Push(_)) {
            pushes.push((at, waypoint.to));
        }
        (at, last) = (waypoint.to, Some(waypoint.step));
    }
    // A pale edge under it keeps the line plain on any ground.
    for (width, colour) in [(width * 1.7, Color::srgb(1.0, 0.98, 0.92)), (width, colour)] {
        runs.iter()
            .for_each(|&(from, to)| _ = sketch.line(from, to, width, colour));
        runs.iter()
            .flat_map(|&(from, to)| [from, to])
            .for_each(|corner| _ = sketch.disc(corner, width, colour));
    }
    for (from, to) in pushes {
        for (size, colour) in [(0.62, Color::WHITE), (0.46, colour)] {
            sketch
                .sprite("arrow", from.lerp(to, 1.4))
                .size(size)
                .tint(colour)
                .facing(from, to)
                .on(Layer::Overhead);
        }
    }
}

fn draw_jump(sketch: &mut Sketch, from: Point, to: Point, width: f32, colour: Color) {
    let length = from.distance(to);
    let dots = (length * 2.5).clamp(4.0, 60.0) as u32;
    for dot in 1..dots {
        let along = f64::from(dot) / f64::from(dots);
        let rise = along * (1.0 - along) * 4.0 * 0.14;
        let flat = from.lerp(to, along);
        // It bows to one side, so that a jump straight up or down is an arc too.
        let side = (to.x - from.x).signum();
        let at = Point::new(
            flat.x + (to.y - from.y) * rise * side,
            flat.y - (to.x - from.x) * rise * side,
        );
        sketch
            .disc(at, width * 2.1, Color::WHITE)
            .on(Layer::Overhead);
        sketch.disc(at, width * 1.4, colour).on(Layer::Overhead);
    }
}

/// Dots along the way that the walker is going, and a flag at each stop.
pub(super) fn draw_current_route(
    _: If<Res<Session>>,
    replay: Option<Res<Replay>>,
    player: Single<(&PathQueue, &Position), With<Player>>,
    rig: Res<CameraRig>,
    mut sketch: ResMut<Sketch>,
) {
    let (queue, &Position(at)) = *player;
    let Some(destination) = queue.destination().filter(|_| replay.is_none()) else {
        return;
    };
    let sparse = (8.0 / rig.zoom()).ceil() as usize;
    let ahead: Vec<Point> = queue.waypoints().map(|waypoint| waypoint.to).collect();
    // Counted from the far end, so that the dots stay put as the walker comes on.
    for &dot in ahead
        .iter()
        .rev()
        .step_by(sparse)
        .filter(|&&dot| rig.sees(dot))
    {
        sketch.disc(
            dot,
            (4.0 / rig.zoom()).max(0.14),
            palette::NIGHT.with_alpha(0.55),
        );
    }
    let size = (28.0 / rig.zoom()).max(1.0);
    for stop in queue
        .stops()
        .chain([destination])
        .filter(|stop| stop.distance(at) > 1.0 || ahead.len() > 1)
    {
        sketch.sprite("flag", stop).size(size).on(Layer::Overhead);
    }
}

/// Shows that a click was taken while its route is still being searched for.
pub(super) fn draw_pending_goals(
    player: Single<&Agent, With<Player>>,
    rig: Res<CameraRig>,
    time: Res<Time>,
    ui_scale: Res<UiScale>,
    mut sketch: ResMut<Sketch>,
    mut waited: Local<f32>,
) {
    /// A search that takes less than this many seconds shows only the flag.
    const A_MOMENT: f32 = 0.25;
    *waited = if player.is_planning() {
        *waited + time.delta_secs()
    } else {
        0.0
    };
    let size = (28.0 / rig.zoom()).max(1.0);
    for goal in player.pending_goals() {
        sketch
            .sprite("flag", goal)
            .size(size)
            .tint(Color::WHITE.with_alpha(0.6))
            .on(Layer::Overhead);
        if *waited > A_MOMENT {
            let above = rig.above(goal, f64::from(size * 0.6 + 14.0 * ui_scale.0 / rig.zoom()));
            sketch
                .label("Finding the way…", above, 14.0 * ui_scale.0)
                .plate(palette::NIGHT);
        }
    }
}

pub(super) fn draw_hint(
    session: If<Res<Session>>,
    hint: Res<Hint>,
    rig: Res<CameraRig>,
    ui_scale: Res<UiScale>,
    mut sketch: ResMut<Sketch>,
) {
    let label = |sketch: &mut Sketch, words: &str, at: Point| {
        let above = rig.above(at, 0.5 + f64::from(14.0 * ui_scale.0 / rig.zoom()));
        sketch.glow(at).tint(palette::HINT).on(Layer::Overhead);
        sketch
            .label(words, above, 14.0 * ui_scale.0)
            .plate(palette::HINT);
    };
    if let Some(object) = hint.object() {
        label(&mut sketch, "Go for this next", object);
    }
    let Some((from, waypoints)) = hint.shown() else {
        return;
    };
    let Some(&last) = waypoints.last() else {
        return;
    };
    draw_route(
        &mut sketch,
        &rig,
        from,
        slides::unfold(session.scene(), from, &waypoints),
        palette::HINT,
    );

    let words = match last.step {
        Step::Push(_) => "Push this",
        Step::Wait => "Wait",
        _ => "Go here",
    };
    if last.step == Step::Wait {
        sketch
            .image(art::icon("wait"), last.to)
            .size(0.5)
            .tint(palette::HINT)
            .on(Layer::Overhead);
    }
    label(&mut sketch, words, hint.target().unwrap_or(last.to));
}
