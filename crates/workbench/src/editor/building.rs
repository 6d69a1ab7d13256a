//! From a machine's program to text, and from text to a tape.

use std::path::Path;

use anyhow::{Result, ensure};
use zeddy_basic::listing::{self, Binary, Dialect, Options};
use zeddy_basic::{Memory, image};
use zeddy_tape::{Program, Tape};

use super::following::Lines;
use crate::shared::Shared;

/// The text as a tape. If it is mostly the program in the deck, it keeps that one's variables, and
/// the line at which that starts itself.
pub(super) fn tape_of(
    text: &str,
    title: &str,
    file: Option<&Path>,
    shared: &Shared,
) -> Result<Tape> {
    ensure!(!text.trim().is_empty(), "the editor has no program");
    let (tape, program) = program_of(text, title, file, shared)?;
    let (new, in_deck) = (program.memory(), shared.session.now().tape());
    let has_state = |it: Memory| it.variables().next().is_some() || it.autostart_line().is_some();
    let old = in_deck
        .and_then(|it| it.programs().next())
        .map(Program::memory);
    let Some(old) = old.filter(|&old| has_state(old) && !has_state(new) && !old.is_zx80()) else {
        return Ok(tape);
    };
    let (lines, old_lines) = (Lines::of(new), Lines::of(old));
    if let Some(in_deck) = in_deck.filter(|_| lines == old_lines) {
        // It may have machine code that is in no line.
        return Ok(in_deck.clone());
    }
    let with_state = || {
        let image = image::build(new.program_area(), old.variable_area(), true)?;
        let started = old
            .autostart_line()
            .and_then(|line| image::starting_at(&image, line));
        Program::untitled(title, &started.unwrap_or(image)).ok()
    };
    let is_kin = 2 * lines.shared_with(&old_lines) >= old_lines.count();
    Ok(with_state()
        .filter(|_| is_kin)
        .map_or(tape.clone(), |it| tape.with_first_program(it)))
}

pub(super) fn listing_of(memory: Memory, dialect: Dialect) -> String {
    match memory.program_area() {
        [] => String::new(),
        _ => listing::write(memory, dialect),
    }
}

pub(super) fn options(shared: &Shared) -> Options<'static> {
    let is_zx80 = shared.session.now().firmware().is_zx80();
    Options {
        dialect: is_zx80.then_some(Dialect::B80),
        ..Options::default()
    }
}

/// How the text takes in the binaries that lie beside its file.
pub(super) fn binaries_beside(
    file: Option<&Path>,
    shared: &Shared,
) -> impl Fn(&str) -> Result<Binary, String> {
    move |name| {
        let file = file.ok_or("save the listing first, in the folder that has this file")?;
        zeddy_session::read_binary(&*shared.files(), file, name)
    }
}

pub(super) fn program_of(
    text: &str,
    title: &str,
    file: Option<&Path>,
    shared: &Shared,
) -> Result<(Tape, Program)> {
    let beside = binaries_beside(file, shared);
    let mut tape_options = shared.session.setup().tape_options();
    tape_options.listing = options(shared);
    tape_options.listing.read_binary = Some(&beside);
    let name = format!("{title}.bas");
    let tape = zeddy_tape::read(name.as_ref(), text.as_bytes(), &tape_options)?;
    let program = tape.first_program()?.clone();
    Ok((tape, program))
}
