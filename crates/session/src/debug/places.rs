//! Finds where a label of a listing, or a line of source, is in the machine.

use std::path::Path;

use zeddy_host::Files;

use super::address::parse_address;
use crate::symbols::names_file;
use crate::words::{excerpt, number};
use crate::{Breakpoint, CommandError, DebugView};

impl DebugView<'_> {
    /// A BASIC line by its number, or by its `@label` in the listing that was opened.
    pub fn parse_line(self, text: &str) -> Result<u16, CommandError> {
        self.require_known_firmware()?;
        if !text.starts_with('@') {
            return number(text, "a line number", 0..=zeddy_basic::Line::MAX_NUMBER);
        }
        let listing = self.debugger.listing.as_ref();
        let listing = listing.ok_or_else(|| {
            CommandError::failed("only a listing has labels, and none has been opened")
        })?;
        let missing = || CommandError::Failed(format!("no line has the label {}", excerpt(text)));
        listing.map.line_of_label(text).ok_or_else(missing)
    }

    /// The breakpoints for a line of a listing or of assembler source, and the line that they are
    /// really on: the first from there that has any code. A line of a macro needs several.
    pub fn breakpoints_at(
        self,
        files: &dyn Files,
        path: &Path,
        line: usize,
    ) -> Result<(Vec<Breakpoint>, usize), CommandError> {
        let listing = self.debugger.listing.as_ref();
        if let Some(listing) = listing.filter(|it| names_file(files, path, &it.path)) {
            self.require_known_firmware()?;
            let found = listing.map.at_or_after(line);
            let (number, line) =
                found.ok_or_else(|| CommandError::failed("no BASIC line is here or below"))?;
            return Ok((
                vec![Breakpoint::Line {
                    number,
                    condition: None,
                }],
                line,
            ));
        }
        let at = |&address| Breakpoint::Execute {
            address,
            condition: None,
        };
        match self.symbols().code_from(files, path, line) {
            Some((line, starts)) => Ok((starts.iter().map(at).collect(), line)),
            None if self.symbols().code_from(files, path, 0).is_some() => {
                Err(CommandError::failed("no code is here or below"))
            }
            None => Err(CommandError::failed(
                "this file is not the program, and no SLD or assembler listing in `symbols` has its lines",
            )),
        }
    }

    /// The same for `FILE:LINE`, or `None` if the text has another form.
    pub fn parse_source_line(
        self,
        files: &dyn Files,
        text: &str,
    ) -> Option<Result<Vec<Breakpoint>, CommandError>> {
        let (path, line) = text.rsplit_once(':')?;
        let found =
            self.breakpoints_at(files, Path::new(path.trim_matches('"')), line.parse().ok()?);
        let named = |why| CommandError::Failed(format!("{}: {why}", excerpt(text)));
        Some(found.map(|(breakpoints, _)| breakpoints).map_err(named))
    }

    /// The line's number, or the address, that a breakpoint's place as it was typed now stands for.
    pub(super) fn find_again(
        self,
        files: &dyn Files,
        old: &Breakpoint,
        text: &str,
        nth: usize,
    ) -> Option<u16> {
        match (self.parse_source_line(files, text), old) {
            (Some(found), _) => match *found.ok()?.get(nth)? {
                Breakpoint::Line { number, .. } => Some(number),
                ref other => other.instruction_address(),
            },
            (None, Breakpoint::Line { .. }) => self.parse_line(text).ok(),
            (None, _) => parse_address(text, self.symbols(), self.timeline.machine().cpu()).ok(),
        }
    }
}
