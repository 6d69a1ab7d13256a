//! How games have ended, against each opponent.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Draw, Level, Side};

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side has won.
    Won(Side),
    /// Neither has.
    Drawn(Draw),
}

/// Who has played black. It prints as `The tape` or `Level 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Computer {
    /// The 1980s program.
    Tape,
    /// The modern opponent.
    Modern(Level),
}

impl Computer {
    /// The tape, and then each level.
    pub fn all() -> impl Iterator<Item = Self> {
        std::iter::once(Self::Tape).chain(Level::ALL.map(Self::Modern))
    }

    fn stored_name(self) -> String {
        match self {
            Self::Tape => "tape".to_owned(),
            Self::Modern(level) => format!("level_{level}"),
        }
    }
}

impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tape => f.pad("The tape"),
            Self::Modern(level) => f.pad(&format!("Level {level}")),
        }
    }
}

/// The player's results against one opponent. They print as `3 won, 1 lost`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Results {
    /// The games that the player has won.
    pub won: u32,
    /// The games that the player has lost.
    pub lost: u32,
    /// The games that were drawn.
    pub drawn: u32,
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} lost", self.won, self.lost)?;
        match self.drawn {
            0 => Ok(()),
            drawn => write!(f, ", {drawn} drawn"),
        }
    }
}

/// The player's results against every opponent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tally(BTreeMap<String, Results>);

impl Tally {
    /// The results against one opponent.
    pub fn against(&self, computer: Computer) -> Results {
        let results = self.0.get(&computer.stored_name());
        results.copied().unwrap_or_default()
    }

    /// Counts a game.
    pub fn add(&mut self, computer: Computer, outcome: Outcome) {
        let results = self.0.entry(computer.stored_name()).or_default();
        let count = match outcome {
            Outcome::Won(Side::Red) => &mut results.won,
            Outcome::Won(Side::Black) => &mut results.lost,
            Outcome::Drawn(_) => &mut results.drawn,
        };
        *count = count.saturating_add(1);
    }
}
