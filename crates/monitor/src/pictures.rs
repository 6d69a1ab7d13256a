//! Saves the television's picture, and compares it with a saved one.

use std::path::Path;

use zeddy_machine::View;

use crate::arguments::{self, number, read_file, write_file};
use crate::expect::Finding;
use crate::images::{LARGEST_SCALE, pixels_png, read_png, rendered, scaled_png};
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
    let ([usual, full], mut path) = (views(session), arguments);
    let (mut view, mut scale) = (usual, 1);
    while let Some((rest, word)) = arguments::last_word(path) {
        // A name with no extension may end in a number.
        let follows_name = rest.to_ascii_lowercase().contains(".png") && !word.contains(['.', '"']);
        match word {
            _ if word.eq_ignore_ascii_case("full") => view = full,
            _ if follows_name => {
                scale = number(word.trim_matches(['x', 'X']), "a scale", 1..=LARGEST_SCALE)?
            }
            _ => break,
        }
        path = rest;
    }
    let picture = scaled_png(
        &rendered(&session.now().settled_picture(), view),
        view,
        scale,
    );
    let path = Output::Picture.path(session, path)?;
    let reply = write_file(session, path, &picture)?;
    if session.now().is_working_unseen() {
        let (file, warning) = (path.to_owned(), BLANK.to_owned());
        session.notify(Notice::InFile { file, warning });
    }
    Ok(reply)
}

/// `shows_difference` writes a picture of the pixels that differ.
pub(crate) fn compare(
    session: &mut Session,
    path: &Path,
    shows_difference: bool,
) -> Result<Finding, CommandError> {
    let name = path.display();
    let (view, expected) = read_png(&read_file(session, path, LARGEST_PNG)?, views(session))
        .map_err(|cause| CommandError::Failed(format!("{name}: {cause}")))?;
    let mut pixels = rendered(&session.now().settled_picture(), view);
    let differing: Vec<usize> = (0..pixels.len())
        .filter(|&at| pixels[at] != expected[at])
        .collect();
    let finding = |found| Finding {
        expected: format!("the picture in {name}"),
        holds: Some(differing.is_empty()),
        found,
    };
    let (Some(first), Some(last), true) = (differing.first(), differing.last(), shows_difference)
    else {
        return Ok(finding("it is the same".to_owned()));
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
    Ok(finding(format!(
        "{} pixels differ, from ({left}, {top}) to ({right}, {bottom}); {outcome}",
        differing.len()
    )))
}
