//! Click to use.

use bevy::prelude::*;

use super::Cursor;
use crate::walk::{Goal, Player, map::Locator};

/// Marks a thing that the player walks up to when it is clicked. [`Used`](crate::walk::Used) then
/// tells the game. It is clicked on the tiles that it covers.
///
/// ```
/// use bevy::prelude::*;
/// use footfall::prelude::*;
///
/// fn add_chest(mut commands: Commands) {
///     commands
///         .spawn((Usable::default(), Obstacle, Position::from(Tile::new(3, 4))))
///         .observe(|used: On<Used>| println!("{} opens the chest", used.agent));
/// }
/// # bevy::ecs::system::assert_is_system(add_chest);
/// ```
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[doc(alias = "interactable")]
pub struct Usable {
    bounds: Option<Rect>,
    range: Option<f64>,
}

impl Usable {
    /// In 2D, lets it be clicked inside `bounds` too, in its own space: for a sprite that stands up from
    /// its tile.
    #[must_use]
    pub fn with_bounds(mut self, bounds: Rect) -> Self {
        self.bounds = Some(bounds);
        self
    }

    /// Has it used from [within](Goal::within) this range, rather than from next to it.
    #[must_use]
    pub fn with_range(mut self, range: f64) -> Self {
        self.range = Some(range);
        self
    }
}

/// Of several under the cursor, it takes the one that is drawn in front.
pub(super) fn find_usable(
    things: Query<
        (
            Entity,
            &Usable,
            Option<&GlobalTransform>,
            Option<&InheritedVisibility>,
        ),
        Without<Player>,
    >,
    locator: Locator,
    mut cursor: ResMut<Cursor>,
) {
    let under = things
        .iter()
        .filter(|&(entity, usable, transform, visible)| {
            let (Some(point), Some((map, at, footprint))) =
                (cursor.point(), locator.locate(entity))
            else {
                return false;
            };
            let covers = |along: f64, first: f64, tiles: u8| {
                (-0.5..f64::from(tiles) - 0.5).contains(&(along - first))
            };
            let in_bounds = || {
                let local = transform?
                    .affine()
                    .inverse()
                    .transform_point3(cursor.world?.extend(0.0));
                Some(usable.bounds?.contains(local.truncate()))
            };
            cursor.map() == Some(map)
                && visible.is_none_or(|visible| visible.get())
                && (covers(point.x, at.x, footprint.width())
                    && covers(point.y, at.y, footprint.height())
                    || in_bounds() == Some(true))
        });
    let depth =
        |transform: Option<&GlobalTransform>| transform.map_or(0.0, |one| one.translation().z);
    let front = under.max_by(|one, other| depth(one.2).total_cmp(&depth(other.2)));
    cursor.usable = front.map(|thing| thing.0);
    if let Some((entity, usable, ..)) = front {
        let goal = Goal::using(entity);
        cursor.redirect(match usable.range {
            Some(range) => Goal::within(range, goal),
            None => goal,
        });
    }
}

/// Finds the entities that a click would lead to, for its preview.
pub(super) fn locate_goal(locator: Locator, mut cursor: ResMut<Cursor>) {
    if let Some(goal) = &mut cursor.goal {
        goal.track(&locator);
    }
}
