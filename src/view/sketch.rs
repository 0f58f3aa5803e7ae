//! Things drawn afresh each frame: markers, tints, lines and labels. Their entities come from a pool,
//! which grows to the busiest frame so far and no further.

use bevy::{prelude::*, sprite::Anchor};

use super::{CameraRig, Layer, art, world};
use crate::{level::Projection, nav::Point, play::TILE};

/// This frame's drawing. Places are level points and sizes are in tiles; later marks lie on top.
#[derive(Resource, Default)]
pub(crate) struct Sketch {
    marks: Vec<Mark>,
    labels: Vec<Label>,
}

pub(crate) struct Mark {
    image: Handle<Image>,
    at: Point,
    size: Vec2,
    colour: Color,
    angle: f32,
    /// It is turned further, to point from one of these to the other.
    aim: Option<(Point, Point)>,
    fit: Fit,
    layer: Layer,
}

/// How a mark follows the board's projection, other than by its place.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Upright,
    /// It reaches from one end of its aim to the other.
    Line,
    /// It marks a tile. Off a square grid it is this picture instead, as wide and high as a tile is.
    Tile(&'static str),
}

pub(crate) struct Label {
    text: String,
    at: Point,
    pixels: f32,
    colour: Color,
    anchor: Anchor,
    plate: Option<Color>,
    layer: Layer,
}

impl Sketch {
    /// One tile across, untinted, among the marks.
    pub fn image(&mut self, image: Handle<Image>, at: impl Into<Point>) -> &mut Mark {
        self.marks.push_mut(Mark {
            image,
            at: at.into(),
            size: Vec2::ONE,
            colour: Color::WHITE,
            angle: 0.0,
            aim: None,
            fit: Fit::Upright,
            layer: Layer::Marks,
        })
    }

    /// A shipped sprite, as [`Self::image`].
    pub fn sprite(&mut self, name: &str, at: impl Into<Point>) -> &mut Mark {
        self.image(art::sprite(name), at)
    }

    /// An outline round a tile.
    pub fn glow(&mut self, at: impl Into<Point>) -> &mut Mark {
        self.sprite("glow", at).fitted(Fit::Tile("ring"))
    }

    /// A wash of colour over a tile.
    pub fn wash(&mut self, at: impl Into<Point>, colour: impl Into<Color>) -> &mut Mark {
        self.image(Handle::default(), at)
            .fitted(Fit::Tile("disc"))
            .tint(colour)
    }

    /// A plain rectangle between opposite corners.
    pub fn rectangle(
        &mut self,
        corner: Point,
        opposite: Point,
        colour: impl Into<Color>,
    ) -> &mut Mark {
        let size = ((world(opposite) - world(corner)) / TILE).abs();
        self.image(Handle::default(), corner.lerp(opposite, 0.5))
            .stretch(size)
            .tint(colour)
    }

    pub fn disc(
        &mut self,
        at: impl Into<Point>,
        diameter: f32,
        colour: impl Into<Color>,
    ) -> &mut Mark {
        self.sprite("disc", at).size(diameter).tint(colour)
    }

    /// A line with smooth sides and square ends.
    pub fn line(
        &mut self,
        from: Point,
        to: Point,
        width: f32,
        colour: impl Into<Color>,
    ) -> &mut Mark {
        // The picture's sides fade out, and it looks this much thinner than it is.
        let size = Vec2::new(from.distance(to) as f32, width * 1.23);
        self.sprite("line", from.lerp(to, 0.5))
            .stretch(size)
            .tint(colour)
            .facing(from, to)
            .fitted(Fit::Line)
    }

    /// Bold white text, centred on `at`, `pixels` high on screen whatever the zoom.
    pub fn label(
        &mut self,
        text: impl Into<String>,
        at: impl Into<Point>,
        pixels: f32,
    ) -> &mut Label {
        self.labels.push_mut(Label {
            text: text.into(),
            at: at.into(),
            pixels,
            colour: Color::WHITE,
            anchor: Anchor::CENTER,
            plate: None,
            layer: Layer::Labels,
        })
    }
}

impl Mark {
    pub fn size(&mut self, side: f32) -> &mut Self {
        self.stretch(Vec2::splat(side))
    }

    pub fn stretch(&mut self, size: Vec2) -> &mut Self {
        self.size = size;
        self
    }

    pub fn tint(&mut self, colour: impl Into<Color>) -> &mut Self {
        self.colour = colour.into();
        self
    }

    /// Turns it anticlockwise.
    pub fn turn(&mut self, radians: f32) -> &mut Self {
        self.angle += radians;
        self
    }

    /// Turns a picture that points right to point the way from `from` to `to`.
    pub fn facing(&mut self, from: Point, to: Point) -> &mut Self {
        self.aim = Some((from, to));
        self
    }

    fn fitted(&mut self, fit: Fit) -> &mut Self {
        self.fit = fit;
        self
    }

    /// Takes it from the level into its picture.
    fn project(&mut self, projection: Projection) {
        self.at = projection.project(self.at);
        if let Some((from, to)) = self.aim {
            let [from, to] = [from, to].map(|end| projection.project(end));
            self.angle += (world(to) - world(from)).to_angle();
            if self.fit == Fit::Line {
                (self.at, self.size.x) = (from.lerp(to, 0.5), from.distance(to) as f32);
            }
        }
        if let Fit::Tile(round) = self.fit
            && !projection.is_square()
        {
            let share = if projection.hexagons.is_some() {
                0.85
            } else {
                0.7
            };
            (self.image, self.size) = (
                art::sprite(round),
                self.size * Vec2::from(projection.cell.map(|side| side as f32)) * share,
            );
        }
    }

    pub fn on(&mut self, layer: Layer) -> &mut Self {
        self.layer = layer;
        self
    }
}

impl Label {
    pub fn tint(&mut self, colour: impl Into<Color>) -> &mut Self {
        self.colour = colour.into();
        self
    }

    /// Lets the walker and objects stand in front of it.
    pub fn on_ground(&mut self) -> &mut Self {
        self.layer = Layer::Marks;
        self
    }

    /// Which part of the text is at its point.
    pub fn anchor(&mut self, anchor: Anchor) -> &mut Self {
        self.anchor = anchor;
        self
    }

    /// Puts a centred label on a plate with round ends.
    pub fn plate(&mut self, colour: impl Into<Color>) -> &mut Self {
        self.plate = Some(colour.into());
        self
    }
}

/// Marks an entity of the pool.
#[derive(Component)]
pub(super) struct Pooled;

pub(super) fn flush_marks(
    mut sketch: ResMut<Sketch>,
    rig: Res<CameraRig>,
    mut pool: Query<(&mut Sprite, &mut Transform, &mut Visibility), With<Pooled>>,
    mut commands: Commands,
) {
    (sketch.marks.iter_mut()).for_each(|mark| mark.project(rig.projection));
    (sketch.labels.iter_mut()).for_each(|label| label.at = rig.project(label.at));
    let plates: Vec<_> = sketch
        .labels
        .iter_mut()
        .filter_map(|label| {
            let (colour, em) = (label.plate?, label.pixels / rig.zoom());
            let letters = label.text.chars().count() as f32;
            let (height, half) = (em * 1.6, (letters * 0.54 - 0.6).max(0.0) * em / 2.0);
            if rig.sees_in_picture(label.at) {
                label.at = rig.keep_in_view(label.at, Vec2::new(half + em, em));
            }
            Some((label.at, height, f64::from(half), colour))
        })
        .collect();
    for (at, height, half, colour) in plates {
        let (left, right) = (Point::new(at.x - half, at.y), Point::new(at.x + half, at.y));
        sketch
            .image(Handle::default(), at)
            .stretch(Vec2::new(half as f32 * 2.0, height))
            .tint(colour)
            .on(Layer::Labels);
        sketch.disc(left, height, colour).on(Layer::Labels);
        sketch.disc(right, height, colour).on(Layer::Labels);
    }

    let mut pool = pool.iter_mut();
    for (index, mark) in sketch.marks.drain(..).enumerate() {
        let sprite = Sprite {
            image: mark.image,
            color: mark.colour,
            custom_size: Some(mark.size * TILE),
            ..default()
        };
        let depth = mark.layer.z() + (index as f32 * 1e-4).min(8.0);
        let transform = Transform::from_translation(world(mark.at).extend(depth))
            .with_rotation(Quat::from_rotation_z(mark.angle));
        match pool.next() {
            Some((mut old_sprite, mut old_transform, mut visibility)) => {
                if (&old_sprite.image, old_sprite.color, old_sprite.custom_size)
                    != (&sprite.image, sprite.color, sprite.custom_size)
                {
                    *old_sprite = sprite;
                }
                old_transform.set_if_neq(transform);
                visibility.set_if_neq(Visibility::Visible);
            }
            None => _ = commands.spawn((Pooled, sprite, transform)),
        }
    }
    pool.for_each(|(.., mut visibility)| _ = visibility.set_if_neq(Visibility::Hidden));
}

type PooledLabel<'a> = (
    &'a mut Text2d,
    &'a mut TextFont,
    &'a mut TextColor,
    &'a mut Anchor,
    &'a mut Transform,
    &'a mut Visibility,
);

pub(super) fn flush_labels(
    mut sketch: ResMut<Sketch>,
    rig: Res<CameraRig>,
    mut pool: Query<PooledLabel, With<Pooled>>,
    mut commands: Commands,
) {
    let mut pool = pool.iter_mut();
    for label in sketch.labels.drain(..) {
        // Whole sizes only, since each size is drawn into a glyph atlas of its own.
        let font = TextFont {
            font: art::font(true).into(),
            font_size: FontSize::Px(label.pixels.round().max(1.0)),
            ..default()
        };
        let transform = Transform::from_translation(world(label.at).extend(label.layer.z() + 9.0))
            .with_scale(Vec2::splat(TILE / rig.zoom()).extend(1.0));
        match pool.next() {
            Some((
                mut text,
                mut old_font,
                mut colour,
                mut anchor,
                mut old_transform,
                mut visibility,
            )) => {
                if text.0 != label.text {
                    text.0 = label.text;
                }
                old_font.set_if_neq(font);
                colour.set_if_neq(TextColor(label.colour));
                anchor.set_if_neq(label.anchor);
                old_transform.set_if_neq(transform);
                visibility.set_if_neq(Visibility::Visible);
            }
            None => {
                _ = commands.spawn((
                    Pooled,
                    Text2d(label.text),
                    font,
                    TextColor(label.colour),
                    label.anchor,
                    transform,
                ))
            }
        }
    }
    pool.for_each(|(.., mut visibility)| _ = visibility.set_if_neq(Visibility::Hidden));
}
