//! The file that a draft came from, and saving it without losing anything.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::starters::{Starter, StarterOptions};
use crate::{
    Registry,
    level::{
        Level, Problem,
        format::{Source, default_title, pack, toml},
    },
    platform::files,
};

const ENDING: &str = ".level.toml";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileLocation {
    /// A `.level.toml`, which saving replaces. It need not exist yet.
    Own(PathBuf),
    /// One level of a file in another format. Saving makes a new file beside it.
    Foreign(PathBuf, usize),
    /// Saving makes a new file among the player's own levels.
    Nowhere,
}

impl FileLocation {
    /// The file, and which of its levels.
    pub fn file(&self) -> Option<(&Path, usize)> {
        match self {
            Self::Own(path) => Some((path, 1)),
            Self::Foreign(path, number) => Some((path, *number)),
            Self::Nowhere => None,
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum SaveError {
    /// The file holds something that the editor has not seen.
    Taken,
    Failed(Problem),
}

#[derive(Clone, Debug)]
pub struct LevelFile {
    pub location: FileLocation,
    /// The `.level.toml` as it was last read or written, whose comments and symbols a save keeps.
    bytes: Option<Vec<u8>>,
    /// Other files that went into it.
    pub depends_on: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
}

/// Whether `path` is named like a file that a level can be saved as.
fn is_toml(path: &Path) -> bool {
    !pack::is_export(path)
        && path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// A file's name less its ending, with any other dots kept.
fn stem_of(path: &Path) -> String {
    default_title(
        path,
        &path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase(),
    )
}

/// If `path` is a pack's list: the file that holds its level `number`, and which of that file's levels it is.
fn pack_member(path: &Path, mut number: usize, registry: &Registry) -> Option<(PathBuf, usize)> {
    let list = pack::is_pack_file(path).then(|| Source::open(path))?.ok()?;
    for file in pack::listed_files(&registry.prepare(list)).ok()? {
        let count = match &file {
            Ok(file) => registry.open(file).map_or(1, |part| part.levels.len()),
            Err(problem) => usize::from(!problem.is_warning()),
        };
        if number <= count {
            return Some((file.ok()?, number));
        }
        number -= count;
    }
    None
}

impl LevelFile {
    /// For a level with no file of its own, which may be a copy of `original`.
    pub fn unsaved(original: Option<Source>) -> Self {
        let original = original.filter(|source| is_toml(source.path()));
        Self {
            location: FileLocation::Nowhere,
            bytes: original.map(|source| source.bytes().to_vec()),
            depends_on: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// `path`, with the ending of a level file if it lacks one.
    pub fn named(path: &Path) -> PathBuf {
        match is_toml(path) {
            true => path.to_owned(),
            false if path.extension().is_some_and(|ending| ending == "level") => {
                path.with_added_extension("toml")
            }
            false => path.with_added_extension(&ENDING[1..]),
        }
    }

    /// Opens level `number` of a file or a pack, or an empty room if there is no such file.
    pub fn open(path: &Path, number: usize, registry: &Registry) -> Result<(Self, Level), Problem> {
        let (path, missing) = (&pack::resolve(path), files::is_missing);
        if let Some((file, number)) = pack_member(path, number, registry) {
            return Self::open(&file, number, registry);
        }
        let path = &if missing(path) {
            Self::named(path)
        } else {
            path.to_owned()
        };
        let stem = stem_of(path);
        let mut file = Self::unsaved(None);
        file.location = match is_toml(path) {
            true => FileLocation::Own(path.clone()),
            false => FileLocation::Foreign(path.clone(), number),
        };
        if missing(path) {
            let mut level = StarterOptions::default()
                .make(Starter::Room)
                .map_err(Problem::error)?;
            level.title = stem;
            return Ok((file, level));
        }

        let source = registry.prepare(Source::open(path)?);
        file.bytes = is_toml(path).then(|| source.bytes().to_vec());
        let mut level = match registry.formats().read(&source) {
            Ok(collection) => {
                let level = collection
                    .level(number)
                    .map_err(|problem| problem.in_file(path))?
                    .clone();
                (level.require_squares("opened in the editor"))
                    .map_err(|problem| problem.in_file(path))?;
                if collection.is_pack {
                    (file.location, file.bytes) =
                        (FileLocation::Foreign(path.clone(), number), None);
                }
                (file.warnings, file.depends_on) = (collection.warnings, collection.depends_on);
                level
            }
            Err(problem) if is_toml(path) => toml::read_unfinished(&source).map_err(|_| problem)?,
            Err(problem) => return Err(problem),
        };
        if level.title.is_empty() {
            level.title = stem;
        }
        Ok((file, level))
    }

    /// Whether `path` is its own `.level.toml`, by whatever spelling.
    pub fn is_at(&self, path: &Path) -> bool {
        matches!(&self.location, FileLocation::Own(own) if files::absolute(own) == files::absolute(path))
    }

    /// Whether its `.level.toml` is on disk.
    pub fn exists(&self) -> bool {
        matches!(self.location, FileLocation::Own(_)) && self.bytes.is_some()
    }

    /// Whether the two were read from, or written as, the very same bytes.
    pub fn is_same(&self, other: &Self) -> bool {
        self.bytes.is_some() && self.bytes == other.bytes
    }

    /// Where a plain save goes. `own_levels` is the folder for a level that has none.
    pub fn target(&self, level: &Level, own_levels: &Path) -> PathBuf {
        match &self.location {
            FileLocation::Own(path) => path.clone(),
            _ => self.free_name(level, own_levels),
        }
    }

    /// A name near its own that no file has.
    pub fn free_name(&self, level: &Level, own_levels: &Path) -> PathBuf {
        let (folder, stem) = match self.location.file() {
            Some((path, number)) => {
                let stem = stem_of(path);
                let stem = if number > 1 {
                    format!("{stem}-{number}")
                } else {
                    stem
                };
                (path.parent().unwrap_or(own_levels), stem)
            }
            None => (own_levels, pack::file_stem_for(&level.title)),
        };
        let (mut path, mut copy) = (folder.join(format!("{stem}{ENDING}")), 1);
        while !files::is_missing(&path) && copy < 10_000 {
            copy += 1;
            path = folder.join(format!("{stem}-copy-{copy}{ENDING}"));
        }
        path
    }

    /// `level` as a file at `path`, with the comments and symbols that this one has.
    #[cfg(feature = "game")]
    pub fn bytes_of(&self, level: &Level, path: &Path, registry: &Registry) -> Vec<u8> {
        let original = (self.bytes.clone()).map(|bytes| registry.prepare(Source::new(path, bytes)));
        toml::write(level, &registry.objects().specs(), original.as_ref())
    }

    /// Writes `level` whole or not at all, and makes `path` its home. Unless `forced`, it replaces only
    /// the bytes that were last read or written.
    pub fn save(
        &mut self,
        level: &Level,
        path: &Path,
        forced: bool,
        registry: &Registry,
    ) -> Result<(), SaveError> {
        let failed = |cause: &dyn std::fmt::Display| {
            SaveError::Failed(Problem::error(format!("cannot save: {cause}")).in_file(path))
        };
        let on_disk = match files::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            bytes => Some(bytes.map_err(|error| failed(&error))?),
        };
        let at_home = self.is_at(path);
        if !forced && on_disk.is_some() && !(at_home && on_disk == self.bytes) {
            return Err(SaveError::Taken);
        }

        let source = |bytes: &Vec<u8>| registry.prepare(Source::new(path, bytes.clone()));
        // Comments added since it was opened are worth keeping, even when the level is not.
        let newer = on_disk.as_ref().filter(|_| at_home).map(source);
        let original = newer
            .filter(|newer| toml::read_unfinished(newer).is_ok())
            .or_else(|| self.bytes.as_ref().map(source));
        let bytes = toml::write(level, &registry.objects().specs(), original.as_ref());
        toml::read_unfinished(&source(&bytes)).map_err(|problem| failed(&problem.message()))?;
        if on_disk.as_ref() != Some(&bytes) {
            replace_file(path, &bytes).map_err(|error| failed(&error))?;
        }
        *self = Self {
            location: FileLocation::Own(path.to_owned()),
            bytes: Some(bytes),
            ..Self::unsaved(None)
        };
        Ok(())
    }
}

/// Writes a file unless it is marked read-only, and makes its folder if need be.
pub(super) fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if files::is_read_only(path) {
        return Err(io::Error::other("the file is read-only"));
    }
    files::absolute(path)
        .parent()
        .map(files::create_folder)
        .transpose()?;
    files::write(path, bytes)
}
