//! One saved program: a name, and an image of memory.

use std::sync::Arc;

use zeddy_basic::charset::{self, INVERSE};
use zeddy_basic::{Memory, sysvar};

use crate::Error;

/// The longest name that SAVE writes.
pub(crate) const MAX_NAME: usize = 127;
/// LOAD cannot know where to stop until it has read this much: up to and including E_LINE.
const HEADER_SIZE: usize = (sysvar::E_LINE + 2 - sysvar::VERSN) as usize;
/// The system variables that every image begins with.
const SYSTEM_SIZE: usize = (sysvar::PROGRAM - sysvar::VERSN) as usize;

/// A program as SAVE writes it. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    name: Vec<u8>,
    has_own_name: bool,
    image: Arc<[u8]>,
}

impl Program {
    /// The address at which an image loads.
    pub const ADDRESS: u16 = sysvar::VERSN;

    /// A program from its name's codes and memory from [`Self::ADDRESS`] on.
    /// Bytes past the image's own E_LINE are dropped.
    pub fn new(name: &[u8], memory: &[u8]) -> Result<Self, Error> {
        let needed = image_size(memory)?;
        let found = memory.len();
        let image = memory
            .get(..needed)
            .ok_or(Error::Truncated { found, needed })?;
        let mut name: Vec<u8> = name
            .iter()
            .take(MAX_NAME)
            .map(|code| code & !INVERSE)
            .collect();
        // The last character is what ends a name on tape, so there has to be one.
        if name.is_empty() {
            name.push(charset::SPACE);
        }
        Ok(Self {
            name,
            has_own_name: true,
            image: image.into(),
        })
    }

    /// A program from a `.p` file, which holds no name. It borrows a title, such as the file's.
    pub fn untitled(title: &str, memory: &[u8]) -> Result<Self, Error> {
        let name: Vec<u8> = title
            .chars()
            .map(|c| charset::from_char(c).unwrap_or(charset::SPACE))
            .collect();
        Ok(Self {
            has_own_name: false,
            ..Self::new(&name, memory)?
        })
    }

    /// The program that some bytes from a tape begin with: a name, then an image.
    pub(crate) fn from_tape_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let size = name_size(bytes)
            .ok_or_else(|| Error::invalid("not a ZX81 program: its name has no end"))?;
        let (name, memory) = bytes.split_at(size);
        Self::new(name, memory)
    }

    /// The codes of its name, none of them inverse.
    pub fn name(&self) -> &[u8] {
        &self.name
    }

    /// Its name as text.
    pub fn title(&self) -> String {
        charset::to_text(&self.name)
    }

    /// Whether the name came with the program, rather than from a file's.
    pub fn has_own_name(&self) -> bool {
        self.has_own_name
    }

    /// Whether LOAD with this name takes the program. `LOAD ""` takes any, and so does any name
    /// if the program came without one.
    pub fn answers_to(&self, name: &[u8]) -> bool {
        let codes = name.iter().map(|code| code & !INVERSE);
        name.is_empty() || !self.has_own_name || codes.eq(self.name.iter().copied())
    }

    /// Memory from [`Self::ADDRESS`] up to E_LINE: the contents of a `.p` file.
    pub fn image(&self) -> &[u8] {
        &self.image
    }

    /// The image at its addresses, for reading its lines, variables and screen.
    pub fn memory(&self) -> Memory<'_> {
        Memory::of_image(&self.image)
    }

    /// The same program, starting itself as `GOTO line` would. `None` if it has no such line or later one.
    pub fn starting_at(&self, line: u16) -> Option<Self> {
        let image = zeddy_basic::image::starting_at(&self.image, line)?.into();
        Some(Self {
            image,
            ..self.clone()
        })
    }

    /// The bytes on tape: the name with its last code inverse, then the image.
    pub fn tape_bytes(&self) -> Vec<u8> {
        let mut bytes = [self.name(), self.image()].concat();
        bytes[self.name.len() - 1] |= INVERSE;
        bytes
    }
}

/// The length of the name that some bytes from a tape begin with.
pub(crate) fn name_size(bytes: &[u8]) -> Option<usize> {
    let last = bytes
        .iter()
        .take(MAX_NAME)
        .position(|code| code & INVERSE != 0)?;
    Some(last + 1)
}

/// The length that an image announces for itself.
pub(crate) fn image_size(memory: &[u8]) -> Result<usize, Error> {
    match memory.len() {
        0 => return Err(Error::Empty),
        found @ ..HEADER_SIZE => {
            return Err(Error::Truncated {
                found,
                needed: SYSTEM_SIZE,
            });
        }
        _ => {}
    }
    let end = Memory::of_image(memory).word(sysvar::E_LINE);
    if end < sysvar::PROGRAM {
        return Err(Error::Invalid(format!(
            "not a ZX81 program: its end address (E_LINE) is {end}, below the start of BASIC"
        )));
    }
    Ok(usize::from(end - Program::ADDRESS))
}
