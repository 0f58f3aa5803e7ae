//! Object layers: each object is something for the rules, a shape on the ground, or scenery.

use ::tiled::{
    DrawOrder, Object, ObjectAlignment, ObjectLayer, ObjectShape, ObjectTile, Orientation,
    TileData, Tileset,
};

use super::{
    build::Builder,
    geometry::Geometry,
    layers::{Style, opacity},
    marks::Paths,
    shape::Outline,
    tiles::collision_shapes,
};
use crate::{
    level::{
        Cell, Placement, Problem,
        art::{Decoration, Stamp},
        format::import::settings,
    },
    nav::{Point, Tile},
};

/// The size in pixels of a tile's own picture, in which its collision shapes are drawn.
pub(super) fn natural_size(tileset: &Tileset, tile: Option<&TileData>) -> [f64; 2] {
    let own_image = tile
        .and_then(|tile| tile.image_rect)
        .filter(|part| part.width > 0 && part.height > 0);
    let shared = [tileset.tile_width, tileset.tile_height].map(f64::from);
    own_image.map_or(shared, |part| [part.width, part.height].map(f64::from))
}

/// Its own, or else its tile's.
pub(super) fn class_of(object: &Object) -> String {
    let tile = object.get_tile().and_then(|tile| tile.get_tile());
    tile.filter(|_| object.user_type.is_empty())
        .map_or_else(|| object.user_type.clone(), |tile| tile.user_type.clone())
}

/// Where a tile object's picture lies, in pixels from the object's own position.
struct Frame {
    corner: [f64; 2],
    size: [f64; 2],
    natural: [f64; 2],
    flipped: [bool; 2],
    origin: Point,
}

impl Frame {
    fn of(object: &Object, tile: &ObjectTile, geometry: &Geometry) -> Self {
        let tileset = tile.get_tileset();
        let natural = natural_size(tileset, tile.get_tile().as_deref());
        let size = match object.shape {
            ObjectShape::Rect { width, height } if width > 0.0 && height > 0.0 => {
                [width, height].map(f64::from)
            }
            _ => natural,
        };
        let anchor = match tileset.object_alignment {
            ObjectAlignment::TopLeft => [0.0, 0.0],
            ObjectAlignment::Top => [0.5, 0.0],
            ObjectAlignment::TopRight => [1.0, 0.0],
            ObjectAlignment::Left => [0.0, 0.5],
            ObjectAlignment::Center => [0.5, 0.5],
            ObjectAlignment::Right => [1.0, 0.5],
            ObjectAlignment::Unspecified if geometry.orientation == Orientation::Isometric => {
                [0.5, 1.0]
            }
            ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
            ObjectAlignment::Bottom => [0.5, 1.0],
            ObjectAlignment::BottomRight => [1.0, 1.0],
        };
        let natural = natural.map(|side| side.max(1.0));
        let offset = [tileset.offset_x, tileset.offset_y].map(f64::from);
        Self {
            corner: [0, 1].map(|axis| (offset[axis] / natural[axis] - anchor[axis]) * size[axis]),
            size,
            natural,
            flipped: [tile.flip_h, tile.flip_v],
            origin: geometry.object_origin(object),
        }
    }

    /// `outline`, which is in the tile's pixels, in those of the object's layer.
    fn place(&self, outline: Outline, object: &Object) -> Outline {
        let along = |axis: usize, pixels: f64| {
            let share = pixels / self.natural[axis];
            self.corner[axis]
                + self.size[axis]
                    * if self.flipped[axis] {
                        1.0 - share
                    } else {
                        share
                    }
        };
        (outline.map(|point| Point::new(along(0, point.x), along(1, point.y))))
            .placed_at(self.origin, object)
    }

    fn whole(&self, object: &Object) -> Outline {
        self.place(Outline::rectangle(self.natural[0], self.natural[1]), object)
    }
}

impl Builder<'_> {
    /// What an object takes up on the ground, in its layer's pixels. Off a square grid a picture stands
    /// upright, on the tile at its foot.
    pub(super) fn ground_outline(&self, object: &Object) -> Outline {
        let geometry = self.geometry;
        let Some(tile) = object.get_tile() else {
            let shape = Outline::shape_of(object).map(|corner| geometry.object_offset(corner));
            return shape.placed_at(geometry.object_origin(object), object);
        };
        let whole = Frame::of(object, &tile, geometry).whole(object);
        let (centre, bottom) = (whole.centre(), whole.span(|corner| corner.y).1);
        let foot = Point::new(centre.x, centre.y.max(bottom - geometry.grid[1] / 2.0));
        if geometry.is_orthogonal() {
            whole
        } else {
            whole.map(|_| foot)
        }
    }

    pub(super) fn place_objects(
        &mut self,
        layer: &ObjectLayer,
        style: &Style,
        paths: &Paths,
    ) -> Result<(), Problem> {
        let mut pictures = Vec::new();
        for object in layer.objects() {
            let (outline, id) = (self.ground_outline(&object), object.id());
            if !outline.is_finite() {
                return Err(Problem::error(format!(
                    "object {id}: its position or size is not a finite number"
                )));
            }
            let (tile, class) = (
                object.get_tile().and_then(|tile| tile.get_tile()),
                class_of(&object),
            );
            let Some(name) = [&class, &object.name]
                .into_iter()
                .find_map(|name| self.kind_named(name))
            else {
                self.shape_ground(&object, &outline, style)?;
                pictures.push((object, None));
                continue;
            };
            let along = self
                .corners(&object, style)
                .and_then(|corners| self.mark_along(name, &corners));
            let mark = along.unwrap_or_else(|| {
                Placement::new(name, self.geometry.on_level(outline.centre(), style).tile())
            });
            let own = Vec::from_iter(
                [&object.properties]
                    .into_iter()
                    .chain(tile.as_ref().map(|tile| &tile.properties)),
            );
            let place = mark.at.tile();
            match self.read_mark(mark, &own, &class, paths) {
                Ok(mark) => self.draft.mark(mark)?,
                Err(cause) => self.draft.warn(format!(
                    "the {name} that is object {id} is left out: {cause}"
                )),
            }
            pictures.push((object, Some(place)));
        }
        if layer.draw_order == DrawOrder::TopDown {
            let down = |object: &Object| self.geometry.object_origin(object).y;
            pictures.sort_by(|first, second| down(&first.0).total_cmp(&down(&second.0)));
        }
        pictures.retain(|(object, _)| style.visible && object.visible);
        (pictures.iter()).try_for_each(|(object, place)| self.decorate(object, *place, style))
    }

    /// Applies whatever ground the object's layer, its properties or its tile ask for.
    fn shape_ground(
        &mut self,
        object: &Object,
        outline: &Outline,
        style: &Style,
    ) -> Result<(), Problem> {
        if matches!(object.shape, ObjectShape::Text { .. }) {
            return Ok(());
        }
        let (tile, class) = (object.get_tile(), class_of(object));
        let data = tile.as_ref().and_then(ObjectTile::get_tile);
        let both = Vec::from_iter(
            [&object.properties]
                .into_iter()
                .chain(data.as_ref().map(|tile| &tile.properties)),
        );
        let own = self.classes.lookup(&both[..1], "");
        // In a map made for another game, an object's `cost` is as likely to be its price.
        let (inherited, fault) = settings::ground(&self.classes.lookup(&both, &class));
        if let Some(cause) = fault {
            self.draft.warn(format!(
                "object {} does not set the ground: {cause}",
                object.id()
            ));
        }
        let ground = style
            .ground
            .filter(|ground| *ground == Cell::Wall)
            .or(settings::ground(&own).0);
        let shapes = data.as_deref().map_or(&[][..], collision_shapes);
        if let Some(tile) = tile.filter(|_| {
            ground.is_none() && !shapes.is_empty() && settings::collides(&own).is_none()
        }) {
            let frame = Frame::of(object, &tile, self.geometry);
            self.draft.report.by_property = true;
            return (shapes.iter()).try_for_each(|shape| {
                self.fill(&frame.place(Outline::of(shape), object), style, Cell::Wall)
            });
        }
        let ground = ground.or(inherited).or(style.ground);
        self.draft.report.by_property |= ground == Some(Cell::Wall) && ground != style.ground;
        ground.map_or(Ok(()), |ground| self.fill(outline, style, ground))
    }

    fn fill(&mut self, outline: &Outline, style: &Style, ground: Cell) -> Result<(), Problem> {
        let tiles = self.covered(outline, style)?;
        tiles
            .into_iter()
            .for_each(|tile| self.draft.cover(tile, Some(ground)));
        Ok(())
    }

    /// The tiles under an outline that is in its layer's pixels.
    pub(super) fn covered(
        &mut self,
        outline: &Outline,
        style: &Style,
    ) -> Result<Vec<Tile>, Problem> {
        let (geometry, mut tiles) = (self.geometry, Vec::new());
        let size = [self.draft.tiles.width(), self.draft.tiles.height()];
        if geometry.projection.hexagons.is_none() {
            let outline = outline.clone().map(|pixel| geometry.on_level(pixel, style));
            self.draft.import.spend(outline.work_to_cover(size))?;
            outline.cover(size, |tile| {
                tiles.extend(geometry.contains(tile).then_some(tile))
            });
            return Ok(tiles);
        }
        // A hexagon is covered if its centre is. A shape that covers none has those that its sides cross.
        let (outline, projection) = (
            outline
                .clone()
                .map(|pixel| geometry.in_picture(pixel, style)),
            geometry.projection,
        );
        let ((left, right), (top, bottom)) = (outline.span(|at| at.x), outline.span(|at| at.y));
        let (least, most) =
            projection.tiles_within(Point::new(left, top), Point::new(right, bottom));
        let (columns, rows) = (
            least.x.max(0)..most.x.min(size[0] as i32),
            least.y.max(0)..most.y.min(size[1] as i32),
        );
        self.draft
            .import
            .spend(columns.len() as u64 * rows.len() as u64 * outline.corners.len() as u64)?;
        let near = rows.flat_map(|y| columns.clone().map(move |x| Tile::new(x, y)));
        tiles.extend(near.filter(|tile| outline.contains(projection.project(tile.centre()))));
        if tiles.is_empty() {
            for (from, to) in outline
                .edges()
                .chain(outline.corners.first().map(|&only| (only, only)))
            {
                let steps = (from.distance(to) * 4.0).ceil().clamp(1.0, 1e5);
                self.draft
                    .import
                    .spend(steps as u64 * size_of::<Tile>() as u64)?;
                tiles.extend((0..=steps as u32).map(|step| {
                    projection
                        .unproject(from.lerp(to, f64::from(step) / steps))
                        .tile()
                }));
            }
        }
        Ok(tiles)
    }

    fn decorate(
        &mut self,
        object: &Object,
        object_at: Option<Tile>,
        style: &Style,
    ) -> Result<(), Problem> {
        if matches!(object.shape, ObjectShape::Text { .. }) {
            self.draft.warn("text objects are not drawn".to_owned());
        }
        let Some(tile) = object.get_tile() else {
            return Ok(());
        };
        let frame = Frame::of(object, &tile, self.geometry);
        let Some(stamp) = self
            .sheets
            .stamp(tile.get_tileset(), tile.id(), self.draft.import)?
        else {
            let foot = self
                .geometry
                .on_level(self.ground_outline(object).centre(), style);
            self.draft.leave_undrawn(foot.tile());
            return Ok(());
        };
        let art = &mut self.draft.art;
        art.decorations.push(Decoration {
            stamp: Stamp {
                flip_diagonal: tile.flip_d,
                flip_x: tile.flip_h,
                flip_y: tile.flip_v,
                ..stamp
            },
            centre: self
                .geometry
                .in_picture(frame.whole(object).centre(), style),
            size: self.geometry.length(frame.size),
            rotation: f64::from(object.rotation).to_radians(),
            opacity: style.opacity * opacity(object.opacity),
            tint: style.tint,
            depth: style.depth,
            layers_below: art.layers.len(),
            object_at,
        });
        Ok(())
    }
}
