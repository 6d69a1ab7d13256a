//! Keeps the editor's text in step with the machine, and checks and runs it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zeddy_basic::listing::{self, Dialect, Remark, Severity};
use zeddy_session::{Activity, Session, Source, Start};
use zeddy_tape::Tape;

use super::building::{binaries_beside, listing_of, options, program_of, tape_of};
use super::following::{Lines, number_of, patched};
use super::saving::{LARGEST_FILE, is_listing};
use crate::action::{Action, Actions};
use crate::event::Event;
use crate::ids::PaneId;
use crate::service::Service;
use crate::services::{keeper, loading};
use crate::shared::Shared;

const UNNAMED: &str = "Program";

pub(crate) enum Command {
    /// Takes in what has changed on the machine.
    Follow,
    /// The user has made the text this.
    Edit(String),
    /// Goes back to a text that the user wrote earlier.
    Recall(String),
    Run,
    New,
    /// Asks for a file, unless it has one.
    Save,
    SaveAs,
    SaveTo(PathBuf),
}

#[derive(Default)]
pub(crate) struct Editor {
    pub(super) text: String,
    /// Whether the user has written in this text, which is then kept from one run to the next.
    pub(super) is_own: bool,
    /// Whether they have done so since it was last the machine's program.
    pub(super) has_changes: bool,
    pub(super) findings: Vec<(Severity, Remark)>,
    pub(super) dialect: Dialect,
    /// The machine's lines, as the text last followed them.
    lines: Lines,
    /// Set from the start of a machine that may hold another program, until the text has followed it.
    is_other_machine: bool,
    /// Whether the machine was started from this text. It is set once that has been announced.
    is_running_text: bool,
    is_starting_text: bool,
    /// Where it is saved, and what that file last held.
    pub(super) file: Option<(PathBuf, Vec<u8>)>,
}

impl Editor {
    pub(crate) fn new(shared: &Shared) -> Self {
        let text = keeper::kept_text(shared).unwrap_or_default();
        Self {
            is_own: !text.is_empty(),
            has_changes: !text.is_empty(),
            text,
            ..Self::default()
        }
    }

    /// Whether the machine has something that the text has yet to follow. Many games keep their
    /// score in a REM, so while a program runs only a change in the number of lines counts.
    pub(super) fn is_behind(&self, session: &Session) -> bool {
        let (now, memory) = (session.now(), session.memory());
        if now.is_ready() {
            return self.is_other_machine || !self.lines.are_in(memory);
        }
        let is_running = now.activity() == Activity::Running && !session.is_hurrying();
        // An editor's command counts as running, and its lines may be on the move.
        let is_in_program = is_running && now.current_line().is_some();
        is_in_program && (self.is_other_machine || memory.lines().count() != self.lines.count())
    }

    fn follow(&mut self, shared: &mut Shared) {
        if !self.is_behind(&shared.session) {
            return;
        }
        let lines = Lines::of(shared.session.memory());
        let changed = (lines.but_for_binaries_of(&self.text))
            .differences(&self.lines.but_for_binaries_of(&self.text));
        // NEW and LOAD change every line. A text that has never been run is not what was edited.
        let is_edit = !std::mem::take(&mut self.is_other_machine)
            && (changed.len() == 1 || lines.shared_with(&self.lines) > 0)
            && !(self.has_changes && self.lines.count() == 0);
        self.lines = lines;
        if self.is_own && !is_edit && (changed.is_empty() || self.lines.count() == 0) {
            self.has_changes |= !changed.is_empty();
        } else if !(is_edit && self.patch(&changed, shared)) {
            self.take_program(shared);
        }
        self.check(shared);
    }

    /// Returns whether the changes could be put in the text as it stands.
    fn patch(&mut self, changed: &BTreeSet<u16>, shared: &mut Shared) -> bool {
        let listing = listing_of(shared.session.memory(), self.dialect);
        let text = patched(&self.text, changed, &listing);
        let is_numbered = self.text.lines().any(|row| number_of(row).is_some());
        let is_sound = if self.has_changes {
            is_numbered
        } else {
            self.builds_lines(&text, self.path(), shared)
        };
        if is_sound && self.is_own {
            self.keep(text.clone(), &mut shared.actions);
        }
        if is_sound {
            self.text = text;
        }
        is_sound
    }

    /// Shows the listing that the program was opened from, with its comments, or else makes one.
    fn take_program(&mut self, shared: &Shared) {
        let source = shared
            .cassette()
            .and_then(|it| it.path)
            .filter(|it| is_listing(it));
        let source = source.and_then(|path| {
            let bytes = shared.files().read(&path, LARGEST_FILE).ok()?;
            let text = listing::decode(&bytes)?.replace("\r\n", "\n");
            self.builds_lines(&text, Some(&path), shared)
                .then_some((text, (path, bytes)))
        });
        let memory = shared.session.memory();
        let written = || listing_of(memory, options(shared).dialect.unwrap_or_default());
        let (text, file) = source.unzip();
        (self.text, self.file) = (text.unwrap_or_else(written), file);
        (self.is_own, self.has_changes) = (false, false);
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    fn builds_lines(&self, text: &str, file: Option<&Path>, shared: &Shared) -> bool {
        match program_of(text, "", file, shared) {
            Ok((_, program)) => {
                Lines::of(program.memory()).but_for_binaries_of(text)
                    == self.lines.but_for_binaries_of(text)
            }
            Err(_) => self.lines.count() == 0 && text.trim().is_empty(),
        }
    }

    fn keep(&mut self, text: String, actions: &mut Actions) {
        let is_new = !std::mem::replace(&mut self.is_own, true);
        actions.ask(keeper::Command::KeepText { text, is_new });
    }

    fn check(&mut self, shared: &Shared) {
        let file = self.path().map(Path::to_owned);
        let beside = binaries_beside(file.as_deref(), shared);
        let (mut options, ram) = (options(shared), shared.session.machine().config().ram);
        options.read_binary = Some(&beside);
        let has_text = !self.text.trim().is_empty();
        let checked = has_text.then(|| zeddy_session::check_text(&self.text, &options, ram));
        let checked = checked.unwrap_or_default();
        self.dialect = checked.dialect.or(options.dialect).unwrap_or_default();
        self.findings = checked.findings;
    }

    pub(super) fn title(&self, shared: &Shared) -> String {
        let of_tape = shared
            .cassette()
            .filter(|_| !shared.is_since_reset)
            .map(|it| it.name.into());
        let name: Option<PathBuf> = self.file.as_ref().map(|it| it.0.clone()).or(of_tape);
        let stem = name.as_deref().and_then(Path::file_stem);
        stem.map_or(UNNAMED.into(), |it| it.to_string_lossy().into())
    }

    fn run(&mut self, shared: &mut Shared) -> Result<()> {
        // A binary may have been built since the last key.
        self.check(shared);
        let tape = tape_of(&self.text, &self.title(shared), self.path(), shared);
        let lines = tape.iter().flat_map(Tape::programs).next();
        let lines = lines.map(|it| Lines::of(it.memory()));
        // A tape may have lines that no editor would take, and run all the same.
        let changed = lines.as_ref().map(|it| it.differences(&self.lines));
        let is_new_error = |(severity, remark): &&(Severity, Remark)| {
            let known = line_of(remark, &self.text).zip(changed.as_ref());
            *severity == Severity::Error
                && known.is_none_or(|(line, changed)| changed.contains(&line))
        };
        if let Some((_, error)) = self.findings.iter().find(is_new_error) {
            shared.actions.push(Action::ShowPane(PaneId::TypeBasic));
            shared.actions.tell(format_args!(
                "It cannot run yet. {}",
                describe(error, &self.text)
            ));
            return Ok(());
        }
        let (tape, lines) = (
            tape.context("nothing has been run")?,
            lines.unwrap_or_default(),
        );
        let mut setup = shared.session.setup().opening(Source::from(tape));
        setup.start = Start::Run;
        // A program that does not fit must be refused before the machine is discarded.
        Session::launch(setup.clone())?;
        if self.is_running_text {
            // Otherwise twenty runs would push every game out of the autosaves.
            shared.session.keeping().discard();
        }
        shared.console.cancel(&mut shared.session);
        loading::launch(setup, shared)?;
        (self.lines, self.has_changes, self.is_starting_text) = (lines, false, true);
        shared.actions.push(Action::KeyboardToMachine);
        Ok(())
    }

    fn carry_out(&mut self, command: Command, shared: &mut Shared) -> Result<()> {
        if !matches!(command, Command::Edit(_)) {
            self.follow(shared);
        }
        match command {
            Command::Follow => {}
            Command::Edit(text) => {
                self.keep(text.clone(), &mut shared.actions);
                (self.text, self.has_changes) = (text, true);
                self.check(shared);
            }
            Command::Recall(text) => {
                (self.text, self.file, self.is_own, self.has_changes) = (text, None, true, true);
                self.check(shared);
            }
            Command::Run => self.run(shared)?,
            Command::New => {
                *self = Self::default();
                shared.actions.push(Action::Reset);
            }
            Command::Save | Command::SaveAs if self.text.trim().is_empty() => {
                shared.actions.tell("There is no program to save");
            }
            // A web page can only download a file, and not write it again.
            Command::Save
                if !shared.host.is_web_page
                    && let Some((path, _)) = &self.file =>
            {
                self.save_to(path.clone(), shared)?
            }
            Command::Save | Command::SaveAs => self.choose_file(shared),
            Command::SaveTo(path) => self.save_to(path, shared)?,
        }
        Ok(())
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        let outcome = self.carry_out(command, shared);
        shared.actions.report(outcome);
    }
}

impl Service for Editor {
    fn handle(&mut self, event: &Event, _: &mut Shared) {
        if matches!(event, Event::Started) {
            self.is_running_text = std::mem::take(&mut self.is_starting_text);
            self.is_other_machine = !self.is_running_text;
        }
    }
}

fn line_of(remark: &Remark, text: &str) -> Option<u16> {
    number_of(text.lines().nth(remark.line.checked_sub(1)?)?)
}

/// A finding, with the BASIC line that it is in, or else its row of the text.
pub(super) fn describe(remark: &Remark, text: &str) -> String {
    match line_of(remark, text) {
        Some(number) => format!("Line {number}: {}", remark.message),
        None => format!("Row {} of the text: {}", remark.line, remark.message),
    }
}
