//! Everything that can be added by name: objects, searches and level formats.

use std::path::Path;

use encoding_rs::Encoding;

use crate::{
    level::{
        Level, Problem,
        format::{Collection, Format, Formats, Source, WallChoice, pack},
    },
    nav::search::{Search, Searches},
    platform::files,
    rules::{Object, Objects, Puzzle},
};

/// The objects, searches and level formats that the game and the commands know. The default holds
/// the built-in ones.
#[derive(Clone, Default)]
#[cfg_attr(feature = "walk", derive(bevy::prelude::Resource))]
pub struct Registry {
    objects: Objects,
    searches: Searches,
    formats: Formats,
    /// For text with no byte-order mark; UTF-8 if `None`.
    pub(crate) encoding: Option<&'static Encoding>,
    /// For maps from other editors, unless their [`Source`] has its own.
    pub(crate) walls: WallChoice,
}

impl Registry {
    /// Adds a kind of object.
    ///
    /// # Panics
    /// If its name or symbol is taken; see [`Objects::add`].
    pub fn add_object(&mut self, object: impl Object) -> &mut Self {
        self.objects.add(object);
        self
    }

    /// Adds a search.
    ///
    /// # Panics
    /// If its name is taken.
    pub fn add_search(&mut self, search: impl Search) -> &mut Self {
        self.searches.add(search);
        self
    }

    /// Adds a level format.
    ///
    /// # Panics
    /// If one of its extensions is taken.
    pub fn add_format(&mut self, format: impl Format) -> &mut Self {
        self.formats.add(format);
        self
    }

    /// The kinds of object.
    pub fn objects(&self) -> &Objects {
        &self.objects
    }

    /// The searches.
    pub fn searches(&self) -> &Searches {
        &self.searches
    }

    /// The level formats.
    pub fn formats(&self) -> &Formats {
        &self.formats
    }

    /// Reads the levels of a file on disk, or of a pack: a folder with a `campaign.toml`.
    ///
    /// # Errors
    /// When nothing in the file can be used.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Collection, Problem> {
        let path = pack::resolve(path.as_ref());
        if files::is_folder(&path) {
            let message = format!("this folder is not a pack: it has no {}", pack::FILE_NAME);
            return Err(Problem::error(message).in_file(&path));
        }
        self.read(Source::open(&path)?)
    }

    /// Reads the levels of a file whose bytes are at hand.
    ///
    /// # Errors
    /// When nothing in the file can be used.
    pub fn read(&self, source: Source) -> Result<Collection, Problem> {
        let source = self.prepare(source);
        let mut collection = self.formats.read(&source)?;
        let is_alone = collection.levels.len() == 1;
        for &index in collection.imported.keys() {
            let Ok(level) = &mut collection.levels[index] else {
                continue;
            };
            let label = if is_alone {
                String::new()
            } else {
                format!("{}: ", level.title)
            };
            let faults = self.objects.leave_out_faulty(level).into_iter();
            let warn = |fault| Problem::warning(format!("{label}{fault}")).in_file(source.path());
            collection.warnings.extend(faults.map(warn));
            level.drop_object_pictures();
        }
        Ok(collection)
    }

    /// `source`, told the encoding, the objects and the walls that are in force.
    pub(crate) fn prepare(&self, mut source: Source) -> Source {
        if !source.walls.is_made() {
            source.walls = self.walls.clone();
        }
        source
            .with_encoding(self.encoding)
            .with_objects(self.objects.specs())
    }

    /// Attaches the objects' rules to a level.
    ///
    /// # Errors
    /// See [`Puzzle::new`].
    pub fn puzzle(&self, level: Level) -> Result<Puzzle, Problem> {
        Puzzle::new(level, &self.objects)
    }
}
