//! A layer's tile data, measured without being kept: it must hold exactly the tiles that it declares.

use std::io::{self, Read};

use base64::{Engine, prelude::BASE64_STANDARD};
use quick_xml::{Reader, events::Event};

use super::precheck::{Tag, bad_xml};
use crate::{level::format::import::MemoryBudget, nav::Grid};

const TILE_BYTES: u64 = 4;
/// The crate stores an infinite layer in blocks of this many tiles a side.
const BLOCK: i64 = 16;
/// Tiled's chunks may overhang the tiles in them by this much at each end.
const OVERHANG: i64 = 256;
/// Chunks lie this near the origin, so that no sum of coordinates overflows.
const FARTHEST: i64 = 1 << 24;

/// The number of tiles in a rectangle, unless it is past the limit.
pub(super) fn area(width: u64, height: u64) -> Result<u64, String> {
    let limit = u64::from(Grid::MAX_SIDE);
    if width > limit || height > limit {
        return Err(format!(
            "the map is {width}×{height} tiles; the limit is {limit}×{limit}"
        ));
    }
    Ok(width * height)
}

pub(super) fn layer_cells(layer: &Tag, budget: &mut MemoryBudget) -> Result<u64, String> {
    let cells = area(layer.number("width")?, layer.number("height")?)?;
    budget.spend(cells * TILE_BYTES)?;
    Ok(cells)
}

/// The least and greatest coordinate, on each axis, of the chunks so far.
#[derive(Default)]
pub(super) struct ChunkBounds([Option<(i64, i64)>; 2]);

impl ChunkBounds {
    pub(super) fn chunk_cells(
        &mut self,
        chunk: &Tag,
        budget: &mut MemoryBudget,
    ) -> Result<u64, String> {
        let cells = area(chunk.number("width")?, chunk.number("height")?)?;
        let mut stored = 1;
        for (span, (from, length)) in self.0.iter_mut().zip([("x", "width"), ("y", "height")]) {
            let from = i64::from(chunk.number::<i32>(from)?);
            let to = from + chunk.number::<i64>(length)?;
            let (least, most) =
                span.map_or((from, to), |(least, most)| (least.min(from), most.max(to)));
            *span = Some((least, most));
            if most - least > i64::from(Grid::MAX_SIDE) + 2 * OVERHANG {
                return Err(format!(
                    "the map's chunks span {} tiles; the limit is 4096×4096",
                    most - least
                ));
            }
            if from.abs() > FARTHEST {
                return Err(format!(
                    "this chunk is too far from 0,0; the limit is {FARTHEST} tiles"
                ));
            }
            stored *= ((to - 1).div_euclid(BLOCK) - from.div_euclid(BLOCK) + 1) * BLOCK;
        }
        budget.spend(stored as u64 * TILE_BYTES)?;
        Ok(cells)
    }
}

/// How a `<data>` element is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoded {
    /// A `<tile>` for each tile. The crate cannot read this, so it is handed over as CSV.
    Xml,
    Csv,
    Base64,
    Gzip,
    Zlib,
    Zstd,
}

impl Encoded {
    pub(super) fn of(data: &Tag) -> Result<Self, String> {
        Ok(match (data.get("encoding"), data.get("compression")) {
            (None, None) => Self::Xml,
            (Some("csv"), None) => Self::Csv,
            (Some("base64"), None) => Self::Base64,
            (Some("base64"), Some("gzip")) => Self::Gzip,
            (Some("base64"), Some("zlib")) => Self::Zlib,
            (Some("base64"), Some("zstd")) => Self::Zstd,
            (encoding, compression) => {
                let [encoding, compression] =
                    [encoding, compression].map(|name| name.unwrap_or("none"));
                return Err(format!(
                    "tile data with encoding {encoding:.40} and compression {compression:.40} cannot be read"
                ));
            }
        })
    }

    /// Reads to the end of the element, and returns its data if that is `cells` tiles.
    pub(super) fn read(self, reader: &mut Reader<&[u8]>, cells: u64) -> Result<String, String> {
        let mut data = self.gather(reader)?;
        let bytes = match self {
            Self::Xml | Self::Csv => {
                data.truncate(data.trim_end_matches([',', ' ', '\t', '\r', '\n']).len());
                count_numbers(&data)? * TILE_BYTES
            }
            _ => {
                data.retain(|letter| !letter.is_ascii_whitespace());
                self.measure(&data, cells * TILE_BYTES + 1)
                    .map_err(|error| format!("the tile data is damaged: {error}"))?
            }
        };
        match bytes.cmp(&(cells * TILE_BYTES)) {
            std::cmp::Ordering::Equal => Ok(data),
            std::cmp::Ordering::Less => Err(format!(
                "the tile data is cut short: it has {} of its {cells} tiles",
                bytes / TILE_BYTES
            )),
            std::cmp::Ordering::Greater => Err(format!(
                "the tile data expands past its limit, the {cells} tiles that its width and height allow"
            )),
        }
    }

    fn gather(self, reader: &mut Reader<&[u8]>) -> Result<String, String> {
        let mut data = String::new();
        loop {
            match reader.read_event().map_err(bad_xml)? {
                Event::Start(start) if self == Self::Xml && start.name().as_ref() == b"tile" => {
                    let tile = Tag::read(&start, reader)?;
                    data.extend([tile.get("gid").unwrap_or("0"), ","]);
                    reader.read_to_end(start.name()).map_err(bad_xml)?;
                }
                Event::Start(_) => {
                    return Err(
                        "the tile data has an element that does not belong in it".to_owned()
                    );
                }
                Event::Text(text) => data.push_str(&text.decode().map_err(bad_xml)?),
                Event::CData(text) => data.push_str(&text.decode().map_err(bad_xml)?),
                Event::GeneralRef(entity) => {
                    data.extend(entity.resolve_char_ref().map_err(bad_xml)?)
                }
                Event::End(_) => return Ok(data),
                Event::Eof => return Err("the file is cut short inside this tile data".to_owned()),
                _ => {}
            }
        }
    }

    /// The length of base64 `data` once expanded, counting no further than `limit`.
    fn measure(self, data: &str, limit: u64) -> io::Result<u64> {
        let packed = BASE64_STANDARD.decode(data).map_err(io::Error::other)?;
        let packed = &packed[..];
        let expanded: Box<dyn Read> = match self {
            Self::Gzip => Box::new(flate2::bufread::GzDecoder::new(packed)),
            Self::Zlib => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            Self::Zstd => Box::new(zstd::Decoder::with_buffer(packed)?),
            _ => Box::new(packed),
        };
        io::copy(&mut expanded.take(limit), &mut io::sink())
    }
}

fn count_numbers(csv: &str) -> Result<u64, String> {
    let mut count = 0;
    for number in csv.split(',').filter(|_| !csv.is_empty()).map(str::trim) {
        if number.parse::<u32>().is_err() {
            return Err(format!(
                "the tile data has `{number:.20}` where a tile's number should be"
            ));
        }
        count += 1;
    }
    Ok(count)
}
