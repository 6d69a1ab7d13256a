//! `zeddy check`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use zeddy_basic::listing::{Dialect, Severity};
use zeddy_basic::text::printable;
use zeddy_machine::Ram;

use crate::messages::tell;
use crate::{desktop, flags};

const MOST_NOTES: usize = 50;

const EXAMPLES: &str = "\
Examples:
  zeddy check game.bas
  zeddy check --strict --ram 1k *.bas";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CheckArgs {
    /// The listings
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print the findings as one JSON array
    #[arg(long)]
    json: bool,
    /// Fail on a warning too
    #[arg(long)]
    strict: bool,
    /// The RAM that the programs must fit
    #[arg(long, default_value = "16k", ignore_case = true, value_parser = flags::one_of(Ram::ALL))]
    ram: Ram,
    /// The dialect of the listings [default: detected]
    #[arg(long, ignore_case = true, value_parser = flags::dialect_parser())]
    dialect: Option<Dialect>,
}

pub(crate) fn run(args: CheckArgs) -> Result<ExitCode> {
    let mut setup = desktop::setup();
    setup.reading.dialect = args.dialect;
    let (mut entries, mut has_failed) = (Vec::new(), false);
    let mut report = String::new();
    for path in &args.files {
        let file = path.display().to_string();
        let checked = setup.check_listing(path, args.ram).unwrap_or_else(|error| {
            tell(error);
            has_failed = true;
            Default::default()
        });
        for note in checked.notes.iter().take(MOST_NOTES) {
            tell(format_args!("{file}: note: {note}"));
        }
        if let more @ 1.. = checked.notes.len().saturating_sub(MOST_NOTES) {
            tell(format_args!("{file}: note: and {more} more"));
        }
        for (severity, remark) in checked.findings {
            let (line, column, message) = (remark.line, remark.column, remark.message);
            has_failed |= args.strict || severity == Severity::Error;
            if args.json {
                let severity = severity.to_string();
                let entry = json!({"file": file, "line": line, "column": column, "severity": severity, "message": message});
                entries.push(entry.to_string());
            } else {
                let finding = format!("{file}:{line}:{column}: {severity}: {message}");
                report += &format!("{}\n", printable(&finding));
            }
        }
    }
    if args.json {
        report = format!("[{}]\n", entries.join(",\n"));
    }
    match io::stdout().write_all(report.as_bytes()) {
        // A reader that has seen enough must not turn a failed check into a success.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::from(u8::from(has_failed))),
    }
}
