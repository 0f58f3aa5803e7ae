//! A map's images as textures, and quads as meshes of them. An image that is too large for a graphics
//! adapter is cut into pages, and a quad at their edges.

use std::ops::Range;

use bevy::{
    image::ImageSampler, platform::collections::HashMap, prelude::*, sprite_render::AlphaMode2d,
};

use super::quads::{Area, Corner, Quad};
use crate::{
    level::art::{Art, Sheet},
    nav::Point,
    view::{Theme, art, board::mesh::Triangles},
};

/// The longest side of a page, in pixels.
const SIDE: u32 = 4096;
/// What is less opaque than this, such as a shadow, does not hide the walker.
const SOLID: f32 = 0.95;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Texture {
    Plain,
    Theme,
    Sheet(u32),
}

#[derive(Clone, Copy)]
pub(super) enum Pass {
    Whole,
    /// Only what is solid, and only in this area.
    Over(Area),
}

struct Page {
    /// Its part of the image, in pixels.
    pixels: Rect,
    /// For each [`Pass`].
    materials: [Handle<ColorMaterial>; 2],
}

pub(super) struct Pages {
    all: Vec<Page>,
    /// The pages of the plain texture, the theme's, and then each sheet's.
    of_texture: Vec<Range<usize>>,
}

impl Pages {
    pub fn load(
        art: &Art,
        theme: &Theme,
        images: &mut Assets<Image>,
        materials: &mut Assets<ColorMaterial>,
    ) -> Self {
        let mut all = Vec::new();
        let mut add = |pages: Vec<(URect, Option<Handle<Image>>)>| {
            let first = all.len();
            all.extend(pages.into_iter().map(|(pixels, texture)| Page {
                pixels: pixels.as_rect(),
                materials: [AlphaMode2d::Blend, AlphaMode2d::Mask(SOLID)].map(|alpha_mode| {
                    materials.add(ColorMaterial {
                        texture: texture.clone(),
                        alpha_mode,
                        ..default()
                    })
                }),
            }));
            first..all.len()
        };
        let tiles = art::tiles(&theme.name);
        let size = images.get(&tiles).map_or(UVec2::ONE, Image::size);
        let mut of_texture = Vec::from(
            [(UVec2::ONE, None), (size, Some(tiles))].map(|(size, texture)| {
                add(vec![(URect::from_corners(UVec2::ZERO, size), texture)])
            }),
        );
        let mut loaded = HashMap::new();
        of_texture.extend(art.sheets.iter().map(|sheet| {
            let load = || {
                add(cut(sheet)
                    .into_iter()
                    .map(|(pixels, page)| (pixels, Some(images.add(page))))
                    .collect())
            };
            loaded
                .entry((&sheet.picture.path, sheet.transparent))
                .or_insert_with(load)
                .clone()
        }));
        Self { all, of_texture }
    }

    /// Spawns `quads` as children of `parent`, each in front of those before it, within `depths`.
    pub fn spawn(
        &self,
        quads: &[Quad],
        pass: Pass,
        depths: Range<f32>,
        parent: Entity,
        meshes: &mut Assets<Mesh>,
        commands: &mut Commands,
    ) {
        let mut runs: Vec<(usize, Triangles)> = Vec::new();
        for quad in quads {
            let pages = &self.of_texture[match quad.texture {
                Texture::Plain => 0,
                Texture::Theme => 1,
                Texture::Sheet(sheet) => 2 + sheet as usize,
            }];
            for index in pages.clone() {
                let (page, mut corners) = (self.all[index].pixels, quad.corners.to_vec());
                for axis in 0..2 {
                    if pages.len() > 1 {
                        corners = clip(&corners, |corner| (corner.1 - page.min)[axis].into());
                        corners = clip(&corners, |corner| (page.max - corner.1)[axis].into());
                    }
                    if let Pass::Over(area) = pass {
                        corners = clip(&corners, |corner| (corner.0 - area.least)[axis]);
                        corners = clip(&corners, |corner| (area.most - corner.0)[axis]);
                    }
                }
                let vertex = |(at, pixel): Corner| {
                    (
                        Point::new(at.x, at.y),
                        (pixel - page.min) / page.size(),
                        quad.colour,
                    )
                };
                for last in 2..corners.len() {
                    let triangles = match runs.last_mut() {
                        Some((run, triangles)) if *run == index => triangles,
                        _ => &mut runs.push_mut((index, Triangles::default())).1,
                    };
                    triangles.add([0, last - 1, last].map(|corner| vertex(corners[corner])));
                }
            }
        }
        let count = runs.len() as f32;
        for (place, (page, triangles)) in runs.into_iter().enumerate() {
            let material =
                self.all[page].materials[usize::from(matches!(pass, Pass::Over(_)))].clone();
            triangles.spawn(
                material,
                depths.start.lerp(depths.end, place as f32 / count),
                parent,
                meshes,
                commands,
            );
        }
    }
}

/// The part of a convex polygon where `inside` is positive (Sutherland and Hodgman, 1974).
fn clip(corners: &[Corner], inside: impl Fn(&Corner) -> f64) -> Vec<Corner> {
    let mut kept = Vec::new();
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (here, there) = (inside(from), inside(to));
        kept.extend((here >= 0.0).then_some(*from));
        if here * there < 0.0 {
            let along = here / (here - there);
            kept.push((from.0.lerp(to.0, along), from.1.lerp(to.1, along as f32)));
        }
    }
    kept
}

/// The pages of a sheet's image, each with its part of it.
fn cut(sheet: &Sheet) -> Vec<(URect, Image)> {
    let Some(mut whole) = art::decode_pixels(&sheet.picture.bytes) else {
        warn!(
            "{} is damaged, and cannot be drawn",
            sheet.picture.path.display()
        );
        return Vec::new();
    };
    if let Some(key) = sheet.transparent {
        whole
            .pixels_mut()
            .filter(|pixel| pixel.0[..3] == key)
            .for_each(|pixel| pixel.0[3] = 0);
    }
    let size = UVec2::from(whole.dimensions());
    let starts = |side: u32| (0..side).step_by(SIDE as usize);
    let corners = starts(size.y).flat_map(|y| starts(size.x).map(move |x| UVec2::new(x, y)));
    Vec::from_iter(corners.map(|corner| {
        let part = URect::from_corners(corner, (corner + SIDE).min(size));
        let pixels =
            image::imageops::crop_imm(&whole, corner.x, corner.y, part.width(), part.height())
                .to_image();
        let mut page = art::image_of(part.width(), part.height(), pixels.into_raw());
        // Most tilesets are pixel art, and smoothing would bleed one cell into the next.
        page.sampler = ImageSampler::nearest();
        (part, page)
    }))
}
