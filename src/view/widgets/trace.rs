//! Tells the trace which screen is up and where its buttons are, so that a script can press them.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde_json::json;

use super::{Control, Tooltip, Typing};
use crate::{
    nav::Point,
    play::{Notice, trace::Trace},
    view::{Board, CameraRig, Screen},
};
use bevy::ui::InteractionDisabled;

pub(super) fn plugin(app: &mut App) {
    let last = (
        trace_screen,
        trace_notices,
        trace_buttons,
        trace_typing,
        trace_view,
    )
        .chain();
    app.add_systems(Last, last.run_if(resource_exists::<Trace>));
}

fn trace_screen(trace: Res<Trace>, screen: Res<State<Screen>>) {
    if screen.is_changed() {
        let name = format!("{:?}", screen.get()).to_lowercase();
        trace.write(&json!({ "event": "screen", "name": name }));
    }
}

fn trace_notices(trace: Res<Trace>, mut notices: MessageReader<Notice>) {
    for notice in notices.read() {
        trace.write(&json!({ "event": "notice", "text": notice.text }));
    }
}

/// Says where the board is, once it has stood still for a frame.
fn trace_view(
    trace: Res<Trace>,
    board: Single<&Board>,
    rig: Res<CameraRig>,
    ui: super::UiWindow,
    mut before: Local<(Vec2, f32)>,
    mut told: Local<(Vec2, f32)>,
) {
    let scale = ui.window.scale_factor();
    let now = (rig.to_screen(Point::default()) * scale, rig.zoom() * scale);
    if std::mem::replace(&mut *before, now) == now && std::mem::replace(&mut *told, now) != now {
        let mut event = json!({ "event": "view", "origin": now.0.to_array(), "tile": now.1 });
        if let Some(art) = &board.level().art {
            let pixel = |point| (rig.to_screen(point) * scale).to_array();
            event["picture"] = json!(art.extent.map(pixel));
            event["start"] = json!(pixel(art.projection.project(board.level().start)));
        }
        trace.write(&event);
    }
}

type Laid<'a> = (
    &'a ComputedNode,
    &'a UiGlobalTransform,
    &'a InheritedVisibility,
    Option<&'a CalculatedClip>,
);

/// A button goes by its `Name` or, failing that, its label or its tooltip.
fn trace_buttons(
    trace: Res<Trace>,
    controls: Query<(Entity, Laid), (With<Control>, Without<InteractionDisabled>)>,
    names: Query<&Name>,
    tooltips: Query<&Tooltip>,
    children: Query<&Children, Without<bevy::ui_widgets::popover::Popover>>,
    texts: Query<&Text>,
    mut told: Local<BTreeMap<String, [i32; 2]>>,
) {
    let name_of = |control| {
        let mut inside = children.iter_descendants(control);
        let label = inside.find_map(|part| texts.get(part).ok());
        let name = names.get(control).ok().map(Name::to_string);
        name.or(label.map(|label| label.0.clone()))
            .or(tooltips.get(control).ok().map(|tip| tip.0.clone()))
    };
    let buttons = controls
        .iter()
        .filter(|(_, (node, place, visible, clip))| {
            let in_view = clip.is_none_or(|clip| clip.clip.contains(place.translation));
            visible.get() && !node.is_empty() && in_view
        })
        .filter_map(|(control, (_, place, ..))| {
            Some((name_of(control)?, place.translation.as_ivec2().to_array()))
        })
        .collect();
    if *told != buttons {
        trace.write(&json!({ "event": "buttons", "buttons": buttons }));
        *told = buttons;
    }
}

fn trace_typing(
    trace: Res<Trace>,
    typing: Res<Typing>,
    names: Query<&Name>,
    mut told: Local<Option<Entity>>,
) {
    if std::mem::replace(&mut *told, typing.field) != typing.field {
        let name = typing.field.and_then(|field| names.get(field).ok());
        trace.write(&json!({ "event": "typing", "field": name.map(Name::as_str) }));
    }
}
