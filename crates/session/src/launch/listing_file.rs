//! What depends on a listing and a machine together: whether it fits, and which screen it is given.

use std::path::Path;

use zeddy_basic::listing::{self, Checked};
use zeddy_basic::sysvar;
use zeddy_machine::Ram;
use zeddy_tape::{Format, HAS_DECODERS, Program, Tape};

use crate::Setup;
use crate::hardware::{Hardware, kilobytes_for_basic};

impl Setup {
    /// Finds the mistakes in the text of a listing's file, for a machine with some RAM.
    pub fn check_listing(&self, path: &Path, text: &str, ram: Ram) -> Checked {
        let beside = |name: &str| super::read_binary(&*self.files, path, name);
        let mut options = listing::Options {
            read_binary: Some(&beside),
            dialect: self.reading.dialect,
            ..self.tape_options().listing
        };
        if let Some(Format::Listing(named)) = Format::of_path(path) {
            options.likely_dialect = Some(named).filter(|&named| named != Default::default());
        }
        check_text(text, &options, ram)
    }
}

/// Finds the mistakes in a listing's text, for a machine with some RAM.
pub fn check_text(text: &str, options: &listing::Options, ram: Ram) -> Checked {
    listing::check(text, options, bytes_in(ram))
}

impl Hardware {
    /// A tape that was built from a listing, with the screen that suits this RAM. Any other is as it was.
    pub fn fit_listing(&self, tape: &Tape) -> Tape {
        let room = match self.ramtop {
            Some(ramtop) => ramtop.saturating_sub(sysvar::ERR_NR).into(),
            None => bytes_in(self.ram.unwrap_or(Ram::K16)),
        };
        let fitted = || {
            let program = tape.programs().next().filter(|it| !it.memory().is_zx80())?;
            let image = listing::fit_to_ram(program.image(), room)?;
            Program::untitled(&program.title(), &image).ok()
        };
        match tape.format() {
            Some(Format::Listing(_)) if HAS_DECODERS && let Some(program) = fitted() => {
                tape.with_first_program(program)
            }
            _ => tape.clone(),
        }
    }
}

fn bytes_in(ram: Ram) -> usize {
    1024 * kilobytes_for_basic(ram) as usize
}
