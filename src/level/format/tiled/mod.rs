//! Tiled maps, in XML or JSON.
//!
//! [`json`] turns a JSON file into XML. The `tiled` crate allocates whatever a file asks for, so each goes
//! through [`precheck`] on its way there. [`build`] then reads the map's layers from the bottom up.

mod build;
mod data;
mod files;
mod geometry;
mod json;
mod layers;
mod marks;
mod objects;
mod precheck;
mod properties;
mod shape;
mod sheets;
#[cfg(test)]
mod tests;
mod tiles;
mod walls;

use ::tiled::{Error, Loader};
pub(super) use json::is_json_map;

use self::{files::Files, properties::Classes};
use super::{Collection, Format, Source, import::Import};
use crate::level::Problem;

/// With the extensions that it goes by. What is in a file says whether it is XML or JSON.
pub(super) struct Tiled(pub &'static [&'static str]);

impl Format for Tiled {
    fn extensions(&self) -> &[&str] {
        self.0
    }

    fn read(&self, source: &Source) -> Result<Collection, Problem> {
        let mut loader = Loader::with_reader(Files::beginning_with(source)?);
        let map = loader.load_tmx_map(source.path()).map_err(explain);
        let Files {
            mut import,
            first_gids,
            has_classes,
            ..
        } = loader.into_inner().1;
        let classes = match has_classes {
            true => Classes::of_project(source.path(), &mut import),
            false => Classes::default(),
        };
        let level =
            map.and_then(|map| build::build(&map, source, &first_gids, &classes, &mut import));
        Ok(Import::finish(import, vec![level]))
    }
}

fn explain(error: Error) -> Problem {
    if let Error::ResourceLoadingError { err, .. } = &error
        && let Some(problem) = err.downcast_ref::<Problem>()
    {
        return problem.clone();
    }
    let cause: String = error.to_string().chars().take(200).collect();
    Problem::error(format!(
        "this map, or a file that it uses, is not as Tiled writes it: {cause}"
    ))
}
