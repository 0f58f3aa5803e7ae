//! Reflection, by which a world of agents is inspected, saved and restored.
//!
//! `nav` has no Bevy in it, so its types get their reflection here, and some become components.

use bevy::{
    ecs::component::{Mutable, StorageType},
    prelude::*,
    reflect::{impl_reflect, impl_reflect_opaque},
};

use crate::nav::{
    Direction, Footprint, Ground, Jump, Point, Profile, Refusal, Region, Tile, Waypoint,
    planner::CompactPath,
};

/// Registers every component that a saved world needs. The `small` feature asks for that to be left out.
pub(super) fn plugin(app: &mut App) {
    use super::*;
    if cfg!(feature = "small") {
        return;
    }
    app.register_type::<Agent>()
        .register_type::<Facing>()
        .register_type::<Footprint>()
        .register_type::<Ground>()
        .register_type::<MapFrame>()
        .register_type::<Obstacle>()
        .register_type::<OnMap>()
        .register_type::<PathQueue>()
        .register_type::<PickCamera>()
        .register_type::<Player>()
        .register_type::<Position>()
        .register_type::<Profile>()
        .register_type::<StandsFirm>()
        .register_type::<TakesRoom>()
        .register_type::<Usable>()
        .register_type::<WalkLink>()
        .register_type::<WalkMap>();
}

impl_reflect!(
    #[reflect(Clone, Debug, Default, PartialEq)]
    #[type_path = "footfall::nav"]
    struct Point {
        x: f64,
        y: f64,
    }
);

impl_reflect!(
    #[reflect(Clone, Debug, Default, PartialEq, Hash)]
    #[type_path = "footfall::nav"]
    struct Tile {
        x: i32,
        y: i32,
    }
);

macro_rules! reflect_by_serde {
    ($($name:ident),*) => {$(
        impl_reflect_opaque!((in footfall::nav) $name(Clone, Debug, Serialize, Deserialize));
    )*};
}

macro_rules! components {
    ($($name:ident),*) => {$(
        impl Component for $name {
            const STORAGE_TYPE: StorageType = StorageType::Table;
            type Mutability = Mutable;
        }
        impl_reflect_opaque!((in footfall::nav) $name(Component, Clone, Debug, Serialize, Deserialize));
    )*};
}

reflect_by_serde!(CompactPath, Direction, Jump, Refusal, Region, Waypoint);
components!(Footprint, Ground, Profile);
