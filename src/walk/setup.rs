//! Mistakes in setting up, each reported with what to do about it.

use std::{any::type_name, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*, window::PrimaryWindow};

use super::{
    Agent, MapFrame, Obstacle, OnMap, PickCamera, Player, Position, TakesRoom, WalkLink, WalkMap,
    map::{Maps, TerrainId},
};
use crate::nav::Footprint;

/// A mistake is reported once it has lasted this long, since a map may take a moment to load.
const GRACE: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, require_bevy_plugins)
        .add_systems(Last, warn_of_mistakes);
}

/// For `Plugin::finish`: stops the app unless the plugin `Needed` is in it beside `Own`.
#[track_caller]
pub(crate) fn require_plugin<Own: Plugin, Needed: Plugin>(app: &App) {
    let [own, needed] = [type_name::<Own>(), type_name::<Needed>()].map(ShortName);
    let group = match needed.0.starts_with("bevy") {
        true => "Bevy's `DefaultPlugins`",
        false => "all of `FootfallPlugins`",
    };
    assert!(
        app.is_plugin_added::<Needed>(),
        "`{own}` needs `{needed}`; add it, or {group}"
    );
}

fn require_bevy_plugins(time: Option<Res<Time>>, keys: Option<Res<ButtonInput<KeyCode>>>) {
    for (present, plugin) in [
        (time.is_some(), "TimePlugin"),
        (keys.is_some(), "InputPlugin"),
    ] {
        assert!(
            present,
            "`WalkPlugin` needs `{plugin}`; add it, or Bevy's `DefaultPlugins`"
        );
    }
}

#[derive(SystemParam)]
struct SetupCheck<'w, 's> {
    frames: Query<'w, 's, (), With<MapFrame>>,
    maps: Maps<'w, 's>,
    unplaced: Query<
        'w,
        's,
        (),
        (
            Or<(With<Position>, With<Obstacle>, With<WalkLink>)>,
            Without<OnMap>,
        ),
    >,
    placed: Query<'w, 's, &'static TerrainId, With<OnMap>>,
    self_blocking: Query<'w, 's, &'static Footprint, (With<Agent>, With<Obstacle>)>,
    agents: Query<'w, 's, &'static Agent>,
    players: Query<'w, 's, (), With<Player>>,
    crowd: Query<'w, 's, &'static TerrainId, With<TakesRoom>>,
    cameras: Query<'w, 's, Has<PickCamera>, With<Camera>>,
    windows: Query<'w, 's, (), With<PrimaryWindow>>,
}

impl SetupCheck<'_, '_> {
    fn mistake(&self) -> Option<&'static str> {
        let pick_cameras = self.cameras.iter().filter(|&marked| marked).count();
        let wants_clicks = !self.players.is_empty() && !self.cameras.is_empty();
        let any_map = |test: fn(&WalkMap) -> bool| self.maps.iter().any(|(_, map)| test(map));
        let off_grid = |&id: &TerrainId| {
            self.maps
                .terrain(id)
                .is_some_and(|own| own.as_grid().is_none())
        };
        Some(match self.frames.count() {
            0 if !self.players.is_empty() || self.agents.iter().any(Agent::is_planning) => {
                "agents have no map to walk on; spawn an entity with a `WalkMap`"
            }
            0 => return None,
            2.. if !self.unplaced.is_empty() => {
                "there is more than one `WalkMap`; despawn the old one, or give every agent, obstacle, link and `Position` an `OnMap`"
            }
            _ if self.maps.iter().next().is_some()
                && self.placed.iter().any(|id| id.map.is_none()) =>
            {
                "an agent's `OnMap` is not a `WalkMap`; before despawning a map, despawn its agents or move them"
            }
            _ if self.players.count() > 1 => {
                "more than one entity is the `Player`, so clicks reach none; give the others only an `Agent`"
            }
            _ if wants_clicks && pick_cameras != 1 => {
                "clicks cannot reach the `WalkMap`; add `PickCamera` to exactly one camera"
            }
            _ if wants_clicks && self.windows.is_empty() => {
                "clicks need a primary window; add Bevy's `WindowPlugin`, or `DefaultPlugins`"
            }
            _ if any_map(WalkMap::lacks_tilemap) => {
                "`WalkMap::on_tilemap` finds no tilemap; put it on the entity that has the `TilemapBundle`"
            }
            _ if any_map(WalkMap::has_misplaced_floor) => {
                "a floor cannot follow a hexagonal or staggered tilemap; use `Terrain::grid`"
            }
            _ if self
                .self_blocking
                .iter()
                .any(|&covers| covers != Footprint::ONE) =>
            {
                "an `Agent` that is an `Obstacle` and covers several tiles is in its own way; use `TakesRoom` instead"
            }
            _ if any_map(|map| map.terrain().as_grid().is_none())
                && self.crowd.iter().any(off_grid) =>
            {
                "`TakesRoom` does nothing on a map that is not walked tile by tile; use `Terrain::grid`"
            }
            _ => return None,
        })
    }
}

/// `lasting` is the present mistake, and how long it has lasted.
fn warn_of_mistakes(
    setup: SetupCheck,
    time: Res<Time>,
    mut lasting: Local<(Option<&'static str>, Duration)>,
) {
    let mistake = setup.mistake();
    let before = if lasting.0 == mistake {
        lasting.1
    } else {
        Duration::ZERO
    };
    *lasting = (mistake, before + time.delta());
    if let Some(mistake) = mistake.filter(|_| before < GRACE && lasting.1 >= GRACE) {
        warn!("{mistake}");
    }
}
