//! Tiled's JSON gives the same levels as its XML.

use std::path::Path;

use footfall::{
    Registry,
    level::{Level, format::Source},
};
use serde_json::{Value, json};

use super::{Folder, corpus_maps, layer, map, objects, picture, run_tiled};
use crate::level_files::mutated::survives;

fn tileset() -> Value {
    let property = |name, kind, value: Value| json!({"name": name, "type": kind, "value": value});
    json!({
        "type": "tileset", "name": "set", "tilewidth": 10, "tileheight": 10, "tilecount": 8, "columns": 8,
        "image": "tiles.png", "imagewidth": 80, "imageheight": 10,
        "tiles": [
            {"id": 1, "properties": [property("Collides", "bool", true.into())]},
            {"id": 2, "objectgroup": {"objects": [{"id": 1, "x": 2, "y": 5, "width": 6, "height": 5}]}},
            {"id": 3, "properties": [property("cost", "string", "5".into())]},
            {"id": 4, "type": "key", "properties": [property("link", "int", 2.into())]},
        ],
    })
}

fn json_map(tileset: Value, template: &str) -> Value {
    let corners = json!([{"x": 0, "y": 0}, {"x": 10, "y": 0}]);
    json!({
        "type": "map", "orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 10, "tileheight": 10,
        "infinite": false, "tilesets": [tileset],
        "properties": [{"name": "title", "type": "string", "value": "Café <\"&\">"}],
        "layers": [
            {"type": "tilelayer", "name": "a", "width": 4, "height": 3, "data": [1, 2, 3, 4, 5, 1, 1, 1, 1, 1, 1, 0x8000_0002_u32]},
            {"type": "objectgroup", "name": "b", "objects": [
                {"template": template, "x": 15, "y": 15},
                {"type": "sentry", "x": 5, "y": 25, "polyline": corners},
            ]},
        ],
    })
}

fn xml_map() -> String {
    let title =
        r#"<properties><property name="title" value="Café &lt;&quot;&amp;&quot;>"/></properties>"#;
    let things = r#"<object template="exit.tx" x="15" y="15"/>
        <object type="sentry" x="5" y="25"><polyline points="0,0 10,0"/></object>"#;
    map(&(title.to_owned()
        + &layer("a", "1,2,3,4,5,1,1,1,1,1,1,2147483650")
        + &objects("b", things)))
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("set.tsj", tileset().to_string());
    folder.write("exit.tx", r#"<template><object name="exit"/></template>"#);
    folder.write(
        "exit.tj",
        r#"{"type": "template", "object": {"name": "exit"}}"#,
    );
    folder
}

#[track_caller]
fn level(path: &Path) -> Level {
    let collection = Registry::default().open(path).unwrap();
    collection.level(1).unwrap().clone()
}

#[test]
fn json_and_xml_mix_freely() {
    let folder = folder();
    let clean = folder.level(xml_map());
    assert_eq!(
        (&*picture(&clean), clean.objects.len(), clean.exits.len()),
        (".##5 .... ...#", 2, 1)
    );
    assert_eq!(
        folder.level(xml_map().replace(".tsx", ".tsj").replace(".tx", ".tj")),
        clean
    );
    let mut embedded = tileset();
    embedded["firstgid"] = 1.into();
    for (name, tileset, template) in [
        (
            "a.tmj",
            json!({"firstgid": 1, "source": "set.tsj"}),
            "exit.tj",
        ),
        (
            "b.json",
            json!({"firstgid": 1, "source": "set.tsx"}),
            "exit.tx",
        ),
        ("c.TMJ", embedded, "exit.tj"),
    ] {
        folder.write(name, json_map(tileset, template).to_string());
        assert_eq!(level(&folder.path(name)), clean, "{name}");
    }
}

/// The same JSON as editors and other programs may save it.
pub fn resaved(value: &Value) -> [Vec<u8>; 5] {
    fn backwards(value: &Value) -> String {
        let member =
            |(key, value): (&String, &Value)| format!("{} :\t{}", json!(key), backwards(value));
        match value {
            Value::Object(members) => format!(
                "{{{}}}",
                Vec::from_iter(members.iter().rev().map(member)).join(",")
            ),
            Value::Array(items) => format!(
                "[{}]",
                Vec::from_iter(items.iter().map(backwards)).join(" ,")
            ),
            other => other.to_string(),
        }
    }
    let marked = format!("\u{feff}{value:#}");
    [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into(),
        format!("\r\n {value:#}\n\n").replace('\n', "\r\n").into(),
        format!("{value:#}").replace('\n', "\r").into(),
        backwards(value).into(),
    ]
}

#[test]
fn json_reads_the_same_however_it_was_saved() {
    let folder = folder();
    let clean = folder.level(xml_map());
    let map = json_map(json!({"firstgid": 1, "source": "set.tsj"}), "exit.tj");
    for (map, tileset) in resaved(&map).into_iter().zip(resaved(&tileset())) {
        folder.write("set.tsj", tileset);
        for name in ["map.tmj", "map.json"] {
            folder.write(name, &map);
            assert_eq!(level(&folder.path(name)), clean);
        }
    }
}

#[test]
fn other_json_is_not_a_level_and_broken_json_has_its_place() {
    let folder = folder();
    folder.write("save.json", r#"{"format": 1}"#);
    assert!(
        !Registry::default()
            .formats()
            .reads(&folder.path("save.json"))
    );
    folder.write("map.tmj", "{\"layers\": [],\n \"width\": 4,,\n}");
    let said = folder.run("check map.tmj");
    assert!(
        said.contains("map.tmj:2:13") && said.contains("JSON is broken"),
        "{said}"
    );
}

#[test]
fn damaged_json_never_panics() {
    let (folder, mut embedded) = (folder(), tileset());
    embedded["firstgid"] = 1.into();
    embedded["tiles"][0]["animation"] = json!([{"tileid": 1, "duration": 100}]);
    for orientation in ["orthogonal", "isometric", "staggered", "hexagonal"] {
        let mut map = json_map(embedded.clone(), "exit.tj");
        (map["orientation"], map["hexsidelength"]) = (orientation.into(), 4.into());
        map["layers"][1]["name"] = "walls".into();
        map["layers"][1]["objects"][1]["type"] = "fence".into();
        survives(format!("{map:#}").as_bytes(), |bytes| {
            Source::new(folder.path("map.tmj"), bytes)
        });
    }
}

#[test]
#[ignore = "needs FOOTFALL_CORPUS and Tiled"]
fn tileds_json_export_of_each_corpus_map_gives_the_same_level() {
    // Beside the map, so that both name their images alike.
    let folder = tempfile::tempdir().unwrap();
    let copy = std::process::Command::new("cp")
        .args(["-R", "--no-preserve=mode"])
        .args([&super::corpus().join("tiled"), folder.path()])
        .status();
    assert!(copy.unwrap().success());
    for original in corpus_maps() {
        let xml = folder
            .path()
            .join(original.strip_prefix(super::corpus()).unwrap());
        let json = xml.with_extension("tmj");
        run_tiled(
            "tiled",
            folder.path(),
            &["--export-map", "json"],
            [&xml, &json],
        );
        assert!(level(&json) == level(&xml), "{xml:?}");
    }
}
