//! A level file's bytes, and its text.

use std::{
    borrow::Cow,
    cell::OnceCell,
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_8};

use super::WallChoice;
use crate::level::{ObjectSpec, Problem};

/// A file on its way to becoming levels.
#[derive(Debug)]
pub struct Source {
    path: PathBuf,
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    objects: Vec<ObjectSpec>,
    /// For a map from another editor.
    pub(crate) walls: WallChoice,
    /// The text, and whether any bytes were replaced in it.
    text: OnceCell<(String, bool)>,
}

impl Source {
    /// The most bytes that a file may have.
    pub const MAX_BYTES: u64 = 64 << 20;
    /// The most bytes that run-length or compressed data may expand to.
    pub const MAX_EXPANDED_BYTES: u64 = 256 << 20;

    /// The file named `path` that holds `bytes`.
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path: path.into(),
            bytes: bytes.into(),
            encoding: UTF_8,
            objects: Vec::new(),
            walls: WallChoice::default(),
            text: OnceCell::new(),
        }
    }

    /// Reads a file from disk.
    ///
    /// # Errors
    /// If it cannot be read, or is longer than [`Self::MAX_BYTES`].
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let bytes =
            crate::platform::files::read_up_to(path, Self::MAX_BYTES + 1).map_err(|error| {
                Problem::error(format!("cannot read the file: {error}")).in_file(path)
            })?;
        if bytes.len() as u64 > Self::MAX_BYTES {
            return Err(Problem::error("the file is too large; the limit is 64 MiB").in_file(path));
        }
        Ok(Self::new(path, bytes))
    }

    /// Reads another file from disk, with the encoding, the objects and the walls that this one was given.
    pub(super) fn open_alike(&self, path: &Path) -> Result<Self, Problem> {
        let mut source = Self::open(path)?.with_encoding(Some(self.encoding));
        source.walls = self.walls.clone();
        Ok(source.with_objects(self.objects.clone()))
    }

    /// Decodes with `encoding` in place of UTF-8. A byte-order mark still comes first.
    #[must_use]
    pub(crate) fn with_encoding(mut self, encoding: Option<&'static Encoding>) -> Self {
        self.encoding = encoding.unwrap_or(UTF_8);
        self
    }

    /// Sets the kinds of object that the file may place.
    #[must_use]
    pub fn with_objects(mut self, objects: Vec<ObjectSpec>) -> Self {
        self.objects = objects;
        self
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The encoding that [`Self::text`] decodes with.
    pub(super) fn encoding(&self) -> &'static Encoding {
        Encoding::for_bom(&self.bytes).map_or(self.encoding, |(marked, _)| marked)
    }

    /// The kinds of object that the file may place.
    pub fn objects(&self) -> &[ObjectSpec] {
        &self.objects
    }

    /// The file's text, in which every line ends with `\n` alone.
    pub fn text(&self) -> &str {
        let decoded = self.text.get_or_init(|| {
            let (mut text, _, replaced) = self.encoding.decode(&self.bytes);
            if text.contains('\r') {
                text = Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"));
            }
            (text.into_owned(), replaced)
        });
        &decoded.0
    }

    /// An error that points at `part`, which is a slice of [`Self::text`].
    pub fn error_at(&self, part: &str, message: impl Into<String>) -> Problem {
        Problem::error(message).at(self.text(), self.offset_of(part))
    }

    /// The byte at which `part`, a slice of [`Self::text`], begins.
    pub(super) fn offset_of(&self, part: &str) -> usize {
        part.as_ptr()
            .addr()
            .wrapping_sub(self.text().as_ptr().addr())
    }

    pub(super) fn decoding_warning(&self) -> Option<Problem> {
        let (text, _) = self.text.get().filter(|(_, replaced)| *replaced)?;
        let message = format!(
            "some bytes are not {} and were replaced; name the file's encoding with --encoding, such as --encoding gbk or --encoding windows-1252",
            self.encoding.name()
        );
        Some(Problem::warning(message).at(text, text.find('\u{fffd}').unwrap_or(0)))
    }
}
