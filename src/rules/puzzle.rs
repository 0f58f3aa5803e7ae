//! A level with its objects' rules attached: the part of a game that never changes.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Range,
    sync::{Arc, OnceLock},
};

use super::{
    Object, Objects, PieceId, Scene, State, Status,
    object::ObjectKind,
    objects::{LINK, PASSAGES},
    piece_index::PieceIndex,
    sokoban::SokobanBoard,
    state::PieceState,
};
use crate::{
    level::{Level, Problem, Value, suggestion},
    nav::{Grid, Link, Movement, PassageMap, Point, Terrain, Tile},
};

/// A level ready to be played, solved or replayed.
pub struct Puzzle {
    level: Arc<Level>,
    /// The ground alone, with the level's way of walking.
    pub(super) terrain: Terrain,
    /// The kinds that the level holds, in the order they were registered.
    pub(super) kinds: Vec<KindInPlay>,
    pub(super) definitions: Vec<PieceDefinition>,
    start: State,
    /// Built when first wanted; `None` unless every crate needs a goal.
    pub(super) board: OnceLock<Option<SokobanBoard>>,
    /// Whether any object might refuse a side or carry things on.
    pub(super) may_have_passages: bool,
    /// Those of the built-in objects never change, so with no others they are worked out once.
    pub(super) fixed_passages: OnceLock<PassageMap>,
}

pub(super) struct KindInPlay {
    pub kind: ObjectKind,
    pub built_in: bool,
    pub pieces: Range<usize>,
}

/// What stays the same about one object.
pub(super) struct PieceDefinition {
    pub kind: usize,
    pub home: Point,
    /// Every property of its kind, set or not.
    pub properties: Vec<(String, Value)>,
    /// The one of them that is called `link`.
    pub link: Option<i64>,
}

impl Objects {
    /// Takes the objects that fail their own [`Object::check`] out of a map that may have been made for
    /// another game, and says why: once for each kind.
    pub(crate) fn leave_out_faulty(&self, level: &mut Level) -> Vec<String> {
        let mut reasons = Vec::new();
        while !level.objects.is_empty()
            && let Ok(puzzle) = Puzzle::unchecked(level.clone(), self)
        {
            let mut faulty = BTreeMap::<_, (HashSet<Tile>, _)>::new();
            for piece in puzzle.scene(puzzle.start()).pieces() {
                if let Err(cause) = piece.rules().check(piece) {
                    let of_kind = faulty
                        .entry(piece.name().to_owned())
                        .or_insert((HashSet::new(), (piece.tile(), cause)));
                    of_kind.0.insert(piece.tile());
                }
            }
            if faulty.is_empty() {
                break;
            }
            level.objects.retain(|object| {
                faulty
                    .get(&object.name)
                    .is_none_or(|kind| !kind.0.contains(&object.at.tile()))
            });
            reasons.extend(faulty.into_iter().map(|(name, (tiles, (first, cause)))| {
                let others = match tiles.len() - 1 {
                    0 => String::new(),
                    more => format!(", with {more} more"),
                };
                format!(
                    "the {name} at {} is left out{others}: {cause}",
                    level.written_tile(first)
                )
            }));
        }
        reasons
    }
}

impl Puzzle {
    /// Attaches rules to a level's objects.
    ///
    /// # Errors
    /// If an object is unknown or fails its own [`Object::check`], or the floor cannot be built.
    pub fn new(level: Level, objects: &Objects) -> Result<Self, Problem> {
        let puzzle = Self::unchecked(level, objects)?;
        puzzle.checked().map_err(|(_, problem)| problem)
    }

    /// A puzzle whose objects are not yet checked or settled. It can be drawn, but not played.
    pub(crate) fn unchecked(level: Level, objects: &Objects) -> Result<Self, Problem> {
        let (mut kinds, mut definitions) = (Vec::new(), Vec::new());
        for (kind, built_in) in objects.kinds() {
            let first = definitions.len();
            for placement in level
                .objects
                .iter()
                .filter(|placement| placement.name == kind.spec.name)
            {
                let properties = kind.spec.properties.iter().map(|property| {
                    (
                        property.name.clone(),
                        placement
                            .properties
                            .get(&property.name)
                            .unwrap_or(&property.default)
                            .clone(),
                    )
                });
                let properties: Vec<_> = properties.collect();
                let link = properties.iter().find_map(|(name, value)| match value {
                    Value::Number(link) if name == LINK => Some(*link),
                    _ => None,
                });
                definitions.push(PieceDefinition {
                    kind: kinds.len(),
                    home: placement.at,
                    properties,
                    link,
                });
            }
            if definitions.len() > first {
                kinds.push(KindInPlay {
                    kind: kind.clone(),
                    built_in,
                    pieces: first..definitions.len(),
                });
            }
        }
        let known = || objects.kinds().map(|(kind, _)| kind.spec.name.as_str());
        if let Some(stray) = level
            .objects
            .iter()
            .find(|placement| known().all(|name| name != placement.name))
        {
            return Err(Problem::error(format!(
                "unknown object `{}`{}",
                stray.name,
                suggestion(&stray.name, known())
            )));
        }

        let terrain = match (level.tiles(), level.movement) {
            (Some(tiles), movement) if movement.is_grid() => {
                Terrain::grid(tiles.to_grid(level.moves()))
                    .with_max_turns(level.max_turns)
                    .with_fewest_turns(!definitions.is_empty() && !level.moves().is_hex())
                    .with_exact_goal(level.objects.iter().any(|object| object.name == "crate"))
            }
            (_, Movement::Direct) => Terrain::direct(level.floor(level.radius)?),
            _ => Terrain::any_angle(level.floor(level.radius)?),
        };
        let pieces: Arc<[PieceState]> = definitions
            .iter()
            .map(|definition| PieceState {
                tile: definition.home.tile(),
                value: 0,
            })
            .collect();
        let start = State {
            player: level.start,
            leg: None,
            pieces,
            index: PieceIndex::default(),
            status: Status::Playing,
        };
        Ok(Self {
            level: Arc::new(level),
            may_have_passages: (kinds.iter())
                .any(|held| !held.built_in || PASSAGES.contains(&held.kind.spec.name.as_str())),
            fixed_passages: OnceLock::new(),
            terrain,
            kinds,
            definitions,
            start,
            board: OnceLock::new(),
        })
    }

    /// Makes an [unchecked](Self::unchecked) puzzle playable, or says which object is at fault.
    pub(crate) fn checked(mut self) -> Result<Self, (Point, Problem)> {
        for piece in self.scene(&self.start).pieces() {
            let fault = |message| {
                let message = format!("the {} at {}: {message}", piece.name(), piece.tile());
                (piece.at(), Problem::error(message))
            };
            piece.rules().check(piece).map_err(fault)?;
        }
        self.start = self.open(&self.start);
        Ok(self)
    }

    /// The level.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The position in which it begins.
    pub fn start(&self) -> &State {
        &self.start
    }

    /// Reads `state`, which must come from this puzzle.
    pub fn scene<'a>(&'a self, state: &'a State) -> Scene<'a> {
        Scene {
            puzzle: self,
            state,
        }
    }

    /// Whether it can be won at all, rather than being a place to roam.
    pub fn has_objective(&self) -> bool {
        !self.level.exits.is_empty() || !self.scene(&self.start).tasks().is_empty()
    }

    /// The ground with no object on it.
    pub(crate) fn bare_terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The bare grid with the links of `state`, unless walking is any-angle or direct.
    pub(crate) fn linked_grid(&self, state: &State) -> Option<Grid> {
        let mut grid = self.terrain.as_grid()?.clone();
        let links = self.scene(state).links().into_iter();
        grid.set_links(
            links
                .map(|(from, to)| Link::new(from.tile(), to.tile()))
                .collect(),
        );
        Some(grid)
    }

    /// What a click is planned over in `state`: the ground, the objects that block, their links,
    /// and the tiles that refuse a side or carry a walker on.
    pub fn terrain(&self, state: &State) -> Terrain {
        let (scene, mut terrain) = (self.scene(state), self.terrain.clone());
        terrain.move_obstacles(None, &[], &scene.obstacles());
        terrain.set_links(scene.links());
        terrain.set_passages(scene.passages());
        terrain
    }

    /// Whether it holds any object of this kind.
    pub fn has(&self, name: &str) -> bool {
        !self.range_of(name).is_empty()
    }

    /// Whether every object in it is of a built-in kind, whose rules the solver may rely on.
    pub(super) fn is_built_in(&self) -> bool {
        self.kinds.iter().all(|kind| kind.built_in)
    }

    /// Whether a built-in object can make one step cross many tiles.
    pub(super) fn has_slides(&self) -> bool {
        self.has("ice") || self.has("conveyor")
    }

    pub(super) fn range_of(&self, name: &str) -> Range<usize> {
        self.kinds
            .iter()
            .find(|held| held.kind.spec.name == name)
            .map_or(0..0, |held| held.pieces.clone())
    }

    pub(super) fn rules_of(&self, piece: PieceId) -> &dyn Object {
        &*self.kinds[self.definitions[piece.0].kind].kind.rules
    }

    pub(super) fn is_ground(&self, tile: Tile) -> bool {
        match self.terrain.as_grid() {
            Some(grid) => grid.is_open(tile),
            None => self
                .terrain
                .as_floor()
                .is_some_and(|floor| floor.contains(tile.centre())),
        }
    }
}
