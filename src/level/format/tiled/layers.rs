//! A map's layers as one flat list, each with what its groups hand down to it.

use ::tiled::{ChunkData, Layer, LayerTileData, LayerType, Map, TileLayer};

use super::properties::Classes;
use crate::{
    level::{
        Cell,
        art::Depth,
        format::{
            WallChoice,
            import::{Import, LayerRole, depth_named, settings},
        },
    },
    nav::Tile,
};

/// A layer with one of these for its whole name always blocks, unless the user has chosen the walls.
const BLOCKING_NAMES: [&str; 6] = [
    "collision",
    "collisions",
    "wall",
    "walls",
    "obstacle",
    "obstacles",
];
/// Offsets are cut to this many tiles, so that no sum of coordinates overflows.
const FARTHEST: f64 = 1e6;

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) visible: bool,
    pub(super) opacity: f32,
    pub(super) tint: [u8; 3],
    /// In tiles.
    pub(super) offset: [f64; 2],
    /// What the layer makes of the ground wherever it has something.
    pub(super) ground: Option<Cell>,
    pub(super) depth: Depth,
    /// Whether its name or class, or a group's, would make it walls; and whether it would make it the floor.
    named_wall: bool,
    named_floor: bool,
    /// Whether its offset moves its tiles. Off a square grid it stands for height, and moves only pictures.
    shifts: bool,
}

impl Style {
    /// The offset, to the nearest tile. A half rounds up on both sides of zero, unlike with `round`.
    pub(super) fn shift(&self) -> [i32; 2] {
        self.offset.map(|offset| {
            if self.shifts {
                (offset + 0.5).floor() as i32
            } else {
                0
            }
        })
    }

    pub(super) fn is_named(&self, role: LayerRole) -> bool {
        if role == LayerRole::Wall {
            self.named_wall
        } else {
            self.named_floor
        }
    }

    fn of(
        layer: &Layer,
        outer: Self,
        choice: &WallChoice,
        classes: &Classes,
        import: &mut Import,
    ) -> Self {
        let (name, own) = (layer.name.trim(), [&layer.properties]);
        let property = classes.lookup(&own, &layer.user_type);
        let (own, fault) = settings::ground(&property);
        let faults = [
            fault,
            ((layer.parallax_x, layer.parallax_y) != (1.0, 1.0))
                .then(|| "parallax is not drawn".to_owned()),
            (!matches!(&*layer.blend_mode, "" | "normal"))
                .then(|| "its blend mode is not drawn".to_owned()),
        ];
        faults
            .into_iter()
            .flatten()
            .for_each(|fault| import.warn(format!("layer `{name:.40}`: {fault}")));
        let named = choice.walls.is_none()
            && BLOCKING_NAMES
                .iter()
                .any(|blocking| blocking.eq_ignore_ascii_case(name));
        let is_named = |role| {
            outer.is_named(role) || choice.names(role, name) || choice.names(role, &layer.user_type)
        };
        let depths = [
            &*property("depth").unwrap_or_default(),
            name,
            &layer.user_type,
        ]
        .map(depth_named);
        let blocks = named || outer.ground == Some(Cell::Wall);
        let tint = layer.tint_color.map_or([255; 4], |tint| {
            [tint.red, tint.green, tint.blue, tint.alpha]
        });
        let map = layer.map();
        let offset = [
            (layer.offset_x, map.tile_width),
            (layer.offset_y, map.tile_height),
        ];
        let offset = offset.map(|(pixels, tile)| {
            if pixels.is_finite() {
                f64::from(pixels) / f64::from(tile)
            } else {
                0.0
            }
        });
        Self {
            depth: depths.into_iter().flatten().next().unwrap_or(outer.depth),
            named_wall: is_named(LayerRole::Wall),
            named_floor: is_named(LayerRole::Floor),
            shifts: outer.shifts,
            visible: outer.visible && layer.visible,
            opacity: outer.opacity * opacity(layer.opacity) * f32::from(tint[3]) / 255.0,
            tint: [0, 1, 2]
                .map(|part| (u16::from(outer.tint[part]) * u16::from(tint[part]) / 255) as u8),
            offset: [0, 1]
                .map(|axis| (outer.offset[axis] + offset[axis]).clamp(-FARTHEST, FARTHEST)),
            ground: blocks.then_some(Cell::Wall).or(own).or(outer.ground),
        }
    }
}

pub(super) fn opacity(written: f32) -> f32 {
    if written.is_nan() {
        1.0
    } else {
        written.clamp(0.0, 1.0)
    }
}

/// Every layer but the groups, from the bottom up.
pub(super) fn flatten<'a>(
    map: &'a Map,
    choice: &WallChoice,
    classes: &Classes,
    import: &mut Import,
) -> Vec<(Layer<'a>, Style)> {
    let plain = Style {
        visible: true,
        opacity: 1.0,
        tint: [255; 3],
        offset: [0.0; 2],
        ground: None,
        depth: Depth::Sorted,
        named_wall: false,
        named_floor: false,
        shifts: map.orientation == ::tiled::Orientation::Orthogonal,
    };
    let mut waiting: Vec<_> = map.layers().map(|layer| (layer, plain)).collect();
    let mut flat = Vec::new();
    while let Some((layer, outer)) = waiting.pop() {
        let style = Style::of(&layer, outer, choice, classes, import);
        match layer.layer_type() {
            LayerType::Group(group) => waiting.extend(group.layers().map(|inner| (inner, style))),
            _ => flat.push((layer, style)),
        }
    }
    flat.reverse();
    flat
}

/// Visits each tile of `layer` that is not empty, moved by `shift`, in an order that never varies.
pub(super) fn each_tile<E>(
    layer: &TileLayer,
    shift: [i32; 2],
    mut visit: impl FnMut(Tile, &LayerTileData) -> Result<(), E>,
) -> Result<(), E> {
    let mut block =
        |corner: [i32; 2], size: [u32; 2], get: &dyn Fn(i32, i32) -> Option<LayerTileData>| {
            for y in 0..size[1] as i32 {
                for x in 0..size[0] as i32 {
                    if let Some(data) = get(x, y) {
                        visit(
                            Tile::new(corner[0] + x + shift[0], corner[1] + y + shift[1]),
                            &data,
                        )?;
                    }
                }
            }
            Ok(())
        };
    match layer {
        TileLayer::Finite(tiles) => block([0, 0], [tiles.width(), tiles.height()], &|x, y| {
            tiles.get_tile_data(x, y).copied()
        }),
        TileLayer::Infinite(tiles) => {
            let size = [ChunkData::WIDTH, ChunkData::HEIGHT];
            let mut chunks: Vec<_> = tiles.chunks().collect();
            chunks.sort_by_key(|((x, y), _)| (*y, *x));
            chunks.into_iter().try_for_each(|((x, y), chunk)| {
                let corner = [x * size[0] as i32, y * size[1] as i32];
                block(corner, size, &|x, y| chunk.get_tile_data(x, y).copied())
            })
        }
    }
}

/// The top-left and bottom-right of some tiles.
#[derive(Clone, Copy)]
pub(super) struct Bounds(pub(super) Tile, pub(super) Tile);

impl Bounds {
    /// Those of a layer's tiles, moved by `shift`; `None` if it has none.
    pub(super) fn of(layer: &TileLayer, shift: [i32; 2]) -> Option<Self> {
        let mut bounds: Option<Self> = None;
        let Ok(()) = each_tile(layer, shift, |tile, _| {
            let own = Self(tile, tile);
            bounds = Some(bounds.map_or(own, |bounds| bounds.with(own)));
            Ok::<_, std::convert::Infallible>(())
        });
        bounds
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self(
            Tile::new(self.0.x.min(other.0.x), self.0.y.min(other.0.y)),
            Tile::new(self.1.x.max(other.1.x), self.1.y.max(other.1.y)),
        )
    }

    pub(super) fn contains(self, tile: Tile) -> bool {
        (self.0.x..=self.1.x).contains(&tile.x) && (self.0.y..=self.1.y).contains(&tile.y)
    }

    /// The four tiles at each corner. Where rows or columns are staggered, the outermost is among them.
    pub(super) fn corners(self) -> [Tile; 16] {
        let ends =
            |least: i32, most: i32| [least, (least + 1).min(most), (most - 1).max(least), most];
        let (columns, rows) = (ends(self.0.x, self.1.x), ends(self.0.y, self.1.y));
        std::array::from_fn(|index| Tile::new(columns[index % 4], rows[index / 4]))
    }

    /// Those of the same tiles under another numbering.
    pub(super) fn map(self, renumber: impl Fn(Tile) -> Tile) -> Self {
        let corners = self.corners().map(renumber).map(|tile| Self(tile, tile));
        corners.into_iter().fold(corners[0], Self::with)
    }

    pub(super) fn size(self) -> [usize; 2] {
        [self.1.x.abs_diff(self.0.x), self.1.y.abs_diff(self.0.y)].map(|span| span as usize + 1)
    }
}
