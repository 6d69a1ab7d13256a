//! `zeddy list`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zeddy_basic::listing::{self, Dialect};
use zeddy_tape::{Computer, Program};

use crate::flags::{self, OpenArgs};
use crate::messages::tell;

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
    let print = |program: &Program| {
        io::stdout().write_all(listing::write(program.memory(), dialect).as_bytes())
    };
    let tape = args.open.open_as_it_is(&args.file)?;
    if let ([], [damage, ..]) = (tape.entries(), tape.damage()) {
        damage.salvage.iter().try_for_each(print)?;
    }
    let program = tape
        .first_program()
        .and_then(|program| match program.computer() {
            Computer::Lambda => program.check_is_zx81().and(Ok(program)),
            _ => Ok(program),
        })
        .with_context(|| args.file.display().to_string())?;
    print(program)?;
    warn_of_losses(&args.file, program, dialect);
    flags::warn(&args.file, &tape);
    flags::mention_other_programs(&args.file, &tape);
    Ok(())
}

/// Says what a dialect's own tool would not build as it is.
pub(super) fn warn_of_losses(file: &Path, program: &Program, dialect: Dialect) {
    for warning in listing::export_warnings(program.memory(), dialect) {
        tell(format_args!("{}: warning: {warning}", file.display()));
    }
}
