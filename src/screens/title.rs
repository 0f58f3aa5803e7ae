//! The title screen: the logo and the main menu, beside a [stroll](super::title_scene).

use bevy::{prelude::*, ui::FocusPolicy};

use super::{
    buttons::ButtonAction,
    dialogs::Dialog,
    navigation::Navigation,
    parts::{grid, one_line, star},
    title_scene,
};
use crate::{
    platform::{clock, host},
    screens::sharing::PasteLink,
    view::{
        ExtraScreens, GoTo, MapArea, Screen, ScreenSystems, art,
        widgets::{
            FirstFocus, Menu, Primary, Tooltip, Type, column, control, icon, responsive, row, text,
            whole_window,
        },
    },
};

/// Of the menu and of the margin to its left, in UI pixels.
const WIDTH: f32 = 350.0;
const MARGIN: f32 = 52.0;
/// A short window has room for a third column of the menu, and not for all its rows.
const SHORT_WIDTH: f32 = 460.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), spawn_title)
        .add_systems(
            Update,
            title_scene::title_scene.in_set(ScreenSystems::Draw(Screen::Title)),
        );
}

fn entry(picture: &'static str, label: &'static str, action: impl Component) -> impl Bundle {
    let node = Node {
        height: px(46),
        padding: UiRect::horizontal(px(12)),
        ..row(10.0)
    };
    let content = children![icon(picture, 22.0), text(label, Type::Strong)];
    (control(node), Name::new(label), action, content)
}

/// The logo is over the menu, with the island beside both; on a phone the island is under the logo.
fn spawn_title(navigation: Navigation, extras: Res<ExtraScreens>, mut commands: Commands) {
    commands.run_system_cached(title_scene::set_stage);
    let (fit, rest) = (GridTrack::auto, || GridTrack::flex(1.0));
    let window = whole_window(Node {
        display: Display::Grid,
        grid_template_columns: vec![GridTrack::px(WIDTH), rest()],
        grid_template_rows: vec![rest(), fit(), fit(), rest()],
        padding: UiRect::new(px(MARGIN), px(16), px(0), px(0)),
        column_gap: px(16),
        ..default()
    });
    let rules = responsive()
        .compact(|node| node.padding = UiRect::axes(px(16), px(10)))
        .narrow(move |node| {
            node.grid_template_columns = vec![rest()];
            node.grid_template_rows = vec![fit(), rest(), fit()];
        })
        .short(move |node| {
            node.grid_template_columns = vec![GridTrack::px(SHORT_WIDTH), rest()];
            node.grid_template_rows = vec![fit(), rest()];
        });
    let logo = Node {
        width: px(WIDTH + 44.0),
        margin: UiRect::new(px(-22), px(0), px(0), px(26)),
        ..default()
    };
    let logo_rules = responsive()
        .cells([[2, 2, 1, 1], [1, 1, 1, 1], [1, 1, 2, 2]])
        .compact(|node| {
            (node.width, node.max_width) = (px(320), percent(100));
            node.margin = UiRect::horizontal(auto());
        });
    let island = responsive().cells([[1, 4, 2, 2], [2, 2, 1, 1], [2, 2, 2, 2]]);
    let root = commands
        .spawn((
            window,
            rules,
            Menu,
            FocusPolicy::Block,
            DespawnOnExit(Screen::Title),
        ))
        .with_child((ImageNode::new(art::logo()), logo, logo_rules))
        .with_child((MapArea, island))
        .id();
    let node = Node {
        justify_content: JustifyContent::Center,
        ..column(8.0)
    };
    let rules = responsive().cells([[3, 3, 1, 1], [3, 3, 1, 1], [1, 2, 1, 1]]);
    commands
        .spawn((node, rules, ChildOf(root)))
        .with_children(|menu| {
            spawn_continue(menu, &navigation);
            menu.spawn((grid(2, 8.0), responsive().columns(2, 3)))
                .with_children(|more| {
                    let is_won = navigation.progress.dailies().get(clock::today()).is_some();
                    more.spawn(entry(
                        if is_won { "check" } else { "calendar" },
                        "Daily",
                        ButtonAction::Open(Dialog::Daily),
                    ));
                    more.spawn(entry(
                        "endless",
                        "Endless",
                        ButtonAction::Open(Dialog::Endless),
                    ));
                    more.spawn(entry("map", "Map", ButtonAction::screen(Screen::Map)));
                    more.spawn(entry(
                        "levels",
                        "Levels",
                        ButtonAction::screen(Screen::Levels),
                    ));
                    let about = Tooltip(
                        "A level, a pack, a Sokoban collection, or a Tiled or LDtk map".into(),
                    );
                    more.spawn((
                        entry("folder", "Open a file", ButtonAction::ChooseFiles),
                        about,
                    ));
                    let about = Tooltip("Plays a level that someone has shared".into());
                    more.spawn((entry("paste", "Paste a link", PasteLink), about));
                    for (picture, label, screen, about) in [
                        ("lab", "Lab", Screen::Lab, "Watch searches find their way"),
                        (
                            "crowd",
                            "Crowds",
                            Screen::Crowd,
                            "Send hundreds of walkers at once",
                        ),
                        ("edit", "Editor", Screen::Editor, "Make a level of your own"),
                    ] {
                        more.spawn((
                            entry(picture, label, ButtonAction::screen(screen)),
                            Tooltip(about.into()),
                        ));
                    }
                    for &screen in &extras.0 {
                        more.spawn(entry(
                            "next",
                            screen.0,
                            ButtonAction::Go(GoTo::Extra(screen)),
                        ));
                    }
                    more.spawn(entry("help", "Help", ButtonAction::Open(Dialog::Help)));
                    more.spawn(entry(
                        "settings",
                        "Settings",
                        ButtonAction::Open(Dialog::Settings),
                    ));
                    if host::OWNS_WINDOW {
                        more.spawn(entry("quit", "Quit", ButtonAction::Quit));
                    }
                });
            let (won, all) = navigation.campaign.stars(&navigation.progress);
            if won > 0 {
                let node = Node {
                    justify_content: JustifyContent::Center,
                    margin: UiRect::top(px(8)),
                    ..row(6.0)
                };
                menu.spawn((
                    node,
                    children![
                        star(true, 20.0),
                        text(format!("{won} of {all} stars"), Type::Strong)
                    ],
                ));
            }
        });
}

fn spawn_continue(menu: &mut ChildSpawnerCommands, navigation: &Navigation) {
    let (action, caption) = match navigation.onward() {
        Some((source, caption)) => (ButtonAction::Go(GoTo::Level(source)), caption),
        None => (
            ButtonAction::screen(Screen::Levels),
            "Choose a level".to_owned(),
        ),
    };
    let label = if navigation.progress.last().is_some() {
        "Continue"
    } else {
        "Play"
    };
    let node = Node {
        height: px(68),
        padding: UiRect::horizontal(px(14)),
        ..row(10.0)
    };
    let words = Node {
        min_width: px(0),
        ..column(0.0)
    };
    menu.spawn((
        (
            control(node),
            Primary,
            FirstFocus,
            Name::new("Continue"),
            action,
        ),
        children![
            icon("play", 28.0),
            (
                words,
                children![
                    text(label, Type::Heading),
                    one_line(&caption, Type::Body, 34)
                ]
            )
        ],
    ));
}
