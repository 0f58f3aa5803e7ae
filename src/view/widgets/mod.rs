//! The widgets that every screen is built from. All work by mouse alone and by keyboard alone.
//!
//! Spawn a [`button`] together with a component of your own, and read that back through [`Presses`].
//! Screens are laid out for at least 960×600 UI pixels; the UI scale sees that they get them.

mod actions;
mod build;
mod focus;
pub(crate) mod palette;
mod pointer;
mod scale;
mod scroll;
mod slider;
mod style;
mod text_field;
mod toast;
mod tooltip;
mod trace;

pub(crate) use actions::UiAction;
use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};
pub(crate) use build::*;
pub(crate) use focus::{FirstFocus, Focus, Menu, Modal};
pub(crate) use pointer::{Hover, Pressed, Presses};
pub(crate) use scroll::scroll_area;
pub(crate) use slider::{Slider, slider};
pub(crate) use style::{Control, Disabled, Primary, Selected, set_flag};
pub(crate) use text_field::{Escaped, Prompt, TextField, Typed, Typing, text_field};
pub(crate) use tooltip::Tooltip;

use crate::{play::PlaySystems, walk::FootfallSystems};

/// Which UI lies over which.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Depth {
    /// Over a screen's own panels, which are at 0. A dialog opened from a dialog adds 1.
    Dialog = 10,
    Toast = 30,
    Tooltip = 40,
    Curtain = 50,
}

impl Depth {
    pub fn index(self) -> GlobalZIndex {
        GlobalZIndex(self as i32)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        actions::plugin,
        text_field::plugin,
        toast::plugin,
        tooltip::plugin,
        trace::plugin,
    ))
    .init_resource::<Hover>()
    .init_resource::<Focus>()
    .add_message::<Pressed>()
    .add_systems(
        Update,
        (
            scale::fit_ui_to_window,
            pointer::press_by_pointer,
            focus::move_focus,
            text_field::aim_at_fields,
            text_field::type_in_field,
            slider::slide,
            scroll::scroll,
        )
            .chain()
            .in_set(FootfallSystems::Input)
            .after(PlaySystems::Obey),
    );
}

pub(super) fn drawing() -> ScheduleConfigs<ScheduleSystem> {
    (
        style::colour_controls,
        slider::draw_sliders,
        text_field::show_values,
        scroll::draw_scrollbars,
        toast::show_toasts,
        tooltip::show_tooltip,
    )
        .chain()
}
