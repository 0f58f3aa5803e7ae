//! The keys that open dialogs and move between levels.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

use super::{
    buttons::Requests,
    dialogs::{Dialog, Dialogs},
    navigation::Navigation,
};
use crate::{
    platform::{host, keyboard},
    play::{PlayCommand, Replay, Settings},
    view::{GoTo, Screen, rebindable, widgets::UiAction},
};

#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub(super) enum GameAction {
    Pause,
    Help,
    PreviousLevel,
    NextLevel,
    Fullscreen,
    Quit,
}

pub(super) fn plugin(app: &mut App) {
    let mut bindings = InputMap::default()
        .with(GameAction::Pause, KeyCode::KeyP)
        .with(GameAction::Help, KeyCode::F1)
        .with(GameAction::PreviousLevel, KeyCode::PageUp)
        .with(GameAction::NextLevel, KeyCode::PageDown);
    if host::OWNS_WINDOW {
        bindings.insert(GameAction::Fullscreen, KeyCode::F11);
    }
    if host::OWNS_WINDOW && keyboard::uses_command_key() {
        bindings.insert(GameAction::Quit, ModifierKey::Super.with(KeyCode::KeyQ));
    }
    app.add_plugins(InputManagerPlugin::<GameAction>::default())
        .add_systems(Startup, keyboard::take_over_quit);
    app.world_mut()
        .spawn((Name::new("Game controls"), bindings));
    rebindable::<GameAction>(app, "Game", Some(Screen::Play), &[]);
}

/// The keys that work on every screen, and under any dialog but the one that rebinds.
pub(super) fn fill_screen_or_quit(
    game: Single<&ActionState<GameAction>>,
    dialogs: Dialogs,
    mut settings: ResMut<Settings>,
    mut exits: MessageWriter<AppExit>,
) {
    if dialogs.top() != Some(Dialog::Rebind) {
        if game.just_pressed(&GameAction::Fullscreen) {
            settings.fullscreen = !settings.fullscreen;
        }
        exits.write_batch(
            game.just_pressed(&GameAction::Quit)
                .then_some(AppExit::Success),
        );
    }
}

pub(super) fn handle_keys(
    game: Single<&ActionState<GameAction>>,
    ui: Single<&ActionState<UiAction>>,
    navigation: Navigation,
    replay: Option<Res<Replay>>,
    mut dialogs: Dialogs,
    mut requests: Requests,
    mut before: Local<Option<Dialog>>,
) {
    let (top, screen) = (dialogs.top(), dialogs.screen());
    // The key that has just been bound to something does nothing else.
    let rebinding = std::mem::replace(&mut *before, top) == Some(Dialog::Rebind);
    let pressed = |action| game.just_pressed(&action) && !rebinding;
    let (back, playing) = (ui.just_pressed(&UiAction::Back), screen == Screen::Play);

    match top {
        Some(_) if back => dialogs.close(),
        Some(Dialog::Pause) if pressed(GameAction::Pause) => dialogs.close(),
        Some(Dialog::Help) if pressed(GameAction::Help) => dialogs.close(),
        None if back && screen == Screen::Extra => {
            _ = requests.go.write(GoTo::Screen(Screen::Title))
        }
        None if back && replay.is_some() => _ = requests.play.write(PlayCommand::EndReplay),
        None if playing && (back || pressed(GameAction::Pause)) => dialogs.open(Dialog::Pause),
        None | Some(Dialog::Pause) if screen != Screen::Editor && pressed(GameAction::Help) => {
            dialogs.open(Dialog::Help);
        }
        None | Some(Dialog::Win) if playing => {
            let turns = [(GameAction::PreviousLevel, -1), (GameAction::NextLevel, 1)];
            let turn = turns.into_iter().find(|&(action, _)| pressed(action));
            requests.go.write_batch(
                turn.and_then(|(_, by)| navigation.neighbour(by))
                    .map(GoTo::Level),
            );
        }
        _ => {}
    }
}
