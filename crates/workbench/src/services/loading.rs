//! Gets a file into the machine. Reading is a task for the host, as a recording takes seconds.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};
use zeddy_host::Task;
use zeddy_library::is_library;
use zeddy_machine::Model;
use zeddy_session::{
    Bundle, Firmware, GameId, Hardware, LaunchError, Notice, SNAPSHOT_EXTENSION, Session, Setup,
    Source, Start,
};
use zeddy_tape::{Format, Tape};

use crate::action::Actions;
use crate::cassette::{Cassette, file_name};
use crate::event::Event;
use crate::games::{HardwareChoice, Records};
use crate::host::FileRequest;
use crate::service::Service;
use crate::shared::Shared;
use crate::{checkers, library};

pub(crate) enum Command {
    /// Any file that the user chooses, drops or picks from the recent ones.
    Open(PathBuf, Purpose),
    /// A game of the library: its file, and its number if there are several in that.
    Play(PathBuf, Option<usize>),
    /// A program that is already in memory.
    Start(Box<Source>),
    /// A program from a link, and the folder for its files.
    Unpack(Box<Bundle>, PathBuf),
    /// Restarts the machine, and has it load the tape in the deck from this position.
    LoadAgain {
        from: u64,
    },
    /// Each of these builds another machine, which loads the tape in the deck if that fits.
    ChangeHardware(Hardware),
    RaiseRamtop,
    ChangeFirmware(Firmware),
    InstallRom(PathBuf),
}

/// What to do with a tape once it has been read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Run,
    /// Put it in the deck and leave the machine alone, for a program that asks for its second part.
    Insert,
}

impl Purpose {
    pub(crate) fn choose_file(self, actions: &mut Actions) {
        let title = match self {
            Self::Run => "Open a tape, recording or listing",
            Self::Insert => "Insert a tape",
        };
        let of_tapes = Format::extensions().map(|(extension, _)| extension);
        let extensions: Vec<_> = of_tapes
            .chain([SNAPSHOT_EXTENSION, checkers::GAME_EXTENSION])
            .collect();
        let request = FileRequest::open(title, &extensions);
        actions.choose_file(request, move |path, it| it.ask(Command::Open(path, self)));
    }
}

pub(crate) fn choose_rom(actions: &mut Actions) {
    let request = FileRequest::open("Install a ROM", &["rom", "bin"]);
    actions.choose_file(request, |path, it| it.ask(Command::InstallRom(path)));
}

struct Reading {
    path: PathBuf,
    purpose: Purpose,
    percent: Arc<AtomicU64>,
    task: Task<Result<Source, LaunchError>>,
}

pub(crate) struct Loader {
    start: Start,
    hardware: HardwareChoice,
    reading: Option<Reading>,
    /// A file that is to open once the user has chosen the ROM that it needs.
    waiting: Option<Source>,
}

impl Loader {
    pub(crate) fn new(start: Start, hardware: HardwareChoice) -> Self {
        Self {
            start,
            hardware,
            reading: None,
            waiting: None,
        }
    }

    /// The name of the file being read, and how much of it has been, from 0 to 1.
    pub(crate) fn progress(&self) -> Option<(String, f32)> {
        let reading = self.reading.as_ref()?;
        let percent = reading.percent.load(Ordering::Relaxed);
        Some((file_name(&reading.path), percent as f32 / 100.0))
    }

    fn carry_out(&mut self, command: Command, shared: &mut Shared) -> Result<()> {
        let mut setup = self.setup(shared);
        match command {
            Command::Open(path, Purpose::Run)
                if !shared.host.is_web_page && is_library(&*setup.files, &path) =>
            {
                shared.actions.ask(library::Command::Open(path));
            }
            Command::Open(path, _) if checkers::is_game_file(&path) => {
                shared.actions.ask(checkers::Command::Open(path));
            }
            Command::Open(path, purpose) => self.read(path, None, purpose, shared),
            Command::Play(path, program) => self.read(path, program, Purpose::Run, shared),
            Command::Start(source) => self.open(*source, shared)?,
            Command::Unpack(bundle, folder) => {
                setup.hardware = Hardware::default();
                bundle.unpack(&folder, &mut setup)?;
                let usual = self
                    .hardware
                    .for_source(setup.source.as_ref(), &mut shared.settings);
                setup.hardware = setup.hardware.or(usual);
                launch(setup, shared)?;
            }
            Command::LoadAgain { .. } if shared.session.now().tape().is_none() => {
                shared.actions.tell("There is no tape in the deck");
            }
            Command::LoadAgain { from } => {
                setup.source = shared.cassette().map(Cassette::source);
                launch(setup, shared)?;
                shared.session.deck().wind(from);
            }
            Command::ChangeHardware(hardware) => {
                shared.preferences.model = hardware.model;
                shared.preferences.standard = hardware.standard;
                setup.hardware = hardware;
                restart(setup, shared)?;
                self.hardware
                    .note_change(&shared.session, &mut shared.settings);
            }
            Command::RaiseRamtop => {
                let hardware = setup.hardware.with_raised_ramtop();
                self.carry_out(Command::ChangeHardware(hardware), shared)?;
            }
            Command::ChangeFirmware(firmware) => {
                setup.firmware = firmware;
                restart(setup, shared)?;
            }
            Command::InstallRom(path) => self.install_rom(&path, shared)?,
        }
        Ok(())
    }

    fn setup(&self, shared: &Shared) -> Setup {
        let mut setup = shared.session.setup().clone();
        setup.start = self.start;
        setup
    }

    fn open(&mut self, source: Source, shared: &mut Shared) -> Result<()> {
        let mut setup = self.setup(shared);
        let settings = &mut shared.settings;
        setup.hardware = self.hardware.for_source(Some(&source), settings);
        let error = match launch(setup.opening(source.clone()), shared) {
            Err(error) if error.downcast_ref().is_some_and(LaunchError::lacks_rom) => error,
            outcome => return outcome,
        };
        // The host's advice is for a terminal, and the window's is a button.
        setup.advice = |_| String::new();
        let error = Session::launch(setup.opening(source.clone()))
            .err()
            .map_or(error, Into::into);
        let text = format!("{error}. If you have a copy, choose it and the program starts.");
        shared.actions.offer(text, "Choose a ROM…", choose_rom);
        self.waiting = Some(source);
        Ok(())
    }

    fn install_rom(&mut self, path: &Path, shared: &mut Shared) -> Result<()> {
        let (firmware, backup) = shared.session.setup().install_rom(path)?;
        let mut news = format!(
            "Installed the {}. Zeddy will use it from now on",
            firmware.name()
        );
        if let Some(backup) = backup {
            news += &format!(". The old one is kept as {}", backup.path.display());
        }
        let setup = shared.session.setup_mut();
        // On a ZX81, a ZX80's ROM is kept in reserve until a ZX80's program is opened.
        let is_spare = firmware.is_zx80() && setup.hardware.model != Some(Model::Zx80);
        if is_spare {
            setup.spare_firmware.insert(0, firmware.clone());
        } else {
            setup.firmware = firmware.clone();
        }
        shared.actions.ask(library::Command::Rescan);
        match self.waiting.take() {
            Some(source) => self.open(source, shared)?,
            None if is_spare => {}
            None => restart(self.setup(shared), shared)?,
        }
        if !firmware.is_known() {
            shared.actions.warn(format_args!(
                "{} is no ROM that Zeddy knows, so tapes will load at their own speed, if it works at all",
                path.display()
            ));
        }
        shared.actions.confirm(news);
        Ok(())
    }

    /// Starts to read a file, and forgets any that is still being read.
    fn read(&mut self, path: PathBuf, program: Option<usize>, purpose: Purpose, shared: &Shared) {
        let mut setup = shared.session.setup().clone();
        setup.reading.program = program.map(|number| number.to_string());
        let percent = Arc::new(AtomicU64::new(0));
        let (file, reported) = (path.clone(), percent.clone());
        let progress = move |done: u64, total: u64| {
            reported.store(done * 100 / total.max(1), Ordering::Relaxed);
        };
        self.reading = Some(Reading {
            path,
            purpose,
            percent,
            task: Task::start(&*shared.host.runner, move || setup.read(&file, &progress)),
        });
    }

    /// Acts on a file that has now been read. A bad one leaves the machine as it was.
    fn finish(&mut self, reading: Reading, shared: &mut Shared) -> Result<()> {
        let (path, is_inserting) = (reading.path, reading.purpose == Purpose::Insert);
        let outcome = reading.task.finish();
        match outcome.with_context(|| path.display().to_string())?? {
            Source::Tape { tape, .. } if is_inserting || tape.entries().is_empty() => {
                insert(tape, &path, shared);
                Ok(())
            }
            source => self.open(source, shared),
        }
    }

    pub(crate) fn perform(&mut self, command: Command, shared: &mut Shared) {
        let outcome = self.carry_out(command, shared);
        shared.actions.report(outcome);
    }
}

impl Service for Loader {
    fn update(&mut self, shared: &mut Shared) -> bool {
        if let Some(reading) = self.reading.take_if(|reading| reading.task.is_finished()) {
            let outcome = self.finish(reading, shared);
            shared.actions.report(outcome);
        }
        false
    }

    fn handle(&mut self, event: &Event, _: &mut Shared) {
        if matches!(event, Event::Started) {
            self.waiting = None;
        }
    }
}

pub(crate) fn launch(setup: Setup, shared: &mut Shared) -> Result<()> {
    let source = setup.source.clone();
    let notes = shared.session.relaunch(setup)?;
    note_launch(source.as_ref(), notes, shared);
    Ok(())
}

/// Starts a bare machine first, so that the change holds even if the tape does not fit it.
fn restart(setup: Setup, shared: &mut Shared) -> Result<()> {
    let cassette = shared.cassette();
    launch(setup.clone(), shared)?;
    cassette.map_or(Ok(()), |it| launch(setup.opening(it.source()), shared))
}

/// Lets the rest of the window know that the machine has started afresh, from `source`.
pub(crate) fn note_launch(source: Option<&Source>, notes: Vec<Notice>, shared: &mut Shared) {
    if let Some(path) = source.and_then(path_of) {
        shared.add_recent(path);
    }
    if let Some(Source::Tape { tape, path }) = source {
        // Paused, the machine would never get as far as loading it.
        shared.session.resume();
        shared.opened = Some(Cassette::launched(tape, path.as_deref(), &shared.session));
        if path.is_some()
            && let Some(game) = GameId::of(tape)
        {
            Records::change(&mut shared.settings, game, |it| it.note_play(shared.date));
        }
    }
    shared.is_since_reset = false;
    shared.actions.announce(Event::Started);
    for note in notes {
        shared.pass_on(&note);
    }
}

/// The file that a source is, or was read from.
pub(crate) fn path_of(source: &Source) -> Option<&Path> {
    match source {
        Source::Tape { path, .. } => path.as_deref(),
        Source::File(path) | Source::Snapshot { path, .. } => Some(path),
        _ => None,
    }
}

fn insert(tape: Tape, path: &Path, shared: &mut Shared) {
    let cassette = Cassette::new(&tape, Some(path));
    let name = &cassette.name;
    shared.actions.tell(format_args!("{name} is in the deck"));
    for warning in tape.warnings() {
        shared.actions.warn(format_args!("{name}: {warning}"));
    }
    shared.session.deck().insert(tape);
    shared.opened = Some(cassette);
}
