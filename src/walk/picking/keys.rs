//! Turns the arrow keys and WASD into steps.

use super::PlayerInput;
use crate::{
    nav::{Direction, Moves},
    walk::{
        Agent, PathQueue, Player, Position, WalkAction,
        map::{Maps, TerrainId},
    },
};
use bevy::prelude::*;

/// How long a key is down before it repeats.
const REPEAT_SECONDS: f32 = 0.22;

const KEYS: [(WalkAction, Direction); 4] = [
    (WalkAction::Up, Direction::Up),
    (WalkAction::Down, Direction::Down),
    (WalkAction::Left, Direction::Left),
    (WalkAction::Right, Direction::Right),
];

/// The key that went down last, and for how long.
pub(super) struct Held(Direction, f32);

pub(super) fn order_by_key(
    maps: Maps,
    player: Single<(&mut Agent, &PathQueue, &Position, &TerrainId), With<Player>>,
    input: PlayerInput,
    time: Res<Time>,
    mut held: Local<Option<Held>>,
) {
    let (mut agent, queue, position, &terrain) = player.into_inner();
    let Some(terrain) = maps.terrain(terrain) else {
        return;
    };
    let PlayerInput { controls, actions } = input;
    let down: Vec<Direction> = KEYS
        .iter()
        .filter(|(key, _)| actions.pressed(key))
        .map(|&(_, way)| way)
        .collect();
    let tapped = KEYS
        .iter()
        .find(|(key, _)| actions.just_pressed(key))
        .map(|&(_, way)| way);
    *held = match (tapped, held.take()) {
        _ if !controls.keys => None,
        (Some(way), _) => Some(Held(way, 0.0)),
        (None, Some(Held(way, seconds))) => {
            let still_down = down.iter().find(|&&other| other == way).or(down.first());
            still_down.map(|&way| Held(way, seconds + time.delta_secs()))
        }
        (None, None) => None,
    };
    let Some(Held(latest, seconds)) = *held else {
        return;
    };

    // Quick taps line up behind each other, but take over from a click's route.
    if tapped.is_some() && queue.has_goal() && controls.steering {
        agent.stop();
    }
    // A repeat is ordered only as the last step ends, so that letting go stops the walker there.
    let left = queue.step.map_or(0.0, |step| step.remaining());
    let ending = !queue.has_waypoints()
        && !agent.is_planning()
        && left <= time.delta_secs_f64() * f64::from(agent.speed());
    if tapped.is_none() && (seconds < REPEAT_SECONDS || !ending) {
        return;
    }

    let from = queue
        .destination()
        .filter(|_| !agent.interrupted)
        .unwrap_or(queue.step_end(position.0));
    let (x, y) = down
        .iter()
        .map(|way| way.offset())
        .fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
    let four_way = terrain
        .as_grid()
        .is_some_and(|grid| grid.moves() == Moves::FourWay);
    let together = Direction::from_signs(x, y).filter(|_| !four_way);
    let mut ways = together
        .into_iter()
        .chain([latest])
        .chain(down.iter().copied().filter(|_| !four_way));
    let open = ways.find(|&way| terrain.key_step(from, way).is_ok());
    // A blocked way is still tried, since it may be a push, but only once from a standstill.
    let worth_trying =
        tapped.is_some() || !queue.is_empty() || seconds < REPEAT_SECONDS + time.delta_secs();
    if let Some(way) = open.or(worth_trying.then_some(latest)) {
        agent.then_step(way);
    }
}
