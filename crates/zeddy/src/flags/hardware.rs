//! The flags that choose hardware.

use std::any::TypeId;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction};
use zeddy_machine::{CharacterBoard, Model, Ram, Standard};
use zeddy_monitor::Hardware;

use super::one_of;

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
#[derive(clap::Args, Clone, Copy, Debug, Default)]
#[command(mut_args(as_switch))]
pub(super) struct HardwareArgs {
    /// The computer [default: zx81, or zx80 for its programs and its ROM]
    #[arg(long, ignore_case = true, value_parser = one_of(Model::ALL))]
    pub(super) model: Option<Model>,
    /// The television standard [default: the model's]
    #[arg(long = "hz", value_name = "HZ", value_parser = one_of(Standard::ALL))]
    standard: Option<Standard>,
    /// How much RAM it has [default: 16k, or more if the program needs it]
    #[arg(long, ignore_case = true, value_parser = one_of(Ram::ALL))]
    ram: Option<Ram>,
    /// The RAMTOP to set before a tape loads [default: what the program needs]
    #[arg(long, value_name = "ADDRESS")]
    ramtop: Option<u16>,
    /// A board for user-defined characters [default: automatic]
    #[arg(long, value_name = "BOARD", ignore_case = true, value_parser = one_of(CharacterBoard::ALL))]
    characters: Option<CharacterBoard>,
    /// RAM at 8-16K [default: automatic]
    #[arg(long)]
    low_ram: Option<bool>,
    /// Let code run at 32-48K [default: automatic]
    #[arg(long)]
    m1not: Option<bool>,
    /// RAM that can supply WRX hi-res [default: automatic]
    #[arg(long)]
    wrx: Option<bool>,
    /// Chroma 81 colour [default: automatic]
    #[arg(long)]
    chroma: Option<bool>,
    /// ZON X-81 sound [default: automatic]
    #[arg(long)]
    zonx: Option<bool>,
    /// A ZX Printer or TS2040 [default: automatic]
    #[arg(long)]
    printer: Option<bool>,
    /// A ZXpand: a card, a joystick, sound and 32K of RAM [default: automatic]
    #[arg(long)]
    zxpand: Option<bool>,
    /// The Quicksilva sound board [default: automatic]
    #[arg(long)]
    qs_sound: Option<bool>,
}

impl HardwareArgs {
    pub(super) fn choices(&self) -> Hardware {
        let mut hardware = Hardware::default();
        hardware.model = self.model;
        hardware.standard = self.standard;
        hardware.ram = self.ram;
        hardware.ramtop = self.ramtop;
        hardware.characters = self.characters;
        hardware.low_ram = self.low_ram;
        hardware.m1not = self.m1not;
        hardware.wrx = self.wrx;
        hardware.chroma = self.chroma;
        hardware.zonx = self.zonx;
        hardware.printer = self.printer;
        hardware.zxpand = self.zxpand;
        hardware.qs_sound = self.qs_sound;
        hardware
    }
}
