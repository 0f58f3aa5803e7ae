//! After a win that missed par: the player's whole route, with the order that put par out of reach.

use bevy::prelude::*;

use super::draw_route;
use crate::{
    play::{Replay, Review, Session},
    rules::Status,
    save::beats,
    view::{CameraRig, Layer, Sketch, slides, widgets::palette},
    walk::{PathQueue, Player},
};

/// With more orders than this, only the mistake is numbered. Of those that end in one place, one is.
const MAX_NUMBERED: usize = 12;

pub(super) fn draw_miss(
    session: If<Res<Session>>,
    replay: Option<Res<Replay>>,
    review: Res<Review>,
    queue: Single<&PathQueue, With<Player>>,
    rig: Res<CameraRig>,
    ui_scale: Res<UiScale>,
    mut sketch: ResMut<Sketch>,
) {
    let has_missed = (session.thresholds().par).is_some_and(|par| beats(par, session.score()));
    if session.status() != Status::Won || !has_missed || replay.is_some() || !queue.is_empty() {
        return;
    }
    let (orders, mut at) = (session.history().orders(), session.level().start);
    let mut legs = Vec::from_iter(orders.iter().zip(0..).filter_map(|(order, index)| {
        let to = order.last()?.to;
        Some((
            review.mistake() == Some(index),
            index,
            std::mem::replace(&mut at, to),
            to,
            order,
        ))
    }));
    legs.sort_by_key(|&(is_mistake, ..)| is_mistake);
    for (drawn, &(is_mistake, index, from, to, order)) in (1..).zip(&legs) {
        let colour = if is_mistake {
            palette::DANGER
        } else {
            palette::PRIMARY
        };
        draw_route(
            &mut sketch,
            &rig,
            from,
            slides::unfold(session.scene(), from, order),
            colour,
        );
        if is_mistake {
            sketch.glow(to).tint(colour).on(Layer::Overhead);
        }
        let is_covered = || legs[drawn..].iter().any(|&(.., later, _)| later == to);
        if is_mistake || orders.len() <= MAX_NUMBERED && !is_covered() {
            let corner = crate::nav::Point::new(to.x + 0.35, to.y - 0.35);
            let plate = if is_mistake {
                palette::DANGER_DEEP
            } else {
                palette::NIGHT
            };
            sketch
                .label((index + 1).to_string(), corner, 14.0 * ui_scale.0)
                .plate(plate);
        }
    }
}
