//! Hands the `tiled` crate the files that a map is made of.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
};

use ::tiled::ResourceReader;
use rustc_hash::FxHashMap;

use super::precheck::precheck;
use crate::level::{
    Problem,
    format::{Source, import::Import},
};

/// What stands in for a tileset that is not there. One that is built into Tiled is never missed.
pub(super) const MISSING: &str = "<missing>";
pub(super) const BUILT_IN: &str = "<built in>";

pub(super) struct Files {
    /// The map's own XML, until the loader asks for it, which it does first.
    map: Option<Vec<u8>>,
    /// How many objects copy each template.
    template_uses: FxHashMap<PathBuf, u64>,
    pub(super) import: Import,
    /// Of each of the map's tilesets.
    pub(super) first_gids: Vec<u32>,
    /// Whether anything has a class.
    pub(super) has_classes: bool,
}

impl Files {
    pub(super) fn beginning_with(source: &Source) -> Result<Self, Problem> {
        let mut import = Import::default();
        let checked = precheck(source, true, &mut import)?;
        let folder = source.path().parent().unwrap_or(Path::new(""));
        let mut template_uses = FxHashMap::default();
        for template in checked.templates {
            *template_uses.entry(folder.join(template)).or_default() += 1;
        }
        Ok(Self {
            map: Some(checked.xml),
            template_uses,
            import,
            first_gids: checked.first_gids,
            has_classes: checked.has_classes,
        })
    }
}

fn empty_tileset(name: &str) -> Vec<u8> {
    let name = quick_xml::escape::escape(name);
    format!(r#"<tileset name="{name}" tilewidth="1" tileheight="1" tilecount="0" columns="0"></tileset>"#).into()
}

impl ResourceReader for Files {
    type Resource = Cursor<Vec<u8>>;
    type Error = Problem;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, Problem> {
        if let Some(map) = self.map.take() {
            return Ok(Cursor::new(map));
        }
        if path.iter().any(|part| part == ":" || part == "qrc:") {
            return Ok(Cursor::new(empty_tileset(BUILT_IN)));
        }
        let (uses, shown) = (self.template_uses.get(path).copied(), path.display());
        let what = if uses.is_some() {
            "template"
        } else {
            "tileset"
        };
        let Some(source) = self.import.open(what, path)? else {
            self.import.warn(format!(
                "the {what} {shown} is missing, and with it its pictures and properties"
            ));
            return Ok(Cursor::new(match uses {
                Some(_) => b"<template><object></object></template>".to_vec(),
                None => empty_tileset(MISSING),
            }));
        };
        let within = |problem: Problem| {
            let line = problem
                .line()
                .map(|line| format!(", line {line}"))
                .unwrap_or_default();
            Problem::error(format!(
                "in the {what} {shown}{line}: {}",
                problem.message()
            ))
        };
        let checked = precheck(&source, false, &mut self.import).map_err(within)?;
        let copies = source.bytes().len() as u64 * uses.unwrap_or(1);
        self.import.parsed.spend(copies).map_err(Problem::error)?;
        self.has_classes |= checked.has_classes;
        Ok(Cursor::new(checked.xml))
    }
}
