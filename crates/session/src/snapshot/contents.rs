//! What a snapshot holds.
//!
//! Stored files depend on the names here and in the parts: a field may be added with a default,
//! but none may be renamed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zeddy_machine::{Machine, State};
use zeddy_tape::{Entry, Program, Tape};

use super::Cause;
use super::size::Pulses;
use crate::Firmware;
use crate::hooks::Hooks;
use crate::state::{Automation, SessionState};

#[derive(Serialize, Deserialize)]
pub(super) struct Contents {
    machine: State,
    firmware: StoredFirmware,
    tape: Option<StoredTape>,
    #[serde(rename = "host")]
    automation: Automation,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    attachments: BTreeMap<String, ByteBuf>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredFirmware {
    /// Ours changes from release to release, so it travels with all that is known about it.
    Builtin {
        image: ByteBuf,
        hooks: Hooks,
        entry_points: Vec<u16>,
    },
    /// Anyone else's is not ours to copy.
    Other { name: String, sha1: String },
}

#[derive(Serialize, Deserialize)]
struct StoredTape {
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

impl Contents {
    pub(super) fn of(state: &SessionState) -> Self {
        Self {
            machine: state.machine.state(),
            firmware: StoredFirmware::of(&state.firmware),
            tape: state.tape().map(|it| StoredTape::of(it, &state.machine)),
            automation: state.automation.clone(),
            attachments: (state.attachments.iter())
                .map(|(name, bytes)| (name.clone(), ByteBuf::from(&**bytes)))
                .collect(),
        }
    }

    pub(super) fn into_state<'a>(
        self,
        roms: impl Iterator<Item = &'a Firmware>,
    ) -> Result<SessionState, Cause> {
        let firmware = self.firmware.into_firmware(roms)?;
        let mut machine =
            Machine::from_state(self.machine, firmware.rom().clone()).map_err(Cause::damaged)?;
        let tape = self.tape.map(|tape| tape.insert_into(&mut machine));
        let tape = tape.transpose()?;
        Ok(SessionState {
            machine,
            firmware,
            tape,
            automation: self.automation,
            attachments: (self.attachments.into_iter())
                .map(|(name, bytes)| (name, bytes.into_vec().into()))
                .collect(),
            notices: Vec::new(),
        })
    }
}

impl StoredFirmware {
    fn of(firmware: &Firmware) -> Self {
        match firmware.hooks().zip(firmware.entry_points()) {
            Some((&hooks, entry_points)) => Self::Builtin {
                image: ByteBuf::from(firmware.rom().bytes()),
                hooks,
                entry_points: entry_points.to_vec(),
            },
            None => Self::Other {
                name: firmware.name().to_owned(),
                sha1: firmware.sha1().to_owned(),
            },
        }
    }

    fn into_firmware<'a>(
        self,
        mut roms: impl Iterator<Item = &'a Firmware>,
    ) -> Result<Firmware, Cause> {
        match self {
            Self::Builtin {
                image,
                hooks,
                entry_points,
            } => Firmware::own(&image, hooks, &entry_points).map_err(Cause::damaged),
            Self::Other { name, sha1 } => roms
                .find(|rom| rom.sha1() == sha1)
                .cloned()
                .ok_or(Cause::MissingRom { name, sha1 }),
        }
    }
}

impl StoredTape {
    fn of(tape: &Tape, machine: &Machine) -> Self {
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
            position: machine.tape_position(),
            is_playing: machine.cassette().is_playing(),
        }
    }

    fn insert_into(self, machine: &mut Machine) -> Result<Tape, Cause> {
        let programs = self.programs.iter().map(StoredProgram::placed);
        let programs: Vec<_> = programs.collect::<Result<_, _>>()?;
        let tape = match (self.pulses, self.layout) {
            (Some(Pulses(pulses)), _) => Tape::of_signal(pulses, programs),
            (None, Some(layout)) => {
                let programs = programs.into_iter().map(|(program, _, end)| (program, end));
                let signals = layout.other_pulses.into_iter();
                let signals = signals.map(|(start, Pulses(pulses))| (start, pulses));
                Tape::of_places(programs, signals, layout.length)
            }
            (None, None) => Tape::of_programs(programs.into_iter().map(|(program, ..)| program)),
        };
        crate::state::insert_tape(&tape, machine);
        machine.seek_tape(self.position);
        if self.is_playing {
            machine.play_tape();
        }
        Ok(tape)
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
