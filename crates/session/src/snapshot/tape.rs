//! A tape as it is stored: in a snapshot, or packed by itself.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zeddy_host::Files;
use zeddy_machine::Machine;
use zeddy_tape::{Entry, Program, Tape};

use super::size::Pulses;
use super::{Cause, container};
use crate::FileError;

const SIGNATURE: &[u8] = b"ZEDDYTAP";

#[derive(Serialize, Deserialize)]
struct PackedTape {
    tape: StoredTape,
    warnings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredTape {
    programs: Vec<StoredProgram>,
    /// The whole signal, if the programs were not played as SAVE writes them.
    pulses: Option<Pulses>,
    /// Otherwise what lies around them, unless that is only the usual pauses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    layout: Option<Layout>,
    position: u64,
    is_playing: bool,
}

#[derive(Serialize, Deserialize)]
struct Layout {
    other_pulses: Vec<(u64, Pulses)>,
    length: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredProgram {
    name: ByteBuf,
    has_own_name: bool,
    #[serde(default)]
    is_zx80: bool,
    image: ByteBuf,
    start: u64,
    end: u64,
}

/// A tape that has been read, as a file that [`Setup::read`](crate::Setup::read) opens at once and
/// with no decoder for recordings or zips.
pub fn pack_tape(tape: &Tape) -> Vec<u8> {
    let (tape, warnings) = (StoredTape::of(tape), tape.warnings().to_vec());
    container::pack(SIGNATURE, &PackedTape { tape, warnings })
}

pub(crate) fn is_packed_tape(files: &dyn Files, path: &Path) -> bool {
    let head = || files.read_start(path, SIGNATURE.len() as u64);
    // Looking into a pipe would use up its first bytes.
    files.is_file(path) && head().is_ok_and(|head| head == SIGNATURE)
}

pub(crate) fn read_packed_tape(files: &dyn Files, path: &Path) -> Result<Tape, FileError> {
    container::unpack(SIGNATURE, &super::read_file(files, path)?)
        .and_then(|PackedTape { tape, warnings }| Ok(tape.into_tape()?.with_warnings(warnings)))
        .map_err(|_| FileError::new(path, "the tape is damaged, or needs a newer Zeddy"))
}

impl StoredTape {
    pub(super) fn in_machine(tape: &Tape, machine: &Machine) -> Self {
        Self {
            position: machine.tape_position(),
            is_playing: machine.cassette().is_playing(),
            ..Self::of(tape)
        }
    }

    fn of(tape: &Tape) -> Self {
        let places = |tape: &Tape| {
            let spans: Vec<_> = tape.entries().iter().map(|it| (it.start, it.end)).collect();
            (spans, tape.other_signals(), tape.length())
        };
        let is_plain = places(&Tape::of_programs(tape.programs().cloned())) == places(tape);
        let programs = tape.entries().iter().map(|it| (it.program.clone(), it.end));
        let remade = Tape::of_places(programs, tape.other_pulses(), tape.length());
        let is_remade = remade.length() == tape.length();
        Self {
            programs: tape.entries().iter().map(StoredProgram::of).collect(),
            pulses: (!is_remade).then(|| Pulses(tape.pulses())),
            layout: (is_remade && !is_plain).then(|| Layout {
                other_pulses: (tape.other_pulses())
                    .map(|(start, pulses)| (start, Pulses(pulses)))
                    .collect(),
                length: tape.length(),
            }),
            position: 0,
            is_playing: false,
        }
    }

    pub(super) fn insert_into(self, machine: &mut Machine) -> Result<Tape, Cause> {
        let (position, is_playing) = (self.position, self.is_playing);
        let tape = self.into_tape()?;
        put_in(&tape, position, is_playing, machine);
        Ok(tape)
    }

    fn into_tape(self) -> Result<Tape, Cause> {
        let programs = self.programs.iter().map(StoredProgram::placed);
        let programs: Vec<_> = programs.collect::<Result<_, _>>()?;
        Ok(match (self.pulses, self.layout) {
            (Some(Pulses(pulses)), _) => Tape::of_signal(pulses, programs),
            (None, Some(layout)) => {
                let programs = programs.into_iter().map(|(program, _, end)| (program, end));
                let signals = layout.other_pulses.into_iter();
                let signals = signals.map(|(start, Pulses(pulses))| (start, pulses));
                Tape::of_places(programs, signals, layout.length)
            }
            (None, None) => Tape::of_programs(programs.into_iter().map(|(program, ..)| program)),
        })
    }
}

pub(super) fn put_in(tape: &Tape, position: u64, is_playing: bool, machine: &mut Machine) {
    crate::state::insert_tape(tape, machine);
    machine.seek_tape(position);
    if is_playing {
        machine.play_tape();
    }
}

impl StoredProgram {
    fn of(entry: &Entry) -> Self {
        Self {
            name: ByteBuf::from(entry.program.name()),
            has_own_name: entry.program.has_own_name(),
            is_zx80: entry.program.memory().is_zx80(),
            image: ByteBuf::from(entry.program.image()),
            start: entry.start,
            end: entry.end,
        }
    }

    fn placed(&self) -> Result<(Program, u64, u64), Cause> {
        let title = zeddy_basic::charset::to_text(&self.name);
        let program = if self.is_zx80 {
            Program::zx80(&title, &self.image)
        } else if self.has_own_name {
            Program::new(&self.name, &self.image)
        } else {
            Program::untitled(&title, &self.image)
        };
        Ok((program.map_err(Cause::damaged)?, self.start, self.end))
    }
}
