//! A ROM image, and what is known about it.

use std::path::Path;
use std::sync::Arc;

use sha1::{Digest, Sha1};
use zeddy_basic::Basic;
use zeddy_host::Files;
use zeddy_machine::{Annex, Rom};

use crate::hooks::Hooks;
use crate::words::hex;
use crate::{FileError, basic};

const SMALLEST: usize = 8 * 1024;
const LARGEST: usize = 16 * 1024;

/// SHA-1, name and hooks. Each has been run.
const KNOWN_IMAGES: [(&str, &str, Hooks); 6] = [
    (
        "b6769a3197c77009e0933e038c15b43cf4c98c7a",
        "Sinclair ZX80 ROM",
        Hooks::ZX80,
    ),
    (
        "a0ade36540561cc1691bb6f0c42ceae12484a102",
        "Sinclair ZX81 ROM, edition 1",
        Hooks::SINCLAIR_EDITION_1,
    ),
    (
        "c6d8e06cb936989f6e1cc7a56d1f092da854a515",
        "Sinclair ZX81 ROM, edition 2",
        Hooks::SINCLAIR,
    ),
    (
        "7b143ee964e9ada89d1f9e88f0bd48d919184cfc",
        "Sinclair ZX81 ROM, edition 3",
        Hooks::SINCLAIR,
    ),
    (
        "3eb437359221b4406d236085ec66fa02278e7495",
        "Timex Sinclair 1500 ROM",
        Hooks::SINCLAIR,
    ),
    (
        "7b961a1733fc047eb682150a32e17bca10a018d2",
        "Microdigital TK85 ROM",
        Hooks::SINCLAIR,
    ),
];

/// Why some bytes are not a ROM.
#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    /// There are none.
    #[error("the file is empty")]
    Empty,
    /// There are too few.
    #[error(
        "too small for a ZX81 ROM: it has {0} bytes, and a ROM has {SMALLEST} to {LARGEST}, or a ZX80's 4096"
    )]
    TooSmall(usize),
    /// There are too many.
    #[error("too large for a ZX81 ROM, which has {SMALLEST} to {LARGEST} bytes")]
    TooLarge,
}

/// A ROM image, identified by its hash. Cheap to clone.
#[derive(Clone)]
pub struct Firmware(Arc<Identified>);

struct Identified {
    rom: Rom,
    name: String,
    sha1: String,
    hooks: Option<Hooks>,
    /// Only our own firmware has them: every address of another ROM is fair game.
    entry_points: Option<Vec<u16>>,
}

impl Firmware {
    /// Zeddy's own firmware.
    pub fn builtin() -> Self {
        let annex = Annex {
            code: zeddy_roms::ANNEX.into(),
            entries: zeddy_roms::RARE_ENTRY_POINTS.into(),
        };
        Self::own(
            zeddy_roms::IMAGE,
            annex,
            Hooks::BUILTIN,
            zeddy_roms::ENTRY_POINTS,
        )
        .expect("the built-in image has a ROM's size")
    }

    /// Our firmware as some release had it.
    pub(crate) fn own(
        image: &[u8],
        annex: Annex,
        hooks: Hooks,
        entry_points: &[u16],
    ) -> Result<Self, ImageError> {
        let name = if image == zeddy_roms::IMAGE {
            "built-in firmware"
        } else {
            "built-in firmware of another release"
        };
        Ok(Self(Arc::new(Identified {
            rom: rom_of(image)?.with_annex(annex),
            name: name.to_owned(),
            sha1: sha1_of(image),
            hooks: Some(hooks),
            entry_points: Some(entry_points.to_vec()),
        })))
    }

    /// Any ROM image.
    pub fn from_image(image: &[u8]) -> Result<Self, ImageError> {
        if image == zeddy_roms::IMAGE {
            return Ok(Self::builtin());
        }
        let sha1 = sha1_of(image);
        let (name, hooks) = match KNOWN_IMAGES.iter().find(|(hash, ..)| *hash == sha1) {
            Some(&(_, name, hooks)) => (name.to_owned(), Some(hooks)),
            None => (format!("unknown ROM {}", &sha1[..8]), None),
        };
        Ok(Self(Arc::new(Identified {
            rom: rom_of(image)?,
            name,
            sha1,
            hooks,
            entry_points: None,
        })))
    }

    /// The ROM image in a file.
    pub fn read(files: &dyn Files, path: &Path) -> Result<Self, FileError> {
        let image = files.read_start(path, LARGEST as u64 + 1);
        let image = image.map_err(|error| FileError::io(path, &error))?;
        Self::from_image(&image).map_err(|cause| FileError::new(path, cause))
    }

    /// What to call it: `built-in firmware`, `Sinclair ZX81 ROM, edition 3`, `unknown ROM 1a2b3c4d`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The image's SHA-1, in hex.
    pub fn sha1(&self) -> &str {
        &self.0.sha1
    }

    /// The image's CRC-32, by which ROM collections list it.
    pub fn crc32(&self) -> u32 {
        crc32fast::hash(self.rom().bytes())
    }

    /// The image.
    pub fn rom(&self) -> &Rom {
        &self.0.rom
    }

    /// Whether it is Zeddy's own.
    pub fn is_builtin(&self) -> bool {
        self.0.entry_points.is_some()
    }

    /// The BASIC that it has.
    pub fn basic(&self) -> Basic {
        basic::of_rom(self.rom())
    }

    /// Whether it is a 4K ROM, which only a ZX80 runs.
    pub fn is_zx80(&self) -> bool {
        self.rom().is_4k()
    }

    /// Whether instant loading, exact typing and BASIC's breakpoints are available on it.
    pub fn is_known(&self) -> bool {
        self.0.hooks.is_some()
    }

    pub(crate) fn hooks(&self) -> Option<&Hooks> {
        self.0.hooks.as_ref()
    }

    pub(crate) fn entry_points(&self) -> Option<&[u16]> {
        self.0.entry_points.as_deref()
    }

    /// Where the annex has the routine for an address, if that is a rare entry point.
    pub(crate) fn rare_routine(&self, address: u16) -> Option<u16> {
        self.rom().annex()?.routine_for(address)
    }

    /// Whether a program may go to an address in the ROM. Any in another's may be meant.
    pub fn serves(&self, address: u16) -> bool {
        self.entry_points().is_none_or(|it| it.contains(&address))
            || self.rare_routine(address).is_some()
    }
}

impl std::fmt::Debug for Firmware {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

fn rom_of(image: &[u8]) -> Result<Rom, ImageError> {
    Rom::new(image).map_err(|_| match image.len() {
        0 => ImageError::Empty,
        size @ ..SMALLEST => ImageError::TooSmall(size),
        _ => ImageError::TooLarge,
    })
}

fn sha1_of(image: &[u8]) -> String {
    hex(&Sha1::digest(image))
}
