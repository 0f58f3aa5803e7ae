//! The game round the levels: the title, level select, the HUD and the dialogs.

mod actions;
mod buttons;
mod campaign;
mod daily;
mod dialogs;
mod endless;
mod extra;
mod files;
mod help;
mod hud;
mod levels;
mod map;
mod navigation;
mod parts;
mod pause;
mod settings;
mod sharing;
mod story;
mod title;
mod title_scene;
mod walls;
mod win;

use bevy::prelude::*;

use crate::view::{ScreenSystems, ViewPlugin};

/// The title screen, level select, the HUD, and the win, pause, help and settings dialogs. It needs
/// [`ViewPlugin`]. To begin at the title, insert the state [`Screen::Title`](crate::view::Screen::Title).
#[derive(Clone, Copy, Debug, Default)]
pub struct ScreensPlugin;

impl Plugin for ScreensPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            actions::plugin,
            extra::plugin,
            hud::plugin,
            levels::plugin,
            map::plugin,
            settings::plugin,
            title::plugin,
            walls::plugin,
        ))
        .add_systems(
            Update,
            (
                (
                    campaign::follow_edits,
                    files::gather_files.pipe(files::open_files),
                    sharing::open_codes,
                    sharing::share_level,
                    actions::fill_screen_or_quit,
                    settings::acting(),
                    buttons::carry_out_presses,
                    actions::handle_keys,
                    win::offer_results,
                    dialogs::pause_under_dialogs,
                    story::introduce_chapter,
                )
                    .chain()
                    .in_set(ScreenSystems::ActAnywhere),
                (
                    settings::drawing(),
                    help::draw_page,
                    daily::draw_month,
                    story::turn_cards,
                    win::make_room,
                    win::draw_lesson,
                    win::animate,
                )
                    .chain()
                    .in_set(ScreenSystems::DrawAnywhere),
            ),
        );
    }

    fn finish(&self, app: &mut App) {
        crate::walk::require_plugin::<Self, ViewPlugin>(app);
        campaign::read_campaign(app.world_mut());
    }
}
