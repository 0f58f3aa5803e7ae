//! Keeps the searches' precomputed tables up to date, in the background. Routes are exact meanwhile.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    nav::{FirstTables, Preparation},
    platform::task::{Panicked, Task},
    walk::{WalkMap, map::AgentTerrain},
};

/// A map prepares one terrain at a time, and they take turns.
pub(super) fn prepare_tables(time: Res<Time>, mut maps: Query<&mut WalkMap>) {
    for mut map in &mut maps {
        let (map, mut next) = (map.bypass_change_detection(), 0);
        let is_wanted = !map.is_small();
        for one in map.terrains.iter_mut().filter(|one| one.first.is_none()) {
            let navigator = one.terrain.fast_navigator().filter(|_| is_wanted);
            one.first = Some((time.elapsed(), navigator.and_then(|it| FirstTables::of(it))));
        }
        if let Some((index, task)) = &mut map.preparing {
            match task.poll() {
                // A task that panicked is kept, and so is not tried again.
                None | Some(Err(Panicked)) => continue,
                Some(Ok(tables)) => {
                    let navigator = map.terrains[*index].terrain.fast_navigator();
                    if let Some((navigator, tables)) = navigator.zip(tables) {
                        Arc::make_mut(navigator).install(tables);
                    }
                    next = *index + 1;
                }
            }
        }
        let mut turns = (next..map.terrains.len()).chain(0..next);
        map.preparing = match map.is_small() {
            true => None,
            false => turns.find_map(|index| Some((index, prepare(&mut map.terrains[index])?))),
        };
    }
}

fn prepare(one: &mut AgentTerrain) -> Option<Task<Option<Preparation>>> {
    let is_first = std::mem::take(&mut one.is_unprepared);
    if is_first && let Some(floor) = one.terrain.as_floor().cloned() {
        // Its clones share what it works out, so there is nothing to install.
        return Some(Task::spawn(async move {
            floor.prepare_async().await;
            None
        }));
    }
    let navigator = one
        .terrain
        .fast_navigator()
        .filter(|_| one.fault.is_none())?;
    if let Some((_, Some(tables))) = one.first.clone().filter(|_| is_first) {
        return Some(Task::spawn(async move { Some(tables.get().await) }));
    }
    let snapshot = navigator.wants_preparing().then(|| Arc::clone(navigator))?;
    Some(Task::spawn(async move {
        Some(snapshot.prepare_by_demand().await)
    }))
}
