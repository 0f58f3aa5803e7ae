//! LDtk projects: what their layers, entities and fields become.

use std::fs;

use footfall::{
    Registry,
    level::{
        Cell, Level, Placement, Problem, Value,
        format::{Collection, Source},
    },
    nav::{Movement, Tile},
};
use serde_json::{Value as Json, json};

use crate::{
    level_files::mutated::survives,
    tiled::{corpus, json::resaved, picture, png_header, warnings},
};

const EXAMPLE: &str = include_str!("../../levels/ldtk/example.ldtk");

fn layer(name: &str, uid: u32, content: Json) -> Json {
    let mut layer = json!({
        "__identifier": name, "__cWid": 4, "__cHei": 2, "__gridSize": 8, "__opacity": 1, "__pxTotalOffsetX": 0,
        "__pxTotalOffsetY": 0, "__tilesetDefUid": 9, "layerDefUid": uid, "visible": true, "intGridCsv": [],
        "autoLayerTiles": [], "gridTiles": [], "entityInstances": [],
    });
    for (key, value) in content.as_object().unwrap() {
        layer[key] = value.clone();
    }
    layer
}

/// It stands on the bottom of its tile.
fn entity(name: &str, [x, y]: [u32; 2], fields: Json) -> Json {
    let fields = fields.as_object().into_iter().flatten();
    let fields =
        Vec::from_iter(fields.map(|(name, value)| json!({"__identifier": name, "__value": value})));
    json!({
        "__identifier": name, "iid": name, "__pivot": [0.5, 1], "px": [8 * x + 4, 8 * y + 8], "width": 8, "height": 12,
        "fieldInstances": fields,
    })
}

/// One level of four tiles by two. In the layer whose uid is 1, the values from 1 to 4 have names.
fn project(layers: &[Json]) -> Json {
    let names = ["Stone_walls", "Mud", "cost_5", "grass"]
        .into_iter()
        .zip(1..);
    let values =
        Vec::from_iter(names.map(|(name, value)| json!({"value": value, "identifier": name})));
    json!({
        "defs": {
            "layers": [{"uid": 1, "intGridValues": values}, {"uid": 2}],
            "tilesets": [{"uid": 9, "identifier": "Set", "relPath": "tiles.png", "tileGridSize": 8}],
        },
        "levels": [{"identifier": "First_level", "pxWid": 32, "pxHei": 16, "layerInstances": layers}],
    })
}

fn ground() -> Json {
    layer("Ground", 1, json!({"intGridCsv": [1, 2, 3, 4, 0, 0, 0, 0]}))
}

fn read(bytes: impl Into<Vec<u8>>) -> Result<Collection, Problem> {
    Registry::default().read(Source::new("game.ldtk", bytes))
}

#[track_caller]
fn level(layers: &[Json]) -> Level {
    read(project(layers).to_string())
        .unwrap()
        .level(1)
        .unwrap()
        .clone()
}

#[test]
fn an_integer_grid_sets_the_ground_by_its_values_names_or_else_by_its_own() {
    let named = level(&[ground()]);
    assert_eq!(
        (&*picture(&named), &*named.title),
        ("#25. ....", "First level")
    );
    let unnamed = |name| {
        [layer(
            name,
            2,
            json!({"intGridCsv": [0, 7, 0, 0, 0, 1, 0, 0]}),
        )]
    };
    assert_eq!(picture(&level(&unnamed("Collisions"))), ".#.. .#..");
    let said = warnings(&read(project(&unnamed("Layer")).to_string()).unwrap());
    assert!(
        said.contains("--walls") && said.contains("`Layer`"),
        "{said}"
    );
}

#[test]
fn entities_are_objects_with_their_fields_and_a_reference_links_two() {
    let entities = [
        entity("PlayerStart", [3, 0], json!({"life": 3})),
        entity("Plate", [1, 0], json!({"opens": [{"entityIid": "Gate"}]})),
        entity("Gate", [2, 0], json!({"Open": true})),
        entity(
            "Sentry",
            [0, 1],
            json!({"beat": [{"cx": 1, "cy": 1}], "sight": null}),
        ),
        entity("Chest", [2, 1], json!({"collides": true})),
        entity("Teleporter", [3, 1], json!({})),
    ];
    let things = layer("Things", 2, json!({"entityInstances": entities}));
    let collection = read(project(&[things, ground()]).to_string()).unwrap();
    let level = collection.level(1).unwrap();
    assert_eq!(
        (&*picture(level), level.start.tile()),
        ("#25. ..#.", Tile::new(3, 0))
    );
    let linked =
        |name: &str, x| Placement::new(name, Tile::new(x, 0)).with("link", Value::Number(99));
    assert_eq!(
        level.objects,
        [
            linked("plate", 1),
            linked("gate", 2).with("open", Value::Flag(true)),
            Placement::new("sentry", Tile::new(0, 1))
                .with("beat", Value::Tiles(vec![Tile::new(1, 1)])),
        ]
    );
    assert!(warnings(&collection).contains("the teleporter at 3,1 is left out"));
}

#[test]
fn a_level_in_a_file_of_its_own_is_read_and_watched_and_a_missing_one_spoils_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let tiles = layer(
        "Art",
        2,
        json!({"gridTiles": [{"px": [8, 0], "src": [8, 0], "f": 1}]}),
    );
    let mut project = project(&[tiles, ground()]);
    fs::write(path("one.ldtkl"), project["levels"][0].to_string()).unwrap();
    fs::write(path("tiles.png"), png_header(16, 8)).unwrap();
    let listed =
        |file| json!({"identifier": "A", "pxWid": 32, "pxHei": 16, "externalRelPath": file});
    project["levels"] = json!([listed("one.ldtkl"), listed("two.ldtkl")]);
    fs::write(path("game.ldtk"), project.to_string()).unwrap();
    let collection = Registry::default().open(path("game.ldtk")).unwrap();
    assert_eq!(
        (
            &*picture(collection.level(1).unwrap()),
            &*warnings(&collection)
        ),
        ("#25. ....", "")
    );
    assert!(
        collection
            .level(2)
            .unwrap_err()
            .message()
            .contains("two.ldtkl is missing")
    );
    assert_eq!(
        collection.depends_on,
        ["one.ldtkl", "tiles.png", "two.ldtkl"].map(path)
    );
}

#[test]
fn a_project_that_is_broken_or_too_large_names_its_fault() {
    let clean = project(&[ground()]).to_string();
    for (text, words) in [
        (String::new(), "empty"),
        (clean[..90].to_owned(), "cut short"),
        ("{\"levels\": []}".to_owned(), "missing field `defs`"),
        (clean.replace("[1,2,", "["), "6 values for its 8 tiles"),
        (clean.replace(":32", ":4000000000"), "4096×4096"),
    ] {
        let problem = read(text)
            .and_then(|all| all.level(1).cloned())
            .unwrap_err()
            .to_string();
        assert!(
            problem.starts_with("game.ldtk") && problem.contains(words),
            "{problem}"
        );
    }
}

#[test]
fn the_example_project_reads_the_same_however_it_was_saved() {
    let clean = read(EXAMPLE).unwrap();
    let [first, second] = [1, 2].map(|number| clean.level(number).unwrap());
    assert_eq!(
        (&*first.title, first.objects.len(), &*warnings(&clean)),
        ("Made in LDtk", 4, "")
    );
    assert_eq!(
        (second.movement, second.objects.len()),
        (Movement::FourWay, 5)
    );
    for bytes in resaved(&EXAMPLE.parse().unwrap()) {
        assert_eq!(read(bytes).unwrap().levels, clean.levels);
    }
}

#[test]
fn a_damaged_project_never_panics() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tiles.png"), png_header(16, 8)).unwrap();
    let entities = [
        entity("Sentry", [0, 1], json!({"beat": [{"cx": 1, "cy": 1}]})),
        entity("Rock", [3, 1], json!({"collides": true})),
    ];
    let tiles = json!([{"px": [8, 0], "src": [8, 0], "f": 1, "a": 1}]);
    let things = layer(
        "Things",
        2,
        json!({"entityInstances": entities, "gridTiles": tiles}),
    );
    let clean = format!("{:#}", project(&[things, ground()]));
    survives(clean.as_bytes(), |bytes| {
        Source::new(folder.path().join("game.ldtk"), bytes)
    });
}

#[test]
#[cfg(feature = "game")]
fn saving_the_project_reloads_the_level_in_play() {
    let mut game = crate::harness::Game::new();
    let path = game.folder.path().join("example.ldtk");
    fs::write(&path, EXAMPLE).unwrap();
    game.open_file(&path);
    fs::write(&path, EXAMPLE.replace("Made_in_LDtk", "Changed")).unwrap();
    assert_eq!(game.await_level().unwrap().title, "Changed");
}

#[test]
#[ignore = "needs FOOTFALL_CORPUS"]
fn every_corpus_project_has_the_walls_of_its_integer_grid() {
    let json = |name: &str| -> Json {
        fs::read_to_string(corpus().join("ldtk").join(name))
            .unwrap()
            .parse()
            .unwrap()
    };
    for (name, count) in [
        ("AutoLayers_1_basic", 1),
        ("Entities", 1),
        ("SeparateLevelFiles", 3),
        ("Typical_TopDown_example", 3),
    ] {
        let (name, registry) = (format!("{name}.ldtk"), Registry::default());
        let collection = registry.open(corpus().join("ldtk").join(&name)).unwrap();
        assert_eq!(collection.levels.len(), count, "{name}");
        for (level, written) in collection
            .levels
            .iter()
            .zip(json(&name)["levels"].as_array().unwrap())
        {
            let written = written["externalRelPath"]
                .as_str()
                .map_or(written.clone(), json);
            let mut layers = written["layerInstances"].as_array().unwrap().iter();
            let grid = layers.find(|layer| layer["__type"] == "IntGrid").unwrap();
            let wanted = grid["intGridCsv"]
                .as_array()
                .unwrap()
                .iter()
                .map(|value| value == 1);
            let level = level.as_ref().unwrap();
            let walls = level
                .tiles()
                .unwrap()
                .cells()
                .map(|(_, cell)| cell == Cell::Wall);
            assert!(walls.eq(wanted), "{name}: {}", level.title);
            registry.puzzle(level.clone()).unwrap();
        }
    }
}
