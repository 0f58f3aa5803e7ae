//! What another game's map holds, or lacks, is left out with a warning.

use std::fs;

use footfall::{Registry, nav::Tile};

use super::{Folder, TILESET, corpus, corpus_maps, layer, map, objects, picture, warnings};

const WALL: &str = "2,0,0,0, 0,0,0,0, 0,0,0,0";

#[test]
fn an_object_that_does_not_fit_is_left_out_and_named() {
    for (name, x, words) in [
        ("gate", 15, "the gate at 1,0 is left out"),
        ("teleporter", 15, "the teleporter at 1,0 is left out"),
        ("goal", 15, "the goal at 1,0 is left out"),
        ("door", 15, "the door at 1,0 has no key"),
        ("exit", 5, "the exit at 0,0 is not on open ground"),
        ("player", 95, "the player at 9,0 is not on open ground"),
    ] {
        let things = objects("b", &format!(r#"<object name="{name}" x="{x}" y="5"/>"#));
        let collection = Folder::new().open(map(&(layer("a", WALL) + &things)));
        let (collection, registry) = (collection.unwrap(), Registry::default());
        let (level, said) = (collection.level(1).unwrap(), warnings(&collection));
        assert!(said.contains(words), "{said}");
        assert!(level.objects.is_empty() && level.exits.is_empty(), "{name}");
        registry.puzzle(level.clone()).unwrap();
    }
}

#[test]
fn a_cost_of_nought_leaves_the_ground_plain() {
    let folder = Folder::new();
    folder.write("set.tsx", TILESET.replace("\"5\"/>", "\"0\"/>"));
    let (ground, said) = folder.warned(map(&layer("a", "2,4,4,4, 0,0,0,0, 0,0,0,0")));
    assert_eq!(ground, "#... .... ....");
    assert!(said.contains("tile 3 of tileset `set`: `cost` must be"));
}

#[test]
fn the_default_start_gives_way_to_an_exit() {
    let Tile { x, y } = Folder::new().level(map("")).start.tile();
    let exit = format!(r#"<object name="exit" x="{x}5" y="{y}5"/>"#);
    let level = Folder::new().level(map(&objects("a", &exit)));
    assert_eq!(level.exits, [Tile::new(x, y).centre()]);
    assert_ne!(level.start, level.exits[0]);
}

#[test]
fn a_missing_file_is_a_warning_and_is_still_watched() {
    for (name, what) in [("tiles.png", "the image"), ("set.tsx", "the tileset")] {
        let folder = Folder::new();
        fs::remove_file(folder.path(name)).unwrap();
        let collection = folder.open(map(&layer("walls", WALL))).unwrap();
        assert_eq!(picture(collection.level(1).unwrap()), "#... .... ....");
        let missing = format!("{what} {} is missing", folder.path(name).display());
        assert!(warnings(&collection).contains(&missing));
        assert!(collection.depends_on.contains(&folder.path(name)));
    }
}

#[test]
fn a_tileset_that_is_built_into_tiled_is_not_missed() {
    let automap = r#"<tileset firstgid="9" source=":/automap-tiles.tsx"/>"#;
    let tiles = layer("a", "2,9,0,0, 0,0,0,0, 0,0,0,0");
    let (ground, said) = Folder::new().warned(map(&(automap.to_owned() + &tiles)));
    assert_eq!((&*ground, &*said), ("#... .... ....", ""));
}

#[test]
fn what_is_not_drawn_is_a_warning() {
    let image = r#"<image source="tiles.png"/>"#;
    for (body, words) in [
        (
            format!(r#"<imagelayer repeatx="1">{image}</imagelayer>"#),
            "not repeated",
        ),
        (
            format!(r#"<imagelayer parallaxx="0.5">{image}</imagelayer>"#),
            "parallax",
        ),
        (
            r#"<imagelayer><image source="set.tsx"/></imagelayer>"#.to_owned(),
            "not a PNG or JPEG",
        ),
        (
            objects("a", "<object><text>Hello</text></object>"),
            "text objects",
        ),
    ] {
        let (_, said) = Folder::new().warned(map(&(layer("a", WALL) + &body)));
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn an_objects_own_class_and_properties_come_before_its_tiles_and_its_templates() {
    let folder = Folder::new();
    folder.write(
        "thing.tx",
        r#"<template><object width="10" height="10"/></template>"#,
    );
    let things = r#"<object gid="5" type="Decoration" x="0" y="10"/>
        <object gid="2" x="10" y="10"><properties><property name="collides" type="bool" value="false"/></properties></object>
        <object template="thing.tx" class="exit" x="30" y="0"/>"#;
    let level = folder.level(map(&objects("a", things)));
    assert_eq!(
        (&*picture(&level), level.objects.len()),
        (".... .... ....", 0)
    );
    assert_eq!(level.exits, [Tile::new(3, 0).centre()]);
}

#[test]
fn a_title_keeps_its_dots_and_a_tip_loses_its_carriage_returns() {
    let folder = Folder::new();
    let tip = "<properties><property name=\"tip\">one\r\ntwo</property></properties>";
    folder.write("world1.2.tmx", map(tip));
    let collection = Registry::default()
        .open(folder.path("world1.2.tmx"))
        .unwrap();
    let level = collection.level(1).unwrap();
    assert_eq!((&*level.title, &*level.tip), ("world1.2", "one\ntwo"));
}

#[test]
#[ignore = "needs FOOTFALL_CORPUS"]
fn every_corpus_map_can_be_played_and_none_begins_on_its_exit() {
    let registry = Registry::default();
    let level = |path| registry.open(path).unwrap().level(1).unwrap().clone();
    for path in corpus_maps() {
        let level = level(path.clone());
        assert!(!level.exits.contains(&level.start), "{path:?}");
        registry.puzzle(level).unwrap();
    }
    let sandbox = level(corpus().join("tiled/tiled-examples/sticker-knight/sandbox.tmx"));
    assert_eq!(sandbox.exits.len(), 1);
}
