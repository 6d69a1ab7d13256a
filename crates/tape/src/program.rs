//! One saved program: a name, and an image of memory.

use std::fmt;
use std::sync::Arc;

use zeddy_basic::Basic;
use zeddy_basic::charset::{self, INVERSE, NEWLINE};
use zeddy_basic::image::END_MARK;
use zeddy_basic::syntax::is_as_typed;
use zeddy_basic::{Line, Memory, sysvar};

use crate::Error;
use crate::header::{self, MAX_NAME, image_size, name_size};

/// The computer that saved a program. All three put the same kind of signal on tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Computer {
    /// The ZX81, or a Timex Sinclair.
    Zx81,
    /// The ZX80 with its 4K ROM.
    Zx80,
    /// The Lambda 8300, a clone with a BASIC of its own.
    Lambda,
}

impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Zx81 => "ZX81",
            Self::Zx80 => "ZX80",
            Self::Lambda => "Lambda 8300",
        })
    }
}

/// A program as SAVE writes it. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    name: Vec<u8>,
    has_own_name: bool,
    basic: Basic,
    image: Arc<[u8]>,
}

impl Program {
    /// The address at which a ZX81's image loads.
    pub const ADDRESS: u16 = sysvar::VERSN;

    /// A program from its name's codes and memory from [`Self::ADDRESS`] on.
    /// Bytes past the image's own E_LINE are dropped.
    pub fn new(name: &[u8], memory: &[u8]) -> Result<Self, Error> {
        Ok(Self {
            name: tidied(name.iter().copied()),
            has_own_name: true,
            basic: Basic::Zx81,
            image: first_bytes(memory, image_size(memory)?)?,
        })
    }

    /// A program from a `.p` file, which holds no name. It borrows a title, such as the file's.
    pub fn untitled(title: &str, memory: &[u8]) -> Result<Self, Error> {
        Ok(Self::new(&[], memory)?.titled(title))
    }

    /// A ZX80's program, from memory from 4000 on. It has no name, and borrows a title.
    pub fn zx80(title: &str, memory: &[u8]) -> Result<Self, Error> {
        let size = header::zx80_size(memory)
            .ok_or_else(|| Error::invalid("not a ZX80 program: its pointers are out of order"))?;
        let program = Self {
            name: Vec::new(),
            has_own_name: false,
            basic: Basic::Zx80,
            image: first_bytes(memory, size)?,
        };
        Ok(program.titled(title))
    }

    /// The same program with a name of its own, which LOAD can ask for.
    pub fn named(&self, name: &str) -> Result<Self, Error> {
        let codes = zeddy_basic::typed_text(name).map_err(|it| Error::Invalid(it.message))?;
        if self.basic == Basic::Zx80 {
            return Err(Error::invalid("a ZX80 program has no name"));
        } else if codes.iter().any(|code| code & INVERSE != 0) {
            return Err(Error::invalid(
                "a name can have no inverse character, as one of those ends it",
            ));
        } else if !(1..=MAX_NAME).contains(&codes.len()) {
            return Err(Error::Invalid(format!(
                "a name has from 1 to {MAX_NAME} characters"
            )));
        }
        Ok(Self {
            name: codes,
            has_own_name: true,
            ..self.clone()
        })
    }

    pub(crate) fn titled(self, title: &str) -> Self {
        let code = |character| charset::from_char(character).unwrap_or(charset::SPACE);
        Self {
            name: tidied(title.chars().map(code)),
            has_own_name: false,
            ..self
        }
    }

    /// The computer that it is for.
    pub fn computer(&self) -> Computer {
        if self.basic == Basic::Zx80 {
            Computer::Zx80
        } else if header::is_lambda(&self.image) {
            Computer::Lambda
        } else {
            Computer::Zx81
        }
    }

    /// Names the computer that it is for, unless that is the ZX81.
    pub fn check_is_zx81(&self) -> Result<(), Error> {
        match self.computer() {
            Computer::Zx81 => Ok(()),
            other => Err(Error::Invalid(format!(
                "this is a {other} program, which a ZX81 cannot run or list"
            ))),
        }
    }

    /// The address at which its image loads.
    pub fn address(&self) -> u16 {
        self.basic.image_start()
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

    /// Memory from [`Self::address`] up to E_LINE: the contents of a `.p` or `.o` file.
    pub fn image(&self) -> &[u8] {
        &self.image
    }

    /// The image at its addresses, for reading its lines, variables and screen.
    pub fn memory(&self) -> Memory<'_> {
        Memory::of_saved(self.basic, &self.image)
    }

    /// The same program, starting itself as `GOTO line` would. `None` if it has no such line or later
    /// one, or is a ZX80's.
    pub fn starting_at(&self, line: u16) -> Option<Self> {
        if self.basic == Basic::Zx80 {
            return None;
        }
        Some(self.with_image(&zeddy_basic::image::starting_at(&self.image, line)?))
    }

    /// The program under its own name, with another image.
    pub(crate) fn with_image(&self, image: &[u8]) -> Self {
        Self {
            image: image.into(),
            ..self.clone()
        }
    }

    /// The first way in which its image differs from what SAVE writes. Protected programs do differ.
    pub(crate) fn flaw(&self) -> Option<&'static str> {
        let memory = self.memory();
        if self.computer() == Computer::Zx81 {
            let mut lines = memory.lines();
            if !header::is_in_order(memory) {
                return Some("its pointers are out of order");
            }
            if !lines.all(|line| line.body.ends_with(&[NEWLINE])) || !lines.rest().is_empty() {
                return Some("its lines do not join up");
            }
            if memory.byte(memory.word(sysvar::D_FILE)) != NEWLINE {
                return Some("its screen does not begin with NEWLINE");
            }
        }
        (self.image.last() != Some(&END_MARK)).then_some("it lacks the end marker")
    }

    /// The line, variable or area that an address is in.
    pub(crate) fn part_at(&self, address: u16) -> Option<String> {
        let memory = self.memory();
        let is_screen = (memory.word(sysvar::D_FILE)..memory.word(sysvar::VARS)).contains(&address);
        if self.computer() == Computer::Lambda {
            None
        } else if address < memory.program_start() {
            Some("the system variables".to_owned())
        } else if let Some(line) = memory.line_at(address) {
            Some(format!("line {}", line.number))
        } else if is_screen && !memory.is_zx80() {
            Some("the screen".to_owned())
        } else {
            let mut variables = memory.variables().take_while(|it| it.address <= address);
            let variable = variables.find(|it| address - it.address < it.size)?;
            Some(format!("variable {}", variable.name))
        }
    }

    /// An address for a message, with what it is in: `16520 (line 10)`.
    pub fn place(&self, address: u16) -> String {
        match self.part_at(address) {
            Some(part) => format!("{address} ({part})"),
            None => address.to_string(),
        }
    }

    /// The lines of a ZX81 program that the editor would not have made.
    pub(crate) fn odd_lines(&self) -> impl Iterator<Item = Line<'_>> {
        let is_zx81 = self.computer() == Computer::Zx81;
        let lines = self.memory().lines();
        lines.filter(move |line| is_zx81 && !is_as_typed(line.body))
    }

    /// What a message calls it.
    pub(crate) fn subject(&self) -> String {
        subject(&self.title(), self.basic)
    }

    /// The bytes on tape: the name with its last code inverse, then the image. A ZX80 saves no name.
    pub fn tape_bytes(&self) -> Vec<u8> {
        if self.basic == Basic::Zx80 {
            return self.image.to_vec();
        }
        let mut bytes = [self.name(), self.image()].concat();
        bytes[self.name.len() - 1] |= INVERSE;
        bytes
    }
}

fn tidied(name: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut name: Vec<u8> = name.take(MAX_NAME).map(|code| code & !INVERSE).collect();
    // The last character is what ends a name on tape, so there has to be one.
    if name.is_empty() {
        name.push(charset::SPACE);
    }
    name
}

fn first_bytes(memory: &[u8], needed: usize) -> Result<Arc<[u8]>, Error> {
    let found = memory.len();
    let image = memory.get(..needed);
    Ok(image.ok_or(Error::Truncated { found, needed })?.into())
}

/// What a message calls a program from a recording.
pub(crate) fn subject(title: &str, basic: Basic) -> String {
    match title.trim() {
        _ if basic == Basic::Zx80 => "the ZX80 program".to_owned(),
        "" => "the program".to_owned(),
        _ => format!("\"{title}\""),
    }
}
