//! What the names in another editor's map stand for.

use crate::level::{ObjectSpec, PropertySpec, art::Depth};

const WALLS: [&str; 7] = [
    "collision",
    "collider",
    "wall",
    "obstacle",
    "blocker",
    "blocking",
    "solid",
];
const NEGATIONS: [&str; 3] = ["no", "non", "not"];
const DEPTHS: [(Depth, &[&str]); 3] = [
    (
        Depth::Overhead,
        &[
            "overhead",
            "over",
            "above",
            "foreground",
            "roof",
            "canopy",
            "top",
            "treetop",
        ],
    ),
    (
        Depth::Fringe,
        &["fringe", "tree", "building", "house", "prop"],
    ),
    (
        Depth::Ground,
        &["ground", "floor", "background", "bg", "parallax"],
    ),
];

/// The words of a name in any style, such as `solidTiles2` or `SOLID_TILES`: singular, and in lower case.
fn words(name: &str) -> Vec<String> {
    let letters = Vec::from_iter(name.chars().take(200));
    let mut spaced = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let is_lower = |index: usize| letters.get(index).is_some_and(|other| other.is_lowercase());
        if !letter.is_alphabetic()
            || letter.is_uppercase() && (is_lower(index.wrapping_sub(1)) || is_lower(index + 1))
        {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|_| letter.is_alphabetic()));
    }
    let singular = |word: &str| word.strip_suffix('s').unwrap_or(word).to_owned();
    spaced.split_whitespace().map(singular).collect()
}

/// Whether `name` holds one of the usual words for what blocks.
pub(in crate::level::format) fn is_wall_word(name: &str) -> bool {
    let words = words(name);
    let is_denied = |index: usize| index > 0 && NEGATIONS.contains(&&*words[index - 1]);
    (words.iter().enumerate()).any(|(index, word)| WALLS.contains(&&**word) && !is_denied(index))
}

/// How a layer of this name lies to the walker, if the name says.
pub(in crate::level::format) fn depth_named(name: &str) -> Option<Depth> {
    let words = words(name);
    let found = DEPTHS
        .iter()
        .find(|(_, known)| words.iter().any(|word| known.contains(&&**word)));
    found.map(|(depth, _)| *depth)
}

/// `player`, `exit` or the registered object that a name or class stands for.
pub(in crate::level::format) fn kind_named<'a>(
    kinds: &'a [ObjectSpec],
    name: &str,
) -> Option<&'a str> {
    let is = |known: &&str| known.eq_ignore_ascii_case(name.trim());
    let players = [
        "player",
        "start",
        "player-start",
        "player_start",
        "player start",
        "playerstart",
    ];
    let mut others = kinds.iter().map(|kind| &*kind.name).chain(["exit"]);
    (players.iter().any(is).then_some("player")).or_else(|| others.find(is))
}

/// Those of the registered object with this name. The player and exits have none.
pub(in crate::level::format) fn properties_of<'a>(
    kinds: &'a [ObjectSpec],
    name: &str,
) -> &'a [PropertySpec] {
    let kind = kinds.iter().find(|kind| kind.name == name);
    kind.map_or(&[], |kind| &kind.properties)
}

#[cfg(test)]
mod tests {
    use super::is_wall_word;

    #[test]
    fn a_wall_word_is_found_whole_in_any_style() {
        for name in [
            "Collision Layer",
            "tile_colliders",
            "solidTiles",
            "WALLS2",
            "NPCBlocker",
            "a-blocking.b",
        ] {
            assert!(is_wall_word(name), "{name}");
        }
        for name in [
            "Wallpaper",
            "firewall",
            "consolidate",
            "Non-Solid",
            "noCollision",
            "",
        ] {
            assert!(!is_wall_word(name), "{name}");
        }
    }
}
