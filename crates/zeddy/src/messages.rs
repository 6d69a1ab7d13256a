//! What the program says on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::anyhow;
use zeddy_basic::text::printable;
use zeddy_host::Backup;
use zeddy_session::Notice;

/// Says one line. A message is not worth failing for if nobody is there to read it.
pub(crate) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "zeddy: {}", printable(&message.to_string()));
}

/// Says one line about a file.
pub(crate) fn tell_of(file: &Path, message: impl Display) {
    tell(format_args!("{}: {message}", file.display()));
}

pub(crate) fn warn_of(file: &Path, warning: impl Display) {
    tell_of(file, format_args!("warning: {warning}"));
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write it", path.display())
}

/// Says where the old contents of a file have gone, if they were kept.
pub(crate) fn tell_of_backup(file: &Path, backup: Option<Backup>) {
    if let Some(backup) = backup {
        let file = file.to_owned();
        tell(Notice::OldFileKept { file, backup });
    }
}

/// The cause of a failure to read or write, without the system's error number.
pub(crate) fn plainly(error: io::Error) -> anyhow::Error {
    anyhow!(zeddy_host::describe_io_error(&error))
}

pub(crate) fn counted(count: usize, thing: &str) -> String {
    match count {
        0 => format!("no {thing}s"),
        1 => format!("1 {thing}"),
        _ => format!("{count} {thing}s"),
    }
}

/// Prints what a command's status sums up. A reader that has seen enough must not change that status.
pub(crate) fn print_report(report: &str) -> io::Result<()> {
    match io::stdout().write_all(report.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}
