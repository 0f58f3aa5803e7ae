//! What the previewed click would change: gems and keys taken, doors opened, floor fallen, gates moved.

use bevy::prelude::*;

use crate::{
    play::{Forecast, PredictedWalk, Session},
    rules::Piece,
    view::{Layer, Looks, Sketch, art, widgets::palette},
};

/// Each object that would look different, as it is and as it would be. Those that move have marks of
/// their own.
fn changes<'a>(
    session: &'a Session,
    walk: &'a PredictedWalk,
) -> impl Iterator<Item = (Piece<'a>, Piece<'a>)> {
    let [before, after] = [&walk.before, &walk.state].map(|state| session.puzzle().scene(state));
    before.pieces().zip(after.pieces()).filter(|&(old, new)| {
        !matches!(old.name(), "sentry" | "crate") && old.rules().pose(old) != new.rules().pose(new)
    })
}

/// Such as "takes 2 gems, spends a key".
pub(super) fn summary(session: &Session, walk: &PredictedWalk) -> String {
    let kinds: [(&str, Option<bool>, &str, &str); 6] = [
        ("gem", None, "takes", "gem"),
        ("key", None, "takes", "key"),
        ("door", None, "spends", "key"),
        ("crumble", None, "breaks", "tile"),
        ("gate", Some(false), "opens", "gate"),
        ("gate", Some(true), "shuts", "gate"),
    ];
    let phrases = kinds.into_iter().filter_map(|(name, blocks, verb, noun)| {
        let is_one = |(_, new): &(Piece, Piece)| {
            new.name() == name && blocks.is_none_or(|blocks| new.blocks() == blocks)
        };
        match changes(session, walk).filter(is_one).count() {
            0 => None,
            1 => Some(format!("{verb} a {noun}")),
            count => Some(format!("{verb} {count} {noun}s")),
        }
    });
    phrases.collect::<Vec<_>>().join(", ")
}

/// A tick on what would be taken, and on the rest the picture that it would have.
pub(super) fn draw_consequences(
    session: If<Res<Session>>,
    forecast: Res<Forecast>,
    looks: Res<Looks>,
    mut sketch: ResMut<Sketch>,
) {
    for (old, new) in forecast
        .walk
        .iter()
        .flat_map(|walk| changes(&session, walk))
    {
        let badge = crate::nav::Point::new(old.at().x + 0.3, old.at().y - 0.3);
        sketch.glow(old.at()).tint(Color::WHITE).on(Layer::Overhead);
        sketch.disc(badge, 0.56, Color::WHITE).on(Layer::Overhead);
        match new.rules().pose(new) {
            Some(pose) => {
                _ = sketch
                    .image(looks.picture(&pose).0, badge)
                    .size(0.42)
                    .on(Layer::Overhead)
            }
            None => {
                _ = sketch
                    .image(art::icon("check"), badge)
                    .size(0.4)
                    .tint(palette::PRIMARY)
                    .on(Layer::Overhead)
            }
        }
    }
}
