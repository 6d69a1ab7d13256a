//! The kinds of argument that commands share.

use std::path::Path;

use zeddy_machine::CLOCK_HZ;

use crate::Reply;
pub(crate) use zeddy_session::words::{byte, number};
use zeddy_session::words::{excerpt, integer};
use zeddy_session::{CommandError, Session};

pub(crate) fn words(arguments: &str) -> Vec<&str> {
    arguments.split_whitespace().collect()
}

pub(crate) fn none(arguments: &str) -> Result<(), CommandError> {
    if !arguments.trim().is_empty() {
        return Err(CommandError::Usage);
    }
    Ok(())
}

/// The only word.
pub(crate) fn one(arguments: &str) -> Result<&str, CommandError> {
    match words(arguments)[..] {
        [word] => Ok(word),
        _ => Err(CommandError::Usage),
    }
}

/// The first word in lower case, and the rest.
pub(crate) fn subcommand(arguments: &str) -> (String, &str) {
    let arguments = arguments.trim();
    let parts = arguments.split_once(char::is_whitespace);
    let (first, rest) = parts.unwrap_or((arguments, ""));
    (first.to_ascii_lowercase(), rest.trim_start())
}

/// The whole of the arguments as a path, which may have spaces, and quotes around it.
pub(crate) fn path(arguments: &str) -> Result<&Path, CommandError> {
    let text = arguments.trim();
    let unquoted = text.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    match unquoted.unwrap_or(text) {
        "" => Err(CommandError::Usage),
        text => Ok(Path::new(text)),
    }
}

/// All but the last word, which may be a path with spaces, and the last word.
pub(crate) fn last_word(arguments: &str) -> Option<(&str, &str)> {
    arguments.trim().rsplit_once(char::is_whitespace)
}

pub(crate) fn read_file(
    session: &Session,
    path: &Path,
    limit: u64,
) -> Result<Vec<u8>, CommandError> {
    let bytes = session.setup().files.read(path, limit);
    bytes.map_err(|error| CommandError::in_file(path, &error))
}

pub(crate) fn write_file(
    session: &mut Session,
    path: &Path,
    contents: &[u8],
) -> Result<Reply, CommandError> {
    let written = session.write_file(path, contents);
    written.map_err(|error| CommandError::in_file(path, &error))?;
    Ok(Reply::silent())
}

/// Seconds, which may have a fraction, as T-states.
pub(crate) fn seconds(text: &str) -> Result<u64, CommandError> {
    let whole = integer(text).map(|whole| whole as f64);
    match whole.or_else(|| text.parse().ok()) {
        Some(seconds @ 0.0..f64::INFINITY) => Ok((seconds * CLOCK_HZ as f64) as u64),
        _ => {
            let message = format!("`{}` is not a number of seconds", excerpt(text));
            Err(CommandError::Failed(message))
        }
    }
}
