//! The one way in: from a [`Setup`] to a session that is loading its file.

mod debugging;
mod firmware;
mod listing_file;
mod rehearsal;
mod run;
mod source;
mod trial;

use std::path::{Path, PathBuf};

use zeddy_tape::{Computer, Tape};

use crate::hardware::{Hardware, listing};
use crate::{Firmware, LoadMode, Notice, OpenError, Session, SnapshotError, Start, SymbolError};

pub(crate) use rehearsal::Rehearsal;
pub use source::{ReadOptions, Source};
pub(crate) use trial::Trial;
pub use trial::needs;

/// Which file, program, firmware and hardware are wanted.
#[derive(Clone)]
pub struct Setup {
    /// What to open. With nothing, the machine is bare.
    pub source: Option<Source>,
    /// How to read it, if it is a file.
    pub reading: ReadOptions,
    /// The firmware to run, unless a snapshot has another.
    pub firmware: Firmware,
    /// ROMs that do not run, but that a snapshot may ask for.
    pub spare_firmware: Vec<Firmware>,
    /// The hardware that the user insists on.
    pub hardware: Hardware,
    /// What to do with a program that does not start itself.
    pub start: Start,
    /// How LOAD and SAVE are served.
    pub load_mode: LoadMode,
    /// Where SAVE makes its files.
    pub save_folder: PathBuf,
    /// The folder that is a ZXpand's card, all of which programs may use. With none, they have
    /// only the ZX81's files in the tape's folder, or else in SAVE's.
    pub card_folder: Option<PathBuf>,
    /// Where replaced files go, and the record of what programs have made on a card.
    pub config_folder: Option<PathBuf>,
    /// Assemblers' symbol files and listings to read, besides any that lie beside the tape.
    pub symbols: Vec<PathBuf>,
}

/// A bare machine with the built-in firmware, which saves into the current folder.
impl Default for Setup {
    fn default() -> Self {
        Self {
            source: None,
            reading: ReadOptions::default(),
            firmware: Firmware::builtin(),
            spare_firmware: Vec::new(),
            hardware: Hardware::default(),
            start: Start::default(),
            load_mode: LoadMode::default(),
            save_folder: PathBuf::new(),
            card_folder: None,
            config_folder: None,
            symbols: Vec::new(),
        }
    }
}

impl Setup {
    /// The same choices, for something else to open.
    #[must_use]
    pub fn opening(mut self, source: Source) -> Self {
        self.source = Some(source);
        self
    }
}

/// Why a file did not open. It prints as one line that names the file and the cause.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    /// One of the symbol files does not open.
    #[error(transparent)]
    Symbols(#[from] SymbolError),
    /// It is no tape, recording or listing.
    #[error(transparent)]
    Tape(#[from] zeddy_tape::OpenError),
    /// It is a snapshot that does not load.
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    /// No window has left a machine.
    #[error("there is nothing to resume: no window has left a machine yet")]
    NothingToResume,
    /// It is a ZX80's program, and there is no ROM to run it.
    #[error(
        "{name}: this is a ZX80 program, which needs Sinclair's 4K ZX80 ROM. Give that with --rom, or keep it with `zeddy rom install FILE`"
    )]
    NeedsZx80Rom {
        /// The file, or the title of a tape that has none.
        name: String,
    },
    /// It was read, but what is on it cannot be used as asked.
    #[error("{name}: {cause}")]
    Unusable {
        /// The file, or the title of a tape that has none.
        name: String,
        /// What is in the way.
        cause: String,
    },
}

impl LaunchError {
    fn unusable(name: &Path, cause: impl ToString) -> Self {
        Self::Unusable {
            name: name.display().to_string(),
            cause: cause.to_string(),
        }
    }
}

impl Session {
    /// Reads a setup's file, chooses the hardware and starts to load. The notes say what was
    /// chosen, and what is doubtful.
    pub fn launch(setup: Setup) -> Result<(Self, Vec<Notice>), LaunchError> {
        let mut session = Self::new(setup.hardware.config(None), setup.firmware.clone());
        let notes = session.set_up(setup)?;
        Ok((session, notes))
    }

    /// As [`Self::launch`], but keeps the breakpoints, the symbols and what SAVE has made.
    /// A refusal leaves the session as it was. It does not resume a paused session.
    pub fn relaunch(&mut self, setup: Setup) -> Result<Vec<Notice>, LaunchError> {
        let mut launched = self.clone();
        let notes = launched.set_up(setup)?;
        *self = launched;
        Ok(notes)
    }

    /// The choices that this session runs with, and no file: what the next file is opened with.
    pub fn setup(&self) -> Setup {
        Setup {
            firmware: self
                .displaced_firmware
                .as_ref()
                .unwrap_or(self.firmware())
                .clone(),
            hardware: self.hardware(),
            load_mode: self.load_mode(),
            save_folder: self.save_folder().to_owned(),
            card_folder: self.named_card_folder(),
            config_folder: self.config_folder.clone(),
            ..Setup::default()
        }
    }

    fn set_up(&mut self, mut setup: Setup) -> Result<Vec<Notice>, LaunchError> {
        let chosen = setup.hardware;
        setup.read_file()?;
        self.set_load_mode(setup.load_mode);
        self.set_save_folder(setup.save_folder.clone());
        self.set_card_folder(setup.card_folder.clone());
        self.set_config_folder(setup.config_folder.clone());
        for firmware in setup.spare_firmware.iter().chain([&setup.firmware]) {
            self.offer_firmware(firmware.clone());
        }
        let symbol_notes = self.set_up_debugger(&setup)?;
        let notes = match &setup.source {
            Some(source) => self.start_source(source, &setup)?,
            None => {
                self.match_firmware(&mut setup, None)?;
                self.rebuild(setup.hardware.config(None), setup.firmware);
                Vec::new()
            }
        };
        // What one tape asks for is not for the next.
        self.set_hardware(chosen);
        Ok([notes, symbol_notes].concat())
    }

    fn start_source(&mut self, source: &Source, setup: &Setup) -> Result<Vec<Notice>, LaunchError> {
        match source {
            Source::File(path) => self.start_source(&setup.reading.read(path, &|_, _| {})?, setup),
            Source::Snapshot { bytes, path } => {
                let checkpoint = self.checkpoint_from_bytes(bytes);
                self.restore_saved(checkpoint.map_err(|error| error.in_file(path))?);
                self.set_tape_file(None);
                Ok(Vec::new())
            }
            Source::Kept(kept) => {
                self.take_up(&kept.read(self)?);
                Ok(Vec::new())
            }
            Source::Tape { tape, path } => {
                let title = || tape.programs().next().map(|first| first.title().into());
                let name = path.clone().or_else(title).unwrap_or_else(|| "tape".into());
                let first = tape
                    .first_program()
                    .map_err(|cause| LaunchError::unusable(&name, cause))?;
                // An unknown ROM may be the clone's own.
                if first.computer() == Computer::Lambda && setup.firmware.is_known() {
                    first
                        .check_is_zx81()
                        .map_err(|cause| LaunchError::unusable(&name, cause))?;
                }
                let setup = &mut setup.clone();
                self.match_firmware(setup, Some((&name, first.memory().is_zx80())))?;
                self.start_tape(tape, setup)
                    .map_err(|cause| LaunchError::unusable(&name, cause))?;
                self.set_tape_file(path.as_deref());
                Ok(notes_on(tape, &name, &setup.hardware))
            }
        }
    }

    fn start_tape(&mut self, tape: &Tape, setup: &Setup) -> Result<(), OpenError> {
        let tape = &setup.hardware.fit_listing(tape);
        let config = setup.hardware.config(Some(tape));
        let is_as_wanted = self.machine().config() == config
            && self.machine().demands().is_empty()
            && self.firmware().sha1() == setup.firmware.sha1();
        if !is_as_wanted {
            self.rebuild(config, setup.firmware.clone());
        }
        self.set_ramtop(setup.hardware.ramtop_for(tape));
        self.open(tape.clone(), setup.start)
    }
}

fn notes_on(tape: &Tape, name: &Path, hardware: &Hardware) -> Vec<Notice> {
    let warnings = tape.warnings().iter().map(|warning| Notice::InFile {
        file: name.to_owned(),
        warning: warning.clone(),
    });
    let reasons = hardware.reasons_in_file(tape).into_iter();
    let boards = listing::missing_boards(tape).into_iter();
    warnings
        .chain(reasons.map(|reason| Notice::Fitted { reason }))
        .chain(boards.map(|board| Notice::MissingBoard {
            name: board.name,
            evidence: board.evidence,
        }))
        .collect()
}
