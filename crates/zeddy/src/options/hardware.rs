//! Chooses the hardware: what the user has asked for, and otherwise what a tape needs.

use std::any::TypeId;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction};
use serde::{Deserialize, Serialize};
use zeddy_machine::{CharacterBoard, Config, Feature, Machine, Model, Ram, Standard};
use zeddy_monitor::{OpenError, Session, Start};
use zeddy_tape::{Program, Tape};

use super::one_of;

/// The stack that a program needs above itself, in bytes.
const STACK_ROOM: usize = 64;
/// Each RAM that may be chosen for a program, and the address at which it ends.
const RAM_ENDS: [(Ram, usize); 2] = [(Ram::K16, 0x8000), (Ram::K32, 0xC000)];
/// `LD BC,$7FEF`. A program may fill the colour RAM before it uses the port, which without the
/// interface would overwrite the program through its mirror.
const CHROMA_PORT_LOAD: [u8; 3] = [0x01, 0xEF, 0x7F];

/// Makes a flag for an `Option<bool>` take `on` or `off`, and mean `on` when given alone.
fn as_switch(flag: Arg) -> Arg {
    let is_optional_bool = matches!(flag.get_action(), ArgAction::Set)
        && flag.get_value_parser().type_id() == TypeId::of::<bool>();
    if !is_optional_bool {
        return flag;
    }
    flag.value_name("on|off")
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value("on")
        .hide_possible_values(true)
        .value_parser(PossibleValuesParser::new(["on", "off"]).map(|on| on == "on"))
}

/// The user's choices. Whatever is `None` is chosen automatically.
#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[command(mut_args(as_switch))]
#[serde(default)]
pub(crate) struct Hardware {
    /// The computer [default: zx81]
    #[arg(long, ignore_case = true, value_parser = one_of(Model::ALL))]
    pub(crate) model: Option<Model>,
    /// The television standard [default: the model's]
    #[arg(long = "hz", value_name = "HZ", value_parser = one_of(Standard::ALL))]
    pub(crate) standard: Option<Standard>,
    /// How much RAM it has [default: 16k, or more if the program needs it]
    #[arg(long, ignore_case = true, value_parser = one_of(Ram::ALL))]
    pub(crate) ram: Option<Ram>,
    /// A board for user-defined characters [default: automatic]
    #[arg(long, value_name = "BOARD", ignore_case = true, value_parser = one_of(CharacterBoard::ALL))]
    pub(crate) characters: Option<CharacterBoard>,
    /// RAM at 8-16K [default: automatic]
    #[arg(long)]
    pub(crate) low_ram: Option<bool>,
    /// Let code run at 32-48K [default: automatic]
    #[arg(long)]
    pub(crate) m1not: Option<bool>,
    /// RAM that can supply WRX hi-res [default: automatic]
    #[arg(long)]
    pub(crate) wrx: Option<bool>,
    /// Chroma 81 colour [default: automatic]
    #[arg(long)]
    pub(crate) chroma: Option<bool>,
    /// ZON X-81 sound [default: automatic]
    #[arg(long)]
    pub(crate) zonx: Option<bool>,
    /// A ZX Printer or TS2040 [default: automatic]
    #[arg(long)]
    pub(crate) printer: Option<bool>,
}

impl Hardware {
    /// The machine to start with, for a tape or for none.
    pub(crate) fn config(&self, tape: Option<&Tape>) -> Config {
        let mut config = self.model.map(Config::new).unwrap_or_default();
        config.standard = self.standard.unwrap_or(config.standard);
        config.ram = self.ram.or(tape.and_then(larger_ram)).unwrap_or(config.ram);
        config.character_board = self.characters.unwrap_or(config.character_board);
        config.low_ram = self.low_ram.unwrap_or_default();
        config.m1not = self.m1not.unwrap_or_default();
        config.wrx = self.wrx.unwrap_or_default();
        config.chroma = self.chroma.unwrap_or(tape.is_some_and(mentions_chroma));
        config.zonx = self.zonx.unwrap_or_default();
        config.printer = self.printer.unwrap_or_default();
        let features = Feature::EMULATED.iter().copied();
        config.on_demand = features
            .filter(|&it| self.is_automatic(it, tape.is_some()))
            .collect();
        config
    }

    /// Restarts the session on the hardware for a tape, and has it load the tape.
    /// A refusal leaves the session as it was.
    pub(crate) fn open(
        &self,
        session: &mut Session,
        tape: Tape,
        start: Start,
    ) -> Result<(), OpenError> {
        let (config, mut opened) = (self.config(Some(&tape)), session.clone());
        if session.machine().config() != config || !session.machine().demands().is_empty() {
            opened.rebuild(config, session.firmware().clone());
        }
        opened.open(tape, start)?;
        *session = opened;
        Ok(())
    }

    /// What a tape's contents made [`Self::config`] choose, and why, a line each.
    pub(crate) fn reasons_in_file(&self, tape: &Tape) -> Vec<String> {
        let ram = larger_ram(tape).filter(|_| self.ram.is_none()).map(|ram| {
            let size = ram.to_string().to_uppercase();
            format!(
                "{size} of RAM: the program has {} bytes",
                largest_program(tape)
            )
        });
        let chroma = (self.chroma.is_none() && mentions_chroma(tape))
            .then(|| format!("{}: the program has code for port $7FEF", Feature::Chroma));
        ram.into_iter().chain(chroma).collect()
    }

    /// All that has been chosen automatically for a running machine, and why, a line each.
    pub(crate) fn reasons(&self, tape: Option<&Tape>, machine: &Machine) -> Vec<String> {
        let fitted = machine.demands().iter().filter(|demand| demand.met);
        let in_file = tape.into_iter().flat_map(|tape| self.reasons_in_file(tape));
        in_file
            .chain(fitted.map(|it| format!("{}: the program {}", it.feature, it.evidence())))
            .collect()
    }

    /// Someone exploring a bare machine, or who names a RAM size, expects just that memory map.
    fn is_automatic(&self, feature: Feature, has_tape: bool) -> bool {
        let may_add_ram = has_tape && self.ram.is_none();
        match feature {
            Feature::LowRam => may_add_ram && self.low_ram.is_none(),
            Feature::UpperRam => may_add_ram,
            Feature::Quicksilva => may_add_ram && self.characters.is_none(),
            Feature::Udg | Feature::Chr128 => self.characters.is_none(),
            Feature::M1Not => self.m1not.is_none(),
            Feature::Wrx => self.wrx.is_none(),
            Feature::Chroma => self.chroma.is_none(),
            Feature::ZonX => self.zonx.is_none(),
            Feature::Printer => self.printer.is_none(),
            _ => false,
        }
    }
}

fn largest_program(tape: &Tape) -> usize {
    tape.programs()
        .map(|program| program.image().len())
        .max()
        .unwrap_or(0)
}

/// The RAM that the tape's programs need, if 16K will not do.
fn larger_ram(tape: &Tape) -> Option<Ram> {
    let end = usize::from(Program::ADDRESS) + largest_program(tape) + STACK_ROOM;
    let enough = RAM_ENDS.into_iter().find(|&(_, ram_end)| end <= ram_end);
    Some(enough.map_or(Ram::K48, |(ram, _)| ram)).filter(|&ram| ram != Ram::K16)
}

fn mentions_chroma(tape: &Tape) -> bool {
    let mut runs = tape
        .programs()
        .flat_map(|program| program.image().array_windows());
    runs.any(|run| *run == CHROMA_PORT_LOAD)
}
