//! The preprocessed data of a grid, and how the grid has changed since.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{
    components::Components,
    grid_hierarchy::{GridHierarchy, Portals},
    landmarks::{Landmarks, Slack},
    map_view::MapView,
};
use crate::{
    nav::{Grid, hierarchy::UpwardSearch},
    platform::task::for_each,
};

/// What to prepare for ground with costs, where a hierarchy takes many times as long as landmarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Hierarchy,
    /// Landmarks, until so much has been searched that a hierarchy would pay.
    Provisional,
    #[cfg(any(feature = "walk", test))]
    Landmarks,
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one, behind an `Arc`")]
pub enum Preprocessed {
    Hierarchy(GridHierarchy),
    Landmarks(Landmarks),
}

#[derive(Debug)]
struct SharedTables {
    /// The map that `preprocessed` was made for.
    grid: Grid,
    preprocessed: Preprocessed,
    are_provisional: bool,
}

/// Tables that never change, and a note of the edits since, made when a route first needs it.
#[derive(Clone, Debug)]
pub struct Tables {
    shared: Arc<SharedTables>,
    changes: OnceLock<Arc<Changes>>,
    /// How many tiles searches have looked at that new tables would have spared them.
    extra_work: Arc<AtomicUsize>,
}

#[derive(Debug)]
pub struct Changes {
    /// Whether any tile differs from that of the tables.
    pub any: bool,
    /// With a hierarchy: `None` if too many tiles have opened for it to be of use.
    pub portals: Option<Portals>,
    /// With landmarks.
    pub slack: Slack,
}

impl Tables {
    pub async fn new(map: MapView<'_>, components: &Components, effort: Effort) -> Self {
        let grid = map.grid;
        if (!grid.has_costs() || effort == Effort::Hierarchy)
            && let Some(hierarchy) = GridHierarchy::new(map).await
        {
            return Self::with(grid, Preprocessed::Hierarchy(hierarchy), false);
        }
        let first = components.first_tile_of_largest(grid).await;
        let landmarks = Landmarks::new(grid, map.boards, first).await;
        let are_provisional = grid.has_costs() && effort == Effort::Provisional;
        Self::with(grid, Preprocessed::Landmarks(landmarks), are_provisional)
    }

    pub fn with(grid: &Grid, preprocessed: Preprocessed, are_provisional: bool) -> Self {
        let shared = SharedTables {
            grid: grid.clone(),
            preprocessed,
            are_provisional,
        };
        Self::of(Arc::new(shared))
    }

    fn of(shared: Arc<SharedTables>) -> Self {
        Self {
            shared,
            changes: OnceLock::new(),
            extra_work: Arc::default(),
        }
    }

    /// The same tables, with a count of their own towards [`Self::need_rebuilding`].
    pub fn for_another_map(&self) -> Self {
        Self::of(Arc::clone(&self.shared))
    }

    pub fn are_provisional(&self) -> bool {
        self.shared.are_provisional
    }

    /// Whether they are a hierarchy that is still of use.
    pub fn give_routes(&self) -> bool {
        matches!(self.preprocessed(), Preprocessed::Hierarchy(_))
            && (self.known_changes()).is_none_or(|changes| changes.portals.is_some())
    }

    pub fn preprocessed(&self) -> &Preprocessed {
        &self.shared.preprocessed
    }

    /// Whether edits alone set `grid` apart from the map of the tables, and leave them of use.
    pub fn apply_to(&self, grid: &Grid) -> bool {
        let kind = |grid: &Grid| (grid.width(), grid.height(), grid.moves(), grid.has_costs());
        kind(grid) == kind(&self.shared.grid)
    }

    /// To be called after each edit.
    pub fn invalidate_changes(&mut self) {
        self.changes.take();
    }

    /// How the map differs from that of the tables, if that has been worked out since the last edit.
    #[inline]
    pub fn known_changes(&self) -> Option<&Changes> {
        self.changes.get().map(Arc::as_ref)
    }

    /// Works out how `grid` differs from the map of the tables.
    ///
    /// No lock is held meanwhile, so two tasks may both do the work, and either may be dropped.
    pub async fn find_changes(&self, grid: &Grid, search: &mut UpwardSearch) -> &Changes {
        let (old, mut any, mut cheaper) = (&self.shared.grid, false, Vec::new());
        for_each(grid.differences(old), 16_384, |tile| {
            any = true;
            if grid.is_open(tile) && (!old.is_open(tile) || grid.cost(tile) < old.cost(tile)) {
                cheaper.push(tile);
            }
        })
        .await;
        let (portals, slack) = match self.preprocessed() {
            Preprocessed::Hierarchy(hierarchy) => {
                let portals = Portals::new(hierarchy, grid, &cheaper, search).await;
                (portals, Slack::default())
            }
            Preprocessed::Landmarks(landmarks) => (None, landmarks.slack(grid, &cheaper).await),
        };
        self.changes.get_or_init(|| {
            Arc::new(Changes {
                any,
                portals,
                slack,
            })
        })
    }

    /// Notes that a search which new tables would have spared looked at `tiles` tiles.
    pub fn add_extra_work(&self, tiles: usize) {
        if tiles > 0 && !self.need_rebuilding() {
            self.extra_work.fetch_add(tiles, Relaxed);
        }
    }

    /// Whether searches have been slowed by a fair part of what new tables would cost. Waiting for
    /// that keeps a door or a patrol from having them made over and over.
    pub fn need_rebuilding(&self) -> bool {
        let area = self.shared.grid.area();
        let threshold = match self.preprocessed() {
            Preprocessed::Hierarchy(hierarchy) => 16 * hierarchy.graph.upward.count() + area / 64,
            Preprocessed::Landmarks(_) if self.are_provisional() => 16 * area,
            Preprocessed::Landmarks(_) => 4 * area,
        };
        self.extra_work.load(Relaxed) > threshold
    }
}
