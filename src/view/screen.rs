//! Which screen is up, and the fade from one to the next.

use bevy::{prelude::*, ui::FocusPolicy};

use super::{
    CameraRig, FramePacing, ViewSystems,
    camera::Insets,
    widgets::{Depth, palette},
};
use crate::{
    play::{CloseLevel, LevelSource, OpenLevel, Settings},
    walk::{FootfallSystems, WalkSystems},
};

const FADE_SECONDS: f32 = 0.16;

/// The screen that is up. Without the menus it is always [`Play`](Self::Play).
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Screen {
    /// The title screen.
    Title,
    /// Level select.
    Levels,
    /// A level.
    #[default]
    Play,
    /// The search lab.
    Lab,
    /// The level editor.
    Editor,
    /// The crowd sandbox.
    Crowd,
    /// The campaign's map.
    Map,
    /// An [`ExtraScreen`].
    Extra,
}

/// A screen of your own. As a plugin it puts its name on the title screen; as a state it is current
/// while it is up. Escape and a button in its top-left corner lead back. `docs/extending.md` has an example.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Extra)]
pub struct ExtraScreen(pub(crate) &'static str);

impl ExtraScreen {
    /// The screen with this name.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    /// Fades to it from whatever screen is up.
    pub fn open(self, commands: &mut Commands) {
        commands.write_message(GoTo::Extra(self));
    }
}

impl Plugin for ExtraScreen {
    fn build(&self, app: &mut App) {
        let mut all = app.world_mut().get_resource_or_init::<ExtraScreens>();
        all.0.push(*self);
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// Those that have been added, in order.
#[derive(Resource, Default)]
pub(crate) struct ExtraScreens(pub Vec<ExtraScreen>);

/// Where the screens' own systems go. Those of a named screen run only while it is up.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ScreenSystems {
    /// At the end of `Pick`: the cursor is known, widgets have been pressed, and orders given now are
    /// answered in this frame.
    Act(Screen),
    /// After those, on every screen.
    ActAnywhere,
    /// In `Present`: the camera is placed, and what is sketched now is seen in this frame.
    Draw(Screen),
    /// After those, on every screen.
    DrawAnywhere,
}

/// Asks for a fade to another screen, or to another level.
#[derive(Message, Clone, Debug)]
pub(crate) enum GoTo {
    Screen(Screen),
    Extra(ExtraScreen),
    Level(LevelSource),
}

/// The screen that was up before this one.
#[derive(Resource, Default)]
pub(crate) struct PreviousScreen(pub Option<Screen>);

#[derive(Component, Default)]
pub(super) struct FadeOverlay {
    /// From 0, clear, to 1.
    opacity: f32,
    destination: Option<GoTo>,
}

pub(super) fn plugin(app: &mut App) {
    const ALL: [Screen; 8] = [
        Screen::Extra,
        Screen::Map,
        Screen::Title,
        Screen::Levels,
        Screen::Play,
        Screen::Lab,
        Screen::Editor,
        Screen::Crowd,
    ];
    for (index, screen) in ALL.into_iter().enumerate() {
        let next = |work: fn(Screen) -> ScreenSystems, last| {
            ALL.get(index + 1).map_or(last, |&next| work(next))
        };
        app.configure_sets(
            Update,
            (
                ScreenSystems::Act(screen)
                    .in_set(FootfallSystems::Pick)
                    .after(WalkSystems::GiveOrders)
                    .before(next(ScreenSystems::Act, ScreenSystems::ActAnywhere)),
                ScreenSystems::Draw(screen)
                    .in_set(ViewSystems::Screens)
                    .before(next(ScreenSystems::Draw, ScreenSystems::DrawAnywhere)),
            )
                .run_if(in_state(screen)),
        )
        .add_systems(
            OnExit(screen),
            move |mut previous: ResMut<PreviousScreen>, mut rig: ResMut<CameraRig>| {
                previous.0 = Some(screen);
                (rig.insets, rig.roams) = (Insets::default(), false);
                rig.reset();
            },
        );
    }
    app.configure_sets(
        Update,
        (
            ScreenSystems::ActAnywhere.in_set(FootfallSystems::Pick),
            ScreenSystems::DrawAnywhere.in_set(ViewSystems::Screens),
        ),
    )
    .init_resource::<PreviousScreen>()
    .init_resource::<ExtraScreens>()
    .add_message::<GoTo>()
    .add_systems(
        OnExit(Screen::Play),
        |mut closes: MessageWriter<CloseLevel>| _ = closes.write(CloseLevel),
    );
    let node = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    };
    // A picture, not a background, so that clicks pass through it as it lifts.
    let image = ImageNode {
        image_mode: NodeImageMode::Stretch,
        ..ImageNode::solid_color(Color::NONE)
    };
    app.world_mut().spawn((
        FadeOverlay::default(),
        node,
        image,
        Depth::FadeOverlay.index(),
        Visibility::Hidden,
    ));
}

pub(super) fn fade(
    mut requests: MessageReader<GoTo>,
    overlay: Single<(
        &mut FadeOverlay,
        &mut ImageNode,
        &mut FocusPolicy,
        &mut Visibility,
    )>,
    time: Res<Time>,
    settings: Res<Settings>,
    mut pacing: ResMut<FramePacing>,
    (mut next, mut next_extra): (ResMut<NextState<Screen>>, ResMut<NextState<ExtraScreen>>),
    mut opens: MessageWriter<OpenLevel>,
) {
    let (mut overlay, mut image, mut policy, mut visibility) = overlay.into_inner();
    if let Some(request) = requests.read().last() {
        overlay.destination = Some(request.clone());
    }
    if overlay.destination.is_none() && overlay.opacity == 0.0 {
        return;
    }
    pacing.request_redraw();
    let step = if settings.reduced_motion {
        1.0
    } else {
        time.delta_secs() / FADE_SECONDS
    };
    overlay.opacity = (overlay.opacity
        + if overlay.destination.is_some() {
            step
        } else {
            -step
        })
    .clamp(0.0, 1.0);
    let opacity = overlay.opacity;
    match overlay.destination.take_if(|_| opacity == 1.0) {
        Some(GoTo::Screen(screen)) => NextState::set_if_neq(&mut next, screen),
        Some(GoTo::Extra(screen)) => {
            NextState::set_if_neq(&mut next, Screen::Extra);
            NextState::set_if_neq(&mut next_extra, screen);
        }
        Some(GoTo::Level(source)) => {
            NextState::set_if_neq(&mut next, Screen::Play);
            opens.write(OpenLevel(source));
        }
        None => {}
    }
    image.color = palette::NIGHT.with_alpha(opacity);
    *policy = if overlay.destination.is_some() {
        FocusPolicy::Block
    } else {
        FocusPolicy::Pass
    };
    *visibility = if opacity > 0.0 && !settings.reduced_motion {
        Visibility::Visible
    } else {
        Visibility::Hidden
    };
}
