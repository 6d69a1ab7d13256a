//! Gets a file into the machine. Reading happens on another thread, as a recording takes seconds.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use zeddy_monitor::{
    Firmware, GameId, Hardware, LaunchError, Notice, ReadOptions, SNAPSHOT_EXTENSION, Setup,
    Source, Start, is_library,
};
use zeddy_tape::{Format, Program, Tape};

use crate::action::FileDialog;
use crate::cassette::{Cassette, file_name};
use crate::event::Event;
use crate::games::{HardwareChoice, Record, Records};
use crate::ids::DialogId;
use crate::service::Service;
use crate::shared::Shared;

pub(crate) enum Command {
    /// Any file that the user chooses, drops or picks from the recent ones.
    Open(PathBuf, Purpose),
    /// A game of the library: its file, and its number if there are several in that.
    Play(PathBuf, Option<usize>),
    OpenCheckers,
    /// Restarts the machine, and has it load the tape in the deck from this position.
    LoadAgain {
        from: u64,
    },
    /// Each of these builds another machine, which loads the tape in the deck if that fits.
    ChangeHardware(Hardware),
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
    pub(crate) fn dialog(self) -> FileDialog {
        let of_tapes = Format::extensions().map(|(extension, _)| extension);
        let open = FileDialog {
            id: DialogId::Open,
            title: "Open a tape, recording or listing",
            extensions: of_tapes.chain([SNAPSHOT_EXTENSION]).collect(),
            save_as: None,
            chosen: |path, actions| actions.ask::<Loader>(Command::Open(path, Self::Run)),
        };
        match self {
            Self::Run => open,
            Self::Insert => FileDialog {
                id: DialogId::InsertTape,
                title: "Insert a tape",
                chosen: |path, actions| actions.ask::<Loader>(Command::Open(path, Self::Insert)),
                ..open
            },
        }
    }
}

pub(crate) fn rom_dialog() -> FileDialog {
    FileDialog {
        id: DialogId::InstallRom,
        title: "Install a ROM",
        extensions: vec!["rom", "bin"],
        save_as: None,
        chosen: |path, actions| actions.ask::<Loader>(Command::InstallRom(path)),
    }
}

struct Reading {
    path: PathBuf,
    purpose: Purpose,
    percent: Arc<AtomicU64>,
    thread: JoinHandle<Result<Source, LaunchError>>,
}

pub(crate) struct Loader {
    start: Start,
    hardware: HardwareChoice,
    reading: Option<Reading>,
}

impl Loader {
    pub(crate) fn new(start: Start, hardware: HardwareChoice) -> Self {
        Self {
            start,
            hardware,
            reading: None,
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
            Command::Open(path, Purpose::Run) if is_library(&path) => {
                shared.actions.announce(Event::CollectionOpened(path));
            }
            Command::Open(path, purpose) => self.read(path, None, purpose),
            Command::Play(path, program) => self.read(path, program, Purpose::Run),
            Command::OpenCheckers => self.open(checkers()?, shared)?,
            Command::LoadAgain { .. } if shared.session.tape().is_none() => {
                shared.actions.tell("There is no tape in the deck");
            }
            Command::LoadAgain { from } => {
                setup.source = shared.cassette().map(Cassette::source);
                launch(setup, shared)?;
                shared.session.wind_tape(from);
            }
            Command::ChangeHardware(hardware) => {
                shared.preferences.model = hardware.model;
                shared.preferences.standard = hardware.standard;
                setup.hardware = hardware;
                restart(setup, shared)?;
                self.hardware
                    .note_change(&shared.session, &mut shared.settings);
            }
            Command::ChangeFirmware(firmware) => {
                setup.firmware = firmware;
                restart(setup, shared)?;
            }
            Command::InstallRom(path) => {
                let firmware = zeddy_monitor::install_rom(&path)?;
                // A ZX80's ROM waits for a ZX80's program.
                match firmware.is_zx80() && setup.hardware.model != Some(zeddy_machine::Model::Zx80)
                {
                    true => setup.spare_firmware.push(firmware),
                    false => setup.firmware = firmware,
                }
                shared.actions.announce(Event::RomInstalled);
                restart(setup, shared)?;
            }
        }
        Ok(())
    }

    fn setup(&self, shared: &Shared) -> Setup {
        let mut setup = shared.session.setup();
        setup.start = self.start;
        setup
    }

    fn open(&self, source: Source, shared: &mut Shared) -> Result<()> {
        let mut setup = self.setup(shared);
        setup.hardware = self
            .hardware
            .for_source(Some(&source), &mut shared.settings);
        launch(setup.opening(source), shared)
    }

    /// Starts to read a file, and forgets any that is still being read.
    fn read(&mut self, path: PathBuf, program: Option<usize>, purpose: Purpose) {
        let mut options = ReadOptions::default();
        options.program = program.map(|number| number.to_string());
        let percent = Arc::new(AtomicU64::new(0));
        let (file, reported) = (path.clone(), percent.clone());
        let progress = move |done: u64, total: u64| {
            reported.store(done * 100 / total.max(1), Ordering::Relaxed);
        };
        self.reading = Some(Reading {
            path,
            purpose,
            percent,
            thread: thread::spawn(move || options.read(&file, &progress)),
        });
    }

    /// Acts on a file that has now been read. A bad one leaves the machine as it was.
    fn finish(&self, reading: Reading, shared: &mut Shared) -> Result<()> {
        let Reading {
            path,
            purpose,
            thread,
            ..
        } = reading;
        let outcome = thread.join();
        match outcome.map_err(|_| anyhow!("{}: the reader failed", path.display()))?? {
            Source::Tape { tape, .. }
                if purpose == Purpose::Insert || tape.entries().is_empty() =>
            {
                insert(tape, &path, shared);
                Ok(())
            }
            source => self.open(source, shared),
        }
    }
}

impl Service for Loader {
    type Command = Command;

    fn perform(&mut self, command: Command, shared: &mut Shared) {
        let outcome = self.carry_out(command, shared);
        shared.actions.report(outcome);
    }

    fn update(&mut self, shared: &mut Shared) -> bool {
        if let Some(reading) = self.reading.take_if(|reading| reading.thread.is_finished()) {
            let outcome = self.finish(reading, shared);
            shared.actions.report(outcome);
        }
        false
    }
}

pub(crate) fn checkers() -> Result<Source> {
    let program = Program::untitled("Checkers", zeddy_tapes::CHECKERS_P)?;
    Ok(Source::Tape {
        tape: Tape::of_programs([program]),
        path: None,
    })
}

fn launch(setup: Setup, shared: &mut Shared) -> Result<()> {
    let source = setup.source.clone();
    let notes = shared.session.relaunch(setup)?;
    note_launch(source.as_ref(), notes, shared);
    Ok(())
}

/// The new machine stays even if the tape does not fit it.
fn restart(setup: Setup, shared: &mut Shared) -> Result<()> {
    let cassette = shared.cassette();
    launch(setup.clone(), shared)?;
    cassette.map_or(Ok(()), |it| launch(setup.opening(it.source()), shared))
}

/// Lets the rest of the window know that the machine has started afresh, from `source`.
pub(crate) fn note_launch(source: Option<&Source>, notes: Vec<Notice>, shared: &mut Shared) {
    let path = match source {
        Some(Source::Tape { tape, path }) => {
            // Paused, the machine would never get as far as loading it.
            shared.session.resume();
            shared.opened = Some(Cassette::launched(tape, path.as_deref(), &shared.session));
            path.as_ref()
        }
        Some(Source::File(path) | Source::Snapshot { path, .. }) => Some(path),
        _ => None,
    };
    if let Some(path) = path {
        shared.preferences.add_recent(path);
    }
    if let Some(Source::Tape { tape, .. }) = source
        && let Some(game) = GameId::of(tape).filter(|_| path.is_some())
    {
        Records::change(&mut shared.settings, game, Record::note_play);
    }
    shared.actions.announce(Event::Started);
    notes
        .into_iter()
        .for_each(|note| shared.actions.pass_on(note));
}

fn insert(tape: Tape, path: &Path, shared: &mut Shared) {
    let cassette = Cassette::new(&tape, Some(path));
    shared
        .actions
        .tell(format_args!("{} is in the deck", cassette.name));
    for warning in tape.warnings() {
        shared
            .actions
            .warn(format_args!("{}: {warning}", cassette.name));
    }
    shared.session.insert_tape(tape);
    shared.opened = Some(cassette);
}
