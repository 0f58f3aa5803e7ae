//! Checks a Tiled file's XML before the `tiled` crate sees it, and writes it again in a form that the
//! crate reads safely: UTF-8, with no count that it would allocate for and nothing it would choke on.

use std::{borrow::Cow, fmt::Display, str::FromStr};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::{
    Reader, Writer,
    events::{BytesEnd, BytesStart, BytesText, Event},
    name::QName,
};

use super::{
    data::{ChunkBounds, Encoded},
    json,
    tiles::ROTATED_FLAG,
};
use crate::level::{
    Problem,
    format::{
        Source,
        import::{Import, MemoryBudget},
    },
};

const MAX_DEPTH: usize = 64;
/// The crate searches the tilesets for each tile of each layer.
const MAX_TILESETS: usize = 256;
/// About what the crate and we keep for an element, and for a corner of a polygon.
const ELEMENT_BYTES: u64 = 256;
const CORNER_BYTES: u64 = 32;
/// Parts that mean nothing here, and that the crate cannot read from every version of Tiled.
const SKIPPED: [&str; 3] = ["wangsets", "terraintypes", "editorsettings"];
/// The source that is given to an image which the file itself holds.
pub(super) const EMBEDDED: &str = "(embedded)";

#[derive(Default)]
pub(super) struct CheckedXml {
    pub(super) xml: Vec<u8>,
    /// The template of each object that has one.
    pub(super) templates: Vec<String>,
    pub(super) first_gids: Vec<u32>,
    pub(super) has_classes: bool,
}

/// An opening tag.
pub(super) struct Tag {
    pub(super) name: String,
    attributes: Vec<(String, String)>,
}

impl Tag {
    pub(super) fn read(start: &BytesStart, reader: &Reader<&[u8]>) -> Result<Self, String> {
        let mut tag = Self {
            name: plain_name(start.name())?,
            attributes: Vec::new(),
        };
        for attribute in start.attributes() {
            let attribute = attribute.map_err(bad_xml)?;
            let value = attribute.decode_and_unescape_value(reader.decoder());
            tag.set(&plain_name(attribute.key)?, &value.map_err(bad_xml)?);
            if tag.attributes.len() > 64 {
                return Err("this element has too many attributes; the limit is 64".to_owned());
            }
        }
        Ok(tag)
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(name, _)| name == key);
        found.map(|(_, value)| &**value)
    }

    pub(super) fn number<T: FromStr>(&self, key: &str) -> Result<T, String> {
        let number = self.get(key).and_then(|value| value.parse().ok());
        number.ok_or_else(|| format!("`{key}` is missing here, or is not a whole number in range"))
    }

    pub(super) fn set(&mut self, key: &str, value: &str) {
        self.remove(key);
        self.attributes.push((key.to_owned(), value.to_owned()));
    }

    fn remove(&mut self, key: &str) {
        self.attributes.retain(|(name, _)| name != key);
    }

    fn default_to(&mut self, key: &str, value: &str) {
        if self.get(key).is_none() {
            self.set(key, value);
        }
    }
}

/// A name without its namespace. It is written out again, so nothing in it may read as markup or a prefix.
fn plain_name(name: QName) -> Result<String, String> {
    let name = String::from_utf8_lossy(name.local_name().into_inner());
    let plain = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
    match name.chars().find(|letter| !plain(*letter)) {
        Some(letter) => Err(bad_xml(format_args!("a name has {letter:?} in it"))),
        None => Ok(name.into_owned()),
    }
}

pub(super) fn bad_xml(error: impl Display) -> String {
    let cause: String = error.to_string().chars().take(200).collect();
    format!("the XML is broken or cut short: {cause}")
}

/// Decodes by the byte-order mark, or else by the XML declaration.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let declared = match Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoder(),
        _ => None,
    };
    // A declaration that could be read as single bytes is not in UTF-16, whatever it says.
    declared
        .map_or(UTF_8, Encoding::output_encoding)
        .decode(bytes)
        .0
}

/// Checks the map itself, or else a tileset or template that it uses.
pub(super) fn precheck(
    source: &Source,
    is_map: bool,
    import: &mut Import,
) -> Result<CheckedXml, Problem> {
    let mut text = decode(source.bytes());
    let is_json = text.trim_start().starts_with('{');
    if is_json {
        text = json::to_xml(&import.json(source)?)
            .map_err(Problem::error)?
            .into();
    }
    if text.contains("\r\n") {
        text = text.replace("\r\n", "\n").into();
    }
    let cause = match text.trim_start().chars().next() {
        Some('<') if is_json || !text.contains('\0') => None,
        None => Some("the file is empty"),
        Some(_) => Some("the file is not XML or JSON text"),
    };
    if let Some(cause) = cause {
        return Err(Problem::error(cause));
    }
    let mut check = Precheck {
        reader: Reader::from_str(&text),
        writer: Writer::new(Vec::new()),
        budget: &mut import.parsed,
        is_map,
        open: Vec::new(),
        offset: 0,
        infinite: false,
        tilesets: 0,
        extent: ChunkBounds::default(),
        found: CheckedXml::default(),
        child_start: 0,
    };
    check.reader.config_mut().expand_empty_elements = true;
    let outcome = check.run();
    outcome.map_err(|message| match is_json {
        true => Problem::error(message),
        false => Problem::error(message).at(&text, check.offset),
    })?;
    check.found.xml.append(check.writer.get_mut());
    Ok(check.found)
}

struct Precheck<'a> {
    reader: Reader<&'a [u8]>,
    writer: Writer<Vec<u8>>,
    budget: &'a mut MemoryBudget,
    is_map: bool,
    /// The elements that have begun and not ended.
    open: Vec<Tag>,
    /// Where the event in hand begins.
    offset: usize,
    infinite: bool,
    tilesets: usize,
    extent: ChunkBounds,
    /// Its XML is the map's opening tag and its tilesets, which the crate must see before any layer.
    found: CheckedXml,
    /// Where in `writer` the root's latest child begins.
    child_start: usize,
}

impl Precheck<'_> {
    /// Copies the root element.
    fn run(&mut self) -> Result<(), String> {
        loop {
            self.offset = self.reader.buffer_position() as usize;
            match self.reader.read_event().map_err(bad_xml)? {
                Event::Start(start) => {
                    let tag = Tag::read(&start, &self.reader)?;
                    if !self.open.is_empty() && SKIPPED.contains(&&*tag.name) {
                        self.reader.read_to_end(start.name()).map_err(bad_xml)?;
                    } else {
                        self.begin(tag, start.name())?;
                    }
                }
                Event::End(_) => self.end()?,
                event @ (Event::Text(_) | Event::CData(_) | Event::GeneralRef(_)) => {
                    self.writer.write_event(event).map_err(bad_xml)?;
                    continue;
                }
                Event::Eof => {
                    let name = self.open.last().map_or("map", |tag| &tag.name);
                    return Err(format!(
                        "the file is cut short: it ends before </{name:.40}>"
                    ));
                }
                _ => continue,
            }
            if self.open.is_empty() {
                return Ok(());
            }
        }
    }

    fn begin(&mut self, mut tag: Tag, written_name: QName) -> Result<(), String> {
        if self.open.len() >= MAX_DEPTH {
            return Err(format!(
                "the elements are nested too deeply; the limit is {MAX_DEPTH}"
            ));
        }
        self.budget.spend(ELEMENT_BYTES)?;
        if self.open.len() == 1 {
            self.child_start = self.writer.get_ref().len();
        }
        let cells = self.check_tag(&mut tag)?;
        let mut data = None;
        if let Some(cells) = cells {
            let header = self
                .open
                .last()
                .filter(|_| tag.name == "chunk")
                .unwrap_or(&tag);
            data = Some(Encoded::of(header)?.read(&mut self.reader, cells)?);
        }
        let mut start = BytesStart::new(&*tag.name);
        start.extend_attributes(tag.attributes.iter().map(|(key, value)| (&**key, &**value)));
        if tag.name == "data" && tag.get("encoding").is_none() {
            start.push_attribute(("encoding", "csv"));
        }
        // The crate takes the closing tag of a reference for that of the map, and stops reading.
        let is_reference = matches!(&*tag.name, "tileset" | "image") && tag.get("source").is_some();
        if is_reference && !self.open.is_empty() {
            self.reader.read_to_end(written_name).map_err(bad_xml)?;
            self.writer
                .write_event(Event::Empty(start))
                .map_err(bad_xml)?;
            self.hoist(&tag);
            return Ok(());
        }
        self.writer
            .write_event(Event::Start(start))
            .map_err(bad_xml)?;
        if self.open.is_empty() {
            self.found.xml = std::mem::take(self.writer.get_mut());
        }
        self.open.push(tag);
        if let Some(data) = data {
            self.writer
                .write_event(Event::Text(BytesText::from_escaped(data)))
                .map_err(bad_xml)?;
            self.end()?;
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), String> {
        let tag = self
            .open
            .pop()
            .ok_or_else(|| bad_xml("a stray closing tag"))?;
        (self
            .writer
            .write_event(Event::End(BytesEnd::new(&*tag.name))))
        .map_err(bad_xml)?;
        self.hoist(&tag);
        Ok(())
    }

    /// Moves the element that has just ended to the front, if it is one of the root's tilesets.
    fn hoist(&mut self, tag: &Tag) {
        if tag.name == "tileset" && self.open.len() == 1 {
            (self.found.xml).extend(self.writer.get_mut().drain(self.child_start..));
            self.found
                .first_gids
                .push(tag.number("firstgid").unwrap_or(1));
        }
    }

    /// Checks and mends a tag. For one that holds tiles, returns how many.
    fn check_tag(&mut self, tag: &mut Tag) -> Result<Option<u64>, String> {
        let parent = self.open.last();
        let is_set = |key| tag.get(key).is_some_and(|class| !class.is_empty());
        self.found.has_classes |= tag.name != "property" && (is_set("class") || is_set("type"));
        match (parent.map(|parent| &*parent.name), &*tag.name) {
            (None, "map") if self.is_map => self.infinite = check_map(tag)?,
            (None, name) if self.is_map => {
                return Err(format!(
                    "this is not a Tiled map: it begins with <{name:.40}>, not <map>"
                ));
            }
            (_, "tileset") => {
                self.tilesets += 1;
                if self.tilesets > MAX_TILESETS {
                    return Err(format!(
                        "there are too many tilesets; the limit is {MAX_TILESETS}"
                    ));
                }
                // The crate would make every tile that this counts. The image says how many there are.
                if tag.get("source").is_none() || parent.is_none() {
                    tag.set("tilecount", "0");
                    tag.default_to("columns", "0");
                } else {
                    tag.remove("tilecount");
                }
            }
            (_, "image") => {
                tag.default_to("source", EMBEDDED);
                tag.default_to("width", "0");
                tag.default_to("height", "0");
            }
            (_, "frame") => tag.default_to("duration", "0"),
            (_, "object") => {
                // The crate lets a template's empty `type` win over an object's `class`, and knows no fourth flag.
                if let Some(class) = tag
                    .get("class")
                    .filter(|class| !class.is_empty())
                    .map(str::to_owned)
                    && tag.get("type").is_none_or(str::is_empty)
                {
                    tag.set("type", &class);
                }
                if let Ok(gid) = tag.number::<u32>("gid") {
                    tag.set("gid", &(gid & !ROTATED_FLAG).to_string());
                }
                // Only the map's own objects follow templates, so no chain of files can loop.
                if !self.is_map || self.open.iter().any(|outer| outer.name == "tileset") {
                    tag.remove("template");
                }
                self.found
                    .templates
                    .extend(tag.get("template").map(str::to_owned));
            }
            (_, "polygon" | "polyline") => {
                let corners: Vec<&str> = tag
                    .get("points")
                    .unwrap_or_default()
                    .split_whitespace()
                    .collect();
                self.budget.spend(corners.len() as u64 * CORNER_BYTES)?;
                let points = corners.join(" ");
                tag.set("points", &points);
            }
            // A colour that is not set is written as an empty value, which the crate refuses.
            (_, "property" | "item") if tag.get("type") == Some("color") => tag.remove("type"),
            (Some("layer"), "data") if !self.infinite => {
                return parent
                    .map(|layer| super::data::layer_cells(layer, self.budget))
                    .transpose();
            }
            (Some("data"), "chunk") => {
                return self.extent.chunk_cells(tag, self.budget).map(Some);
            }
            _ => {}
        }
        Ok(None)
    }
}

/// Returns whether the map is infinite.
fn check_map(map: &mut Tag) -> Result<bool, String> {
    map.default_to("version", "1.0");
    let orientation = map.get("orientation").unwrap_or("missing");
    if !["orthogonal", "isometric", "staggered", "hexagonal"].contains(&orientation) {
        return Err(format!(
            "the map's orientation is {orientation:.40}; it must be orthogonal, isometric, staggered or hexagonal"
        ));
    }
    if map.number::<u32>("tilewidth")? == 0 || map.number::<u32>("tileheight")? == 0 {
        return Err("`tilewidth` and `tileheight` must be at least 1".to_owned());
    }
    let infinite = map.get("infinite") == Some("1");
    if !infinite {
        super::data::area(map.number("width")?, map.number("height")?)?;
    }
    Ok(infinite)
}
