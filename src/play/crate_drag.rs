//! Crates by pointer: click one beside the player to push it, or take hold of any and say where it goes.

use bevy::prelude::*;

use super::Session;
use crate::{
    nav::{Cost, Refusal, Step, Tile, Waypoint},
    platform::task::Task,
    rules::CrateDrag,
    walk::{Agent, Cursor, PathQueue, Player, PlayerInput, Refused, WalkAction, WalkMap},
};

/// The crate that the player has taken hold of, if any.
#[derive(Resource, Default)]
pub(crate) struct CrateSelection {
    held_crate: Option<HeldCrate>,
    /// Where the last crate was sent, for as long as the cursor rests there.
    sent_to: Option<Tile>,
}

struct HeldCrate {
    tile: Tile,
    /// The session's revision; any step lets go.
    revision: u64,
    search: Task<CrateDrag>,
    reach: Option<CrateDrag>,
    /// Whether the press that took hold is still down.
    dragging: bool,
    /// Where it is to go, as soon as the search is done.
    target: Option<Tile>,
}

impl CrateSelection {
    /// The crate's tile.
    pub fn held(&self) -> Option<Tile> {
        self.held_crate.as_ref().map(|held_crate| held_crate.tile)
    }

    /// Where it can go, once that is known.
    pub fn reach(&self) -> Option<&CrateDrag> {
        self.held_crate.as_ref()?.reach.as_ref()
    }

    /// Whether the cursor has only been left where a crate was sent, and asks for nothing.
    pub fn is_resting(&self) -> bool {
        self.sent_to.is_some()
    }
}

impl Session {
    /// The cursor's tile, unless that is off the level.
    pub(super) fn tile_under(&self, cursor: &Cursor) -> Option<Tile> {
        cursor
            .point()
            .filter(|&point| self.level().covers(point))
            .map(|point| point.tile())
    }
    pub(super) fn has_crate(&self, tile: Tile) -> bool {
        self.scene()
            .named("crate")
            .any(|piece| piece.tile() == tile)
    }

    /// The push that a click on `tile` asks for, if the player stands squarely beside it.
    pub(super) fn push_towards(&self, tile: Tile) -> Option<Waypoint> {
        let way = self
            .scene()
            .player()
            .tile()
            .direction_to(tile)
            .filter(|way| !way.is_diagonal())?;
        Some(Waypoint::new(Step::Push(way), tile.centre(), Cost::ONE))
    }
}

/// Takes hold of the crate that is clicked, lets go of it, or notes where it is to go.
pub(super) fn grab_crate(
    session: If<Res<Session>>,
    map: Single<&WalkMap>,
    input: PlayerInput,
    player: Single<(&mut Agent, &PathQueue), With<Player>>,
    mut cursor: ResMut<Cursor>,
    mut drag: ResMut<CrateSelection>,
) {
    let ((mut agent, queue), PlayerInput { controls, actions }) = (player.into_inner(), input);
    let walking = agent.is_planning() || !queue.is_empty();
    drag.sent_to.take_if(|&mut tile| {
        cursor.tile() != Some(tile)
            || actions.just_pressed(&WalkAction::Go)
            || !(walking || session.has_crate(tile))
    });
    let Some(grid) = map
        .terrain()
        .as_grid()
        .filter(|_| session.puzzle().has("crate"))
    else {
        return;
    };
    drag.held_crate.take_if(|held_crate| {
        held_crate.revision != session.revision()
            || !controls.clicks
            || actions.just_pressed(&WalkAction::Stop)
    });
    let hovered = session.tile_under(&cursor).filter(|_| controls.clicks);
    let on_crate = hovered.filter(|&tile| session.has_crate(tile));
    if on_crate.is_some() || drag.held_crate.is_some() {
        cursor.claim();
    }

    let may_interrupt = controls.steering || queue.waypoints().next().is_none();
    // The tap with which a finger ends its drag is not another click.
    let is_dragging = drag.held_crate.as_ref().is_some_and(|held| held.dragging);
    let clicked = actions.just_pressed(&WalkAction::Go) && !is_dragging;
    let seized = actions.just_pressed(&WalkAction::Drag) && on_crate.is_some();
    match (hovered.filter(|_| clicked || seized), &mut drag.held_crate) {
        (Some(tile), Some(held_crate)) if clicked && tile == held_crate.tile => {
            drag.held_crate = None
        }
        (Some(tile), _) if on_crate.is_some() && may_interrupt => {
            agent.stop();
            let (puzzle, state, grid) = (
                session.puzzle().clone(),
                session.history.state().clone(),
                grid.clone(),
            );
            let search = Task::spawn_unless(grid.area() <= 32 * 32, async move {
                CrateDrag::new(puzzle.scene(&state), &grid, tile)
                    .await
                    .verified(&puzzle, &state)
                    .await
            });
            drag.held_crate = Some(HeldCrate {
                tile,
                revision: session.revision(),
                search,
                reach: None,
                dragging: true,
                target: None,
            });
        }
        (Some(tile), Some(held_crate)) => held_crate.target = Some(tile),
        _ => {}
    }
}

/// Gives the order that moves the held crate, once its place and the way there are known.
pub(super) fn move_crate(
    session: If<Res<Session>>,
    input: PlayerInput,
    player: Single<(Entity, &mut Agent), With<Player>>,
    cursor: Res<Cursor>,
    mut drag: ResMut<CrateSelection>,
    mut refusals: MessageWriter<Refused>,
) {
    let ((entity, mut agent), hovered) = (player.into_inner(), session.tile_under(&cursor));
    let Some(held_crate) = &mut drag.held_crate else {
        return;
    };
    match held_crate.search.poll() {
        Some(Ok(reach)) => held_crate.reach = Some(reach),
        Some(Err(_)) => return drag.held_crate = None,
        None => {}
    }
    let is_down = [WalkAction::Go, WalkAction::Drag]
        .iter()
        .any(|action| input.actions.pressed(action));
    if held_crate.dragging && !is_down {
        if hovered.is_none() {
            return drag.held_crate = None;
        }
        held_crate.dragging = false;
        held_crate.target = hovered.filter(|&tile| tile != held_crate.tile);
        if let Some(push) = session
            .push_towards(held_crate.tile)
            .filter(|_| hovered == Some(held_crate.tile))
        {
            agent.then_follow(vec![push]);
            drag.held_crate = None;
            return;
        }
    }
    let Some(reach) = &held_crate.reach else {
        return;
    };
    let (point, reason) = match held_crate.target.map(|target| (target, reach.plan(target))) {
        Some((target, Some(waypoints))) => {
            agent.then_follow(waypoints);
            (drag.held_crate, drag.sent_to) = (None, Some(target));
            return;
        }
        Some((target, None)) => (target.centre(), "The crate cannot be pushed there"),
        None if !held_crate.dragging && reach.tiles().next().is_none() => (
            held_crate.tile.centre(),
            "That crate cannot be moved from here",
        ),
        None => return,
    };
    refusals.write(Refused {
        agent: entity,
        point,
        reason: Refusal::new(reason),
    });
    drag.held_crate = None;
}
