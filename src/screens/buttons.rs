//! What the buttons that several screens share do.

use bevy::prelude::*;

use super::{
    campaign::CampaignLevels,
    dialogs::{Dialog, Dialogs},
    files::PROGRESS_FILE,
};
use crate::{
    platform::file_dialogs::FileDialogs,
    play::{LevelSource, Notice, PlayCommand, Progress},
    view::{
        GoTo, Screen,
        widgets::{Presses, labelled_button},
    },
};

#[derive(Component, Clone, Debug)]
pub(super) enum ButtonAction {
    /// It closes any dialog too.
    Play(PlayCommand),
    Go(GoTo),
    Open(Dialog),
    /// Closes the topmost dialog.
    Close,
    /// Passes over this level of the campaign, and opens the next.
    Skip(usize),
    Say(String),
    /// Asks for level files, or for exported progress.
    ChooseFiles,
    ExportProgress,
    Quit,
}

impl ButtonAction {
    pub fn screen(screen: Screen) -> Self {
        Self::Go(GoTo::Screen(screen))
    }
}

/// A button with an icon and a label, which is also its name.
pub(super) fn action_button(
    icon: &'static str,
    label: &'static str,
    action: ButtonAction,
) -> impl Bundle {
    (labelled_button(icon, label), Name::new(label), action)
}

/// What a menu can ask of the game.
#[derive(bevy::ecs::system::SystemParam)]
pub(super) struct Requests<'w> {
    pub go: MessageWriter<'w, GoTo>,
    pub play: MessageWriter<'w, PlayCommand>,
    pub notices: MessageWriter<'w, Notice>,
    pub exits: MessageWriter<'w, AppExit>,
}

impl Requests<'_> {
    /// Plays a level that has come from outside. Leaving the editor for it could lose work.
    pub fn open_unless_editing(&mut self, source: LevelSource, screen: Screen) {
        match screen {
            Screen::Editor => {
                _ = self
                    .notices
                    .write(Notice::new("Leave the editor to open another level"))
            }
            _ => _ = self.go.write(GoTo::Level(source)),
        }
    }
}

pub(super) fn carry_out_presses(
    mut presses: Presses<ButtonAction>,
    mut dialogs: Dialogs,
    campaign: Res<CampaignLevels>,
    mut progress: ResMut<Progress>,
    mut files: ResMut<FileDialogs>,
    requests: Requests,
) {
    let Requests {
        mut go,
        mut play,
        mut notices,
        mut exits,
    } = requests;
    for press in presses.read() {
        match press {
            ButtonAction::Play(command) => {
                dialogs.close_all();
                play.write(command);
            }
            ButtonAction::Go(place) => _ = go.write(place),
            ButtonAction::Open(dialog) => dialogs.open(dialog),
            ButtonAction::Close => dialogs.close(),
            ButtonAction::Skip(index) => {
                if let Some(next) = campaign.next(index) {
                    let [skipped, next] = [index, next].map(|index| &campaign.levels()[index]);
                    skipped
                        .puzzle()
                        .cloned()
                        .into_iter()
                        .for_each(|id| progress.skip(id));
                    go.write(GoTo::Level(next.source.clone()));
                }
            }
            ButtonAction::Say(words) => _ = notices.write(Notice::new(words)),
            ButtonAction::ChooseFiles => files.choose(),
            ButtonAction::ExportProgress => {
                files.offer(PROGRESS_FILE.to_owned(), progress.export())
            }
            ButtonAction::Quit => _ = exits.write(AppExit::Success),
        }
    }
}
