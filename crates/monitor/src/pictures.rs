//! Saves the television's picture, and compares it with a saved one.

use std::path::Path;

use zeddy_machine::View;

use crate::arguments::{self, read_file, write_file};
use crate::images::{picture_png, pixels_png, read_png};
use crate::output::Output;
use crate::{CommandError, Reply};
use zeddy_session::{Notice, Session};

const LARGEST_PNG: u64 = 16 * 1024 * 1024;
/// Marks the pixels that differ.
const RED: u32 = 0xFF_0000;
const BLANK: &str = "the picture is blank, since the program is running in FAST, which makes none; \
    `wait` first, or use `screen` for the text in the display file";

/// The usual view, and the one that `full` asks for.
fn views(session: &Session) -> [View; 2] {
    let standard = session.machine().config().standard;
    [View::bordered(standard), View::full(standard)]
}

pub(crate) fn screenshot(session: &mut Session, arguments: &str) -> Result<Reply, CommandError> {
    let [usual, full] = views(session);
    let (path, view) = match arguments::last_word(arguments) {
        Some((path, word)) if word.eq_ignore_ascii_case("full") => (path, full),
        _ => (arguments, usual),
    };
    let picture = picture_png(&session.now().settled_picture(), view);
    let path = Output::Picture.path(session, path)?;
    let reply = write_file(session, path, &picture)?;
    if session.now().is_working_unseen() {
        let (file, warning) = (path.to_owned(), BLANK.to_owned());
        session.notify(Notice::InFile { file, warning });
    }
    Ok(reply)
}

pub(crate) fn expect(session: &mut Session, path: &Path) -> Result<(), CommandError> {
    let name = path.display();
    let (view, expected) = read_png(&read_file(session, path, LARGEST_PNG)?, views(session))
        .map_err(|cause| CommandError::Failed(format!("{name}: {cause}")))?;
    let mut pixels = vec![0; expected.len()];
    session.now().settled_picture().render(view, &mut pixels);
    let differing: Vec<usize> = (0..pixels.len())
        .filter(|&at| pixels[at] != expected[at])
        .collect();
    let (Some(first), Some(last)) = (differing.first(), differing.last()) else {
        return Ok(());
    };
    let (top, bottom) = (first / view.width, last / view.width);
    let columns = differing.iter().map(|at| at % view.width);
    let (left, right) = columns.fold((view.width, 0), |(left, right), x| {
        (left.min(x), right.max(x))
    });
    differing.iter().for_each(|&at| pixels[at] = RED);
    let marked = path.with_extension("diff.png");
    let outcome = match session.write_file(&marked, &pixels_png(&pixels, view)) {
        Ok(()) => format!("they are red in {}", marked.display()),
        Err(error) => format!(
            "they could not be shown in {}",
            CommandError::in_file(&marked, &error)
        ),
    };
    Err(CommandError::Failed(format!(
        "expected the picture in {name}, but {} pixels differ, from ({left}, {top}) to ({right}, {bottom}); {outcome}",
        differing.len()
    )))
}
