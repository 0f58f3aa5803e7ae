//! What the readers of other editors' maps, Tiled's and LDtk's, have in common. Such a map may have been
//! made for another game, so whatever in it does not fit Footfall is left out with a warning.

mod draft;
mod names;
pub(super) mod settings;
mod walls;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub(super) use draft::Draft;
use imagesize::ImageType;
pub(super) use names::{depth_named, is_wall_word, kind_named, properties_of};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
pub(super) use walls::remember_name;
pub(crate) use walls::{LayerRole, WallChoice, WallReport};

use super::{Collection, Source};
use crate::{
    level::{Level, Problem, art::Picture},
    platform::files,
};

/// A file with this many warnings has made its point.
const MAX_WARNINGS: usize = 20;
/// What one parsed JSON value takes.
const VALUE_BYTES: u64 = size_of::<serde_json::Value>() as u64;

/// What is left of [`Source::MAX_EXPANDED_BYTES`].
pub(super) struct MemoryBudget(u64);

impl Default for MemoryBudget {
    fn default() -> Self {
        Self(Source::MAX_EXPANDED_BYTES)
    }
}

impl MemoryBudget {
    pub(super) fn spend(&mut self, bytes: u64) -> Result<(), String> {
        let left = self.0.checked_sub(bytes);
        self.0 = left.ok_or("the map is too large once expanded; the limit is 256 MiB")?;
        Ok(())
    }
}

/// The reading of one file, and of the others that it names.
#[derive(Default)]
pub(super) struct Import {
    /// For the files as they are parsed.
    pub(super) parsed: MemoryBudget,
    /// For what we make of them, which a few bytes can multiply.
    built: MemoryBudget,
    picture_budget: MemoryBudget,
    /// `None` for one that cannot be drawn.
    pictures: FxHashMap<PathBuf, Option<Arc<Picture>>>,
    /// Every other file that was asked for, whether or not it was there.
    paths: Vec<PathBuf>,
    warnings: Vec<Problem>,
}

impl Import {
    pub(super) fn warn(&mut self, message: impl Into<String>) {
        let warning = Problem::warning(message);
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(super) fn spend(&mut self, bytes: u64) -> Result<(), Problem> {
        self.built.spend(bytes).map_err(Problem::error)
    }

    /// `None` if the file is missing.
    pub(super) fn open(&mut self, what: &str, path: &Path) -> Result<Option<Source>, Problem> {
        self.paths.push(path.to_owned());
        let explain = |problem: Problem| {
            Problem::error(format!(
                "the {what} {}: {}",
                path.display(),
                problem.message()
            ))
        };
        (files::is_file(path).then(|| Source::open(path).map_err(explain))).transpose()
    }

    /// The image at `path`, or else a warning that says why it is not drawn.
    pub(super) fn picture(&mut self, path: &Path) -> Result<Option<Arc<Picture>>, Problem> {
        if let Some(known) = self.pictures.get(path) {
            return Ok(known.clone());
        }
        let (source, shown) = (self.open("image", path)?, path.display());
        let bytes = source.as_ref().map_or(&[][..], Source::bytes);
        let is_drawn = matches!(
            imagesize::image_type(bytes),
            Ok(ImageType::Png | ImageType::Jpeg)
        );
        let size = imagesize::blob_size(bytes).ok().filter(|_| is_drawn);
        let size = size.map(|size| [size.width as u32, size.height as u32]);
        let pixels = size.map_or(0, |[width, height]| u64::from(width) * u64::from(height));
        let cost = pixels.saturating_mul(4).max(bytes.len() as u64);
        self.picture_budget.spend(cost).map_err(|_| {
            Problem::error(format!(
                "with {shown} the images are too large once expanded; the limit is 256 MiB"
            ))
        })?;
        if size.is_none() {
            let fault = if source.is_some() {
                "not a PNG or JPEG"
            } else {
                "missing"
            };
            self.warn(format!("the image {shown} is {fault}, so it is not drawn"));
        }
        let picture = size.map(|size| {
            Arc::new(Picture {
                path: path.to_owned(),
                bytes: bytes.to_vec(),
                size,
            })
        });
        self.pictures.insert(path.to_owned(), picture.clone());
        Ok(picture)
    }

    /// Parses a JSON file, unless it holds more values than there is memory left for.
    pub(super) fn json<T: DeserializeOwned>(&mut self, source: &Source) -> Result<T, Problem> {
        let text = source.text();
        let weight = |byte| match byte {
            b',' | b'[' => VALUE_BYTES,
            b'{' | b':' => 2 * VALUE_BYTES,
            _ => 0,
        };
        (self.parsed.spend(text.bytes().map(weight).sum())).map_err(Problem::error)?;
        if text.trim().is_empty() {
            return Err(Problem::error("the file is empty"));
        }
        serde_json::from_str(text).map_err(|error| {
            let before = text
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1));
            let offset = before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let (whole, fault) = (
                error.to_string(),
                if error.is_data() {
                    "not as its editor writes it"
                } else {
                    "broken or cut short"
                },
            );
            let cause = whole
                .rsplit_once(" at line ")
                .map_or(&*whole, |(cause, _)| cause);
            Problem::error(format!("the JSON is {fault}: {cause:.200}")).at(text, offset)
        })
    }

    /// A broken level still lists the files that it wanted, so that mending one reloads it.
    pub(super) fn finish(
        mut self,
        levels: Vec<Result<(Level, WallReport), Problem>>,
    ) -> Collection {
        self.paths.sort();
        self.paths.dedup();
        let mut collection = Collection {
            warnings: self.warnings,
            depends_on: self.paths,
            ..Collection::default()
        };
        for (index, level) in levels.into_iter().enumerate() {
            collection.levels.push(level.map(|(level, walls)| {
                collection.imported.insert(index, walls);
                level
            }));
        }
        collection
    }
}
