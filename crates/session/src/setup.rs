//! What the caller chooses: the file, the machine, and where files go.

use std::path::PathBuf;
use std::sync::Arc;

use zeddy_host::{Files, MemoryFiles};
use zeddy_tape::Tape;

use crate::{Firmware, Hardware, LoadMode, Notice, ReadOptions, Remedy, Source, Start};

/// Which file, program, firmware and hardware are wanted, and what the host supplies.
///
/// The first four fields are for one launch. A session keeps the rest, for the next file.
#[derive(Clone)]
pub struct Setup {
    /// What to open. With nothing, the machine is bare.
    pub source: Option<Source>,
    /// How to read it, if it is a file.
    pub reading: ReadOptions,
    /// What to do with a program that does not start itself.
    pub start: Start,
    /// Assemblers' symbol files and listings to read, besides any that lie beside the tape.
    pub symbols: Vec<PathBuf>,

    /// The firmware to run, unless a snapshot or a program for the other computer needs another.
    pub firmware: Firmware,
    /// The ROMs that such a snapshot or program may have.
    pub spare_firmware: Vec<Firmware>,
    /// The hardware that the user insists on.
    pub hardware: Hardware,
    /// How LOAD and SAVE are served.
    pub load_mode: LoadMode,
    /// Whether the past is recorded, which takes up to 44 MB. Without it the machine cannot be
    /// rewound, nothing can tell how a program came to crash, and a first step may end inside the
    /// code that makes the picture.
    pub keeps_history: bool,

    /// Every path in the session is read and written through these.
    pub files: Arc<dyn Files>,
    /// Where SAVE makes its files.
    pub save_folder: PathBuf,
    /// The folder that is a ZXpand's card, all of which programs may use. With none, they have
    /// only the ZX81's files in the tape's folder, or else in SAVE's.
    pub card_folder: Option<PathBuf>,
    /// Where installed ROMs and kept machines are, and the record of what programs have made on a card.
    pub config_folder: Option<PathBuf>,
    /// The words that end a message which has a remedy, with their own leading punctuation. Only
    /// the front end knows how its user can apply one.
    pub advice: fn(Remedy) -> String,
    /// The same for messages about tape files.
    pub tape_advice: zeddy_tape::Advice,
    /// Gives a sound copy, with a warning that says so, of a tape that is known to be spoilt.
    pub restore: fn(&Tape) -> Option<Tape>,
}

/// A bare machine with the built-in firmware, whose files are in memory.
impl Default for Setup {
    fn default() -> Self {
        Self {
            source: None,
            reading: ReadOptions::default(),
            start: Start::default(),
            symbols: Vec::new(),
            firmware: Firmware::builtin(),
            spare_firmware: Vec::new(),
            hardware: Hardware::default(),
            load_mode: LoadMode::default(),
            keeps_history: true,
            files: Arc::new(MemoryFiles::default()),
            save_folder: PathBuf::new(),
            card_folder: None,
            config_folder: None,
            advice: |_| String::new(),
            tape_advice: zeddy_tape::Advice::default(),
            restore: |_| None,
        }
    }
}

impl Setup {
    /// The same choices, for something else to open.
    #[must_use]
    pub fn opening(&self, source: impl Into<Source>) -> Self {
        Self {
            source: Some(source.into()),
            ..self.clone()
        }
    }

    /// A notice as the user should read it, with the front end's advice if it has a remedy.
    pub fn explain(&self, notice: &Notice) -> String {
        let advice = notice.remedy().map(self.advice).unwrap_or_default();
        format!("{notice}{advice}")
    }

    /// Without the choices that were for one launch.
    pub(crate) fn lasting(self) -> Self {
        Self {
            source: None,
            reading: ReadOptions::default(),
            start: Start::default(),
            symbols: Vec::new(),
            ..self
        }
    }

    /// Keeps a ROM at hand for the snapshots that were made on it.
    pub(crate) fn add_spare(&mut self, firmware: &Firmware) {
        let is_same = |other: &Firmware| other.sha1() == firmware.sha1();
        if !firmware.is_builtin() && !self.spare_firmware.iter().any(is_same) {
            self.spare_firmware.push(firmware.clone());
        }
    }
}
