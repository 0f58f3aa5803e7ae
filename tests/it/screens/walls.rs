//! Choosing the walls of a map from another editor.

use std::{fs, path::PathBuf};

use footfall::{level::Cell, prelude::*, view::Screen};

use crate::harness::Game;

/// Writes a map in which no walls are found. Its `Hedges` cover the top left tile.
pub(super) fn write_map(game: &Game) -> PathBuf {
    let layer = |name, width| {
        format!(r#"<objectgroup name="{name}"><object width="{width}" height="8"/></objectgroup>"#)
    };
    let layers =
        layer("Lawn", 16) + &layer("Hedges", 8) + &layer("A layer with a very long name indeed", 1);
    let map = format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">{layers}</map>"#
    );
    let path = game.folder.path().join("garden.tmx");
    fs::write(&path, map).unwrap();
    path
}

fn walls(game: &Game) -> Vec<bool> {
    let cells = game.session().level().tiles().unwrap().cells();
    cells.map(|(_, cell)| cell == Cell::Wall).collect()
}

#[test]
fn a_map_with_no_walls_asks_once_and_the_answer_is_kept_for_its_file() {
    let mut game = Game::new();
    let path = write_map(&game);
    game.open_file(&path);
    game.see("No walls were found");
    game.press_to_play("Hedges: Blocks");
    assert_eq!(walls(&game), [true, false, false]);
    game.press_to_play("Lawn: Floor");
    assert_eq!(walls(&game), [true, false, true]);
    game.press("Done");
    assert!(!game.shows("What blocks?"));

    let mut game = game.restarted(Screen::Play);
    game.open(LevelSource::file(&path));
    assert_eq!(walls(&game), [true, false, true]);
    assert!(!game.shows("What blocks?"));
    game.key(bevy::prelude::KeyCode::Escape);
    game.see("Choose walls");
    game.press("Choose walls");
    game.see("What blocks?");
    game.press_to_play("Hedges: Blocks");
    assert_eq!(walls(&game), [false, false, true]);
}
