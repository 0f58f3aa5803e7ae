//! The level's entities, which mirror the state that the rules own.

use bevy::prelude::*;

use super::{CrateSelection, Hint, Replay, Session, TILE, stepping::approve_step};
use crate::{
    nav::{PassageMap, Point},
    rules::PieceId,
    walk::{Controls, HookOwned, Obstacle, Player, Position, StepHook, WalkMap},
};

/// Marks an entity that is despawned when the level is closed, reloaded or replaced.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct InLevel;

/// The entity of one of the level's objects. It has its kind's `Name` and a [`Position`], and is an
/// [`Obstacle`] while it blocks.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(opaque, Clone, Debug)]
pub struct LevelObject(PieceId);

impl LevelObject {
    /// Its id in the session's [`Scene`](crate::rules::Scene).
    pub fn id(&self) -> PieceId {
        self.0
    }
}

/// What the entities were last brought up to date with.
#[derive(Component, Default)]
pub(super) struct Mirrored {
    revision: Option<u64>,
    links: Vec<(Point, Point)>,
    passages: PassageMap,
}

pub(super) fn spawn_level(world: &mut World, session: Session) {
    despawn_level(world);
    let map = WalkMap::new(session.puzzle().bare_terrain().clone(), Vec2::splat(TILE))
        .with_axes(session.level().projection().axes.map(crate::walk::to_y_up));
    let hook = StepHook(world.register_system_cached(approve_step));
    let start = Position(session.scene().player());
    let objects = session.scene().pieces().map(|piece| {
        (
            LevelObject(piece.id()),
            Name::new(piece.name().to_owned()),
            Position(piece.at()),
            InLevel,
        )
    });
    let objects: Vec<_> = objects.collect();
    // The session comes first, for observers of these entities to read.
    world.insert_resource(session);
    world.spawn((Name::new("Map"), map, Mirrored::default(), InLevel));
    world.spawn((Name::new("Player"), Player, start, hook, InLevel));
    world.spawn_batch(objects);
}

pub(super) fn despawn_level(world: &mut World) {
    let entities: Vec<Entity> = world
        .query_filtered::<Entity, With<InLevel>>()
        .iter(world)
        .collect();
    for entity in entities {
        // It may have gone already, as another's child.
        let _ = world.try_despawn(entity);
    }
    if world.remove_resource::<Session>().is_some() {
        world.insert_resource(Controls::default());
    }
    world.remove_resource::<Replay>();
    world.insert_resource(CrateSelection::default());
    world.insert_resource(Hint::default());
    world.insert_resource(super::Review::default());
}

pub(super) fn mirror_state(
    session: If<Res<Session>>,
    map: Single<(&mut WalkMap, &mut Mirrored)>,
    mut objects: Query<(Entity, &LevelObject, &mut Position, Has<Obstacle>)>,
    mut commands: Commands,
) {
    let (mut map, mut mirrored) = map.into_inner();
    if mirrored.revision.replace(session.revision()) == Some(session.revision()) {
        return;
    }
    let scene = session.scene();
    for (entity, object, mut position, blocked) in &mut objects {
        let piece = scene.piece(object.0);
        position.set_if_neq(Position(piece.at()));
        match (blocked, piece.blocks()) {
            (false, true) => _ = commands.entity(entity).insert((Obstacle, HookOwned)),
            (true, false) => _ = commands.entity(entity).remove::<Obstacle>(),
            _ => {}
        }
    }
    let links = scene.links();
    if links != mirrored.links {
        map.set_links(links.clone());
        mirrored.links = links;
    }
    let passages = scene.passages();
    if passages != mirrored.passages {
        map.set_passages(passages.clone());
        mirrored.passages = passages;
    }
}
