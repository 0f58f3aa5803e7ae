//! Tiled maps that cannot be used, or that ask for too much.

use footfall::level::format::Source;

use super::{
    Folder, TILESET, infinite, layer, layer_of, map, objects, packed, picture, png_header,
};
use crate::level_files::mutated::survives;

#[track_caller]
fn refused_in(folder: &Folder, map: &str, words: &str) {
    let level = folder
        .open(map)
        .and_then(|collection| collection.level(1).cloned());
    let problem = level.unwrap_err().to_string();
    assert!(
        problem.contains("map.tmx") && problem.contains(words),
        "{problem}"
    );
}

#[track_caller]
pub(super) fn refused(map: &str, words: &str) {
    refused_in(&Folder::new(), map, words);
}

#[test]
fn a_broken_map_names_its_fault() {
    refused(&map("").replace("orthogonal", "oblique"), "oblique");
    refused("", "empty");
    refused(&map("<a:b:data/>"), "a name has ':'");
    refused("{\"type\": \"map\"}", "JSON");
    refused(TILESET, "not a Tiled map");
    refused(&map("").replace("</map>", ""), "cut short");
    refused(
        &map(&layer("a", "1,1,1")),
        "map.tmx:4:38: the tile data is cut short: it has 3 of its 12",
    );
    refused(&map(&layer("a", "1,x")), "`x`");
    refused(&map(&"<group>".repeat(9999)), "nested too deeply");
    refused(&map(&layer("walls", &["1"; 12].join(","))), "no open tile");
    let folder = Folder::new();
    folder.write("set.tsx", TILESET.replace("</tileset>", ""));
    refused_in(&folder, &map(""), "set.tsx, line 7: the file is cut short");
}

#[test]
fn an_absurd_size_is_refused() {
    refused(
        &map("").replace("width=\"4\"", "width=\"2000000000\""),
        "4096×4096",
    );
    refused(
        &map(&layer("a", "1").replace("\"4\"", "\"5000\"")),
        "4096×4096",
    );
    let chunk = |x| format!(r#"<chunk x="{x}" y="0" width="1" height="1">1</chunk>"#);
    let apart = format!(
        r#"<data encoding="csv">{}{}</data>"#,
        chunk(-9),
        chunk(2_000_000_000)
    );
    refused(&infinite(&layer_of("a", &apart)), "4096×4096");
    let folder = Folder::new();
    folder.write("tiles.png", png_header(60_000, 60_000));
    refused_in(&folder, &map(""), "256 MiB");
}

#[test]
fn data_that_expands_past_its_layer_is_refused() {
    for compression in ["gzip", "zlib", "zstd"] {
        refused(
            &map(&layer_of("a", &packed(compression, &vec![0; 1 << 20]))),
            "expands past its limit",
        );
    }
}

#[test]
fn what_a_few_bytes_multiply_is_held_to_the_limit() {
    let one_mebibyte = layer_of("a", &packed("zstd", &vec![0; 1 << 20]));
    let one_mebibyte =
        one_mebibyte.replace("width=\"4\" height=\"3\"", "width=\"512\" height=\"512\"");
    refused(&map(&one_mebibyte.repeat(257)), "256 MiB");
    let folder = Folder::new();
    folder.write(
        "long.tx",
        format!(
            r#"<template><object name="{}"/></template>"#,
            "a".repeat(100_000)
        ),
    );
    refused_in(
        &folder,
        &map(&objects(
            "a",
            &r#"<object template="long.tx"/>"#.repeat(3000),
        )),
        "256 MiB",
    );
}

#[test]
fn a_huge_tile_count_and_a_template_of_itself_do_no_harm() {
    let folder = Folder::new();
    let looping = TILESET.replace("<object ", "<object template=\"loop.tx\" ");
    folder.write(
        "set.tsx",
        looping.replace("tilecount=\"8\"", "tilecount=\"4000000000\""),
    );
    folder.write("loop.tx", r#"<template><tileset firstgid="1" source="set.tsx"/><object template="loop.tx"/></template>"#);
    let level = folder.level(map(&objects(
        "walls",
        r#"<object template="loop.tx" x="5" y="5"/>"#,
    )));
    assert_eq!(picture(&level), "#... .... ....");
}

#[test]
fn a_damaged_map_never_panics() {
    let shapes = r#"<object id="1" gid="3" x="1" y="20" width="10" height="20" rotation="5"/>
        <object id="2" x="30" y="1"><polygon points="0,0 9,0 0,9"/></object>
        <object id="3" type="sentry" x="15" y="25"><polyline points="0,0 10,0"/></object>"#;
    let tileset = TILESET.replace("name=\"set\"", "firstgid=\"1\" margin=\"0\" spacing=\"0\"");
    let chunk = r#"<data encoding="csv"><chunk x="0" y="0" width="4" height="3">1,1,2,3,4,5,1,1,1,1,1,1</chunk></data>"#;
    let folder = Folder::new();
    for (tiles, wrap) in [
        (
            layer_of("a", &packed("zlib", &[1, 0, 0, 0].repeat(12))),
            map as fn(&str) -> String,
        ),
        (layer_of("a", chunk), infinite),
    ] {
        let body = format!(
            "<group offsetx=\"0\" opacity=\"1\">\n{tiles}\n{}\n</group>",
            objects("walls", shapes)
        );
        let clean = wrap(&body).replace(r#"<tileset firstgid="1" source="set.tsx"/>"#, &tileset);
        survives(clean.as_bytes(), |bytes| {
            Source::new(folder.path("map.tmx"), bytes)
        });
    }
}
