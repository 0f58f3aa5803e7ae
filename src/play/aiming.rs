//! Clicks that mean a little more than "walk to this point".

use bevy::prelude::*;

use super::Session;
use crate::{
    nav::{Cost, Refusal, Step, TOUCH_DISTANCE, Tile, Waypoint},
    walk::{Agent, Cursor, PathQueue, Player, PlayerInput, Refused},
};

impl Session {
    /// Whether a click on the walker lets a beat go by: only where something moves by itself.
    pub(crate) fn offers_waiting(&self) -> bool {
        self.puzzle().has("sentry")
    }

    /// What to say of `tile`, if it holds a door for which the player has no key.
    pub(super) fn lock_at(&self, tile: Tile) -> Option<Refusal> {
        const KEYS: [&str; 4] = [
            "gold circle",
            "blue triangle",
            "red square",
            "green diamond",
        ];
        let door = self
            .scene()
            .at(tile)
            .find(|piece| piece.name() == "door" && piece.blocks())?;
        let key = KEYS[door.number("link").rem_euclid(4) as usize];
        Some(Refusal::new(format!("Needs the {key} key")))
    }

    /// Whether the cursor is on a walker who is at rest and could wait.
    pub(super) fn is_asked_to_wait(&self, cursor: &Cursor, queue: &PathQueue) -> bool {
        let here = self.scene().player();
        self.offers_waiting()
            && cursor.tile() == Some(here.tile())
            && queue.destination().is_none_or(|end| end == here)
    }
}

pub(super) fn aim_clicks(
    session: If<Res<Session>>,
    input: PlayerInput,
    player: Single<(Entity, &mut Agent, &PathQueue), With<Player>>,
    mut cursor: ResMut<Cursor>,
    mut refusals: MessageWriter<Refused>,
) {
    let (entity, mut agent, queue) = player.into_inner();
    if cursor
        .aim()
        .is_some_and(|point| !session.level().covers(point))
    {
        cursor.claim();
    }
    let (Some(point), scene) = (
        cursor.aim().filter(|_| input.controls.clicks),
        session.scene(),
    ) else {
        return;
    };
    // A stop that is already queued may bring the key.
    if let Some(reason) = session.lock_at(point.tile()).filter(|_| queue.is_empty()) {
        cursor.claim();
        refusals.write_batch(input.clicked().then_some(Refused {
            agent: entity,
            point,
            reason,
        }));
    } else if !session.level().movement.is_grid() {
        // Off the grid a click near a thing means its very middle, so that a mouse can match par.
        let things = scene
            .pieces()
            .filter(|&piece| piece.rules().pose(piece).is_some())
            .map(|piece| piece.at());
        let near = things
            .chain(session.level().exits.iter().copied())
            .filter(|thing| thing.distance(point) <= TOUCH_DISTANCE);
        let nearest =
            near.min_by(|first, second| first.distance(point).total_cmp(&second.distance(point)));
        nearest.inspect(|&thing| cursor.redirect(thing));
    } else if session.is_asked_to_wait(&cursor, queue) {
        cursor.claim();
        if input.clicked() {
            agent.then_follow(vec![Waypoint::new(Step::Wait, scene.player(), Cost::ONE)]);
        }
    }
}
