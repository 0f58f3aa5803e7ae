//! Footfall: a click-to-move puzzle game, a search lab, and the walking behind both.

#![cfg_attr(
    not(feature = "game"),
    allow(
        dead_code,
        unused_imports,
        reason = "the game uses the rest, and its build finds what is really dead"
    )
)]

#[doc(hidden)]
pub mod bench_hooks;
mod cli;
#[cfg(feature = "game")]
pub mod editor;
// The editor's model has no Bevy in it, so its tests also run without.
#[cfg(all(test, not(feature = "game")))]
mod editor {
    mod model;
}
#[cfg(feature = "game")]
pub mod lab;
pub mod level;
pub mod nav;
mod platform;
#[cfg(feature = "game")]
pub mod play;
#[cfg(feature = "game")]
mod plugins;
pub mod prelude;
mod registry;
pub mod rules;
#[cfg(feature = "game")]
pub mod sandbox;
#[cfg(feature = "game")]
mod save;
#[cfg(feature = "game")]
pub mod screens;
mod share;
#[cfg(feature = "game")]
pub mod view;
#[cfg(feature = "walk")]
pub mod walk;

pub use cli::Footfall;
#[cfg(feature = "game")]
pub use plugins::FootfallPlugins;
pub use registry::Registry;

/// Runs the manual's Rust.
#[cfg(all(doctest, feature = "game"))]
mod manual {
    #[doc = include_str!("../docs/crowds.md")]
    struct Crowds;
    #[doc = include_str!("../docs/extending.md")]
    struct Extending;
    #[doc = include_str!("../docs/walking.md")]
    struct Walking;
}
