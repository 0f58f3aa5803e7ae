//! The game round the levels, played as a player would: by pressing what is on screen.

mod files;
mod generated;
mod hud;
mod journey;
mod layout;
mod lessons;
mod menus;
mod packs;
mod phone;
mod saves;
mod settings;
mod shared;
mod walls;
#[cfg(target_os = "linux")]
mod window;

use std::{fs, path::Path};

use bevy::prelude::*;
use footfall::{
    level::{Campaign, format::Source},
    play::{DataFolder, PlayCommand},
    prelude::*,
    view::Screen,
};

use crate::harness::Game;

/// Four steps right win it at par.
const LANE: &str = "title = 'Lane'\nmovement = 'four-way'\npar = 4\nmap = '''\n@...>\n.....\n'''";

/// The campaign's first levels.
fn campaign(count: usize) -> Vec<Level> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let campaign = Campaign::read(&Source::open(&folder.join("campaign.toml")).unwrap()).unwrap();
    let open = |name| Registry::default().open(folder.join(name)).unwrap();
    let names = campaign.chapters[0].levels.iter().take(count);
    names
        .map(|name| open(name).level(1).unwrap().clone())
        .collect()
}

impl Game {
    fn at_title() -> Self {
        Self::with(|app| _ = app.insert_state(Screen::Title))
    }

    /// Quits, lets `meddle` at the data folder, and starts again on `screen`.
    fn restarted_after(self, screen: Screen, meddle: impl FnOnce(&Path)) -> Self {
        let Self { app, folder, .. } = self;
        drop(app);
        let data = folder.path().join("data");
        meddle(&data);
        let mut game = Self::with(|app| {
            _ = app
                .insert_resource(DataFolder::new(data))
                .insert_state(screen)
        });
        game.folder = folder;
        game
    }

    fn restarted(self, screen: Screen) -> Self {
        self.restarted_after(screen, |_| {})
    }

    /// Runs until these words are on screen and no fade is in the way.
    #[track_caller]
    fn see(&mut self, words: &str) {
        self.until(words, |game| game.shows(words));
        self.frames(3);
    }

    /// Presses something that leads to a level.
    #[track_caller]
    fn press_to_play(&mut self, name: &str) -> String {
        self.press(name);
        self.await_level().unwrap().title
    }

    /// Wins by this walk, and waits for the dialog.
    fn win_by(&mut self, walk: &str) {
        self.send(PlayCommand::Resume(walk.to_owned()));
        self.see("Retry");
    }

    /// Wins by the level's own solution.
    fn win(&mut self) {
        self.win_by(&self.session().level().solution.clone().unwrap());
    }

    /// Writes one of the player's own levels.
    fn add_own(&self, name: &str, text: &str) {
        let path = self.folder.path().join("data/levels").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn screen(&self) -> Screen {
        *self.app.world().resource::<State<Screen>>().get()
    }

    fn has_named(&mut self, name: &str) -> bool {
        let world = self.app.world_mut();
        let mut named = world.query::<(&Name, &ComputedNode)>();
        named
            .iter(world)
            .any(|(own, node)| own.as_str() == name && !node.is_empty())
    }
}
