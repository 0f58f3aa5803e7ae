//! Draws a level's ground: tiles near the view, a flat overview from afar, polygons, or a map's own art.

mod chunks;
mod floor;
mod mesh;
mod overview;
mod own_art;
mod scenery;
mod tiles;

use std::sync::Arc;

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};
pub(crate) use overview::flat_picture;

use super::Theme;
use crate::{
    level::{Cell, Layout, Level},
    nav::{Point, Tile},
};

/// The ground of a level, without its objects. There is one at a time, and the camera frames it.
/// Everything drawn for it is its child. To show another level, despawn it and spawn another.
#[derive(Component)]
#[require(Transform, Visibility, chunks::Chunks, overview::Overview)]
pub(crate) struct Board {
    level: Arc<Level>,
    theme: &'static Theme,
    bounds: (Point, Point),
    /// The tiles changed in this frame.
    repainted: Vec<Tile>,
}

impl Board {
    pub fn new(level: Arc<Level>) -> Self {
        Self {
            theme: Theme::named(&level.theme),
            bounds: level.bounds(),
            level,
            repainted: Vec::new(),
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The top-left and bottom-right corners that the camera frames.
    pub fn bounds(&self) -> (Point, Point) {
        self.bounds
    }

    /// Has the camera frame these corners in place of the level's own.
    #[must_use]
    pub fn with_bounds(self, bounds: (Point, Point)) -> Self {
        Self { bounds, ..self }
    }

    /// Changes one tile. Only it and those round it are drawn again.
    pub fn set_cell(&mut self, tile: Tile, cell: Cell) {
        if self
            .level
            .tiles()
            .is_some_and(|tiles| tiles.contains(tile) && tiles.get(tile) != cell)
            && let Layout::Tiles(tiles) = &mut Arc::make_mut(&mut self.level).layout
        {
            tiles.set(tile, cell);
            self.repainted.push(tile);
        }
    }
}

pub(super) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (
        paint_backdrop,
        scenery::draw_scenery,
        floor::draw_floor,
        own_art::load_own_art,
        own_art::draw_own_art,
        chunks::stream_chunks,
        overview::show_overview,
        forget_repainted,
    )
        .chain()
}

/// For after the walker has been placed.
pub(super) fn over_walker() -> ScheduleConfigs<ScheduleSystem> {
    own_art::hide_walker.into_configs()
}

fn paint_backdrop(board: Single<&Board, Added<Board>>, mut backdrop: ResMut<ClearColor>) {
    backdrop.0 = match board.level.art.as_ref().map(|art| art.background) {
        Some(Some([red, green, blue])) => Color::srgb_u8(red, green, blue),
        Some(None) => own_art::BACKDROP,
        None => board.theme.backdrop.into(),
    };
}

fn forget_repainted(mut board: Single<&mut Board>) {
    board.bypass_change_detection().repainted.clear();
}
