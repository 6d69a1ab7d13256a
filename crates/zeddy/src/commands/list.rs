//! `zeddy list`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use zeddy_basic::listing::{self, Dialect};
use zeddy_library::{Readable, machine_code};
use zeddy_tape::{Computer, Damage, Program, Tape};

use crate::desktop;
use crate::flags::{self, OpenArgs};
use crate::messages::{tell_of, warn_of};

const EXAMPLES: &str = "\
Examples:
  zeddy list game.p
  zeddy list side-a.wav --program 2
  zeddy list game.p --to zmakebas > game.bas
  zeddy list game.p --to html > game.html
  zeddy list game.p --disassemble";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ListArgs {
    /// A tape, recording or listing
    file: PathBuf,
    #[command(flatten)]
    open: OpenArgs,
    /// The dialect to write, or plain or html, which are only for reading [default: that of --dialect, or unicode]
    #[arg(long, value_name = "FORM", ignore_case = true, value_parser = Form::parser())]
    to: Option<Form>,
    /// Show the machine code that USR leads to; the default form is then plain
    #[arg(long)]
    disassemble: bool,
}

#[derive(Clone, Copy)]
enum Form {
    Dialect(Dialect),
    Plain,
    Html,
}

impl Form {
    fn parser() -> impl TypedValueParser<Value = Self> {
        let names = flags::dialect_names().chain(["plain", "html"]);
        PossibleValuesParser::new(names).try_map(|name| match &*name.to_lowercase() {
            "plain" => Ok(Self::Plain),
            "html" => Ok(Self::Html),
            dialect => dialect.parse().map(Self::Dialect),
        })
    }
}

pub(crate) fn run(args: ListArgs) -> Result<()> {
    let usual = Form::Dialect(args.open.dialect.unwrap_or_default());
    let form = args
        .to
        .or(args.disassemble.then_some(Form::Plain))
        .unwrap_or(usual);
    let print = |program: &Program, damage: Option<&Damage>| {
        let mut readable = Readable::new(program, damage);
        if args.disassemble {
            let entries = machine_code(&Tape::of_programs([program.clone()]), &desktop::setup());
            if entries.is_empty() {
                tell_of(
                    &args.file,
                    "no USR in it is known to call an address, so no code is shown",
                );
            }
            readable = readable.with_code(&entries);
        }
        let text = match form {
            Form::Plain => readable.text(),
            Form::Html => readable.page(&program.title()),
            Form::Dialect(dialect) => {
                let text = listing::write(program.memory(), dialect);
                damage.map(|it| it.marked(&text)).unwrap_or(text) + &readable.code_as_comments()
            }
        };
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
    if let Form::Dialect(dialect) = form {
        warn_of_losses(&args.file, program, dialect);
    }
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
