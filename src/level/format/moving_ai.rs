//! Moving AI benchmark maps: a short header, then a row of symbols a line.

use super::{Collection, Format, Source};
use crate::{
    level::{Cell, Layout, Level, Problem, TileMap, suggestion},
    nav::{GroundCost, Moves, Tile},
};

pub(super) struct MovingAi;

impl Format for MovingAi {
    fn extensions(&self) -> &[&str] {
        &["map"]
    }

    fn read(&self, source: &Source) -> Result<Collection, Problem> {
        let text = source.text();
        let end = &text[text.trim_ascii_end().len()..];
        let mut rest = text;
        // Blank lines are skipped in one go, since a file may be nothing else.
        let lines = std::iter::from_fn(|| {
            let start = rest.trim_ascii_start().trim_start();
            let line;
            (line, rest) = start.split_at(start.find('\n').unwrap_or(start.len()));
            Some(line.trim_end())
        });
        let mut lines = lines.take_while(|line| !line.is_empty());
        let (mut width, mut height) = (None, None);
        let header_end = loop {
            let line = lines
                .next()
                .ok_or_else(|| source.error_at(end, "the file ends before its `map` line"))?;
            let (key, value) = line
                .split_once(char::is_whitespace)
                .unwrap_or((line, &line[line.len()..]));
            let size = || {
                value
                    .trim()
                    .parse::<usize>()
                    .map_err(|_| source.error_at(value, format!("`{key}` must be a whole number")))
            };
            match key.to_ascii_lowercase().as_str() {
                "type" => {}
                "width" => width = Some(size()?),
                "height" => height = Some(size()?),
                "map" => break line,
                _ => {
                    let hint = suggestion(key, ["type", "height", "width", "map"]);
                    return Err(source.error_at(
                        line,
                        format!("expected `type`, `height`, `width` or `map`{hint}"),
                    ));
                }
            }
        };
        let (width, height) = width.zip(height).ok_or_else(|| {
            source.error_at(header_end, "`height` and `width` must come before `map`")
        })?;
        let mut tiles = TileMap::new(width, height, Cell::FLOOR)
            .map_err(|message| source.error_at(header_end, message))?;

        for y in 0..height {
            let row = lines.next().ok_or_else(|| {
                source.error_at(
                    end,
                    format!("the file is cut short: it has {y} of its {height} rows"),
                )
            })?;
            for (x, symbol) in row.as_bytes()[..width.min(row.len())].iter().enumerate() {
                match symbol {
                    b'.' | b'G' | b'S' => {}
                    b'@' | b'O' | b'T' | b'W' => {
                        tiles.set(Tile::new(x as i32, y as i32), Cell::Wall)
                    }
                    _ => {
                        let symbol = row[x..].chars().next().unwrap_or_default();
                        return Err(source.error_at(
                            &row[x..],
                            format!("unknown symbol {symbol:?}; a .map has . G S @ O T W"),
                        ));
                    }
                }
            }
            if row.len() != width {
                let message = format!(
                    "this row has {} tiles, but `width` is {width}",
                    row.chars().count()
                );
                return Err(source.error_at(&row[width.min(row.len())..], message));
            }
        }
        if let Some(extra) = lines.next() {
            return Err(source.error_at(
                extra,
                format!("there are more rows than `height`, which is {height}"),
            ));
        }
        let start = tiles
            .to_grid(Moves::FourWay)
            .heart()
            .ok_or_else(|| Problem::error("the map has no open tile to start on"))?;
        Ok(Level::new(Layout::Tiles(tiles), start.centre()).into())
    }
}

/// The walls of `level` as a `.map` file.
///
/// # Errors
/// What the level's ground has that a `.map` cannot hold.
pub(crate) fn to_map(level: &Level) -> Result<String, String> {
    let tiles = level.tiles().ok_or("a .map cannot hold a polygon floor")?;
    let (width, height) = (tiles.width(), tiles.height());
    let mut text = format!("type octile\nheight {height}\nwidth {width}\nmap\n");
    for (tile, cell) in tiles.cells() {
        text.push(match cell {
            Cell::Ground(_, GroundCost::PLAIN) => '.',
            Cell::Ground(..) => {
                return Err(format!("a .map cannot hold the ground cost at {tile}"));
            }
            Cell::Wall | Cell::Void => '@',
        });
        if tile.x as u32 == width - 1 {
            text.push('\n');
        }
    }
    Ok(text)
}
