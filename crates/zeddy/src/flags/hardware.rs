//! The flags that choose hardware.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};
use zeddy_machine::{AddOn, CharacterBoard, Model, Ram, Standard};
use zeddy_session::{AddOnChoices, Hardware};

use super::one_of;

/// The user's choices. Whatever is `None` is chosen automatically.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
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
    #[command(flatten)]
    add_ons: AddOnArgs,
}

impl HardwareArgs {
    pub(super) fn choices(&self) -> Hardware {
        Hardware {
            model: self.model,
            standard: self.standard,
            ram: self.ram,
            ramtop: self.ramtop,
            characters: self.characters,
            add_ons: self.add_ons.0,
        }
    }
}

/// A flag for each add-on. It takes `on` or `off`, and means `on` when given alone.
#[derive(Clone, Copy, Debug, Default)]
struct AddOnArgs(AddOnChoices);

impl clap::Args for AddOnArgs {
    fn augment_args(command: Command) -> Command {
        command.args(AddOn::ALL.map(|add_on| {
            Arg::new(add_on.key)
                .long(&*add_on.key.replace('_', "-").leak())
                .help(format!("{} [default: automatic]", add_on.description))
                .value_name("on|off")
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("on")
                .hide_possible_values(true)
                .value_parser(PossibleValuesParser::new(["on", "off"]).map(|on| on == "on"))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for AddOnArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let choice = |add_on: &AddOn| matches.get_one(add_on.key).copied();
        Ok(Self(AddOnChoices::from_fn(choice)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
