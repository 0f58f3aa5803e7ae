//! The pictures that a map hands to the view.

use std::{f64::consts::FRAC_PI_2, sync::Arc};

use crate::{
    Registry,
    level::{
        art::{Art, Depth, Stamp},
        format::Source,
    },
    nav::{Point, Tile},
};

/// The art of a map of 2×2 tiles beside the shipped tileset, whose image is 1024×448.
fn art(body: &str) -> Arc<Art> {
    let map = format!(
        r#"<map orientation="orthogonal" width="2" height="2" tilewidth="64" tileheight="64">
           <tileset firstgid="1" source="footfall.tsx"/>{body}</map>"#
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/tiled/test.tmx");
    let collection = Registry::default().read(Source::new(path, map)).unwrap();
    collection.level(1).unwrap().art.clone().unwrap()
}

fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer width="2" height="2" {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

#[test]
fn visible_layers_keep_their_order_flips_opacity_and_offset() {
    let (player, flipped) = (65, 0xA000_0003_u32);
    let art = art(&[
        layer("", &format!("0,{flipped},{player},1")),
        layer(r#"visible="0""#, "1,1,1,1"),
        format!(
            r#"<group opacity="0.5" offsetx="64">{}</group>"#,
            layer(r#"opacity="0.5" offsetx="16""#, "2,0,0,0")
        ),
    ]
    .concat());
    let [under, over] = &art.layers[..] else {
        panic!("{art:?}")
    };
    let turned = Stamp {
        index: 2,
        flip_x: true,
        flip_diagonal: true,
        ..Stamp::default()
    };
    let stamps = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, -1)]
        .map(|(x, y)| art.stamp(under, Tile::new(x, y)));
    assert_eq!(
        stamps,
        [None, Some(turned), None, Some(Stamp::default()), None, None]
    );
    assert_eq!((over.opacity, over.offset), (0.25, [0.25, 0.0]));
    assert_eq!(
        art.stamp(over, Tile::new(1, 0)).map(|stamp| stamp.index),
        Some(1)
    );
}

#[test]
fn a_sheet_is_cut_by_its_margin_and_spacing_and_a_collection_by_its_rectangles() {
    let tilesets = r#"<tileset firstgid="200" tilewidth="100" tileheight="128" margin="2" spacing="4">
            <image source="footfall.png" trans="ff00ff"/></tileset>
        <tileset firstgid="300" tilewidth="64" tileheight="64"><tile id="7" x="64" y="8" width="32" height="16">
            <image source="footfall.png" width="1024" height="448"/></tile></tileset>"#;
    let art = art(&(tilesets.to_owned() + &layer("", "210,307,0,0")));
    let [spaced, single] = [0, 1].map(|x| art.stamp(&art.layers[0], Tile::new(x, 0)).unwrap());
    let sheet = &art.sheets[spaced.sheet as usize];
    assert_eq!(
        (sheet.columns, sheet.rows, sheet.corner(spaced.index)),
        (9, 3, [106, 134])
    );
    assert_eq!(
        (sheet.size, sheet.transparent),
        ([1.5625, 2.0], Some([255, 0, 255]))
    );
    let sheet = &art.sheets[single.sheet as usize];
    assert_eq!(
        (sheet.corner(single.index), sheet.cell),
        ([64, 8], [32, 16])
    );
}

#[test]
fn tile_objects_and_image_layers_are_decorations() {
    let art = art(&(layer("", "1,1,1,1")
        + r#"<objectgroup><object gid="2" x="0" y="128" width="32" height="64"/>
             <object gid="3" x="64" y="0" width="64" height="32" rotation="90"/>
             <object gid="4" x="0" y="64" visible="0"/></objectgroup>
             <imagelayer offsety="64"><image source="footfall.png"/></imagelayer>"#));
    let [turned, upright, image] = &art.decorations[..] else {
        panic!("{art:?}")
    };
    assert_eq!(
        (upright.centre, upright.size, upright.layers_below),
        (Point::new(0.25, 1.5), [0.5, 1.0], 1)
    );
    assert!(turned.centre.distance(Point::new(1.25, 0.5)) < 1e-9 && turned.rotation == FRAC_PI_2);
    assert_eq!(
        (image.centre, image.size),
        (Point::new(8.0, 4.5), [16.0, 7.0])
    );
}

#[test]
fn an_object_keeps_its_picture_only_if_it_is_left_out_or_is_a_large_exit() {
    let (player, exit, gem, gate) = (65, 66, 69, 94);
    let large = format!(
        r#"<objectgroup><object gid="{exit}" x="32" y="160" width="128" height="128"/></objectgroup>"#
    );
    for (things, kept) in [
        (layer("", &format!("{player},{gem},{exit},{gate}")), gate),
        (layer("", &format!("{player},0,0,0")) + &large, exit),
    ] {
        let art = art(&(layer("", "1,1,1,1") + &things));
        let shown = art
            .decorations
            .iter()
            .map(|one| (one.stamp.index + 1, one.centre));
        assert_eq!(Vec::from_iter(shown), [(kept, Point::new(1.5, 1.5))]);
    }
}

#[test]
fn a_fringe_is_stacked_only_in_a_map_with_no_overhead_layer() {
    let depths = |names: [&str; 2]| {
        let layers = names.map(|name| layer(&format!("name={name:?}"), "1,1,1,1"));
        Vec::from_iter(art(&layers.concat()).layers.iter().map(|layer| layer.depth))
    };
    assert_eq!(depths(["Ground", "Fringe"]), [Depth::Ground, Depth::Fringe]);
    assert_eq!(depths(["Fringe", "Over"]), [Depth::Sorted, Depth::Overhead]);
}
