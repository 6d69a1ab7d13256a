//! The games as an attachment to the session, in CBOR.
//!
//! Stored snapshots depend on the names here: a field may be added, but none may be renamed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zeddy_session::{KeptLabel, Session};

use super::{Against, Games, View};
use crate::saved_records::{SavedPosition, SavedRecord, read_position, save_position};
use crate::tape::{Crowning, SavedTapeGame};
use crate::{Draw, Level, Outcome, Seat, Side, Turn};

pub(super) const NAME: &str = "checkers";
/// Many times what the longest game takes.
const LARGEST: usize = 1 << 20;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    against: Against,
    is_unfinished: bool,
    tape: SavedTapeGame,
    /// Whether the player wants no crown that line 230 does not give.
    keeps_fault: bool,
    modern: Option<SavedModernGame>,
    /// In place of that, the numbers of the squares in each turn of a game from the opening.
    #[serde(skip_serializing)]
    modern_turns: Vec<ByteBuf>,
    level: Option<Level>,
    weakest_reply: Option<Level>,
    is_modern_counted: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedModernGame {
    seat: Seat,
    start: SavedPosition,
    first: Side,
    records: Vec<SavedRecord>,
    /// Whether it ended in a way that the board does not show. With no winner, it was drawn.
    is_declared: bool,
    winner: Option<Side>,
}

impl Saved {
    fn read(bytes: &[u8]) -> Option<Self> {
        (bytes.len() <= LARGEST).then(|| ciborium::from_reader(bytes).ok())?
    }

    fn of(session: &Session) -> Option<Self> {
        Self::read(session.now().attachment(NAME)?)
    }
}

/// Whether a session, such as one just restored, has a game in which the player has moved and
/// which is not over.
pub fn has_unfinished_game(session: &Session) -> bool {
    Saved::of(session).is_some_and(|saved| saved.is_unfinished)
}

/// Whether a kept machine is worth opening to look for a game.
pub fn may_have_game(kept: &KeptLabel) -> bool {
    kept.may_have_attachment(NAME)
}

/// Whether the player of a session's game wants it exactly as on the tape.
pub(crate) fn keeps_fault(session: &Session) -> bool {
    Saved::of(session).is_some_and(|saved| saved.keeps_fault)
}

/// Whether a session has the modern game on its board.
pub(crate) fn is_modern(session: &Session) -> bool {
    Saved::of(session).is_some_and(|saved| saved.against == Against::Modern)
}

impl Games {
    pub(super) fn attach_to(&mut self, session: &mut Session) {
        let is_in_use = self.tape.program().is_some() || self.against == Against::Modern;
        if !is_in_use && self.attached.is_none() {
            return;
        }
        let modern = SavedModernGame {
            seat: self.modern.seat,
            start: save_position(&self.modern.start.0),
            first: self.modern.start.1,
            records: self.modern.records().iter().map(SavedRecord::of).collect(),
            is_declared: self.modern.declared.is_some(),
            winner: match self.modern.declared {
                Some(Outcome::Won(side)) => Some(side),
                _ => None,
            },
        };
        let saved = Saved {
            against: self.against,
            is_unfinished: self.is_unfinished(),
            tape: self.tape.saved(),
            keeps_fault: self.crowning == Crowning::Never,
            modern: Some(modern),
            modern_turns: Vec::new(),
            level: Some(self.level()),
            weakest_reply: self.weakest_reply,
            is_modern_counted: self.is_modern_counted,
        };
        let mut bytes = Vec::new();
        if ciborium::into_writer(&saved, &mut bytes).is_ok() {
            session.attach(NAME, bytes.into());
            self.attached = session.now().attachment(NAME).cloned();
        }
    }

    /// Takes up the games of a machine that has been replaced or rewound.
    pub(super) fn adopt_if_restored(&mut self, session: &Session) -> bool {
        let (attached, clock) = (session.now().attachment(NAME), session.machine().clock());
        let is_same = attached.map(Arc::as_ptr) == self.attached.as_ref().map(Arc::as_ptr);
        let has_gone_back = clock < self.clock;
        self.clock = clock;
        if is_same && !has_gone_back {
            return false;
        }
        self.attached = attached.cloned();
        let fresh = Saved {
            against: self.after_loading.take().unwrap_or_default(),
            ..Saved::default()
        };
        let saved = attached.map_or(Some(fresh), |bytes| Saved::read(bytes));
        if saved.and_then(|saved| self.adopt(saved)).is_none() {
            self.adopt(Saved::default());
            self.complaint = Some("the snapshot's move list is damaged, and starts afresh".into());
        }
        true
    }

    fn adopt(&mut self, saved: Saved) -> Option<()> {
        self.modern.restart();
        for numbers in &saved.modern_turns {
            self.modern
                .play_path(Turn::of_numbers(numbers)?.path())
                .ok()?;
        }
        self.modern.seat = saved.modern.as_ref().map_or(Seat::Red, |it| it.seat);
        if let Some(game) = saved.modern {
            let start = read_position(&game.start);
            self.modern.replace(
                (start, game.first),
                SavedRecord::read_all(&game.records, start),
            );
            let declared = game
                .winner
                .map_or(Outcome::Drawn(Draw::Recorded), Outcome::Won);
            self.modern.declared = game.is_declared.then_some(declared);
        }
        // A game that is not in use leaves the player's choice of level alone.
        let is_in_use = saved.against == Against::Modern || !self.modern.records().is_empty();
        if is_in_use && let Some(level) = saved.level {
            self.modern.set_level(level);
        }
        self.against = saved.against;
        self.tape.adopt(saved.tape, self.clock);
        (self.weakest_reply, self.is_modern_counted) =
            (saved.weakest_reply, saved.is_modern_counted);
        (self.reply, self.hint, self.needs_prompt) = (None, None, false);
        (self.view, self.shown) = (View::Present, None);
        self.typed.clear();
        Some(())
    }

    /// The game on the board decides, unless the player has yet to move in it.
    fn is_unfinished(&self) -> bool {
        let is_going = match self.against {
            _ if self.has_person_moved(self.against) => self.outcome().is_none(),
            Against::Tape => {
                self.has_person_moved(Against::Modern) && self.modern.outcome().is_none()
            }
            Against::Modern => self.has_person_moved(Against::Tape) && !self.tape.is_counted(),
        };
        is_going && self.tape.program().is_some()
    }
}
