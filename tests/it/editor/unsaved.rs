//! Unsaved work is never lost silently.

use std::fs;

use bevy::{
    input::keyboard::Key,
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested},
};
use footfall::{play::DataFolder, view::Screen};

use super::YARD;
use crate::harness::Game;

fn with_unsaved_wall() -> Game {
    let mut game = Game::editing(YARD);
    game.click(3, 2);
    game
}

fn walled() -> String {
    YARD.replace("#.....#", "#..#..#")
}

fn copies(game: &Game) -> usize {
    let entries = fs::read_dir(game.folder.path().join("data/unsaved"))
        .into_iter()
        .flatten();
    let names = entries.flatten().map(|entry| entry.file_name());
    names
        .filter(|name| name.to_string_lossy().ends_with(".level.toml"))
        .count()
}

#[test]
fn leaving_asks_first_and_not_saving_leaves_nothing_behind() {
    let mut game = with_unsaved_wall();
    game.until("the copy", |game| copies(game) == 1);
    game.key(KeyCode::Escape);
    game.frames(2);
    game.press("Cancel");
    assert!(game.shows("Unsaved changes"));
    game.press("Leave the editor");
    game.press("Don't save");
    game.await_screen(Screen::Title);
    game.until("the copy to go", |game| copies(game) == 0);
    assert_eq!(fs::read_to_string(game.level_file()).unwrap(), YARD);
}

#[test]
fn quitting_asks_first_even_while_the_level_is_being_tried() {
    for from_the_menu in [false, true] {
        let mut game = with_unsaved_wall();
        game.listen::<AppExit>();
        game.key(KeyCode::F5);
        game.await_screen(Screen::Play);
        if from_the_menu {
            game.await_words("Trying it");
            game.key(KeyCode::Escape);
            game.frames(2);
            game.press("Quit");
        } else {
            let window = game.the::<PrimaryWindow>();
            game.send(WindowCloseRequested { window });
        }
        game.await_screen(Screen::Editor);
        assert_eq!(game.heard::<AppExit>(), []);
        game.press("Save and leave");
        assert_eq!(game.heard::<AppExit>(), [AppExit::Success]);
        assert_eq!(fs::read_to_string(game.level_file()).unwrap(), walled());
    }
}

#[test]
fn work_left_by_a_game_that_never_closed_is_offered_back() {
    for from_the_file in [true, false] {
        let mut crashed = with_unsaved_wall();
        crashed.until("the copy", |game| copies(game) == 1);
        let data = DataFolder::new(crashed.folder.path().join("data"));
        let mut game = Game::with(|app| _ = app.insert_resource(data));
        if from_the_file {
            game.open_file(crashed.level_file());
        }
        game.enter(Screen::Editor);
        game.press("Restore them");
        game.press("Save");
        assert_eq!(fs::read_to_string(crashed.level_file()).unwrap(), walled());
        game.until("the copy to go", |_| copies(&crashed) == 0);
    }
}

#[test]
fn a_change_on_disk_is_loaded_while_there_is_nothing_to_lose() {
    let mut game = Game::editing(YARD);
    fs::write(game.level_file(), walled() + "# More.\n").unwrap();
    game.await_words("as it is on disk");
    game.press("Undo");
    assert_eq!(game.saved(), format!("{YARD}# More.\n"));
}

#[test]
fn a_change_on_disk_under_unsaved_work_is_asked_about() {
    let theirs = YARD.replace("Yard", "Their yard");
    for (answer, in_the_file, in_a_copy) in [
        ("Keep both", &theirs, true),
        ("Overwrite", &walled(), false),
        ("Load theirs", &theirs, false),
    ] {
        let mut game = with_unsaved_wall();
        fs::write(game.level_file(), &theirs).unwrap();
        game.await_words("has changed on disk");
        assert_eq!(game.saved(), theirs);
        game.press(answer);
        assert!(!game.shows("Unsaved changes"));
        assert_eq!(
            fs::read_to_string(game.level_file())
                .unwrap()
                .replace('"', "'"),
            *in_the_file
        );
        let copy = fs::read_to_string(game.folder.path().join("test-copy-2.level.toml"));
        assert_eq!(copy.ok(), in_a_copy.then(walled));
    }
}

#[test]
fn saving_under_a_name_that_is_taken_asks_first() {
    let mut game = with_unsaved_wall();
    let other = game.folder.path().join("other.level.toml");
    fs::write(&other, "precious").unwrap();
    game.press("Save as");
    game.type_in(&other.to_string_lossy(), super::ENTER);
    assert_eq!(fs::read_to_string(&other).unwrap(), "precious");
    game.press("Replace");
    assert_eq!(fs::read_to_string(&other).unwrap(), walled());
    assert_eq!(fs::read_to_string(game.level_file()).unwrap(), YARD);
}

#[test]
fn save_as_takes_a_name_at_once_and_puts_it_in_the_same_folder() {
    let mut game = with_unsaved_wall();
    game.press("Save as");
    game.type_in("second", super::ENTER);
    let second = game.folder.path().join("second.level.toml");
    assert_eq!(fs::read_to_string(second).unwrap(), walled());
    assert_eq!(fs::read_to_string(game.level_file()).unwrap(), YARD);
}

#[test]
fn one_escape_closes_save_as_and_nothing_more() {
    let mut game = with_unsaved_wall();
    game.press("Save as");
    assert!(game.shows("Save here"));
    game.type_in("second", (KeyCode::Escape, Key::Escape));
    assert!(!game.shows("Save here") && !game.shows("Save your changes?"));
    assert!(game.shows("Unsaved changes"));
    assert_eq!(fs::read_to_string(game.level_file()).unwrap(), YARD);
}
