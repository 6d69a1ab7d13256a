//! `zeddy list`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zeddy_basic::listing::{self, Dialect};
use zeddy_tape::{Computer, Damage, Program};

use crate::flags::{self, OpenArgs};
use crate::messages::{tell_of, warn_of};

const EXAMPLES: &str = "\
Examples:
  zeddy list game.p
  zeddy list side-a.wav --program 2
  zeddy list game.p --to zmakebas > game.bas";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ListArgs {
    /// A tape, recording or listing
    file: PathBuf,
    #[command(flatten)]
    open: OpenArgs,
    /// The dialect to write [default: that of --dialect, or unicode]
    #[arg(long, value_name = "DIALECT", ignore_case = true, value_parser = flags::dialect_parser())]
    to: Option<Dialect>,
}

pub(crate) fn run(args: ListArgs) -> Result<()> {
    let dialect = args.to.or(args.open.dialect).unwrap_or_default();
    let print = |program: &Program, damage: Option<&Damage>| {
        let text = listing::write(program.memory(), dialect);
        let text = damage.map(|it| it.marked(&text)).unwrap_or(text);
        io::stdout().write_all(text.as_bytes())?;
        mention_variables(&args.file, program);
        Ok::<_, io::Error>(())
    };
    let tape = args.open.open_as_it_is(&args.file)?;
    if let ([], [damage, ..]) = (tape.entries(), tape.damage()) {
        print(&damage.salvage, Some(damage))?;
        flags::mention_other_programs(&args.file, &tape);
    }
    let in_file = || args.file.display().to_string();
    let program = tape.first_program().with_context(in_file)?;
    if program.computer() == Computer::Lambda {
        program.check_is_zx81().with_context(in_file)?;
    }
    print(program, tape.entries()[0].damage.as_deref())?;
    warn_of_losses(&args.file, program, dialect);
    flags::warn(&args.file, &tape);
    flags::mention_other_programs(&args.file, &tape);
    Ok(())
}

fn mention_variables(file: &Path, program: &Program) {
    if program.memory().variables().next().is_some() {
        let names = super::info::variables(program.memory());
        let message = format!(
            "this leaves out its saved variables ({names}); `zeddy convert` to a .bas keeps them"
        );
        tell_of(file, message);
    }
}

/// Says what a dialect's own tool would not build as it is.
pub(super) fn warn_of_losses(file: &Path, program: &Program, dialect: Dialect) {
    for warning in listing::export_warnings(program.memory(), dialect) {
        warn_of(file, warning);
    }
}
