//! Finding the walls of a map that was made for another game.

use std::fs;

use footfall::Registry;

use super::{Folder, TILESET, ground, layer, map, objects, picture};

const CORNER: &str = "1,0,0,0, 0,0,0,0, 0,0,0,0";
const ROW: &str = "0,0,0,0, 0,0,0,0, 1,1,1,1";

#[test]
fn a_usual_word_in_the_name_or_class_of_a_layer_or_object_blocks() {
    for body in [
        layer("Collision Layer 2", CORNER),
        layer("a\" class=\"solidTiles", CORNER),
        format!(
            r#"<group name="NPC_BLOCKING">{}</group>"#,
            layer("a", CORNER)
        ),
        objects("a", r#"<object name="blocker" gid="1" x="0" y="10"/>"#),
        objects(
            "a",
            r#"<object type="BoxCollider" width="10" height="10"/>"#,
        ),
    ] {
        assert_eq!(ground(&body), "#... .... ....", "{body}");
    }
    assert_eq!(ground(&layer("Wallpaper", CORNER)), ".... .... ....");
}

#[test]
fn the_usual_words_change_no_map_that_has_walls_without_them() {
    for walls in [
        layer("walls", CORNER),
        layer("a", &CORNER.replace('1', "2")),
    ] {
        assert_eq!(
            ground(&(walls + &layer("Wall shadows", ROW))),
            "#... .... ...."
        );
    }
}

#[test]
fn a_class_has_its_defaults_from_the_project_beside_or_above_the_map() {
    let folder = Folder::new();
    folder.write("set.tsx", TILESET.replace("type=\"key\"", "type=\"Rock\""));
    let text = map(&layer("a", &CORNER.replace('1', "5")));
    assert_eq!(picture(&folder.level(&text)), ".... .... ....");
    let members = r#"[{"name": "collides", "type": "bool", "value": true}]"#;
    let project = format!(r#"{{"propertyTypes": [{{"name": "Rock", "members": {members}}}]}}"#);
    folder.write("game.tiled-project", project);
    fs::create_dir(folder.path("maps")).unwrap();
    folder.write("maps/deep.tmx", text.replace("set.tsx", "../set.tsx"));
    for name in ["map.tmx", "maps/deep.tmx"] {
        let collection = Registry::default().open(folder.path(name)).unwrap();
        assert_eq!(picture(collection.level(1).unwrap()), "#... .... ....");
        let watched = &collection.depends_on;
        assert!(
            watched
                .iter()
                .any(|path| path.ends_with("game.tiled-project"))
        );
    }
}

#[test]
fn a_map_with_no_walls_asks_and_the_flags_answer() {
    let folder = Folder::new();
    folder.write(
        "map.tmx",
        map(&(layer("Walkable", ROW) + &layer("Trees", CORNER))),
    );
    let said = folder.run("check map.tmx");
    for words in [
        "no walls were found",
        "--walls",
        "--floor",
        "are `Walkable`, `Trees`",
    ] {
        assert!(said.contains(words), "{said}");
    }
    for (flags, expected, taken) in [
        ("--walls walkable", ".... .... ####", "`Walkable`"),
        (
            "--walls TREES --walls walkable",
            "#... .... ####",
            "`Walkable`, `Trees`",
        ),
        (
            "--floor walkable",
            "#### #### ....",
            "what is not on `Walkable`",
        ),
    ] {
        let said = folder.run(&format!("check map.tmx {flags}"));
        assert!(
            said.contains(&format!("walls: {taken}\n")) && !said.contains("warning"),
            "{said}"
        );
        folder.run(&format!("convert map.tmx out.map {flags}"));
        let converted = Registry::default().open(folder.path("out.map")).unwrap();
        assert_eq!(
            picture(converted.level(1).unwrap()).replace('_', "#"),
            expected
        );
        fs::remove_file(folder.path("out.map")).unwrap();
    }
    let said = folder.run("check map.tmx --walls hedges");
    assert!(said.contains("nothing is called `hedges`"), "{said}");
    let said = folder.run("check map.tmx --walls trees --json");
    assert!(said.contains(r#""walls":["`Trees`"]"#), "{said}");
}

#[test]
fn a_tileset_counts_after_its_layer_and_a_tile_with_all_four_flags() {
    let reference = r#"<tileset firstgid="1" source="set.tsx"/>"#;
    let tiles = layer("a", &CORNER.replace('1', &0xF000_0002_u32.to_string()));
    let late = map(&tiles)
        .replace(reference, "")
        .replace("</map>", &format!("{reference}</map>"));
    let (ground, said) = Folder::new().warned(late);
    assert_eq!((&*ground, &*said), ("#... .... ....", ""));
}

#[test]
fn a_large_tile_blocks_all_that_is_under_its_shape() {
    let house = r#"<tileset firstgid="9" tilewidth="20" tileheight="20"><image source="house.png"/>
        <tile id="0"><objectgroup><object width="20" height="20"/></objectgroup></tile></tileset>"#;
    let folder = Folder::new();
    folder.write("house.png", super::png_header(20, 20));
    let body = house.to_owned() + &layer("a", "0,0,0,0, 0,0,0,0, 0,9,0,0");
    assert_eq!(picture(&folder.level(map(&body))), ".... .##. .##.");
}

#[test]
fn a_capsule_leaves_its_corners_open() {
    let capsule = objects(
        "walls",
        r#"<object width="120" height="80"><capsule/></object>"#,
    );
    let text = map(&capsule).replace(r#"width="4" height="3""#, r#"width="12" height="8""#);
    let ground = picture(&Folder::new().level(text));
    let rows = Vec::from_iter(ground.split(' '));
    assert_eq!(
        [rows[0], rows[3], rows[7]],
        [".##########.", "############", ".##########."]
    );
}
