//! The tactics and asset plugins, in an app with no window.
#![cfg(feature = "ecs")]

mod assets;
mod battle;
mod game;
mod parts;
mod playback;
