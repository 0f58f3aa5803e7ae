//! Puts the walker behind things. Whatever is in front of it is drawn a second time, over it, and a faint
//! copy of the walker over that, so that it is never lost.

use bevy::{math::DVec2, prelude::*};

use super::{
    OwnArt,
    pages::Pass,
    quads::{Area, vector},
};
use crate::{
    play::TILE,
    view::{Layer, walker::Walker},
    walk::{Player, Position},
};

/// Half the side of a square that holds the walker's sprite.
const REACH: f64 = 0.55;
const GHOST_OPACITY: f32 = 0.3;

/// The parent of what is drawn over the walker.
#[derive(Component, Default)]
pub(in crate::view::board) struct Occlusion(Option<Entity>);

pub(in crate::view::board) fn hide_walker(
    board: Single<(Entity, &OwnArt, &mut Occlusion)>,
    walker: Option<Single<(&Position, &Sprite, &Transform), (With<Player>, With<Walker>)>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let (entity, own, mut occlusion) = board.into_inner();
    occlusion
        .0
        .take()
        .inspect(|&old| commands.entity(old).despawn());
    let Some(&(position, sprite, transform)) = walker.as_deref() else {
        return;
    };
    let feet = vector(own.art.projection.project(position.0)).y;
    let area = Area::about(
        (transform.translation.xy() / TILE).as_dvec2() * DVec2::new(1.0, -1.0),
        DVec2::splat(REACH),
    );
    let in_front = (own.occluders.iter())
        .filter(|quad| quad.foot > Some(feet + 0.01) && quad.area().meets(area));
    let in_front = Vec::from_iter(in_front.copied());
    if in_front.is_empty() {
        return;
    }
    let root = commands
        .spawn((Transform::default(), Visibility::default(), ChildOf(entity)))
        .id();
    let top = Layer::Overhead.z();
    own.pages.spawn(
        &in_front,
        Pass::Over(area),
        top - 0.09..top - 0.02,
        root,
        &mut meshes,
        &mut commands,
    );
    let ghost = Sprite {
        color: Color::WHITE.with_alpha(GHOST_OPACITY),
        ..sprite.clone()
    };
    commands.spawn((
        ghost,
        transform.with_translation(transform.translation.with_z(top - 0.01)),
        ChildOf(root),
    ));
    occlusion.0 = Some(root);
}
