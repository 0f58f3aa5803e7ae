//! Knowing a puzzle by its content, whatever its file, title, look or par.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::{
    level::{Cell, Layout, Level, ObjectSpec, Placement, Value},
    nav::Point,
};

/// A hash of all that bears on how a level plays and is scored. Saves hold it, so the bytes that go
/// into it are part of the save format.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PuzzleId(String);

impl PuzzleId {
    /// `level` is in reading order, as every format gives it.
    pub fn of(level: &Level, kinds: &[ObjectSpec]) -> Self {
        let mut digest = Digest(Xxh3Default::new());
        digest.layout(&level.layout);
        digest.text(level.movement.name());
        digest.text(level.scored_by().name());
        digest.whole(level.cut_corners.into());
        digest.whole(level.max_turns.map_or(-1, i64::from));
        digest.real(level.radius);
        digest.points(&[level.start]);
        digest.points(&level.exits);
        for object in &level.objects {
            digest.object(object, kinds.iter().find(|kind| kind.name == object.name));
        }
        // Only when set, so that a level without one keeps the id that saves know it by. No object
        // has an empty name, so this cannot be mistaken for one.
        if let Some(max_clicks) = level.max_clicks {
            digest.text("");
            digest.whole(max_clicks.into());
        }
        if level.moves().is_hex() {
            digest.text(&format!(" {:?}", level.moves()));
        }
        Self(format!("{:032x}", digest.0.digest128()))
    }
}

struct Digest(Xxh3Default);

impl Digest {
    fn whole(&mut self, number: i64) {
        self.0.update(&number.to_le_bytes());
    }

    fn count(&mut self, count: usize) {
        self.whole(count as i64);
    }

    fn real(&mut self, number: f64) {
        // Adding zero turns -0.0 into 0.0.
        self.0.update(&(number + 0.0).to_le_bytes());
    }

    fn text(&mut self, text: &str) {
        self.count(text.len());
        self.0.update(text.as_bytes());
    }

    fn points(&mut self, points: &[Point]) {
        self.count(points.len());
        for point in points {
            self.real(point.x);
            self.real(point.y);
        }
    }

    fn layout(&mut self, layout: &Layout) {
        match layout {
            Layout::Tiles(tiles) => {
                self.text("tiles");
                self.whole(tiles.width().into());
                self.whole(tiles.height().into());
                // Only the places where the cost changes, since a map may have 16 million tiles.
                let mut last = None;
                for (index, (_, cell)) in tiles.cells().enumerate() {
                    let cost = match cell {
                        Cell::Void => -1.0,
                        Cell::Wall => 0.0,
                        Cell::Ground(_, cost) => cost.as_f64(),
                    };
                    if last.replace(cost) != Some(cost) {
                        self.count(index);
                        self.real(cost);
                    }
                }
            }
            Layout::Floor(plan) => {
                self.text("floor");
                for rings in [&plan.outlines, &plan.holes] {
                    self.count(rings.len());
                    rings.iter().for_each(|ring| self.points(ring));
                }
            }
        }
    }

    /// A property that spells out its default counts for nothing.
    fn object(&mut self, object: &Placement, kind: Option<&ObjectSpec>) {
        let is_default = |name: &str, value: &Value| {
            let mut properties = kind.into_iter().flat_map(|kind| &kind.properties);
            properties.any(|property| property.name == name && property.default == *value)
        };
        self.text(&object.name);
        self.points(&[object.at]);
        for (name, value) in &object.properties {
            if is_default(name, value) {
                continue;
            }
            self.text(name);
            match value {
                Value::Flag(flag) => self.whole((*flag).into()),
                Value::Number(number) => self.whole(*number),
                Value::Text(text) => self.text(text),
                Value::Tiles(tiles) => {
                    self.points(&tiles.iter().map(|tile| tile.centre()).collect::<Vec<_>>());
                }
            }
        }
        self.text("");
    }
}
