//! The names that most programs want: `use footfall::prelude::*;`.

#[cfg(feature = "debug")]
pub use crate::walk::WalkDebugPlugin;
#[cfg(feature = "walk")]
pub use crate::walk::{
    Agent, Arrived, Entered, Facing, FootfallSystems, Goal, LinkTaken, Obstacle, OnMap, OrderEnded,
    OrderOutcome, PathQueue, PickCamera, Player, Position, Refused, StandsFirm, TakesRoom, Usable,
    Used, WalkLink, WalkMap, WalkPlugin,
};
pub use crate::{
    Footfall, Registry,
    level::{Level, ObjectSpec},
    nav::{Floor, Footprint, Grid, Ground, Moves, Navigator, Point, Profile, Terrain, Tile},
    rules::{Object, Piece, PieceId, Turn},
};
#[cfg(feature = "game")]
pub use crate::{
    FootfallPlugins,
    play::{InLevel, LevelOpened, LevelSource, OpenLevel, Session, Won},
    view::Looks,
};
