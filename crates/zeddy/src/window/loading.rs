//! Gets a file into the machine. Reading happens on another thread, as a recording takes seconds.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow};

use zeddy_monitor::{Firmware, SNAPSHOT_EXTENSION, Start, is_snapshot};
use zeddy_tape::{Format, Program, Tape};

use super::files::FileRequest;
use super::host::Host;

use crate::opening::OpenArgs;
use crate::options::{Hardware, missing_boards};

static EXTENSIONS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let of_tapes = Format::extensions().map(|(extension, _)| extension);
    of_tapes.chain([SNAPSHOT_EXTENSION]).collect()
});

/// A tape, with what to call it.
#[derive(Clone)]
pub(super) struct Cassette {
    pub(super) name: String,
    pub(super) tape: Tape,
    path: Option<PathBuf>,
}

impl Cassette {
    pub(super) fn from_file(path: &Path, tape: Tape) -> Self {
        Self {
            name: file_name(path),
            tape,
            path: Some(path.into()),
        }
    }

    pub(super) fn in_deck(host: &Host) -> Option<Self> {
        let tape = host.session.tape()?;
        let opened = host.loader.cassette.as_ref();
        let opened = opened.filter(|opened| opened.tape.length() == tape.length());
        Some(opened.cloned().unwrap_or_else(|| Self {
            name: tape.programs().next().map_or("Tape".into(), Program::title),
            tape: tape.clone(),
            path: None,
        }))
    }

    pub(super) fn checkers() -> Result<Self> {
        let program = Program::untitled("Checkers", zeddy_tapes::CHECKERS_P)?;
        Ok(Self {
            name: "Checkers".into(),
            tape: Tape::of_programs([program]),
            path: None,
        })
    }
}

/// What to do with a tape once it has been read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Run,
    /// Put it in the deck and leave the machine alone, for a program that asks for its second part.
    Insert,
}

impl Purpose {
    const ALL: [Self; 2] = [Self::Run, Self::Insert];

    pub(super) fn request(self) -> FileRequest {
        FileRequest {
            title: match self {
                Self::Run => "Open a tape, recording or listing",
                Self::Insert => "Insert a tape",
            },
            extensions: &EXTENSIONS,
            save_as: None,
        }
    }

    pub(super) fn of_request(title: &str) -> Option<Self> {
        let mut purposes = Self::ALL.into_iter();
        purposes.find(|purpose| purpose.request().title == title)
    }
}

struct Reading {
    path: PathBuf,
    purpose: Purpose,
    percent: Arc<AtomicU64>,
    thread: JoinHandle<Result<Tape>>,
}

pub(super) struct Loader {
    /// What the user has chosen, by flags or in the settings.
    pub(super) hardware: Hardware,
    start: Start,
    reading: Option<Reading>,
    /// The last one opened. A snapshot or a LOAD by name may since have put another in the deck.
    cassette: Option<Cassette>,
}

impl Loader {
    pub(super) fn new(hardware: Hardware, start: Start) -> Self {
        Self {
            hardware,
            start,
            reading: None,
            cassette: None,
        }
    }

    /// Starts to read a file, and forgets any that is still being read.
    fn read(&mut self, path: PathBuf, purpose: Purpose) {
        let percent = Arc::new(AtomicU64::new(0));
        let (file, shared) = (path.clone(), percent.clone());
        let progress = move |done: u64, total: u64| {
            shared.store(done * 100 / total.max(1), Ordering::Relaxed);
        };
        self.reading = Some(Reading {
            path,
            purpose,
            percent,
            thread: thread::spawn(move || OpenArgs::default().open_quietly(&file, &progress)),
        });
    }

    /// The name of the file being read, and how much of it has been, from 0 to 1.
    pub(super) fn progress(&self) -> Option<(String, f32)> {
        let reading = self.reading.as_ref()?;
        let percent = reading.percent.load(Ordering::Relaxed);
        Some((file_name(&reading.path), percent as f32 / 100.0))
    }
}

/// Opens any file that the user chooses, drops or picks from the recent ones.
pub(super) fn open(host: &mut Host, path: PathBuf, purpose: Purpose) {
    if is_snapshot(&path) {
        let outcome = resume(host, &path);
        host.report(outcome);
    } else {
        host.loader.read(path, purpose);
    }
}

pub(super) fn resume(host: &mut Host, snapshot: &Path) -> Result<()> {
    host.session.load_state(snapshot)?;
    host.preferences.add_recent(snapshot);
    host.begin();
    Ok(())
}

/// Acts on a file that has now been read. A bad one leaves the machine as it was.
pub(super) fn finish_reading(host: &mut Host) -> Result<()> {
    let finished = |reading: &mut Reading| reading.thread.is_finished();
    let Some(Reading {
        path,
        purpose,
        thread,
        ..
    }) = host.loader.reading.take_if(finished)
    else {
        return Ok(());
    };
    let outcome = thread.join();
    let tape = outcome.map_err(|_| anyhow!("{}: the reader failed", path.display()))??;
    let cassette = Cassette::from_file(&path, tape.clone());
    match purpose {
        Purpose::Run if !tape.entries().is_empty() => start(host, cassette)?,
        _ => {
            host.tell(format_args!("{} is in the deck", cassette.name));
            host.session.insert_tape(tape.clone());
            host.loader.cassette = Some(cassette);
        }
    }
    for warning in tape.warnings() {
        host.warn(format_args!("{}: {warning}", file_name(&path)));
    }
    Ok(())
}

/// Restarts the machine on the hardware that the cassette needs, and has it load the cassette.
pub(super) fn start(host: &mut Host, cassette: Cassette) -> Result<()> {
    let Loader {
        hardware, start, ..
    } = host.loader;
    let opened = hardware.open(&mut host.session, cassette.tape.clone(), start);
    opened.with_context(|| cassette.name.clone())?;
    if let Some(path) = &cassette.path {
        host.preferences.add_recent(path);
        host.session.set_tape_folder(path.with_file_name(""));
    }
    host.begin();
    for reason in hardware.reasons_in_file(&cassette.tape) {
        host.tell(format_args!("Fitted {reason}"));
    }
    for board in missing_boards(&cassette.tape) {
        host.warn(board);
    }
    host.loader.cassette = Some(cassette);
    Ok(())
}

/// Builds another machine, and has it load the cassette that is in the deck, if that fits.
pub(super) fn restart(host: &mut Host, hardware: Hardware, firmware: Firmware) -> Result<()> {
    host.loader.hardware = hardware;
    host.preferences.model = hardware.model;
    host.preferences.standard = hardware.standard;
    host.session.rebuild(hardware.config(None), firmware);
    host.session.set_ramtop(hardware.ramtop);
    host.begin();
    Cassette::in_deck(host).map_or(Ok(()), |cassette| start(host, cassette))
}

pub(super) fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into()
}
