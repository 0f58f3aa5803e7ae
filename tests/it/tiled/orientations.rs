//! Isometric, staggered and hexagonal maps.

use super::{Folder, layer, map, objects, picture, refused::refused};

/// The tiles are 20×12 pixels, and a hexagon's side is 6.
fn map_in(orientation: &str, axis: &str, index: &str, body: &str) -> String {
    let attributes =
        format!(r#""{orientation}" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="6""#);
    (map(body).replace(r#""orthogonal""#, &attributes)).replace(
        r#"tilewidth="10" tileheight="10""#,
        r#"tilewidth="20" tileheight="12""#,
    )
}

#[test]
fn an_isometric_maps_objects_are_measured_along_its_tiles() {
    let body = objects("walls", r#"<object x="12" y="0" width="24" height="12"/>"#)
        + &objects("a", r#"<object name="player" x="42" y="30"/>"#);
    let level = Folder::new().level(map_in("isometric", "y", "odd", &body));
    assert_eq!(picture(&level), ".##. .... ....");
    assert_eq!(level.start.tile().to_string(), "3,2");
}

/// A step costs 1 to each tile that shares a side with 1,1 as Tiled lays them out, and to no other.
#[test]
fn routes_step_across_the_sides_of_the_tiles_as_tiled_numbers_them() {
    for (orientation, axis, index, neighbours) in [
        ("hexagonal", "y", "odd", "1,0 2,0 0,1 2,1 1,2 2,2"),
        ("hexagonal", "y", "even", "0,0 1,0 0,1 2,1 0,2 1,2"),
        ("hexagonal", "x", "odd", "1,0 0,1 2,1 0,2 1,2 2,2"),
        ("hexagonal", "x", "even", "0,0 1,0 2,0 0,1 2,1 1,2"),
        ("staggered", "y", "odd", "1,0 2,0 1,2 2,2"),
        ("staggered", "y", "even", "0,0 1,0 0,2 1,2"),
        ("staggered", "x", "odd", "0,1 2,1 0,2 2,2"),
        ("staggered", "x", "even", "0,0 2,0 0,1 2,1"),
    ] {
        let folder = Folder::new();
        folder.write("map.tmx", map_in(orientation, axis, index, ""));
        let is_beside = |tile: &String| {
            let said = folder.run(&format!("route map.tmx --from 1,1 --to {tile} --json"));
            said.parse::<serde_json::Value>().expect(&said)["cost"] == 1.0
        };
        let tiles = (0..12).map(|tile| format!("{},{}", tile % 4, tile / 4));
        assert_eq!(
            Vec::from_iter(tiles.filter(is_beside)).join(" "),
            neighbours,
            "{orientation} {axis} {index}"
        );
    }
}

#[test]
fn what_needs_squares_is_refused_by_name_on_hexagons() {
    let hexagons = |body: &str| map_in("hexagonal", "y", "odd", body);
    let things = r#"<object name="crate" x="10" y="6"/><object name="goal" x="30" y="6"/>"#;
    refused(
        &hexagons(&objects("a", things)),
        "the crate at 0,0 needs square tiles",
    );
    let limit = r#"<properties><property name="max_turns" value="2"/></properties>"#;
    refused(&hexagons(limit), "a turn limit needs square tiles");
    let folder = Folder::new();
    folder.write("map.tmx", hexagons(&layer("a", &["1"; 12].join(","))));
    for command in ["convert map.tmx out.level.toml", "share map.tmx"] {
        let said = folder.run(command);
        assert!(said.contains("a map of hexagons cannot be"), "{said}");
    }
}

/// The pixels are Tiled's own: the middles of the tiles 0,0, 2,0 and 3,2.
#[test]
#[cfg(feature = "game")]
fn a_click_where_tiled_draws_a_tile_walks_there() {
    use bevy::prelude::*;
    use footfall::prelude::*;

    for (orientation, axis, [start, right, exit]) in [
        ("isometric", "y", [(30, 6), (50, 18), (40, 36)]),
        ("staggered", "y", [(10, 6), (50, 6), (70, 18)]),
        ("staggered", "x", [(10, 6), (30, 6), (40, 36)]),
        ("hexagonal", "y", [(10, 6), (50, 6), (70, 24)]),
        ("hexagonal", "x", [(10, 6), (36, 6), (49, 36)]),
    ] {
        let folder = Folder::new();
        let classes = r#"<tile id="5" type="player"/><tile id="6" type="exit"/><tile id="7" type="gem"/></tileset>"#;
        folder.write("set.tsx", super::TILESET.replace("</tileset>", classes));
        let things =
            layer("walls", "0,0,0,0, 0,0,0,0, 1,0,0,0") + &layer("a", "6,0,8,0, 0,0,0,0, 0,0,0,7");
        folder.write("map.tmx", map_in(orientation, axis, "odd", &things));
        let mut game = crate::harness::Game::new();
        game.open_file(folder.path("map.tmx"));
        let level = game.session().level().clone();
        let (origin, gem) = (
            game.pixel_of(level.start),
            game.pixel_of(level.objects[0].at),
        );
        let from_start = |(x, y)| IVec2::new(x - start.0, y - start.1).as_vec2();
        let scale = origin.distance(gem) / from_start(right).length();
        for pixel in [right, exit] {
            game.move_cursor(origin + from_start(pixel) * scale);
            game.tap(MouseButton::Left);
            game.settle();
        }
        game.frames(2);
        assert_eq!(game.heard::<Won>().len(), 1, "{orientation} {axis}");
    }
}
