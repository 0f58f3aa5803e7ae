//! The title and level select.

use std::fs;

use bevy::{prelude::*, window::PrimaryWindow};
use footfall::{prelude::*, view::Screen};

use super::{LANE, campaign};
use crate::harness::Game;

fn open_levels(game: &mut Game) {
    game.press("Levels");
    game.until("level select", |game| game.screen() == Screen::Levels);
    game.see(&campaign(1)[0].title);
}

/// A Sokoban collection whose levels are titled "Room 1x", "Room 2x" and so on.
fn collection(count: usize) -> String {
    let board = |number: usize| {
        let (wall, floor) = ("#".repeat(5 + number % 7), " ".repeat(number % 7));
        format!("{wall}\n#@$.{floor}#\n{wall}\nTitle: Room {number}x\n\n")
    };
    (1..=count).map(board).collect()
}

#[test]
fn a_win_opens_the_next_level_and_one_skip_at_a_time_passes_a_hard_one() {
    let (levels, mut game) = (campaign(4), Game::at_title());
    let card =
        |number: usize, state: &str| format!("1-{number}  {}{state}", levels[number - 1].title);
    open_levels(&mut game);
    game.press(&card(2, " (locked)"));
    game.see("Win 1-1 to open this level");
    game.press_to_play(&card(1, ""));
    game.seconds(0.2);
    game.press("Skip");
    game.win_by(levels[0].solution.as_ref().unwrap());
    assert_eq!(game.press_to_play("Next level"), levels[1].title);

    game.seconds(0.2);
    game.press("Pause");
    assert!(!game.shows("Watch the solution"));
    assert_eq!(game.press_to_play("Skip this level"), levels[2].title);
    game.press("Pause");
    game.press("Skip this level");
    game.see("One skip at a time");
    game.seconds(0.5);
    assert_eq!(game.session().level().title, levels[2].title);

    game.press("Map");
    game.see("List");
    game.seconds(0.2);
    game.press("List");
    game.see("Skipped");
    for name in [card(1, " (3 of 3)"), card(3, ""), card(4, " (locked)")] {
        assert!(game.has_named(&name), "{name}");
    }
    game.press_to_play(&card(2, ""));
    game.win_by(levels[1].solution.as_ref().unwrap());
    game.press_to_play("Next level");
    game.press("Pause");
    assert_eq!(game.press_to_play("Skip this level"), levels[3].title);
}

#[test]
fn the_keyboard_alone_goes_from_the_title_to_a_win_and_back() {
    use KeyCode::{ArrowDown, ArrowRight, Enter, Escape, Tab};
    let mut game = Game::at_title();
    game.add_own("lane.level.toml", LANE);
    let mut keys = |keys: &[KeyCode], then: &str| {
        keys.iter().for_each(|&key| game.key(key));
        game.see(then);
    };
    keys(&[ArrowDown, ArrowDown, ArrowDown, ArrowRight, Enter], "1-2");
    // The focus is on Back while the cards are on their way, or else on the first card.
    keys(
        &[
            KeyCode::ArrowUp,
            KeyCode::ArrowLeft,
            KeyCode::ArrowLeft,
            Tab,
            Tab,
            Enter,
        ],
        "Lane",
    );
    keys(&[ArrowDown, Enter], "Reach the exit");
    keys(&[ArrowRight; 4], "Right on par");
    keys(&[Enter], "Best 4");
    keys(&[Escape], "Crowds");
}

#[test]
fn own_levels_are_paged_in_natural_order_and_none_is_locked() {
    let mut game = Game::at_title();
    game.add_own("sets/big.xsb", &collection(3000));
    game.add_own("a broken.level.toml", "mapp = 1");
    game.add_own("notes.md", "not a level");
    for number in 1..=2000 {
        game.add_own(&format!("Map {number}.level.toml"), "map = '@.>'");
    }
    open_levels(&mut game);
    game.press("My levels");
    game.see("Page 1 of 84");
    assert!(game.has_named("Map 22") && !game.has_named("Map 23") && game.shows("unknown key"));
    assert!(game.app.world().entities().count_spawned() < 2000);

    game.press("sets");
    game.see("0 of 3000 levels won");
    game.press("big.xsb");
    game.see("Page 1 of 125");
    game.press("Page");
    game.see("Room 1489x");
    assert_eq!(game.press_to_play("1490  Room 1490x"), "Room 1490x");
    assert_eq!(game.press_to_play("Next"), "Room 1491x");
    game.key(KeyCode::PageUp);
    assert_eq!(game.await_level().unwrap().title, "Room 1490x");

    game.press("Pause");
    game.press("Levels");
    game.see("Page 63 of 125");
    game.press("Back");
    game.see("levels won");
}

#[test]
fn a_dropped_file_opens_and_one_that_is_no_level_says_why() {
    let mut game = Game::at_title();
    let window = game.the::<PrimaryWindow>();
    for (name, then) in [
        ("photo.png", "not a level file"),
        ("lane.level.toml", "Reach the exit"),
    ] {
        let path_buf = game.folder.path().join(name);
        fs::write(&path_buf, LANE).unwrap();
        game.send(FileDragAndDrop::DroppedFile { window, path_buf });
        game.see(then);
    }
    assert_eq!(game.session().level().title, "Lane");
}

#[test]
fn two_hundred_changes_of_level_leave_as_many_entities_and_assets_as_there_were() {
    fn counts(game: &mut Game) -> [usize; 6] {
        // Notices end, and dropped assets are freed.
        game.seconds(6.0);
        let world = game.app.world();
        [
            world.entities().count_spawned() as usize,
            world.resource::<Assets<Image>>().len(),
            world.resource::<Assets<Mesh>>().len(),
            world.resource::<Assets<ColorMaterial>>().len(),
            world.resource::<Assets<Font>>().len(),
            world.resource::<Assets<footfall::play::LevelAsset>>().len(),
        ]
    }
    let mut game = Game::playing(LANE);
    game.set_rate(5.0);
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let sources = [
        LevelSource::Shipped("1-meadow/first-steps.level.toml".into()),
        LevelSource::file(root.join("tests/fixtures/level-format-1/floor.level.toml")),
        LevelSource::file(root.join("tests/fixtures/level-format-1/every-key.level.toml")),
        LevelSource::file(root.join("levels/tiled/example.tmx")),
        LevelSource::file(game.level_file()),
    ];
    let tour = |game: &mut Game, changes: usize| {
        game.press("Pause");
        open_levels(game);
        game.press("Back");
        game.see("Crowds");
        game.app.insert_resource(NextState::Pending(Screen::Play));
        for source in sources.iter().cycle().take(changes) {
            game.open(source.clone());
        }
    };
    // The pools of marks and glyphs grow until they are warm.
    (0..2).for_each(|_| tour(&mut game, 5));
    let before = counts(&mut game);
    (0..4).for_each(|_| tour(&mut game, 50));
    assert_eq!(counts(&mut game), before);
}

#[test]
fn an_extenders_screen_is_on_the_title_and_leads_back() {
    use footfall::view::ExtraScreen;
    const SCREENS: [ExtraScreen; 2] = [ExtraScreen::new("Credits"), ExtraScreen::new("Shop")];
    let mut game = Game::with(|app| {
        for (screen, words) in SCREENS.into_iter().zip(["Made by me", "Hats for sale"]) {
            let show = move |mut commands: Commands| {
                _ = commands.spawn((Text::new(words), DespawnOnExit(screen)))
            };
            app.add_plugins(screen).add_systems(OnEnter(screen), show);
        }
        app.insert_state(Screen::Title);
    });
    game.press("Shop");
    game.seconds(1.0);
    assert!(game.says("Hats for sale") && !game.says("Made by me") && !game.says("Endless"));
    game.key(KeyCode::Escape);
    game.seconds(1.0);
    game.press("Credits");
    game.seconds(1.0);
    assert!(game.says("Made by me") && !game.says("Hats for sale"));
    game.press("Back");
    game.seconds(1.0);
    assert!(game.says("Endless") && !game.says("Made by me"));
}

#[test]
fn an_extender_can_read_whether_the_game_is_paused() {
    let mut game = Game::playing(super::LANE);
    for expected in [true, false] {
        game.key(KeyCode::Escape);
        game.frames(2);
        assert_eq!(
            game.app.world().resource::<footfall::play::Paused>().get(),
            expected
        );
    }
}
