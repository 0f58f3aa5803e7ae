//! The way back from an extender's own screen.

use bevy::prelude::*;

use super::buttons::{ButtonAction, action_button};
use crate::view::{Screen, widgets::whole_window};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Extra), spawn_back_button);
}

fn spawn_back_button(mut commands: Commands) {
    let node = whole_window(Node {
        padding: UiRect::all(px(12)),
        align_items: AlignItems::Start,
        ..default()
    });
    let back = action_button("back", "Back", ButtonAction::screen(Screen::Title));
    commands.spawn((
        node,
        ZIndex(1),
        Pickable::IGNORE,
        DespawnOnExit(Screen::Extra),
        children![back],
    ));
}
