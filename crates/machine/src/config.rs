//! Which machine is emulated, and what is plugged into it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Features;

/// A word that names no key or setting.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{name}` is not one of {choices}")]
pub struct UnknownName {
    pub(crate) name: String,
    pub(crate) choices: String,
}

/// An enum with one spelling for the command line, settings and snapshots.
macro_rules! setting {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $spelling:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $name {
            $($(#[$about])* #[serde(rename = $spelling)] $variant,)+
        }

        impl $name {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $spelling,)+
                })
            }
        }

        impl FromStr for $name {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, UnknownName> {
                match name.to_ascii_lowercase().as_str() {
                    $($spelling => Ok(Self::$variant),)+
                    _ => Err(UnknownName { name: name.into(), choices: [$($spelling),+].join(", ") }),
                }
            }
        }
    };
}

setting! {
    /// The computer.
    Model {
        /// The Sinclair ZX81.
        Zx81 = "zx81",
        /// The Timex Sinclair 1000, a ZX81 for 60 Hz television.
        Ts1000 = "ts1000",
        /// The Timex Sinclair 1500, which has no ROM mirrors.
        Ts1500 = "ts1500",
        /// The Sinclair ZX80, which has no NMI generator and so no SLOW.
        Zx80 = "zx80",
    }
}

setting! {
    /// How much RAM there is.
    Ram {
        /// 4000-43FF, as the ZX81 was sold.
        K1 = "1k",
        /// 4000-47FF, as the TS1000 was sold.
        K2 = "2k",
        /// 4000-7FFF.
        K16 = "16k",
        /// 4000-BFFF.
        K32 = "32k",
        /// 4000-FFFF.
        K48 = "48k",
        /// 2000-FFFF.
        K56 = "56k",
    }
}

setting! {
    /// The television standard, which the firmware reads from a link on the board.
    Standard {
        /// 50 frames a second.
        Hz50 = "50",
        /// 60 frames a second.
        Hz60 = "60",
    }
}

setting! {
    /// An add-on that supplies the patterns of characters.
    CharacterBoard {
        /// None.
        None = "none",
        /// 64 characters in RAM at 2000-3FFF.
        Udg = "udg",
        /// The same, with 128 characters when I is odd.
        Chr128 = "chr128",
        /// The Quicksilva board: 128 characters in RAM at 8400-87FF.
        Quicksilva = "qs",
    }
}

/// A computer and its add-ons. Start from [`Config::new`] and change the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Config {
    /// The computer.
    pub model: Model,
    /// The television standard.
    pub standard: Standard,
    /// The size of the main RAM.
    pub ram: Ram,
    /// RAM at 8-16K. The 56K pack and the UDG and CHR$128 boards bring it too.
    pub low_ram: bool,
    /// The modification that lets code run at 8000-BFFF.
    pub m1not: bool,
    /// RAM that answers refresh reads, as WRX hi-res needs. The internal 1K and 2K always do.
    pub wrx: bool,
    /// The source of user-defined characters.
    pub character_board: CharacterBoard,
    /// The Chroma 81 colour interface.
    pub chroma: bool,
    /// The ZON X-81 sound box.
    pub zonx: bool,
    /// A ZX Printer, or on the Timex models a TS2040.
    pub printer: bool,
    /// The ZXpand: a card reader, a joystick port, a ZON X-81's sound chip and 32K of RAM.
    #[serde(default)]
    pub zxpand: bool,
    /// The Quicksilva sound board.
    #[serde(default)]
    pub qs_sound: bool,
    /// What the machine may fit to itself at the moment a program reaches for it.
    pub on_demand: Features,
}

impl Config {
    /// A model with its usual television standard, 16K of RAM and nothing else.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            standard: match model {
                Model::Zx81 | Model::Zx80 => Standard::Hz50,
                Model::Ts1000 | Model::Ts1500 => Standard::Hz60,
            },
            ram: Ram::K16,
            low_ram: false,
            m1not: false,
            wrx: false,
            character_board: CharacterBoard::None,
            chroma: false,
            zonx: false,
            printer: false,
            zxpand: false,
            qs_sound: false,
            on_demand: Features::default(),
        }
    }

    /// Whether anything but a ZXpand, whose RAM can move, puts RAM at 8-16K.
    pub fn has_low_ram(&self) -> bool {
        self.low_ram || self.ram == Ram::K56 || self.has_low_characters()
    }

    /// Whether the main RAM gives WRX its bitmap.
    pub(crate) fn answers_refresh(&self) -> bool {
        self.wrx || self.zxpand || self.ram < Ram::K16
    }

    /// Whether an AY chip answers the ZON X-81's ports.
    pub(crate) fn has_zonx(&self) -> bool {
        self.zonx || self.zxpand
    }

    /// Whether the RAM at 8-16K is on the ROM's side of the bus, where the ULA can address it.
    pub(crate) fn has_low_characters(&self) -> bool {
        matches!(
            self.character_board,
            CharacterBoard::Udg | CharacterBoard::Chr128
        )
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::new(Model::Zx81)
    }
}
