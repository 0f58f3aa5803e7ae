//! Opening levels, and opening them again when their files are saved.

use std::{convert::Infallible, path::PathBuf, time::Duration};

use bevy::{asset::io::embedded::EmbeddedAssetRegistry, ecs::system::SystemParam, prelude::*};

use super::{
    Generated, LevelAsset, LevelOpened, LevelSource, LoadFailed, Notice, Progress, Session,
    WatchedFile, generated::Generator, level_asset::LevelSettings, mirror,
};
use crate::{
    Registry,
    level::{
        Problem,
        format::{Source, WallChoice, WallReport},
    },
};

/// Asks for a level. The one being played stays until the new one is ready, and stays if that is broken.
#[derive(Message, Clone, Debug)]
pub struct OpenLevel(pub LevelSource);

/// Ends the [`Session`], and despawns the level.
#[derive(Message, Clone, Copy, Debug, Default)]
pub struct CloseLevel;

/// Says what blocks in the map being played, which is remembered for its file.
#[derive(Message, Clone, Debug)]
pub(crate) struct ChooseWalls(pub WallChoice);

/// More of a file's warnings than this are only counted.
const MAX_WARNINGS_SHOWN: usize = 2;

/// The level that was last asked for, which is not the one being played if it is broken.
#[derive(Resource, Default)]
pub(crate) struct Loading {
    source: Option<LevelSource>,
    /// How many levels its file has.
    count: usize,
    /// That file's own title, or empty.
    collection: String,
    /// Whether the level is where the player left off, which the file may no longer have.
    is_resuming: bool,
    /// What the player says blocks, and what was taken to, in a map from another editor.
    chosen_walls: WallChoice,
    walls: Option<WallReport>,
    generator: Generator,
    is_generating: bool,
    problem: Option<Problem>,
    coming: Option<PendingLoad>,
    watched: Vec<WatchedFile>,
    last_look: Duration,
    loads: u64,
}

struct PendingLoad {
    handle: Handle<LevelAsset>,
    staged: Option<PathBuf>,
}

impl Loading {
    pub fn source(&self) -> Option<&LevelSource> {
        self.source.as_ref()
    }

    /// Why the level cannot be used, until a good save or another level.
    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// Whether a level is on its way, or a save has been noticed.
    pub fn is_busy(&self) -> bool {
        self.coming.is_some()
            || self.is_generating
            || self.watched.iter().any(WatchedFile::has_changed)
    }

    /// How many levels the file has.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The title of the collection or pack, or empty.
    pub fn collection(&self) -> &str {
        &self.collection
    }

    /// Whether the file is a collection or a pack, which may have only one level.
    pub fn is_collection(&self) -> bool {
        self.count > 1 || !self.collection.is_empty()
    }

    pub fn walls(&self) -> Option<&WallReport> {
        self.walls.as_ref()
    }

    pub fn is_generating(&self) -> bool {
        self.is_generating
    }

    /// Starts making a puzzle that is likely to be asked for.
    pub fn expect(&mut self, puzzle: Generated) {
        if !self.is_generating {
            self.generator.prepare(puzzle);
        }
    }

    /// The level so many places on in the same file or series.
    pub fn neighbour(&self, by: isize) -> Option<LevelSource> {
        let source = self.source.as_ref()?;
        let LevelSource::File(path, number) = source else {
            return Some(source.generated()?.neighbour(by)?.into());
        };
        let number = number
            .checked_add_signed(by)
            .filter(|number| (1..=self.count).contains(number))?;
        Some(LevelSource::File(path.clone(), number))
    }
}

#[derive(SystemParam)]
pub(super) struct Loader<'w> {
    loading: ResMut<'w, Loading>,
    server: Res<'w, AssetServer>,
    stage: Res<'w, EmbeddedAssetRegistry>,
    registry: Res<'w, Registry>,
}

impl Loader<'_> {
    fn load(&mut self) {
        self.unstage();
        self.loading.watched.iter_mut().for_each(WatchedFile::renew);
        match self.loading.source.clone() {
            None => {}
            Some(LevelSource::Memory(level)) => {
                self.build(move |registry| LevelAsset::of(Ok((*level).clone()), registry))
            }
            Some(LevelSource::Code(code)) => {
                self.build(move |registry| LevelAsset::of_code(&code, registry))
            }
            Some(LevelSource::Generated(puzzle)) => {
                self.loading.generator.prepare(puzzle.0);
                self.loading.is_generating = true;
            }
            Some(source) => match source.read() {
                Ok(file) => self.stage(&file, source.number()),
                Err(problem) => self.build(|registry| LevelAsset::of(Err(problem), registry)),
            },
        }
    }

    /// Makes the asset off the main thread.
    fn build(&mut self, make: impl FnOnce(&Registry) -> LevelAsset + Send + 'static) {
        let (registry, make): (_, Box<dyn FnOnce(&Registry) -> _ + Send>) =
            (self.registry.clone(), Box::new(make));
        let handle = self
            .server
            .add_async(async move { Ok::<_, Infallible>(make(&registry)) });
        self.loading.coming = Some(PendingLoad {
            handle,
            staged: None,
        });
    }

    /// Bevy's file source reaches nothing outside its own root, and no other can be added once
    /// `AssetPlugin` is. So a level's bytes are staged in the in-memory source, and loaded from there.
    fn stage(&mut self, file: &Source, number: usize) {
        self.loading.loads += 1;
        let staged = PathBuf::from(format!("footfall/{}.level.toml", self.loading.loads));
        self.stage
            .insert_asset(staged.clone(), &staged, file.bytes().to_vec());
        let (path, walls) = (file.path().to_owned(), self.loading.chosen_walls.clone());
        let settings = move |settings: &mut LevelSettings| {
            *settings = LevelSettings {
                path: Some(path.clone()),
                number: Some(number),
                walls: walls.clone(),
            }
        };
        let handle = self
            .server
            .load_builder()
            .with_settings(settings)
            .load(format!("embedded://{}", staged.display()));
        self.loading.coming = Some(PendingLoad {
            handle,
            staged: Some(staged),
        });
    }

    fn unstage(&mut self) {
        self.loading.is_generating = false;
        if let Some(staged) = self.loading.coming.take().and_then(|coming| coming.staged) {
            self.stage.remove_asset(&staged);
        }
    }
}

pub(super) fn take_requests(
    mut opens: MessageReader<OpenLevel>,
    mut closes: MessageReader<CloseLevel>,
    progress: Res<Progress>,
    mut loader: Loader,
    mut commands: Commands,
) {
    if closes.read().count() > 0 {
        loader.unstage();
        *loader.loading = Loading {
            loads: loader.loading.loads,
            ..default()
        };
        commands.queue(mirror::despawn_level);
    }
    if let Some(OpenLevel(source)) = opens.read().last() {
        loader.loading.watched = source.path().map(WatchedFile::new).into_iter().collect();
        // `--walls` and `--floor` come before what is remembered.
        let remembered = source
            .path()
            .and_then(|file| progress.walls_of(&file).cloned());
        loader.loading.chosen_walls = remembered
            .filter(|_| !loader.registry.walls.is_made())
            .unwrap_or_default();
        loader.loading.is_resuming = matches!(source, LevelSource::Collection(_));
        loader.loading.source = Some(match (source, source.path()) {
            (LevelSource::File(_, number), Some(file)) => LevelSource::File(file, *number),
            (LevelSource::Collection(_), Some(file)) => {
                let number = progress.place_in(&file);
                LevelSource::File(file, number)
            }
            _ => source.clone(),
        });
        loader.load();
    }
}

pub(super) fn choose_walls(
    mut choices: MessageReader<ChooseWalls>,
    mut progress: ResMut<Progress>,
    mut loader: Loader,
) {
    if let Some(ChooseWalls(choice)) = choices.read().last()
        && let Some(file) = loader.loading.source.as_ref().and_then(LevelSource::path)
    {
        progress.remember_walls(&file, choice.clone());
        loader.loading.chosen_walls = choice.clone();
        loader.load();
    }
}

pub(super) fn collect_generated(mut loader: Loader) {
    if loader.loading.is_generating
        && let Some(level) = loader.loading.generator.take()
    {
        loader.loading.is_generating = false;
        let level = level.map_err(|_| Problem::error("the puzzle could not be made"));
        loader.build(|registry| LevelAsset::of(level, registry));
    }
}

pub(super) fn watch_files(time: Res<Time<Real>>, mut loader: Loader) {
    let loading = loader.loading.bypass_change_detection();
    if WatchedFile::look(&mut loading.watched, &mut loading.last_look, time.elapsed()) {
        loader.load();
    }
}

pub(super) fn start_loaded_level(
    mut loader: Loader,
    assets: Res<Assets<LevelAsset>>,
    playing: Option<Res<Session>>,
    mut opened: MessageWriter<LevelOpened>,
    mut failures: MessageWriter<LoadFailed>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    let Some(asset) = loader
        .loading
        .coming
        .as_ref()
        .and_then(|coming| assets.get(&coming.handle))
    else {
        return;
    };
    loader.unstage();
    let loading = &mut *loader.loading;
    let Some(source) = loading.source.clone() else {
        return;
    };
    if std::mem::take(&mut loading.is_resuming) && source.number() > asset.count.max(1) {
        loading.source = source.path().map(LevelSource::file);
        return loader.load();
    }
    if asset.count > 0 {
        loading.count = asset.count;
        loading.collection.clone_from(&asset.collection);
        loading.watched.truncate(source.path().iter().count());
        loading
            .watched
            .extend(asset.depends_on.iter().cloned().map(WatchedFile::new));
    }
    loading.problem = asset.puzzle().err().cloned();
    match asset.puzzle() {
        Ok(puzzle) => {
            let before = playing
                .as_deref()
                .filter(|session| *session.source() == source && source.path().is_some());
            let mut session = Session::new(puzzle.clone(), source, before);
            session.challenge.clone_from(&asset.challenge);
            opened.write(LevelOpened {
                title: puzzle.level().title.clone(),
                reloaded: before.is_some(),
            });
            let shown = asset.warnings.iter().take(MAX_WARNINGS_SHOWN);
            let rest = (asset.warnings.len().checked_sub(MAX_WARNINGS_SHOWN + 1))
                .map(|more| Notice::new(format!("`footfall check` lists {} more", more + 1)));
            notices.write_batch(
                shown
                    .map(|warning| Notice::new(warning.message()))
                    .chain(rest),
            );
            loading.walls.clone_from(&asset.walls);
            commands.queue(|world: &mut World| mirror::spawn_level(world, session));
        }
        Err(problem) => {
            _ = failures.write(LoadFailed {
                problem: problem.clone(),
            })
        }
    }
}
