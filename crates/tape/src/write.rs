//! Writes a tape as a file.

use std::io::{self, Write};
use std::path::Path;

use zeddy_basic::listing::{self, Dialect};

use crate::formats::{tzx, wav};
use crate::input::Input;
use crate::opening::Opening;
use crate::{Advice, Computer, Error, Format, Options, Program, Tape, signal};

impl Format {
    /// Writes as much of a tape as the format holds, or nothing if Zeddy could not then read it.
    pub fn write(self, tape: &Tape, out: &mut dyn Write) -> io::Result<()> {
        self.write_with_advice(tape, out, Advice::default())
    }

    /// The same, with a front end's advice in the error for a tape that is too large.
    pub fn write_with_advice(
        self,
        tape: &Tape,
        out: &mut dyn Write,
        advice: Advice,
    ) -> io::Result<()> {
        let refusal = |error: Error| {
            let instead = match self {
                Self::Listing(_) => "write the program's own file, a .p or .o",
                _ => advice.split,
            };
            let mut message = format!("Zeddy would refuse to read it ({error})");
            if !instead.is_empty() {
                message += &format!("; instead, {instead}");
            }
            io::Error::other(message)
        };
        if self.holds_any_signal() {
            signal::check_length(tape.length()).map_err(refusal)?;
        }
        // A WAV file's only limit is its length, and no program is too large for its own file.
        if matches!(self, Self::Wav | Self::P | Self::O) {
            return self.write_unchecked(tape, out);
        }
        let mut bytes = Vec::new();
        self.write_unchecked(tape, &mut bytes)?;
        // A ZX80's listing has one dialect, whichever is asked for.
        let is_zx80 = tape.first_program().is_ok_and(|it| it.memory().is_zx80());
        let written = match self {
            Self::Listing(_) if is_zx80 => Self::Listing(Dialect::B80),
            _ => self,
        };
        written.read_back(&bytes).map_err(refusal)?;
        out.write_all(&bytes)
    }

    fn write_unchecked(self, tape: &Tape, out: &mut dyn Write) -> io::Result<()> {
        let first = || self.checked(tape.first_program().map_err(io::Error::other)?);
        match self {
            Self::P | Self::O => out.write_all(first()?.image()),
            Self::P81 => tape
                .programs()
                .try_for_each(|program| out.write_all(&self.checked(program)?.tape_bytes())),
            Self::Tzx => tzx::write(tape, out),
            Self::Wav => wav::write(tape, out),
            Self::Listing(dialect) => {
                out.write_all(listing::write_with_state(first()?.memory(), dialect).as_bytes())
            }
            _ => Err(io::Error::other(format!("Zeddy does not write {self}"))),
        }
    }

    /// A program, if this format is one for its computer.
    fn checked(self, program: &Program) -> io::Result<&Program> {
        let (computer, extension) = (program.computer(), Self::image_extension(program));
        if let Self::Listing(dialect) = self {
            if computer == Computer::Zx80 {
                return Ok(program);
            }
            program.check_is_zx81().map_err(io::Error::other)?;
            if dialect == Dialect::B80 {
                return Err(io::Error::other(format!(
                    "this is a {computer} program, and a .b80 is a ZX80's"
                )));
            }
        } else if (self == Self::O) != (computer == Computer::Zx80) {
            return Err(io::Error::other(format!(
                "this is a {computer} program, whose file is a .{extension}"
            )));
        }
        Ok(program)
    }

    /// Reads what has just been written, to see that it is within every limit.
    fn read_back(self, bytes: &[u8]) -> Result<(), Error> {
        self.check_size(bytes.len() as u64)?;
        let mut options = Options::default();
        if let Self::Listing(dialect) = self {
            options.listing.dialect = Some(dialect);
        }
        Opening::new(&options).read_as(self, Path::new(""), Input::of_bytes(bytes), None)?;
        Ok(())
    }
}
