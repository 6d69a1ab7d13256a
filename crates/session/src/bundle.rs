//! A program with all that it needs, as a line of text for a link or a web page.
//!
//! Links depend on the names here: a field may be added with a default, but none may be renamed.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zeddy_machine::{AddOn, CharacterBoard, Model, Ram, Standard};

use crate::snapshot::{Cause, container};
use crate::{AddOnChoices, FileError, Hardware, LaunchError, LoadMode, Mapping, Setup, Start};

const SIGNATURE: &[u8] = b"ZEDDYBDL";

/// A program, the files that it loads, and how it is to be played. It never holds a ROM.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bundle {
    /// What to call it.
    pub title: String,
    /// The name of the file to open.
    main: String,
    /// By their paths, with `/` after each folder.
    files: BTreeMap<String, ByteBuf>,
    /// Whether it has gone wrong on the built-in firmware.
    pub needs_sinclair_rom: bool,
    /// The names of the keys to show on a touch screen. With none, it is the whole keyboard.
    pub buttons: Vec<String>,
    /// What the arrows and a gamepad press, if that is known.
    pub mapping: Option<Mapping>,
    load_mode: LoadMode,
    start: Start,
    model: Option<Model>,
    standard: Option<Standard>,
    ram: Option<Ram>,
    ramtop: Option<u16>,
    characters: Option<CharacterBoard>,
    add_ons: Vec<(String, bool)>,
}

/// Why some text holds no bundle. It reads on from a subject, such as "the link".
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BundleError {
    /// It is something else.
    #[error("holds no program")]
    Foreign,
    /// It has been cut short or changed.
    #[error("is damaged, and may have been cut short when it was copied")]
    Damaged,
    /// A later release made it.
    #[error("needs a newer Zeddy")]
    Newer,
}

impl Bundle {
    /// The characters that a link's text may have. It is room for several programs of 48K, and
    /// within what every browser takes.
    pub const LONGEST_LINK: usize = 250_000;

    /// Adds the file to open, which is to be opened with a setup's choices.
    pub fn set_main(&mut self, name: &str, contents: Vec<u8>, setup: &Setup) {
        self.main = name.to_owned();
        self.files.insert(name.to_owned(), contents.into());
        let hardware = setup.hardware;
        let chosen = |it: &AddOn| Some((it.key.to_owned(), hardware.add_ons.get(it.feature)?));
        self.add_ons = AddOn::ALL.iter().filter_map(chosen).collect();
        (self.model, self.standard) = (hardware.model, hardware.standard);
        (self.ram, self.ramtop) = (hardware.ram, hardware.ramtop);
        self.characters = hardware.characters;
        (self.load_mode, self.start) = (setup.load_mode, setup.start);
    }

    /// Adds a file that lies beside the first, unless its name is taken.
    pub fn add(&mut self, name: &str, contents: Vec<u8>) {
        self.files.entry(name.to_owned()).or_insert(contents.into());
    }

    /// The names of the files that have been added.
    pub fn added(&self) -> impl Iterator<Item = &str> {
        let names = self.files.keys().map(String::as_str);
        names.filter(|&name| name != self.main)
    }

    /// A name for a folder of its own, which is the same for as long as its files are.
    pub fn folder_name(&self) -> String {
        let mut hasher = crc32fast::Hasher::new();
        self.files.values().for_each(|bytes| hasher.update(bytes));
        format!("{:08x}", hasher.finalize())
    }

    /// Letters, digits, `-` and `_`, which need no escaping in an address or a page.
    pub fn to_text(&self) -> String {
        URL_SAFE_NO_PAD.encode(container::pack(SIGNATURE, self))
    }

    /// Reads what [`Self::to_text`] has written. A mail or a chat may have broken it over lines, or
    /// joined a sentence's punctuation to its end.
    pub fn from_text(text: &str) -> Result<Self, BundleError> {
        let breaks = ["%20", "%0A", "%0D", " ", "\n", "\r"];
        let text = (breaks.iter()).fold(text.to_owned(), |text, it| text.replace(it, ""));
        let text = text.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']']);
        // Six bytes are eight whole characters.
        if !text.starts_with(&URL_SAFE_NO_PAD.encode(&SIGNATURE[..6])) {
            return Err(BundleError::Foreign);
        }
        let bytes = URL_SAFE_NO_PAD.decode(text).or(Err(BundleError::Damaged))?;
        let bundle: Self = container::unpack(SIGNATURE, &bytes).map_err(|cause| match cause {
            Cause::Newer(_) => BundleError::Newer,
            _ => BundleError::Damaged,
        })?;
        let is_name = |part: Component| matches!(part, Component::Normal(_));
        let stays_within = |name: &String| Path::new(name).components().all(is_name);
        let is_sound =
            bundle.files.contains_key(&bundle.main) && bundle.files.keys().all(stays_within);
        is_sound.then_some(bundle).ok_or(BundleError::Damaged)
    }

    /// Puts its files in a folder, but for any that are there, and makes a setup open it. Its
    /// choices of hardware come before the setup's.
    pub fn unpack(&self, folder: &Path, setup: &mut Setup) -> Result<(), LaunchError> {
        let files = &*setup.files;
        for (name, contents) in &self.files {
            let path = folder.join(name);
            let write = || -> io::Result<()> {
                files.make_folders(&path.with_file_name(""))?;
                files.write(&path, contents)
            };
            if !files.exists(&path) {
                write().map_err(|error| FileError::io(&path, &error))?;
            }
        }
        let chosen = |add_on: &AddOn| Some(self.add_ons.iter().find(|it| it.0 == add_on.key)?.1);
        let hardware = Hardware {
            model: self.model,
            standard: self.standard,
            ram: self.ram,
            ramtop: self.ramtop,
            characters: self.characters,
            add_ons: AddOnChoices::from_fn(chosen),
        };
        setup.hardware = hardware.or(setup.hardware);
        (setup.load_mode, setup.start) = (self.load_mode, self.start);
        let main = folder.join(&self.main);
        setup.source = Some(setup.read(&main, &|_, _| {})?);
        Ok(())
    }
}
