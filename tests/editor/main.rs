//! The whole editor, panels included, in an `App` with no window and no GPU.
#![cfg(feature = "editor")]

mod art;
mod camera;
mod harness;
mod keeping_work;
mod notices;
mod random_input;
mod tools;
