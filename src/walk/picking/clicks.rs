//! Turns clicks into the player's orders: go, queue a stop, steer, stop.

use bevy::prelude::*;

use super::{Cursor, PlayerInput, Preview, preview::PreviewQuery};
use crate::{
    nav::{Point, Terrain},
    walk::{AgentData, OrderId, Player, WalkAction, map::Maps},
};

/// How long the button is down before it steers. A click made while the camera is moving must not
/// slip onto the next tile.
const HOLD_SECONDS: f32 = 0.25;
/// How far past the edge of its last goal the cursor must be before steering takes a new one.
const HYSTERESIS: f64 = 0.2;

/// Which of the player's inputs give orders. All do by default.
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Controls {
    /// Clicks, and their preview.
    pub clicks: bool,
    /// Holding the button to steer, and stopping. Without it no order can cut another short: a click
    /// made while walking queues a stop.
    pub steering: bool,
    /// Stepping by key.
    pub keys: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            clicks: true,
            steering: true,
            keys: true,
        }
    }
}

/// A press that is still held.
pub(super) struct Hold {
    order: OrderId,
    goal: Point,
    seconds: f32,
}

pub(super) fn order_by_click(
    maps: Maps,
    mut player: Single<AgentData, With<Player>>,
    input: PlayerInput,
    cursor: Res<Cursor>,
    preview: Res<Preview>,
    time: Res<Time>,
    mut hold: Local<Option<Hold>>,
) {
    let steering = input.controls.clicks && input.controls.steering;
    let stopped = steering && input.actions.just_pressed(&WalkAction::Stop);
    if stopped {
        player.agent.stop();
    }
    if stopped || !(steering && input.actions.pressed(&WalkAction::Go)) {
        *hold = None;
    }
    let goal = cursor.goal.as_ref().filter(|_| input.controls.clicks);
    let Some((goal, terrain)) = goal.zip(maps.terrain(*player.terrain)) else {
        return;
    };
    let walker = (&*player.queue, &*player.position, &*player.terrain);
    let query = PreviewQuery::for_click(&maps, walker, &input, goal);
    let agent = &mut player.agent;

    if input.clicked() {
        if !input.is_queueing() {
            agent.stop();
        }
        // Behind an order that has no answer yet, the preview began in the wrong place.
        let route = query.and_then(|query| preview.answer_to(&query));
        let route = route.filter(|_| !agent.is_planning());
        let order = agent.then_go_by(goal.clone(), route, None);
        *hold = (goal.as_point().filter(|_| !input.is_queueing())).map(|goal| Hold {
            order,
            goal,
            seconds: 0.0,
        });
    } else if let Some(hold) = hold.as_mut() {
        hold.seconds += time.delta_secs();
        // Only a goal that can be walked towards is taken, so steering along a wall is not refusal on refusal.
        if hold.seconds >= HOLD_SECONDS
            && goal
                .as_point()
                .is_some_and(|aim| has_left(terrain, hold.goal, aim))
            && let Some((goal, route)) = query.and_then(|query| preview.steer_from(query))
            && let Some(point) = goal.as_point()
        {
            agent.stop();
            agent.then_go_by(goal, Some(route), Some(hold.order));
            hold.goal = point;
        }
    }
}

fn has_left(terrain: &Terrain, goal: Point, aim: Point) -> bool {
    let (centre, half) = if terrain.as_grid().is_some() {
        (goal.tile().centre(), 0.5)
    } else {
        (goal, 0.0)
    };
    (aim.x - centre.x).abs().max((aim.y - centre.y).abs()) > half + HYSTERESIS
}
