//! A program that a player has been given, and the ROM that it may ask for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use wasm_bindgen::prelude::*;
use zeddy_basic::Basic;
use zeddy_host::{Files, MemoryFiles};
use zeddy_session::{Bundle, Firmware, Setup, Source};

use crate::refusal;
use crate::storage::Storage;

/// Each game has a folder in this, for its own files and for what it saves.
const GAMES_FOLDER: &str = "/games";
const ROMS_FOLDER: &str = "/roms";

/// A program that has been read, and can be played any number of times.
#[wasm_bindgen]
pub struct Game {
    pub(super) bundle: Bundle,
    pub(super) setup: Setup,
    /// Whether its keys have yet to be looked for.
    pub(super) is_untried: bool,
}

#[wasm_bindgen]
impl Game {
    /// From the text that `zeddy publish` puts in a page.
    #[wasm_bindgen(js_name = ofText)]
    pub fn of_text(text: &str, storage: &Storage) -> Result<Self, JsError> {
        let bundle =
            Bundle::from_text(text).map_err(|why| refusal(format_args!("The page {why}")))?;
        Self::unpack(bundle, false, storage)
    }

    /// From a file, whose name hints at its format.
    #[wasm_bindgen(js_name = ofFile)]
    pub fn of_file(name: &str, bytes: Vec<u8>, storage: &Storage) -> Result<Self, JsError> {
        let name = Path::new(name).file_name().unwrap_or("program".as_ref());
        let mut bundle = Bundle::default();
        bundle.set_main(&name.to_string_lossy(), bytes, &Setup::default());
        Self::unpack(bundle, true, storage)
    }

    /// No program at all.
    pub fn bare(storage: &Storage) -> Self {
        let bundle = Bundle::default();
        let setup = setup(&bundle, storage.files());
        Self {
            bundle,
            setup,
            is_untried: false,
        }
    }

    fn unpack(bundle: Bundle, is_untried: bool, storage: &Storage) -> Result<Self, JsError> {
        // The game's own files are in the page, and are kept out of the browser's database.
        let own_files = Arc::new(MemoryFiles::default());
        own_files.take_changes();
        let mut setup = setup(&bundle, own_files.clone());
        let folder = setup.save_folder.clone();
        let unpacked = bundle.unpack(&folder, &mut setup);
        unpacked.map_err(|error| refusal(without_folder(&error.to_string(), &folder)))?;
        setup.files = storage.files();
        for change in own_files.take_changes() {
            if !setup.files.exists(&change.path) {
                storage.memory.apply(change);
            }
        }
        Ok(Self {
            bundle,
            setup,
            is_untried,
        })
    }

    /// The computer whose ROM it would take: `ZX81` or `ZX80`.
    pub fn computer(&self) -> String {
        match self.basic() {
            Some(Basic::Zx80) => "ZX80".into(),
            _ => "ZX81".into(),
        }
    }

    /// Whether it is known to need Sinclair's ROM.
    #[wasm_bindgen(js_name = needsRom)]
    pub fn needs_rom(&self) -> bool {
        self.bundle.needs_sinclair_rom || self.basic() == Some(Basic::Zx80)
    }

    /// Whether it can at least start on the built-in firmware.
    #[wasm_bindgen(js_name = startsWithoutRom)]
    pub fn starts_without_rom(&self) -> bool {
        self.basic() == Some(Basic::Zx81)
    }

    /// Whether the visitor has given a ROM that may suit it.
    #[wasm_bindgen(js_name = hasRom)]
    pub fn has_rom(&self) -> bool {
        self.rom().is_some()
    }

    /// Checks the visitor's ROM, and keeps it.
    #[wasm_bindgen(js_name = keepRom)]
    pub fn keep_rom(&self, name: &str, bytes: &[u8]) -> Result<(), JsError> {
        let unsuited = |cause: &dyn std::fmt::Display| refusal(format_args!("{name}: {cause}"));
        let rom = Firmware::from_image(bytes).map_err(|error| unsuited(&error))?;
        if !self.is_suited_by(&rom) {
            return Err(unsuited(&format_args!(
                "this is not Sinclair's {} ROM",
                self.computer()
            )));
        }
        self.setup.install(&rom).map(drop).map_err(refusal)
    }

    /// A snapshot has none until it is launched.
    fn basic(&self) -> Option<Basic> {
        match &self.setup.source {
            Some(Source::Tape { tape, .. }) => Some(tape.programs().next()?.memory().basic()),
            _ => None,
        }
    }

    /// A snapshot names its very ROM, which need not be one that Zeddy knows.
    fn is_suited_by(&self, rom: &Firmware) -> bool {
        let is_known = |basic| rom.basic() == basic && rom.is_known();
        !rom.is_builtin() && self.basic().is_none_or(is_known)
    }

    pub(super) fn rom(&self) -> Option<Firmware> {
        let mut roms = self.setup.installed_roms().into_iter();
        roms.find(|rom| self.is_suited_by(rom))
    }

    pub(super) fn saved_game(&self) -> PathBuf {
        // No program can reach a hidden file.
        self.setup.save_folder.join(".saved-game.zxs")
    }

    /// A message as a visitor should read it.
    pub(super) fn plainly(&self, message: impl ToString) -> String {
        without_folder(&message.to_string(), &self.setup.save_folder)
    }
}

fn setup(bundle: &Bundle, files: Arc<dyn Files>) -> Setup {
    let folder = Path::new(GAMES_FOLDER).join(bundle.folder_name());
    Setup {
        files,
        config_folder: Some(ROMS_FOLDER.into()),
        save_folder: folder.clone(),
        card_folder: Some(folder),
        keeps_history: false,
        ..Setup::default()
    }
}

fn without_folder(message: &str, folder: &Path) -> String {
    message.replace(&format!("{}/", folder.display()), "")
}
