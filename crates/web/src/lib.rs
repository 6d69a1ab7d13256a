//! Zeddy in a browser: the player and, with the feature `workbench`, the workbench.
//!
//! This crate touches no part of the page. The TypeScript in `glue/` owns the loop, and connects it
//! to the canvas, the keys, the sound and the browser's database.

#![cfg(target_family = "wasm")]
// In a browser these compile, and then panic.
#![deny(clippy::disallowed_methods)]
#![allow(unreachable_pub, reason = "what is public here is for the glue")]

mod canvas;
mod player;
mod speaker;
mod storage;
#[cfg(feature = "workbench")]
mod workbench;

use std::fmt::Display;
use std::time::Duration;

use wasm_bindgen::prelude::*;
use zeddy_session::Control;

/// Makes a panic into an exception that says what it was.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&format!(
            "Zeddy has a fault here, and has stopped ({panic})"
        ))
    }));
}

/// An exception with a message for the user.
fn refusal(error: impl Display) -> JsError {
    JsError::new(&zeddy_basic::text::printable(&format!("{error:#}")))
}

/// A browser's time.
fn from_milliseconds(time: f64) -> Duration {
    Duration::try_from_secs_f64(time / 1000.0).unwrap_or_default()
}

/// A gamepad's control, by its place in [`Control::ALL`].
fn control(place: usize) -> Option<Control> {
    Control::ALL.get(place).copied()
}
