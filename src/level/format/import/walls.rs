//! Which parts of another editor's map are its walls: the user's choice, and the reader's account.

use serde::{Deserialize, Serialize};

use super::is_wall_word;

/// How many names a report keeps.
const MAX_NAMES: usize = 64;
/// How many a message lists.
const MAX_LISTED: usize = 8;

/// The names of layers, objects or classes, as `--walls` and `--floor` give them. Saves hold it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WallChoice {
    /// These block, and nothing else does for its name. With `None`, names are judged by their words.
    pub(crate) walls: Option<Vec<String>>,
    /// If there are any, every tile that none of them covers blocks.
    pub(crate) floor: Vec<String>,
}

/// Each entry is a name, or several with commas between.
fn lists(chosen: &[String], name: &str) -> bool {
    let name = name.trim().to_lowercase();
    let mut names = chosen
        .iter()
        .flat_map(|entry| entry.split(',').chain([&**entry]));
    !name.is_empty() && names.any(|chosen| chosen.trim().to_lowercase() == name)
}

/// Adds `name` to those that were given a role, unless it is there or a report could hold no more.
pub(in crate::level::format) fn remember_name(names: &mut Vec<String>, name: &str) {
    if names.len() < MAX_NAMES && !names.iter().any(|known| known == name) {
        names.push(name.to_owned());
    }
}

impl WallChoice {
    pub(crate) fn is_made(&self) -> bool {
        *self != Self::default()
    }

    /// Whether `name` is one that would give something this role.
    pub(in crate::level::format) fn names(&self, role: LayerRole, name: &str) -> bool {
        match (role, &self.walls) {
            (LayerRole::Wall, Some(walls)) => lists(walls, name),
            (LayerRole::Wall, None) => self.floor.is_empty() && is_wall_word(name),
            (LayerRole::Floor, _) => lists(&self.floor, name),
            (LayerRole::Scenery, _) => false,
        }
    }

    pub(super) fn entries(&self, role: LayerRole) -> &[String] {
        match role {
            LayerRole::Wall => self.walls.as_deref().unwrap_or_default(),
            _ => &self.floor,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayerRole {
    Scenery,
    Wall,
    Floor,
}

/// What was taken for walls in one level.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WallReport {
    /// What a user could choose among, and what each was taken for.
    pub(crate) layers: Vec<(String, LayerRole)>,
    /// Whether any tile blocks for a property or a collision shape.
    pub(crate) by_property: bool,
    /// The warning that was given, if none were found and the user has not chosen.
    pub(crate) question: Option<String>,
}

impl WallReport {
    pub(in crate::level::format) fn note(&mut self, name: &str, role: LayerRole) {
        let (name, has_room) = (name.trim(), self.layers.len() < MAX_NAMES);
        match self.layers.iter_mut().find(|known| known.0 == name) {
            Some(known) if role != LayerRole::Scenery => known.1 = role,
            None if has_room && (1..200).contains(&name.len()) => {
                self.layers.push((name.to_owned(), role))
            }
            _ => {}
        }
    }

    fn names(&self, role: LayerRole) -> impl Iterator<Item = &String> {
        (self.layers.iter()).filter_map(move |layer| (layer.1 == role).then_some(&layer.0))
    }

    /// The choice that would give these roles.
    #[cfg(feature = "game")]
    pub(crate) fn choice(&self) -> WallChoice {
        WallChoice {
            walls: Some(self.names(LayerRole::Wall).cloned().collect()),
            floor: self.names(LayerRole::Floor).cloned().collect(),
        }
    }

    /// Each thing that blocks, in words.
    pub(crate) fn sources(&self) -> Vec<String> {
        let walls = self.names(LayerRole::Wall).map(|name| format!("`{name}`"));
        let floor = self
            .names(LayerRole::Floor)
            .map(|name| format!("what is not on `{name}`"));
        let marked = self
            .by_property
            .then(|| "properties and collision shapes".to_owned());
        walls.chain(floor).chain(marked).collect()
    }

    /// The names that are likeliest to matter first: those that speak of walking, then the uppermost.
    pub(super) fn likely(&self) -> String {
        let hints = ["walk", "pass", "block", "collid", "bound", "meta", "nav"];
        let mut names = Vec::from_iter(self.layers.iter().rev().map(|layer| &layer.0));
        names.sort_by_key(|name| !hints.iter().any(|hint| name.to_lowercase().contains(hint)));
        let quoted = names
            .iter()
            .take(MAX_LISTED)
            .map(|name| format!("`{name:.40}`"));
        Vec::from_iter(quoted).join(", ")
    }
}
