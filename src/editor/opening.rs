//! Which level the editor opens on, and coming back to it after trying it.

use std::path::Path;

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

use super::{
    Editor,
    actions::EditAction,
    canvas::ObjectSprites,
    dialogs::{PendingQuestion, Question},
    model::{Autosave, EditSession, FileLocation, LevelFile, Starter, StarterOptions, UnsavedWork},
    saving::FileWatch,
    solving::Solving,
};
use crate::{
    Registry,
    level::{Level, Problem},
    platform::files,
    play::{DataFolder, LevelSource, Notice, Session},
    view::{GoTo, PreviousScreen, Screen},
};

/// A level for the editor to open on.
#[derive(Resource)]
pub(crate) struct LevelToEdit(LevelFile, Level);

impl LevelToEdit {
    /// Level `number` of a file, or a new level if there is no such file.
    pub fn file(path: &Path, number: usize, registry: &Registry) -> Result<Self, Problem> {
        LevelFile::open(path, number, registry).map(|(file, level)| Self(file, level))
    }

    /// A level that is in no file.
    pub fn copy(level: Level) -> Self {
        Self(LevelFile::unsaved(None), level)
    }

    /// A shipped level is edited as a copy, and so is one whose file has broken since it was loaded.
    fn playing(session: &Session, registry: &Registry) -> Self {
        let on_disk = match session.source() {
            LevelSource::File(path, number) if files::is_file(path) => {
                Self::file(path, *number, registry).ok()
            }
            _ => None,
        };
        on_disk.unwrap_or_else(|| {
            Self(
                LevelFile::unsaved(session.source().read().ok()),
                session.level().clone(),
            )
        })
    }

    fn new_level() -> Self {
        let mut level = StarterOptions::default()
            .make(Starter::Room)
            .expect("the default size is within the limits");
        level.title = "My level".to_owned();
        Self::copy(level)
    }

    /// Starts editing. Unsaved work that was `kept` is put back, as a change that can be undone.
    fn edit(self, kept: Option<&UnsavedWork>, registry: &Registry, data: &DataFolder) -> Editor {
        let (Self(file, mut level), kinds) = (self, registry.objects().specs());
        level.art.take_if(|art| !art.projection.is_square());
        let mut edit = EditSession::new(level, kinds.clone());
        kept.into_iter()
            .for_each(|kept| edit.replace(kept.level.clone()));
        Editor {
            // With no difference from the file, there is nothing left to keep.
            kept: if kept.is_some() {
                (u64::MAX, 0)
            } else {
                (0, 0)
            },
            autosave: Autosave::new(data.path(), kept, kinds),
            edit,
            file,
            saved: 0,
            trial: None,
        }
    }
}

pub(super) fn open_level(world: &mut World) {
    let (registry, data) = (
        world.resource::<Registry>().clone(),
        world.resource::<DataFolder>().clone(),
    );
    let from_play = world.resource::<PreviousScreen>().0 == Some(Screen::Play);
    // A window that is closing comes here to ask about the unsaved level, whatever is being played.
    let closing = world.resource::<PendingQuestion>().exit_target.is_some();
    let session = world
        .get_resource::<Session>()
        .filter(|_| from_play && !closing);
    let trying = world
        .get_resource::<Editor>()
        .is_some_and(|editor| editor.trial.is_some());
    let playing = session
        .filter(|session| !(trying && is_trial(session) || session.level().moves().is_hex()));
    let playing = playing.map(|session| LevelToEdit::playing(session, &registry));
    let wanted = world.remove_resource::<LevelToEdit>().or(playing);
    match world.remove_resource::<Editor>() {
        Some(old) if wanted.is_none() && (old.is_modified() || (trying && from_play)) => {
            return world.insert_resource(old);
        }
        Some(old) if old.is_modified() => {
            let title = &old.edit.level().title;
            world.write_message(Notice::new(format!("Unsaved work on \"{title}\" is kept. The editor offers it when opened from the title screen")));
        }
        _ => {}
    }

    let own = wanted.is_some();
    let opened = wanted.unwrap_or_else(LevelToEdit::new_level);
    let mut notices: Vec<String> = opened
        .0
        .warnings
        .iter()
        .map(|warning| warning.message().to_owned())
        .collect();
    if matches!(opened.0.location, FileLocation::Foreign(..)) {
        let pictures = if opened.1.art.is_some() {
            ", drawn in a theme in place of the tilesets"
        } else {
            ""
        };
        notices.push(format!(
            "This file stays as it is: saving writes a new .level.toml{pictures}"
        ));
    }
    world.write_message_batch(notices.into_iter().map(Notice::new));
    if let Some(kept) = UnsavedWork::find(
        data.path(),
        own.then_some(&opened.0.location),
        &registry.objects().specs(),
    ) {
        world
            .resource_mut::<PendingQuestion>()
            .ask(Question::Restore {
                kept: Box::new(kept),
                own,
            });
    }
    world.insert_resource(FileWatch::of(&opened.0));
    world.insert_resource(opened.edit(None, &registry, &data));
}

/// An editor on the file that `kept` belongs to, with that work put back.
pub(super) fn restore(kept: &UnsavedWork, registry: &Registry, data: &DataFolder) -> Editor {
    let owner = kept.owner.as_ref();
    let file = owner
        .and_then(|owner| LevelToEdit::file(Path::new(&owner.file), owner.level, registry).ok());
    file.unwrap_or_else(LevelToEdit::new_level)
        .edit(Some(kept), registry, data)
}

fn is_trial(session: &Session) -> bool {
    matches!(session.source(), LevelSource::Memory(_))
}

pub(super) fn tidy_up(
    mut editor: ResMut<Editor>,
    mut pending: ResMut<PendingQuestion>,
    mut commands: Commands,
) {
    editor.edit.cancel();
    pending.close();
    commands.queue(forget_findings);
}

/// Forgets all that was worked out about a draft, since the next one counts its revisions afresh.
pub(super) fn forget_findings(world: &mut World) {
    world.resource_mut::<Solving>().forget();
    world.insert_resource(ObjectSprites::default());
}

/// Goes back to the editor by key, and notices when the player has wandered off to something else.
pub(super) fn end_trial(
    screen: Res<State<Screen>>,
    keys: Single<&ActionState<EditAction>>,
    mut editor: ResMut<Editor>,
    session: Option<Res<Session>>,
    mut go: MessageWriter<GoTo>,
    mut notices: MessageWriter<Notice>,
) {
    match screen.get() {
        _ if editor.trial.is_none() => {}
        Screen::Editor => {}
        Screen::Play if session.as_deref().is_none_or(is_trial) => {
            go.write_batch(
                keys.just_pressed(&EditAction::Try)
                    .then_some(GoTo::Screen(Screen::Editor)),
            );
        }
        _ => {
            editor.trial = None;
            notices.write_batch(
                editor.is_modified().then(|| {
                    Notice::new("Your level is not saved yet. It is waiting in the editor")
                }),
            );
        }
    }
}
