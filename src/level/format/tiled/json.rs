//! Tiled's JSON, written out as the XML that says the same, so that one reader serves both.

use std::fmt::Write;

use quick_xml::escape::escape;
use serde_json::Value;

use crate::level::format::Source;

/// Keys whose XML attribute has another name, or belongs to a child.
const NOT_ATTRIBUTES: [&str; 12] = [
    "data",
    "encoding",
    "compression",
    "image",
    "imagewidth",
    "imageheight",
    "transparentcolor",
    "ellipse",
    "point",
    "capsule",
    "text",
    "tiledversion",
];

/// Whether a `.json` file is meant as a map, even if it is broken.
pub(in crate::level::format) fn is_json_map(source: &Source) -> bool {
    ["\"layers\"", "\"tilewidth\""]
        .iter()
        .all(|key| source.text().contains(key))
}

/// A map, a tileset or a template.
pub(super) fn to_xml(root: &Value) -> Result<String, String> {
    let mut xml = Xml::default();
    let has = |key| root.get(key).is_some();
    match root["type"].as_str() {
        _ if has("layers") => xml.element("map", root, |xml| {
            items(&root["tilesets"]).for_each(|tileset| xml.tileset(tileset));
            items(&root["layers"]).for_each(|layer| xml.layer(layer));
        }),
        Some("template") => xml.element("template", root, |xml| {
            root.get("tileset").inspect(|tileset| xml.tileset(tileset));
            xml.object(&root["object"]);
        }),
        _ if has("tilewidth") && !has("orientation") => xml.tileset(root),
        _ => return Err("the JSON is not a Tiled map, tileset or template".to_owned()),
    }
    Ok(xml.0)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// As XML spells it. `None` for a list, an object or null.
fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::Bool(flag) => Some(u8::from(*flag).to_string()),
        Value::Number(number) => number.as_f64().map(|number| number.to_string()),
        Value::String(text) => Some(text.clone()),
        _ => None,
    }
}

/// A property's value as text.
pub(super) fn property_text(value: &Value) -> Option<String> {
    value
        .as_bool()
        .map(|flag| flag.to_string())
        .or_else(|| scalar(value))
}

#[derive(Default)]
struct Xml(String);

impl Xml {
    fn tag<'a>(
        &mut self,
        name: &str,
        attributes: impl IntoIterator<Item = (&'a str, Option<String>)>,
        children: impl FnOnce(&mut Self),
    ) {
        self.0.extend(["<", name]);
        for (key, value) in attributes {
            if let Some(value) = value {
                self.0.extend([" ", key, "=\"", &escape(value), "\""]);
            }
        }
        self.0.push('>');
        children(self);
        self.0.extend(["</", name, ">"]);
    }

    /// `node`'s plain keys become attributes, and its properties and image children.
    fn element(&mut self, name: &str, node: &Value, children: impl FnOnce(&mut Self)) {
        let has_class = matches!(name, "object" | "tile");
        let is_kept = |key: &str| {
            !key.is_empty()
                && key.bytes().all(|letter| letter.is_ascii_lowercase())
                && !NOT_ATTRIBUTES.contains(&key)
                && (key != "type" || has_class)
        };
        let keys = node
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| is_kept(key));
        self.tag(
            name,
            keys.map(|(key, value)| (&**key, scalar(value))),
            |xml| {
                xml.properties(&node["properties"]);
                if node["image"].as_str().is_some_and(|path| !path.is_empty()) {
                    let keys = [
                        ("source", "image"),
                        ("width", "imagewidth"),
                        ("height", "imageheight"),
                        ("trans", "transparentcolor"),
                    ];
                    xml.tag(
                        "image",
                        keys.map(|(to, from)| (to, scalar(&node[from]))),
                        |_| {},
                    );
                }
                children(xml);
            },
        );
    }

    /// A list, or before Tiled 1.2 an object. Those that hold other properties mean nothing here.
    fn properties(&mut self, properties: &Value) {
        let listed = items(properties)
            .map(|one| (scalar(&one["name"]), scalar(&one["type"]), &one["value"]));
        let keyed = properties.as_object().into_iter().flatten();
        let mut all = listed
            .chain(keyed.map(|(name, value)| (Some(name.clone()), None, value)))
            .peekable();
        if all.peek().is_some() {
            self.tag("properties", [], |xml| {
                for (name, kind, value) in all {
                    if let Some(text) = property_text(value) {
                        xml.tag(
                            "property",
                            [("name", name), ("type", kind), ("value", Some(text))],
                            |_| {},
                        );
                    }
                }
            });
        }
    }

    fn tileset(&mut self, tileset: &Value) {
        self.element("tileset", tileset, |xml| {
            (tileset.get("tileoffset")).inspect(|offset| xml.element("tileoffset", offset, |_| {}));
            items(&tileset["tiles"]).for_each(|tile| xml.tile(tile));
            // Before Tiled 1.2, tiles and their properties were two objects keyed by id.
            let [tiles, properties] =
                ["tiles", "tileproperties"].map(|key| tileset[key].as_object());
            let ids = std::collections::BTreeSet::from_iter(
                tiles
                    .into_iter()
                    .chain(properties)
                    .flat_map(|by_id| by_id.keys()),
            );
            for id in ids {
                let mut tile = tileset["tiles"][id]
                    .as_object()
                    .cloned()
                    .unwrap_or_default();
                tile.insert("id".to_owned(), id.clone().into());
                tile.insert(
                    "properties".to_owned(),
                    tileset["tileproperties"][id].clone(),
                );
                xml.tile(&tile.into());
            }
        });
    }

    fn tile(&mut self, tile: &Value) {
        self.element("tile", tile, |xml| {
            tile.get("objectgroup")
                .inspect(|shapes| xml.objects(shapes));
            if let Some(frames) = tile.get("animation") {
                xml.tag("animation", [], |xml| {
                    items(frames).for_each(|frame| xml.element("frame", frame, |_| {}))
                });
            }
        });
    }

    fn layer(&mut self, layer: &Value) {
        match layer["type"].as_str().unwrap_or("tilelayer") {
            "objectgroup" => self.objects(layer),
            "imagelayer" => self.element("imagelayer", layer, |_| {}),
            "group" => self.element("group", layer, |xml| {
                items(&layer["layers"]).for_each(|inner| xml.layer(inner))
            }),
            _ => self.element("layer", layer, |xml| {
                let encoding = scalar(&layer["encoding"]).or(Some("csv".to_owned()));
                let compression = scalar(&layer["compression"]).filter(|name| !name.is_empty());
                xml.tag(
                    "data",
                    [("encoding", encoding), ("compression", compression)],
                    |xml| {
                        xml.data(&layer["data"]);
                        items(&layer["chunks"]).for_each(|chunk| {
                            xml.element("chunk", chunk, |xml| xml.data(&chunk["data"]))
                        });
                    },
                );
            }),
        }
    }

    fn data(&mut self, data: &Value) {
        self.0.push_str(&escape(data.as_str().unwrap_or_default()));
        for tile in items(data) {
            _ = match tile.as_f64() {
                Some(number) => write!(self.0, "{number},"),
                None => write!(self.0, "{},", escape(tile.to_string())),
            };
        }
    }

    fn objects(&mut self, layer: &Value) {
        self.element("objectgroup", layer, |xml| {
            items(&layer["objects"]).for_each(|object| xml.object(object))
        });
    }

    fn object(&mut self, object: &Value) {
        self.element("object", object, |xml| {
            for shape in ["ellipse", "point", "capsule"]
                .into_iter()
                .filter(|shape| object[shape] == true)
            {
                xml.tag(shape, [], |_| {});
            }
            for shape in ["polygon", "polyline"]
                .into_iter()
                .filter(|shape| object[shape].is_array())
            {
                let corner = |at: &Value| {
                    ["x", "y"]
                        .map(|key| scalar(&at[key]).unwrap_or_default())
                        .join(",")
                };
                let points = Vec::from_iter(items(&object[shape]).map(corner)).join(" ");
                xml.tag(shape, [("points", Some(points))], |_| {});
            }
            if object["text"].is_object() {
                xml.tag("text", [], |xml| xml.0.push('.'));
            }
        });
    }
}
