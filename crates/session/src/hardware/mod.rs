//! Chooses the hardware: what the user has asked for, and otherwise what a tape needs.

mod add_ons;
pub(crate) mod listing;
mod room;
mod zxpand;

use serde::{Deserialize, Serialize};
use zeddy_machine::{AddOn, CharacterBoard, Config, Feature, Machine, Model, Ram, Standard};
use zeddy_tape::Tape;

pub use add_ons::AddOnChoices;
use listing::RamtopCheck;
use room::ramtop_needed_by;
pub(crate) use room::{DoesNotFit, USUAL_RAMTOP, check_fit, kilobytes_for_basic, ramtop_to_set};

const END_OF_16K: usize = 0x8000;
/// Each RAM that may be chosen for a program, and the address at which it ends.
const RAM_ENDS: [(Ram, usize); 2] = [(Ram::K16, END_OF_16K), (Ram::K32, 0xC000)];
/// `LD BC,$7FEF`. A program may fill the colour RAM before it uses the port, which without the
/// interface would overwrite the program through its mirror.
const CHROMA_PORT_LOAD: [u8; 3] = [0x01, 0xEF, 0x7F];

/// The user's choices. Whatever is `None` is chosen automatically.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hardware {
    /// The computer.
    pub model: Option<Model>,
    /// The television standard.
    pub standard: Option<Standard>,
    /// How much RAM it has.
    pub ram: Option<Ram>,
    /// The RAMTOP to set before a tape loads.
    pub ramtop: Option<u16>,
    /// A board for user-defined characters.
    pub characters: Option<CharacterBoard>,
    /// The add-ons that are simply on or off.
    #[serde(flatten)]
    pub add_ons: AddOnChoices,
}

impl Hardware {
    /// These choices, and another's where these leave it open.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            model: self.model.or(other.model),
            standard: self.standard.or(other.standard),
            ram: self.ram.or(other.ram),
            ramtop: self.ramtop.or(other.ramtop),
            characters: self.characters.or(other.characters),
            add_ons: AddOnChoices::from_fn(|it| {
                (self.add_ons.get(it.feature)).or(other.add_ons.get(it.feature))
            }),
        }
    }

    /// These choices with 32K for BASIC, for a program that has run out of 16K.
    #[must_use]
    pub fn with_raised_ramtop(self) -> Self {
        Self {
            ram: self.ram.filter(|&ram| ram >= Ram::K32),
            ramtop: Some(room::HIGHER_RAMTOPS[0]),
            ..self
        }
    }

    /// The choices that give a machine just this configuration, whatever its tape.
    pub fn exactly(config: Config) -> Self {
        let is_fixed = |feature| !config.on_demand.contains(feature);
        Self {
            model: Some(config.model),
            standard: Some(config.standard),
            ram: is_fixed(Feature::UpperRam).then_some(config.ram),
            ramtop: None,
            characters: is_fixed(Feature::Udg).then_some(config.character_board),
            add_ons: AddOnChoices::from_fn(|it| {
                let is_on = it.is_in(config);
                (is_on || is_fixed(it.feature)).then_some(is_on)
            }),
        }
    }

    /// The machine to start with, for a tape or for none.
    pub fn config(&self, tape: Option<&Tape>) -> Config {
        let mut config = self.model.map(Config::new).unwrap_or_default();
        config.standard = self.standard.unwrap_or(config.standard);
        let larger_ram = tape.and_then(|tape| self.larger_ram(tape));
        config.ram = self.ram.or(larger_ram).unwrap_or(config.ram);
        config.character_board = self.characters.unwrap_or(config.character_board);
        for add_on in &AddOn::ALL {
            let is_called_for = || tape.is_some_and(|it| sign_of(add_on.feature, it).is_some());
            let choice = self.add_ons.get(add_on.feature);
            *(add_on.switch)(&mut config) = choice.unwrap_or_else(is_called_for);
        }
        config.on_demand = Feature::emulated()
            .filter(|&it| self.is_automatic(it, tape.is_some()))
            .collect();
        config
    }

    /// The RAMTOP that the user has named, or else one that a program on the tape insists on.
    pub(crate) fn ramtop_for(&self, tape: &Tape) -> Option<u16> {
        let checked = || self.ramtop_check(tape).map(|check| check.ramtop);
        self.ramtop.or_else(checked)
    }

    /// What a tape's contents made [`Self::config`] choose, and why, a line each.
    pub fn reasons_in_file(&self, tape: &Tape) -> Vec<String> {
        let mut reasons = Vec::new();
        if is_for_zx80(tape) {
            reasons.push("a ZX80 with its 4K ROM: the program is a ZX80's".to_owned());
        }
        if let Some(ram) = self.larger_ram(tape) {
            let size = ram.to_string().to_uppercase();
            let lengths = tape.programs().map(|program| program.image().len());
            let largest = lengths.max().unwrap_or(0);
            reasons.push(match self.ramtop {
                Some(ramtop) => format!("{size} of RAM: RAMTOP is {ramtop}"),
                None => format!("{size} of RAM: the program has {largest} bytes"),
            });
        }
        if let Some(RamtopCheck { line, ramtop }) = self.ramtop_check(tape) {
            reasons.push(format!("a RAMTOP of {ramtop}: line {line} checks for it"));
        }
        let features = AddOn::ALL.iter().map(|add_on| add_on.feature);
        let automatic = features.filter(|&it| self.add_ons.get(it).is_none());
        reasons.extend(automatic.filter_map(|it| Some(format!("{it}: {}", sign_of(it, tape)?))));
        reasons
    }

    /// All that has been chosen automatically for a running machine, and why, a line each.
    pub fn reasons(&self, tape: Option<&Tape>, machine: &Machine) -> Vec<String> {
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
        (self.ram.is_none() && ram != Ram::K16 && !is_for_zx80(tape)).then_some(ram)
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
            Feature::LowRam => may_add_ram && self.add_ons.get(feature).is_none(),
            Feature::UpperRam => may_add_ram && self.model != Some(Model::Zx80),
            Feature::Quicksilva => may_add_ram && self.characters.is_none(),
            Feature::Udg | Feature::Chr128 => self.characters.is_none(),
            other => self.add_ons.get(other).is_none(),
        }
    }
}

/// Why a tape's contents call for an add-on before it runs, as a phrase.
fn sign_of(feature: Feature, tape: &Tape) -> Option<String> {
    match feature {
        Feature::Chroma if mentions_chroma(tape) => {
            Some("the program has code for port $7FEF".to_owned())
        }
        Feature::Zxpand => zxpand::sign_in(tape),
        Feature::QsSound if listing::plays_qs_sound(tape) => {
            Some("the program POKEs 32767 and 32766".to_owned())
        }
        _ => None,
    }
}

fn is_for_zx80(tape: &Tape) -> bool {
    let first = tape.programs().next();
    first.is_some_and(|program| program.memory().is_zx80())
}

/// The lowest RAMTOP that leaves room for each of the tape's programs.
fn least_ramtop(tape: &Tape) -> usize {
    tape.programs().map(ramtop_needed_by).max().unwrap_or(0) as usize
}

fn mentions_chroma(tape: &Tape) -> bool {
    let mut runs = tape.programs().flat_map(|it| it.image().array_windows());
    runs.any(|run| *run == CHROMA_PORT_LOAD) || listing::builds_code(tape, CHROMA_PORT_LOAD)
}
