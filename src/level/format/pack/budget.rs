//! The one memory budget that a pack's levels share: a few bytes can list a huge level many times.

use crate::level::{Layout, Level, Placement, Problem, Value, format::Source};

/// The least that a level or a listed file is counted as, which also bounds how many there are.
const MIN_BYTES: usize = 2 << 10;

/// What is left of [`Source::MAX_EXPANDED_BYTES`].
pub(in crate::level::format) struct MemoryBudget(u64);

impl MemoryBudget {
    pub fn full() -> Self {
        Self(Source::MAX_EXPANDED_BYTES)
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), Problem> {
        self.0 = self.0.saturating_sub(bytes.max(MIN_BYTES) as u64);
        if self.is_spent() {
            return Err(Problem::error("the pack expands past the limit of 256 MiB"));
        }
        Ok(())
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }

    /// Counts the parts of `level` that can be much larger than its file.
    pub fn spend_on(&mut self, level: &Result<Level, Problem>) -> Result<(), Problem> {
        self.spend(level.as_ref().map_or(0, expanded_size))
    }
}

fn expanded_size(level: &Level) -> usize {
    let tiles = match &level.layout {
        Layout::Tiles(tiles) => tiles.width() as usize * tiles.height() as usize * size_of::<u32>(),
        Layout::Floor(_) => 0,
    };
    let objects = level.objects.iter().map(|object| {
        let properties = object.properties.values().map(Value::heap_size);
        size_of::<Placement>() + properties.sum::<usize>()
    });
    let games = level.saved_games.iter().map(String::len);
    let art = level.art.iter().flat_map(|art| {
        let files = std::collections::BTreeMap::from_iter(
            art.sheets
                .iter()
                .map(|sheet| (&sheet.picture.path, sheet.picture.bytes.len())),
        );
        let pictures = files
            .into_values()
            .chain([size_of_val(&art.decorations[..])]);
        pictures.chain(art.layers.iter().map(|layer| size_of_val(&layer.cells[..])))
    });
    (objects.chain(games).chain(art)).fold(tiles, usize::saturating_add)
}
