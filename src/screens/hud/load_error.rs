//! Why a level file cannot be used, with its caret.

use bevy::prelude::*;

use crate::{
    platform::files,
    play::Loading,
    screens::{
        buttons::{ButtonAction, action_button},
        parts::{file_name, shorten},
    },
    view::{
        Screen,
        widgets::{Primary, Type, column, icon, palette, plate, responsive, row, text},
    },
};

#[derive(PartialEq)]
pub(super) struct LoadError {
    message: String,
    /// The line and its caret, or empty.
    excerpt: String,
    /// Whether the last good level is still there to play.
    playable: bool,
    is_shared: bool,
}

impl LoadError {
    pub fn of(loading: &Loading, playable: bool) -> Option<Self> {
        let mut whole = loading.problem()?.to_string();
        if let Some(path) = loading.source()?.path() {
            whole = whole.replacen(&*path.to_string_lossy(), &file_name(&path), 1);
        }
        let (message, excerpt) = whole.split_once('\n').unwrap_or((&whole, ""));
        Some(Self {
            message: shorten(message, 400),
            excerpt: excerpt.to_owned(),
            playable,
            is_shared: matches!(loading.source()?, crate::play::LevelSource::Code(_)),
        })
    }

    pub fn spawn(&self, parent: &mut ChildSpawnerCommands) {
        let node = Node {
            padding: UiRect::axes(px(14), px(8)),
            border_radius: BorderRadius::all(px(14)),
            overflow: Overflow::clip_x(),
            min_width: px(0),
            ..column(4.0)
        };
        let mut plate = parent.spawn((node.clone(), plate(palette::DANGER_DEEP.with_alpha(0.97))));
        if !self.playable {
            let middle = Node {
                position_type: PositionType::Absolute,
                left: vw(20),
                bottom: vh(42),
                width: vw(60),
                padding: UiRect::all(px(22)),
                row_gap: px(12),
                ..node
            };
            let rules = responsive()
                .compact(|node| {
                    (node.left, node.width, node.padding) = (vw(2), vw(93), UiRect::all(px(14)))
                })
                .short(|node| node.bottom = vh(15));
            plate.insert((middle, rules));
        }
        plate.with_children(|plate| {
            let heading = match self.playable {
                true => "This cannot be opened, so the last good level stays",
                false => "This cannot be opened",
            };
            plate.spawn((
                row(8.0),
                children![icon("warning", 20.0), text(heading, Type::Strong)],
            ));
            plate.spawn(text(&self.message, Type::Body));
            if !self.excerpt.is_empty() {
                // Bevy's own font is monospaced, which keeps the caret under its letter.
                let font = TextFont {
                    font_size: FontSize::Px(14.0),
                    ..default()
                };
                plate.spawn((Text::new(&self.excerpt), font, TextLayout::no_wrap()));
            }
            if !self.playable {
                let levels = (
                    action_button("levels", "Levels", ButtonAction::screen(Screen::Levels)),
                    Primary,
                );
                let advice = text(
                    match files::ON_DISK {
                        _ if self.is_shared => "Or ask whoever sent it to share it again.",
                        true => "Or mend the file: it opens as soon as you save it.",
                        false => {
                            "Or mend the file and open it again, with any others that it needs."
                        }
                    },
                    Type::Body,
                );
                plate.spawn((row(12.0), children![levels, advice]));
            }
        });
    }
}
