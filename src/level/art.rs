//! A level's own pictures, as plain data for the view. Lengths are those of its [`Projection`] unless
//! they say pixels.

use std::{fmt, path::PathBuf, sync::Arc};

use rustc_hash::FxHashSet;

use super::{Level, Projection, Stagger};
use crate::nav::{Point, Tile};

/// Everything to draw but the player and the objects. It may leave open ground bare.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Art {
    pub(crate) sheets: Vec<Sheet>,
    /// Each different stamp that the layers use.
    pub(crate) stamps: Vec<Stamp>,
    /// From the bottom up.
    pub(crate) layers: Vec<ArtLayer>,
    /// In drawing order.
    pub(crate) decorations: Vec<Decoration>,
    /// The sRGB colour behind it all, if the maker chose one.
    pub(crate) background: Option<[u8; 3]>,
    pub(crate) projection: Projection,
    pub(crate) stagger: Option<Stagger>,
    /// The top-left and bottom-right corners of the map in the picture.
    pub(crate) extent: [Point; 2],
    /// Whether a layer's tiles are drawn from right to left, and from the bottom up.
    pub(crate) reversed: [bool; 2],
    /// Each one's frames: a sheet and cell, and when it ends in milliseconds.
    pub(crate) animations: Vec<Vec<(Stamp, u32)>>,
    /// Row by row, whether a tile's picture is missing, so that the theme's is shown. It may be empty.
    pub(crate) undrawn: Vec<bool>,
}

/// When a picture hides the walker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Never.
    Ground,
    /// When it rises above its own tile, and the walker's feet are further up than its own.
    #[default]
    Sorted,
    /// The same, but tiles that are above one another count as one tall thing.
    Fringe,
    /// Always.
    Overhead,
}

impl Art {
    /// A tile as the map's own editor numbers it.
    pub(crate) fn written_tile(&self, tile: Tile) -> Tile {
        self.stagger
            .map_or(tile, |stagger| stagger.to_written(tile))
    }

    /// What `layer` shows on `tile`.
    pub(crate) fn stamp(&self, layer: &ArtLayer, tile: Tile) -> Option<Stamp> {
        let x = u32::try_from(tile.x.checked_sub(layer.origin.x)?).ok()?;
        let y = usize::try_from(tile.y.checked_sub(layer.origin.y)?).ok()?;
        let row = layer.cells.chunks(layer.width.max(1) as usize).nth(y)?;
        let index = row.get(x as usize)?.checked_sub(1)?;
        self.stamps.get(index as usize).copied()
    }

    /// The picture that an animation shows so many milliseconds in, if it lasts any time.
    pub(crate) fn frame(&self, animation: u32, millis: u64) -> Option<Stamp> {
        let frames = &self.animations[animation as usize];
        let now = millis.checked_rem(frames.last()?.1.into())?;
        Some(frames[frames.partition_point(|frame| u64::from(frame.1) <= now)].0)
    }

    /// `stamp` as it looks so many milliseconds in.
    pub(crate) fn animated(&self, stamp: Stamp, millis: u64) -> Stamp {
        let frame = stamp.animation.and_then(|index| self.frame(index, millis));
        let Stamp { sheet, index, .. } = frame.unwrap_or(stamp);
        Stamp {
            sheet,
            index,
            ..stamp
        }
    }
}

impl Level {
    /// Removes the pictures of the things that Footfall draws itself. One that was left out keeps its
    /// picture, and so does an exit that is larger than ours, such as the gate of a castle.
    pub(crate) fn drop_object_pictures(&mut self) {
        let Some(art) = self.art.as_mut().map(Arc::make_mut) else {
            return;
        };
        let objects = self.objects.iter().map(|object| object.at);
        let objects = FxHashSet::from_iter(objects.chain([self.start]).map(Point::tile));
        let exits = FxHashSet::from_iter(self.exits.iter().map(|exit| exit.tile()));
        art.decorations.retain(|picture| {
            let is_small = picture.size.iter().all(|&side| side < 2.0);
            (picture.object_at)
                .is_none_or(|tile| !(objects.contains(&tile) || is_small && exits.contains(&tile)))
        });
    }
}

/// A PNG or JPEG file. Sheets cut from the same file share one.
#[derive(PartialEq)]
pub(crate) struct Picture {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
    /// Width and height in pixels, from the file's header.
    pub(crate) size: [u32; 2],
}

impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size;
        write!(out, "{} ({width}×{height})", self.path.display())
    }
}

/// A picture cut into cells, all of which lie inside it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sheet {
    pub(crate) picture: Arc<Picture>,
    /// A cell's width and height in pixels.
    pub(crate) cell: [u32; 2],
    /// Pixels to the left of and above the first cell.
    pub(crate) margin: [u32; 2],
    /// Pixels between cells.
    pub(crate) spacing: u32,
    pub(crate) columns: u32,
    pub(crate) rows: u32,
    /// An sRGB colour that is not to be drawn.
    pub(crate) transparent: Option<[u8; 3]>,
    /// How large a cell is drawn in a layer, from the bottom-left corner of its tile.
    pub(crate) size: [f64; 2],
    /// How far right and down from there it is moved.
    pub(crate) offset: [f64; 2],
}

impl Sheet {
    /// One rectangle of `picture`, given by its top-left pixel and its size, if that lies inside it.
    pub(crate) fn part_of(picture: Arc<Picture>, corner: [u32; 2], cell: [u32; 2]) -> Option<Self> {
        let fits = |axis: usize| {
            cell[axis] > 0 && corner[axis].saturating_add(cell[axis]) <= picture.size[axis]
        };
        (fits(0) && fits(1)).then_some(Self {
            picture,
            cell,
            margin: corner,
            spacing: 0,
            columns: 1,
            rows: 1,
            transparent: None,
            size: [1.0; 2],
            offset: [0.0; 2],
        })
    }

    /// As many cells as fit, if any does.
    pub(crate) fn grid_of(
        picture: Arc<Picture>,
        margin: u32,
        cell: [u32; 2],
        spacing: u32,
    ) -> Option<Self> {
        let first = Self::part_of(picture, [margin; 2], cell)?;
        let fitting = |axis: usize| {
            let after_first = first.picture.size[axis] - margin - cell[axis];
            Some(after_first / cell[axis].checked_add(spacing)? + 1)
        };
        Some(Self {
            spacing,
            columns: fitting(0)?,
            rows: fitting(1)?,
            ..first
        })
    }

    pub(crate) fn holds(&self, index: u32) -> bool {
        index / self.columns < self.rows
    }

    /// The top-left pixel of a cell.
    pub(crate) fn corner(&self, index: u32) -> [u32; 2] {
        let place = [index % self.columns, index / self.columns];
        [0, 1].map(|axis| self.margin[axis] + place[axis] * (self.cell[axis] + self.spacing))
    }
}

/// One cell of a sheet, and which way round it goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stamp {
    /// An index into [`Art::sheets`].
    pub(crate) sheet: u32,
    /// The cell, counting row by row from 0.
    pub(crate) index: u32,
    /// Swaps x and y. It comes before the other two flips.
    pub(crate) flip_diagonal: bool,
    pub(crate) flip_x: bool,
    pub(crate) flip_y: bool,
    /// Sixths of a turn clockwise, after the flips.
    pub(crate) sixths: u8,
    /// An index into [`Art::animations`].
    pub(crate) animation: Option<u32>,
}

/// A rectangle of stamps; see [`Art::stamp`].
#[derive(Clone, PartialEq)]
pub(crate) struct ArtLayer {
    pub(crate) opacity: f32,
    /// An sRGB colour to multiply by.
    pub(crate) tint: [u8; 3],
    pub(crate) depth: Depth,
    /// How far right and down it is drawn from its tiles.
    pub(crate) offset: [f64; 2],
    /// The level's tile under its first cell.
    pub(crate) origin: Tile,
    pub(crate) width: u32,
    /// Row by row: 0 for nothing, or one more than an index into [`Art::stamps`].
    pub(crate) cells: Vec<u32>,
}

impl fmt::Debug for ArtLayer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cells, width) = (self.cells.len(), self.width);
        write!(out, "{cells} cells, {width} a row, from {}", self.origin)
    }
}

/// A stamp stretched over any rectangle, such as a tile object that is only scenery, or an image layer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Decoration {
    pub(crate) stamp: Stamp,
    pub(crate) centre: Point,
    pub(crate) size: [f64; 2],
    /// Radians clockwise about its centre.
    pub(crate) rotation: f64,
    pub(crate) opacity: f32,
    /// An sRGB colour to multiply by.
    pub(crate) tint: [u8; 3],
    pub(crate) depth: Depth,
    /// How many of [`Art::layers`] lie under it.
    pub(crate) layers_below: usize,
    /// The tile of the player, exit or object that it is the picture of, if any.
    pub(crate) object_at: Option<Tile>,
}
