//! Levels as Bevy assets.

use std::{path::PathBuf, sync::Arc};

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::{
    Registry,
    level::{
        Level, Problem,
        format::{Source, WallChoice, WallReport},
    },
    platform::task::{Task, checkpoint},
    rules::Puzzle,
    share::{self, Challenge, Shared},
};

/// One level of a file in any registered format. A file that cannot be used still loads, and says why.
#[derive(Asset, TypePath, Clone)]
pub struct LevelAsset {
    pub(super) puzzle: Result<Arc<Puzzle>, Problem>,
    /// How many levels the file has; 0 if it cannot be read at all.
    pub(super) count: usize,
    /// The title of the collection that it is in, or empty.
    pub(super) collection: String,
    pub(super) challenge: Option<Challenge>,
    pub(super) warnings: Vec<Problem>,
    pub(super) depends_on: Vec<PathBuf>,
    pub(super) walls: Option<WallReport>,
}

impl LevelAsset {
    /// The level with its rules attached.
    ///
    /// # Errors
    /// Why it cannot be used.
    pub fn puzzle(&self) -> Result<&Arc<Puzzle>, &Problem> {
        self.puzzle.as_ref()
    }

    pub(super) fn of(level: Result<Level, Problem>, registry: &Registry) -> Self {
        let puzzle = level.and_then(|level| registry.puzzle(level)).map(Arc::new);
        Self {
            count: puzzle.is_ok().into(),
            puzzle,
            collection: String::new(),
            challenge: None,
            warnings: Vec::new(),
            depends_on: Vec::new(),
            walls: None,
        }
    }

    async fn read(source: Source, number: usize, registry: &Registry) -> Self {
        let path = source.path().to_owned();
        let mut collection = match registry.read(source) {
            Ok(collection) => collection,
            Err(problem) => return Self::of(Err(problem), registry),
        };
        checkpoint().await;
        let level = collection.level(number).cloned();
        // The game asks that in a panel of its own.
        let is_question = |warning: &Problem| {
            (collection.imported.values())
                .any(|walls| walls.question.as_deref() == Some(warning.message()))
        };
        collection.warnings.retain(|warning| !is_question(warning));
        Self {
            walls: collection.imported.remove(&number.wrapping_sub(1)),
            puzzle: (Self::of(level, registry).puzzle).map_err(|problem| problem.in_file(&path)),
            count: collection.levels.len(),
            collection: collection.title,
            challenge: None,
            warnings: collection.warnings,
            depends_on: collection.depends_on,
        }
    }

    pub(super) fn of_code(code: &str, registry: &Registry) -> Self {
        match share::decode(code, registry) {
            Ok(Shared { level, challenge }) => Self {
                challenge,
                ..Self::of(Ok(level), registry)
            },
            Err(problem) => Self::of(Err(problem), registry),
        }
    }
}

#[derive(TypePath)]
pub(super) struct LevelLoader(pub Registry);

#[derive(Default, Serialize, Deserialize)]
pub(super) struct LevelSettings {
    /// The file's real path, where that is not its asset path.
    pub path: Option<PathBuf>,
    /// Which level, if not the first.
    pub number: Option<usize>,
    #[serde(default)]
    pub walls: WallChoice,
}

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = LevelSettings;
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> std::io::Result<LevelAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let path = settings.path.as_deref().unwrap_or(context.path().path());
        let (mut source, number) = (Source::new(path, bytes), settings.number.unwrap_or(1));
        source.walls = settings.walls.clone();
        // In a browser this runs on the page's one thread, and only a task lets frames in between.
        let (registry, (sender, asset)) = (self.0.clone(), async_channel::bounded(1));
        let _reading = Task::spawn(async move {
            _ = sender.try_send(LevelAsset::read(source, number, &registry).await);
        });
        asset.recv().await.map_err(std::io::Error::other)
    }

    fn extensions(&self) -> &[&str] {
        &["level.toml"]
    }
}
