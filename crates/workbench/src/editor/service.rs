//! Keeps the editor's text in step with the machine, and checks, runs and saves it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use zeddy_basic::listing::{self, Dialect, Options, Remark, Severity};
use zeddy_basic::{Memory, image};
use zeddy_session::{Activity, Notice, Session, Source, Start, file_stem};
use zeddy_tape::{Format, Program, Tape};

use super::following::{Lines, number_of, patched};
use crate::action::{Action, Actions};
use crate::event::Event;
use crate::host::{FilePurpose, FileRequest};
use crate::ids::PaneId;
use crate::service::Service;
use crate::services::{keeper, loading};
use crate::shared::{Shared, failure};

/// As large as a listing that Zeddy opens.
const LARGEST_FILE: u64 = 1024 * 1024;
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
        let changed = lines.differences(&self.lines);
        // Changing a line or two is an edit. NEW and LOAD change them all.
        let is_edit = !std::mem::take(&mut self.is_other_machine)
            && (changed.len() == 1
                || lines.count() > 0 && changed.len() < self.lines.count() + lines.count());
        self.lines = lines;
        if self.is_own && self.lines.count() == 0 && !is_edit {
            self.has_changes = true;
        } else if !(is_edit && self.patch(&changed, shared)) {
            self.take_program(shared);
        }
        self.check(shared);
    }

    /// Returns whether the changes could be put in the text as it stands.
    fn patch(&mut self, changed: &std::collections::BTreeSet<u16>, shared: &mut Shared) -> bool {
        let listing = listing::write(shared.session.memory(), self.dialect);
        let text = patched(&self.text, changed, &listing);
        let is_numbered = self.text.lines().any(|row| number_of(row).is_some());
        let is_sound = if self.has_changes {
            is_numbered
        } else {
            self.builds_lines(&text, shared)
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
            self.builds_lines(&text, shared)
                .then_some((text, (path, bytes)))
        });
        let memory = shared.session.memory();
        let written = || listing::write(memory, options(shared).dialect.unwrap_or_default());
        let (text, file) = source.unzip();
        (self.text, self.file) = (text.unwrap_or_else(written), file);
        (self.is_own, self.has_changes) = (false, false);
    }

    fn builds_lines(&self, text: &str, shared: &Shared) -> bool {
        match program_of(text, "", shared) {
            Ok((_, program)) => self.lines.are_in(program.memory()),
            Err(_) => self.lines.count() == 0 && text.trim().is_empty(),
        }
    }

    fn keep(&mut self, text: String, actions: &mut Actions) {
        let is_new = !std::mem::replace(&mut self.is_own, true);
        actions.ask(keeper::Command::KeepText { text, is_new });
    }

    fn check(&mut self, shared: &Shared) {
        let (options, ram) = (options(shared), shared.session.machine().config().ram);
        self.findings.clear();
        if !self.text.trim().is_empty() {
            self.findings = zeddy_session::check_text(&self.text, &options, ram).findings;
        }
        let dialect = listing::parse(&self.text, &options).map(|it| it.dialect);
        self.dialect = dialect.ok().or(options.dialect).unwrap_or_default();
    }

    /// The text as a tape. It has the variables and the first line of the tape that it came from.
    fn tape(&self, shared: &Shared) -> Result<Tape> {
        ensure!(!self.text.trim().is_empty(), "the editor has no program");
        let (tape, program) = program_of(&self.text, &self.title(shared), shared)?;
        let memory = program.memory();
        let is_kin = |it: &Memory| {
            let (own, other) = (Lines::of(memory), Lines::of(*it));
            !it.is_zx80() && own.differences(&other).len() < own.count().min(other.count())
        };
        let on_tape = shared
            .session
            .now()
            .tape()
            .and_then(|it| it.programs().next());
        let with_state = on_tape.map(Program::memory).filter(is_kin).and_then(|old| {
            let has_own = memory.variables().next().is_some() || memory.autostart_line().is_some();
            old.variables().next().filter(|_| !has_own)?;
            let image = image::build(memory.program_area(), old.variable_area(), true)?;
            let started = old
                .autostart_line()
                .and_then(|line| image::starting_at(&image, line));
            Program::untitled(&program.title(), &started.unwrap_or(image)).ok()
        });
        Ok(with_state.map_or(tape.clone(), |it| tape.with_first_program(it)))
    }

    fn title(&self, shared: &Shared) -> String {
        let of_tape = shared
            .cassette()
            .filter(|_| !shared.is_since_reset)
            .map(|it| it.name.into());
        let name: Option<PathBuf> = self.file.as_ref().map(|it| it.0.clone()).or(of_tape);
        let stem = name.as_deref().and_then(Path::file_stem);
        stem.map_or(UNNAMED.into(), |it| it.to_string_lossy().into())
    }

    fn run(&mut self, shared: &mut Shared) -> Result<()> {
        let is_error = |it: &&(Severity, Remark)| it.0 == Severity::Error;
        // A tape may have lines that no editor would take, and run all the same.
        let is_new = |it: &&(Severity, Remark)| {
            let row = self.text.lines().nth(it.1.line.saturating_sub(1));
            let lines = program_of(&self.text, "", shared).map(|it| Lines::of(it.1.memory()));
            let changed = lines.map(|it| it.differences(&self.lines)).ok();
            row.and_then(number_of)
                .zip(changed)
                .is_none_or(|(number, changed)| changed.contains(&number))
        };
        if let Some((_, error)) = self.findings.iter().filter(is_error).find(is_new) {
            shared.actions.push(Action::ShowPane(PaneId::TypeBasic));
            shared.actions.tell(format_args!(
                "It cannot run yet. {}",
                describe(error, &self.text)
            ));
            return Ok(());
        }
        let tape = self.tape(shared).context("nothing has been run")?;
        let lines = Lines::of(tape.first_program()?.memory());
        let mut setup = shared.session.setup().opening(Source::from(tape));
        setup.start = Start::Run;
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

    fn choose_file(&self, shared: &mut Shared) {
        let mut request = FileRequest::save("Save the program", "program.bas");
        request.purpose = FilePurpose::Save(file_stem(&self.title(shared)) + ".bas");
        request.extensions.push("p");
        let save = |path, it: &mut Actions| it.ask(Command::SaveTo(path));
        shared.actions.choose_file(request, save);
    }

    fn save_to(&mut self, path: PathBuf, shared: &mut Shared) -> Result<()> {
        let contents = if is_listing(&path) || path.extension().is_none() {
            self.text.clone().into_bytes()
        } else {
            let tape = self
                .tape(shared)
                .with_context(|| path.display().to_string())?;
            let program = tape.first_program()?;
            let wanted = Format::image_extension(program);
            if !path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case(wanted))
            {
                bail!(
                    "{}: name it .bas for the text, or .{wanted} for a tape",
                    path.display()
                );
            }
            program.image().to_vec()
        };
        // The file needs a backup only if it holds something other than this editor last wrote or read.
        let files = shared.files();
        let held = files.read(&path, LARGEST_FILE).ok();
        let is_known =
            (self.file.as_ref()).is_some_and(|it| it.0 == path && Some(&it.1) == held.as_ref());
        let written = if is_known {
            files.write(&path, &contents).map(|()| None)
        } else {
            files.write_with_backup(&path, &contents)
        };
        let backup = written.map_err(|error| failure(&path, &error))?;
        shared
            .actions
            .tell(format_args!("Saved {}", path.display()));
        if let Some(backup) = backup {
            let file = path.clone();
            shared
                .actions
                .tell_also(Notice::OldFileKept { file, backup }.to_string());
        }
        shared.add_recent(&path);
        self.file = Some((path, contents));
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
            Command::Save if let Some((path, _)) = &self.file => {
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

/// A finding, with the BASIC line that it is in, or else its row of the text.
pub(super) fn describe(remark: &Remark, text: &str) -> String {
    let row = text.lines().nth(remark.line.saturating_sub(1));
    match row.and_then(number_of) {
        Some(number) => format!("Line {number}: {}", remark.message),
        None => format!("Row {} of the text: {}", remark.line, remark.message),
    }
}

/// Whether a file is named as a listing in plain text.
fn is_listing(path: &Path) -> bool {
    matches!(Format::of_path(path), Some(Format::Listing(_)))
}

fn options(shared: &Shared) -> Options {
    let is_zx80 = shared.session.now().firmware().is_zx80();
    Options {
        dialect: is_zx80.then_some(Dialect::B80),
        ..Options::default()
    }
}

fn program_of(text: &str, title: &str, shared: &Shared) -> Result<(Tape, Program)> {
    let mut tape_options = shared.session.setup().tape_options();
    tape_options.listing = options(shared);
    let name = format!("{title}.bas");
    let tape = zeddy_tape::read(name.as_ref(), text.as_bytes(), &tape_options)?;
    let program = tape.first_program()?.clone();
    Ok((tape, program))
}
