//! The ways of writing a listing.

use std::fmt;
use std::str::FromStr;

/// A convention for writing the ZX81's characters as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Graphics as Unicode block characters, and `%A` for an inverse A.
    #[default]
    Unicode,
    /// The same in ASCII, as on timexsinclair.com.
    Percent,
    /// EightyOne's `.b81`, in which every space counts.
    B81,
    /// ZXText2P's.
    Zxtext2p,
    /// zmakebas's, in which lower case is inverse.
    Zmakebas,
    /// EightyOne's `.b80`, which holds ZX80 BASIC.
    B80,
}

impl Dialect {
    /// Every dialect of ZX81 BASIC.
    pub const ALL: &[Self] = &[
        Self::Unicode,
        Self::Percent,
        Self::B81,
        Self::Zxtext2p,
        Self::Zmakebas,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unicode => "unicode",
            Self::Percent => "percent",
            Self::B81 => "b81",
            Self::Zxtext2p => "zxtext2p",
            Self::Zmakebas => "zmakebas",
            Self::B80 => "b80",
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Dialect {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let mut known = Self::ALL.iter().copied().chain([Self::B80]);
        let found = known.find(|dialect| dialect.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("there is no dialect called {name:?}"))
    }
}
