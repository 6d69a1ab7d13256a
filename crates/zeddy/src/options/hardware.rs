//! Chooses the hardware: what the user has asked for, and otherwise what a tape needs.

use std::any::TypeId;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction};
use zeddy_machine::{CharacterBoard, Config, Feature, Machine, Model, Ram, Standard};
use zeddy_monitor::{OpenError, Session, Start};
use zeddy_tape::{Program, Tape};

use super::listing::{self, RamtopCheck};
use super::one_of;

/// The stack that a program needs above itself, in bytes.
const STACK_ROOM: usize = 64;
const END_OF_16K: usize = 0x8000;
/// Each RAM that may be chosen for a program, and the address at which it ends.
const RAM_ENDS: [(Ram, usize); 2] = [(Ram::K16, END_OF_16K), (Ram::K32, 0xC000)];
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
#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[command(mut_args(as_switch))]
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
    /// The RAMTOP to set before a tape loads [default: what the program needs]
    #[arg(long, value_name = "ADDRESS")]
    pub(crate) ramtop: Option<u16>,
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
        let larger_ram = tape.and_then(|tape| self.larger_ram(tape));
        config.ram = self.ram.or(larger_ram).unwrap_or(config.ram);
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
        let checked_ramtop = self.ramtop_check(&tape).map(|check| check.ramtop);
        opened.set_ramtop(self.ramtop.or(checked_ramtop));
        opened.open(tape, start)?;
        // What this tape asks for is not for the next one that the console opens.
        opened.set_ramtop(self.ramtop);
        *session = opened;
        Ok(())
    }

    /// What a tape's contents made [`Self::config`] choose, and why, a line each.
    pub(crate) fn reasons_in_file(&self, tape: &Tape) -> Vec<String> {
        let ram = self.larger_ram(tape).map(|ram| {
            let size = ram.to_string().to_uppercase();
            match self.ramtop {
                Some(ramtop) => format!("{size} of RAM: RAMTOP is {ramtop}"),
                None => format!(
                    "{size} of RAM: the program has {} bytes",
                    largest_program(tape)
                ),
            }
        });
        let ramtop = self.ramtop_check(tape).map(|RamtopCheck { line, ramtop }| {
            format!("a RAMTOP of {ramtop}: line {line} checks for it")
        });
        let chroma = (self.chroma.is_none() && mentions_chroma(tape))
            .then(|| format!("{}: the program has code for port $7FEF", Feature::Chroma));
        [ram, ramtop, chroma].into_iter().flatten().collect()
    }

    /// All that has been chosen automatically for a running machine, and why, a line each.
    pub(crate) fn reasons(&self, tape: Option<&Tape>, machine: &Machine) -> Vec<String> {
        let fitted = machine.demands().iter().filter(|demand| demand.met);
        let in_file = tape.into_iter().flat_map(|tape| self.reasons_in_file(tape));
        in_file
            .chain(fitted.map(|it| format!("{}: the program {}", it.feature, it.evidence())))
            .collect()
    }

    /// The RAM to fit if the user has named none and 16K will not do.
    fn larger_ram(&self, tape: &Tape) -> Option<Ram> {
        let end = self.ramtop.map_or(least_ramtop(tape), usize::from);
        let enough = RAM_ENDS.into_iter().find(|&(_, ram_end)| end <= ram_end);
        let ram = enough.map_or(Ram::K48, |(ram, _)| ram);
        (self.ram.is_none() && ram != Ram::K16).then_some(ram)
    }

    /// The lowered RAMTOP that a program insists on, if the user has named none and it can be had.
    fn ramtop_check(&self, tape: &Tape) -> Option<RamtopCheck> {
        let may_lower = self.ramtop.is_none() && self.ram.is_none_or(|ram| ram >= Ram::K16);
        let possible = least_ramtop(tape)..END_OF_16K;
        listing::ramtop_check(tape)
            .filter(|check| may_lower && possible.contains(&check.ramtop.into()))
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

/// The lowest RAMTOP that leaves room for each of the tape's programs.
fn least_ramtop(tape: &Tape) -> usize {
    usize::from(Program::ADDRESS) + largest_program(tape) + STACK_ROOM
}

fn mentions_chroma(tape: &Tape) -> bool {
    let mut runs = tape
        .programs()
        .flat_map(|program| program.image().array_windows());
    runs.any(|run| *run == CHROMA_PORT_LOAD)
}
