//! Where the cursor is on the screen, and whether UI keeps it from the level.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
    ui::{ComputedStackIndex, FocusPolicy},
    window::PrimaryWindow,
};

use crate::{
    nav::{Point, Tile},
    walk::{Fingers, Goal, PacedInput},
};

/// What the mouse, or a finger, is over.
#[derive(Resource, Clone, Debug, Default)]
pub struct Cursor {
    screen: Option<Vec2>,
    over_ui: Option<Entity>,
    is_touch: bool,
    /// The UI that a finger came down on. It stays with that, wherever it slides.
    captured_by: Option<Entity>,
    pub(super) point: Option<Point>,
    pub(super) map: Option<Entity>,
    /// The place in a 2D world that it is over.
    pub(super) world: Option<Vec2>,
    pub(super) usable: Option<Entity>,
    /// Where a click would send the player; `None` when the game will see to the click itself.
    pub(super) goal: Option<Goal>,
}

impl Cursor {
    /// Physical pixels from the window's top-left, while the cursor is in the window.
    pub fn screen(&self) -> Option<Vec2> {
        self.screen
    }

    /// Whether a touch screen was used more lately than a mouse. The cursor then has a place only while
    /// one finger is down.
    pub fn is_touch(&self) -> bool {
        self.is_touch
    }

    /// Whether a finger that came down on the level is still down.
    pub(crate) fn is_finger_aiming(&self) -> bool {
        self.is_touch && self.screen.is_some() && self.captured_by.is_none()
    }

    /// The UI node that keeps clicks from the level: the topmost one under the cursor that is a
    /// button, has a background or has `FocusPolicy::Block`.
    pub fn over_ui(&self) -> Option<Entity> {
        self.over_ui
    }

    /// The point of the level under the cursor, unless UI is in the way. It may be off the map.
    pub fn point(&self) -> Option<Point> {
        self.point
    }

    /// The tile that holds [`Self::point`].
    pub fn tile(&self) -> Option<Tile> {
        self.point.map(Point::tile)
    }

    /// The map that [`Self::point`] is on.
    pub fn map(&self) -> Option<Entity> {
        self.map
    }

    /// The [`Usable`](crate::walk::Usable) entity under the cursor.
    pub fn usable(&self) -> Option<Entity> {
        self.usable
    }

    /// Keeps a click in this frame from ordering the player, and hides its preview. Call it from a
    /// system in [`ClaimClicks`](crate::walk::ClaimClicks).
    pub fn claim(&mut self) {
        self.goal = None;
    }

    /// Sends a click in this frame, and its preview, to `goal`. Call it from a system in
    /// [`ClaimClicks`](crate::walk::ClaimClicks).
    pub fn redirect(&mut self, goal: impl Into<Goal>) {
        self.goal = Some(goal.into());
    }

    /// The point that a click would send the player to, unless it has been claimed or leads to a thing.
    pub(crate) fn aim(&self) -> Option<Point> {
        self.goal.as_ref()?.as_point()
    }
}

pub(super) fn find_cursor(
    window: Single<&Window, With<PrimaryWindow>>,
    input: Res<PacedInput>,
    fingers: Res<Fingers>,
    ui: UiHitTest,
    mut cursor: ResMut<Cursor>,
) {
    let physical = |logical| logical * window.scale_factor();
    cursor.is_touch = fingers.in_use;
    cursor.screen = match fingers.in_use {
        true => fingers.cursor().map(physical),
        false => (input.held_cursor().map(physical)).or(window.physical_cursor_position()),
    };
    let under = cursor.screen.and_then(|screen| ui.topmost_at(screen));
    if fingers.has_just_landed() || !fingers.is_active() {
        cursor.captured_by = under.filter(|_| fingers.is_active());
    }
    cursor.over_ui = under.or(cursor.captured_by);
}

#[derive(QueryData)]
struct UiNode {
    entity: Entity,
    layout: &'static ComputedNode,
    transform: &'static UiGlobalTransform,
    depth: &'static ComputedStackIndex,
    policy: &'static FocusPolicy,
    background: &'static BackgroundColor,
    visible: &'static InheritedVisibility,
    clip: Option<&'static CalculatedClip>,
}

/// Finds the UI under a pixel. Unlike Bevy's picking, it looks through nodes that only lay others out.
#[derive(SystemParam)]
pub(crate) struct UiHitTest<'w, 's>(Query<'w, 's, UiNode>);

impl UiHitTest<'_, '_> {
    /// See [`Cursor::over_ui`].
    pub fn topmost_at(&self, screen: Vec2) -> Option<Entity> {
        let covering = self.0.iter().filter(|node| {
            (*node.policy == FocusPolicy::Block || !node.background.0.is_fully_transparent())
                && node.visible.get()
                && node.clip.is_none_or(|clip| clip.clip.contains(screen))
                && node.layout.contains_point(*node.transform, screen)
        });
        covering
            .max_by_key(|node| node.depth.0)
            .map(|node| node.entity)
    }
}
