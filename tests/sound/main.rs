//! Tests of `zeddy tape`, through a virtual sound card.

#![cfg(all(target_os = "linux", feature = "sound"))]

mod card;
mod devices;
mod playing;
mod recording;

use zeddy_basic::charset;
use zeddy_tape::{Options, Program};

/// A program of a few seconds on tape, which prints its own name.
fn program(name: &str) -> Program {
    let listing = format!("10 PRINT \"{name}\"\n");
    let tape = zeddy_tape::read(
        "program.bas".as_ref(),
        listing.as_bytes(),
        &Options::default(),
    )
    .unwrap();
    let codes: Vec<u8> = name.chars().filter_map(charset::from_char).collect();
    Program::new(&codes, tape.first_program().unwrap().image()).unwrap()
}
