//! The `FILE [--level N]` that most commands take, where `FILE` may be a share code.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use super::exit::tell;
use crate::{
    Registry,
    level::{Level, Problem, format::Collection},
    platform::files,
    share,
};

/// What messages call a code, which is too long to repeat.
const CODE_NAME: &str = "shared code";
/// No common file system allows a longer name, in characters.
const MAX_FILE_NAME: usize = 255;

#[derive(clap::Args)]
pub(super) struct LevelArgument {
    /// A level file (.level.toml, .map, Tiled, LDtk or Sokoban), a pack, or a share code or link
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    /// Which level of a collection, counting from 1
    #[arg(long, value_name = "N")]
    pub level: Option<NonZeroUsize>,
}

impl LevelArgument {
    /// The argument's text, if it is meant as a code and no file has that name.
    pub fn code(&self) -> Option<&str> {
        let text = self.path.to_str()?;
        let is_too_long = |part: &str| part.chars().count() > MAX_FILE_NAME;
        let is_meant = share::holds_code(text) || text.split(['/', '\\']).any(is_too_long);
        (is_meant && !files::is_file(&self.path) && !files::is_folder(&self.path)).then_some(text)
    }

    /// What to call it in messages.
    pub fn name(&self) -> &Path {
        self.code().map_or(&self.path, |_| Path::new(CODE_NAME))
    }

    /// Every level of the file or the code, with nothing printed.
    pub fn read(&self, registry: &Registry) -> Result<Collection, Problem> {
        match self.code() {
            Some(code) => Ok(share::decode(code, registry)?.level.into()),
            None => registry.open(&self.path),
        }
    }

    /// Every level, of which there is at least one. Warnings go to standard error.
    pub fn collection(&self, registry: &Registry) -> Result<Collection, Problem> {
        let collection = self.read(registry)?;
        if collection.levels.is_empty() {
            self.pick(&collection)?;
        }
        collection.warnings.iter().for_each(tell);
        Ok(collection)
    }

    /// The level that was asked for, or else the first.
    pub fn open(&self, registry: &Registry) -> Result<Level, Problem> {
        self.pick(&self.collection(registry)?).cloned()
    }

    /// The same out of `collection`, with a warning if none was asked for and others will not be `done`.
    pub fn one_of<'a>(&self, collection: &'a Collection, done: &str) -> Result<&'a Level, Problem> {
        let (level, count) = (self.pick(collection)?, collection.levels.len());
        if self.level.is_none() && count > 1 {
            let message =
                format!("only the first of {count} levels is {done}; choose another with --level");
            tell(Problem::warning(message).in_file(self.name()));
        }
        Ok(level)
    }

    pub fn pick<'a>(&self, collection: &'a Collection) -> Result<&'a Level, Problem> {
        let level = collection.level(self.level.map_or(1, NonZeroUsize::get));
        level.map_err(|problem| problem.in_file(self.name()))
    }
}
