//! Finds the game in an archive that a user asks for.

use std::path::{Path, PathBuf};

use super::collection::{Collection, MOST_PARTS};
use crate::opening::Opening;
use crate::{Error, Format, Options, Program, Selection, Tape, selection};

impl Collection<'_> {
    /// The completed tape of what is selected. A name is tried as a file's, a game's and then a program's.
    pub(crate) fn read_selected(
        &mut self,
        selection: Selection,
        opening: &mut Opening,
    ) -> Result<Tape, Error> {
        let wanted = match selection {
            Selection::Everything => return Ok(self.read_everything(opening)?.completed()),
            Selection::FirstGame => return Ok(self.read_first(opening)?.completed()),
            Selection::From(wanted) | Selection::Only(wanted) => wanted,
        };
        if let Some(member) = self.file_called(wanted) {
            return Ok(self.read_member(&member, opening)?.completed());
        }
        let titles = self.titles();
        let found = selection::matches(wanted, &titles);
        if self.games.len() == 1 {
            let tape = self.read_chosen(0, opening)?.completed();
            return match selection.apply(tape.clone()) {
                Err(_) if !found.is_empty() => Ok(tape),
                selected => selected,
            };
        }
        if found.is_empty()
            && let Some(tape) = self.read_by_program(wanted, selection, opening.options)?
        {
            return Ok(tape);
        }
        let first = selection::the_one(wanted, &found[..found.len().min(1)], &titles, "archive")?;
        let is_slow = found.len() > MOST_PARTS || self.games[first].format.is_recording();
        if found.len() > 1 && (is_slow || !self.loads_all(first, &found[1..], opening.options)) {
            let names = self.games.iter().map(|it| &it.members[0]);
            let names = names.map(|name| name.display().to_string());
            selection::the_one(wanted, &found, &names.collect::<Vec<_>>(), "archive")?;
        }
        Ok(self.read_chosen(first, opening)?.completed())
    }

    /// Whether some games are all parts that another goes on to LOAD.
    fn loads_all(&mut self, first: usize, others: &[usize], options: &Options) -> bool {
        let mut taken = vec![first];
        let tape = self.read_game(first, &mut Opening::new(options));
        tape.is_ok_and(|tape| {
            self.with_parts(tape, &mut taken, &mut Opening::new(options))
                .is_ok()
                && others.iter().all(|other| taken.contains(other))
        })
    }

    /// The only file that has a name, with or without its folders.
    fn file_called(&self, wanted: &str) -> Option<PathBuf> {
        if !wanted.starts_with("./") && Path::new(wanted).extension().is_none() {
            return None;
        }
        let as_typed = Path::new(wanted.strip_prefix("./").unwrap_or(wanted));
        let lower = |name: &Path| PathBuf::from(name.to_string_lossy().to_lowercase());
        let wanted = lower(as_typed);
        let names = || self.directory.names();
        let mut like = names().filter(|name| lower(name).ends_with(&wanted));
        let exact = names().find(|&name| name == as_typed);
        let exact = exact.or_else(|| names().find(|name| lower(name) == wanted));
        let only = match (like.next(), like.next()) {
            (only, None) => only,
            _ => None,
        };
        exact.or(only).map(Path::to_owned)
    }

    /// Looks for a name among the programs in the files that hold names. Recordings are too slow to search.
    fn read_by_program(
        &mut self,
        wanted: &str,
        selection: Selection,
        options: &Options,
    ) -> Result<Option<Tape>, Error> {
        let opening = &mut Opening::new(options);
        let (mut titles, mut places) = (Vec::new(), Vec::new());
        for index in 0..self.games.len() {
            let format = self.games[index].format;
            if matches!(format, Format::Tzx | Format::T81 | Format::P81)
                && !opening.allowance.is_exceeded
                && let Ok(tape) = self.read_game(index, opening)
            {
                titles.extend(tape.programs().map(Program::title));
                places.extend(tape.programs().map(|_| index));
            }
        }
        let mut found: Vec<usize> = selection::matches_by_name(wanted, &titles);
        found.iter_mut().for_each(|it| *it = places[*it]);
        found.dedup();
        if found.is_empty() {
            return Ok(None);
        }
        let game = selection::the_one(wanted, &found, &self.titles(), "archive")?;
        let tape = self.read_chosen(game, &mut Opening::new(options))?;
        selection.apply(tape.completed()).map(Some)
    }
}
