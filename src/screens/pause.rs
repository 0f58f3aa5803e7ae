//! The pause menu.

use bevy::prelude::*;

use super::{
    buttons::{ButtonAction, action_button},
    campaign::Path,
    dialogs::Dialog,
    navigation::Navigation,
    parts::{grid, one_line, shorten},
    sharing::{ShareAction, share_button},
    walls::WallsAction,
};
use crate::{
    platform::host,
    play::{PlayCommand, Replay, Session},
    view::{
        Screen,
        widgets::{
            FirstFocus, InteractionDisabled, Primary, Tooltip, Type, column, control, dialog_rules,
            hide, icon, labelled_button, panel, responsive, row, text,
        },
    },
};

pub(super) fn fill(
    In(root): In<Entity>,
    navigation: Navigation,
    replay: Option<Res<Replay>>,
    mut commands: Commands,
) {
    let node = Node {
        width: px(640),
        padding: UiRect::all(px(22)),
        ..column(10.0)
    };
    let session = navigation.session.as_deref();
    commands
        .spawn((
            panel(node),
            dialog_rules().short(|node| node.row_gap = px(5)),
            ChildOf(root),
        ))
        .with_children(|menu| {
            let title = session.map_or("", |session| &session.level().title);
            menu.spawn((
                column(0.0),
                children![text("Paused", Type::Title), one_line(title, Type::Note, 60)],
            ));
            menu.spawn(grid(2, 8.0)).with_children(|buttons| {
                lead(buttons, &navigation, session.is_some() && replay.is_none())
            });

            menu.spawn((text("More", Type::Note), responsive().short(hide)));
            menu.spawn((grid(3, 6.0), responsive().columns(2, 4)))
                .with_children(|buttons| {
                    if let Some(session) = session {
                        this_level(buttons, &navigation, session);
                        clipboard(buttons, session);
                    }
                    buttons.spawn(action_button(
                        "help",
                        "Help",
                        ButtonAction::Open(Dialog::Help),
                    ));
                    buttons.spawn(action_button(
                        "home",
                        "Title",
                        ButtonAction::screen(Screen::Title),
                    ));
                    if host::OWNS_WINDOW {
                        buttons.spawn(action_button("quit", "Quit", ButtonAction::Quit));
                    }
                });
        });
}

/// The four that are wanted most, as large buttons.
fn lead(buttons: &mut ChildSpawnerCommands, navigation: &Navigation, can_restart: bool) {
    let (picture, name, choose) = navigation.chooser();
    let choices = [
        ("play", "Resume", ButtonAction::Close),
        (
            "restart",
            "Start again",
            ButtonAction::Play(PlayCommand::Restart),
        ),
        (picture, name, choose),
        ("settings", "Settings", ButtonAction::Open(Dialog::Settings)),
    ];
    for (index, (picture, name, action)) in choices.into_iter().enumerate() {
        let node = Node {
            height: px(64),
            justify_content: JustifyContent::Center,
            ..row(10.0)
        };
        let face = children![icon(picture, 26.0), text(name, Type::Heading)];
        buttons
            .spawn((
                control(node),
                responsive().short(|node| node.height = px(48)),
                Name::new(name),
                action,
                face,
            ))
            .insert_if((Primary, FirstFocus), || index == 0)
            .insert_if(InteractionDisabled, || index == 1 && !can_restart);
    }
}

fn clipboard(buttons: &mut ChildSpawnerCommands, session: &Session) {
    buttons.spawn(share_button(ShareAction::Level));
    if session.puzzle().has("crate") {
        buttons.spawn(action_button(
            "copy",
            "Copy board",
            ButtonAction::Play(PlayCommand::CopyBoard),
        ));
    }
    buttons.spawn(action_button(
        "copy",
        "Copy moves",
        ButtonAction::Play(PlayCommand::CopyMoves),
    ));
    let about = Tooltip("Opens a link or a Sokoban board, or replays moves".into());
    buttons.spawn((
        action_button("paste", "Paste", ButtonAction::Play(PlayCommand::Paste)),
        about,
    ));
}

fn this_level(buttons: &mut ChildSpawnerCommands, navigation: &Navigation, session: &Session) {
    let (entry, best) = (navigation.entry(), navigation.progress.best());
    let holds_up = |&index: &usize| {
        let is_main = navigation.campaign.levels()[index].path == Path::Main;
        is_main && !navigation.campaign.is_finale(index) && navigation.neighbour(1).is_none()
    };
    if let Some(index) = entry.map(|(index, _)| index).filter(holds_up) {
        let mut skip = buttons.spawn(action_button(
            "skip",
            "Skip this level",
            ButtonAction::Skip(index),
        ));
        let words = match navigation.campaign.owed(&navigation.progress) {
            Some(owed) => {
                skip.insert(InteractionDisabled);
                format!(
                    "One skip at a time: win {} “{}” first",
                    owed.label(),
                    shorten(owed.title(), 40)
                )
            }
            None => "Opens the next level. Win this one later to skip again".to_owned(),
        };
        skip.insert(Tooltip(words));
    }
    let watch = |walk: &String| ButtonAction::Play(PlayCommand::Replay(walk.clone()));
    if let Some(best) = best {
        buttons.spawn(action_button(
            "play",
            "Watch your best",
            watch(&best.solution),
        ));
    }
    if let Some(challenge) = &session.challenge {
        buttons.spawn(action_button(
            "play",
            "Watch theirs",
            watch(&challenge.walk),
        ));
    }
    let level = session.level();
    let stored = level.solution.as_ref().or(level.saved_games.first());
    if let Some(walk) = stored.filter(|_| !navigation.hides_solution()) {
        buttons.spawn(action_button("hint", "Watch the solution", watch(walk)));
    }
    if navigation.loading.walls().is_some() && session.source().path().is_some() {
        buttons.spawn((labelled_button("brush", "Choose walls"), WallsAction::Open));
    }
    if !navigation.is_trial() && !level.moves().is_hex() {
        buttons.spawn(action_button(
            "edit",
            "Edit this level",
            ButtonAction::screen(Screen::Editor),
        ));
    }
}
