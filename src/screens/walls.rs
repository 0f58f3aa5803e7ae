//! The panel in which the player says what blocks in a map from another editor. Play goes on beside it.

use bevy::prelude::*;

use super::{
    dialogs::Dialogs,
    parts::{Rendered, one_line},
};
use crate::{
    level::{
        Cell,
        format::{LayerRole, WallReport},
    },
    nav::Tile,
    play::{ChooseWalls, LevelOpened, Loading, Session},
    view::{
        CameraRig, Layer, MapArea, Screen, ScreenSystems, Sketch,
        widgets::{
            Presses, Primary, Selected, Type, button, column, panel, responsive, row, scroll_area,
            spacer, text, whole_window,
        },
    },
};

/// Below this many pixels a tile, the overview shows the walls.
const MIN_ZOOM: f32 = 5.0;
/// Over green, a thinner red looks like mud.
const TINT: Color = Color::srgba(1.0, 0.05, 0.25, 0.7);

#[derive(Component, Clone)]
pub(super) enum WallsAction {
    Open,
    /// Gives the name with this index a role, or takes it away.
    Toggle(usize, LayerRole),
    Done,
}

#[derive(Component)]
#[require(DespawnOnExit<Screen> = DespawnOnExit(Screen::Play))]
struct WallsPanel;

pub(super) fn plugin(app: &mut App) {
    let drawing = (
        draw_panel,
        tint_walls.run_if(any_with_component::<WallsPanel>),
    )
        .chain();
    app.add_systems(
        Update,
        (
            work_panel.in_set(ScreenSystems::Act(Screen::Play)),
            drawing.in_set(ScreenSystems::Draw(Screen::Play)),
        ),
    );
}

/// It opens by itself on a map in which no walls were found.
fn work_panel(
    mut presses: Presses<WallsAction>,
    mut opened: MessageReader<LevelOpened>,
    loading: Res<Loading>,
    shown: Option<Single<Entity, With<WallsPanel>>>,
    mut choices: MessageWriter<ChooseWalls>,
    mut dialogs: Dialogs,
    mut commands: Commands,
) {
    let mut report = loading.walls().cloned().unwrap_or_default();
    let mut wanted = match opened.read().any(|level| !level.reloaded) {
        true => report.question.is_some(),
        false => shown.is_some(),
    };
    for press in presses.read() {
        match press {
            WallsAction::Open => dialogs.close_all(),
            WallsAction::Toggle(index, role) => {
                if let Some((_, own)) = report.layers.get_mut(index) {
                    *own = if *own == role {
                        LayerRole::Scenery
                    } else {
                        role
                    };
                }
                choices.write(ChooseWalls(report.choice()));
            }
            // So that it is not asked again.
            WallsAction::Done if report.question.is_some() => {
                _ = choices.write(ChooseWalls(report.choice()))
            }
            WallsAction::Done => {}
        }
        wanted = !matches!(press, WallsAction::Done);
    }
    match shown {
        Some(shown) if !wanted => commands.entity(*shown).despawn(),
        None if wanted => _ = commands.spawn(panel_beside_map()),
        _ => {}
    }
}

fn panel_beside_map() -> impl Bundle {
    let window = whole_window(Node {
        align_items: AlignItems::Start,
        padding: UiRect::new(px(0), px(12), px(84), px(0)),
        ..default()
    });
    let window_rules = responsive()
        .narrow(|node| {
            (node.flex_direction, node.align_items) = (FlexDirection::Column, AlignItems::Center);
            node.padding = UiRect::bottom(px(130));
        })
        .short(|node| node.padding.top = px(8));
    let map = Node {
        align_self: AlignSelf::Stretch,
        ..spacer()
    };
    let card = panel(Node {
        width: px(330),
        max_height: vh(70),
        ..column(8.0)
    });
    let card_rules = responsive()
        .narrow(|node| node.max_height = vh(40))
        .short(|node| node.max_height = vh(94));
    (
        (WallsPanel, window, window_rules, GlobalZIndex(1)),
        children![
            (MapArea, map),
            (card, card_rules, Rendered::<WallReport>::default())
        ],
    )
}

fn draw_panel(
    panel: Single<(Entity, &mut Rendered<WallReport>)>,
    loading: Res<Loading>,
    mut commands: Commands,
) {
    let ((entity, mut shown), report) = (
        panel.into_inner(),
        loading.walls().cloned().unwrap_or_default(),
    );
    shown.redraw(commands.entity(entity), report, |panel, report| {
        let words = match report.question {
            Some(_) => "No walls were found in this map. Choose the layers that block, or the only ones to walk on.",
            None => "What blocks is shown in red. Your choice is kept for this file.",
        };
        panel.spawn(text("What blocks?", Type::Heading));
        panel.spawn(text(words, Type::Note));
        panel.spawn(scroll_area(Node { min_height: px(0), ..column(4.0) })).with_children(|list| {
            for (index, (name, own)) in report.layers.iter().enumerate().rev() {
                list.spawn(Node { flex_shrink: 0.0, ..row(6.0) }).with_children(|line| {
                    line.spawn(one_line(name, Type::Body, 20));
                    line.spawn(spacer());
                    for (role, label) in [(LayerRole::Wall, "Blocks"), (LayerRole::Floor, "Floor")] {
                        let parts = (button(label), Name::new(format!("{name}: {label}")), WallsAction::Toggle(index, role));
                        line.spawn(parts).insert_if(Selected, || *own == role);
                    }
                });
            }
        });
        panel.spawn((button("Done"), Primary, WallsAction::Done));
    });
}

fn tint_walls(session: If<Res<Session>>, rig: Res<CameraRig>, mut sketch: ResMut<Sketch>) {
    let Some(map) = session.level().tiles().filter(|_| rig.zoom() >= MIN_ZOOM) else {
        return;
    };
    let (least, most) = rig.visible();
    let columns = least.x.max(0)..=most.x.min(map.width() as i32);
    let tiles = (least.y.max(0)..=most.y.min(map.height() as i32))
        .flat_map(|y| columns.clone().map(move |x| Tile::new(x, y)));
    for tile in tiles.filter(|&tile| map.get(tile) == Cell::Wall && rig.sees(tile.centre())) {
        sketch.wash(tile, TINT).on(Layer::Tint);
    }
}
