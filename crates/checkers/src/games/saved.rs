//! The games as an attachment to the session, in CBOR.
//!
//! Stored snapshots depend on the names here: a field may be added, but none may be renamed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zeddy_session::Session;

use super::following::has_player_moved;
use super::{Against, Games};
use crate::tape::SavedTapeGame;
use crate::{Level, Turn};

pub(super) const NAME: &str = "checkers";
/// Many times what the longest game takes.
const LARGEST: usize = 1 << 20;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    against: Against,
    is_unfinished: bool,
    tape: SavedTapeGame,
    /// The numbers of the squares in each turn.
    modern_turns: Vec<ByteBuf>,
    level: Option<Level>,
    weakest_reply: Option<Level>,
    is_modern_counted: bool,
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
        let turns = self.modern.records().iter().flat_map(|it| &it.played);
        let saved = Saved {
            against: self.against,
            is_unfinished: self.is_unfinished(),
            tape: self.tape.saved(),
            modern_turns: turns.map(|(_, turn)| turn.numbers().into()).collect(),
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
        if std::mem::replace(&mut self.clock, clock) <= clock && is_same {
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
            let (side, turn) = (self.modern.side_to_move(), Turn::of_numbers(numbers)?);
            self.modern.play_for(side, turn.path()).ok()?;
        }
        // A game that is not in use leaves the player's choice of level alone.
        let is_in_use = saved.against == Against::Modern || !saved.modern_turns.is_empty();
        if let Some(level) = saved.level.filter(|_| is_in_use) {
            self.modern.set_level(level);
        }
        self.against = saved.against;
        self.tape.adopt(saved.tape, self.clock);
        (self.weakest_reply, self.is_modern_counted) =
            (saved.weakest_reply, saved.is_modern_counted);
        (self.reply, self.hint, self.needs_prompt) = (None, None, false);
        self.typed.clear();
        Some(())
    }

    /// The game on the board decides, unless the player has yet to move in it.
    fn is_unfinished(&self) -> bool {
        let is_going = match self.against {
            _ if has_player_moved(self.records()) => self.outcome().is_none(),
            Against::Tape => !self.modern.records().is_empty() && self.modern.outcome().is_none(),
            Against::Modern => has_player_moved(self.tape.records()) && !self.tape.is_counted(),
        };
        is_going && self.tape.program().is_some()
    }
}
