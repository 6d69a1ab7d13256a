//! A snapshot for a host that saves and loads one many times a second, to rewind or to run ahead.

use std::path::Path;

use flate2::Compression;
use serde::{Deserialize, Serialize};
use zeddy_tape::Tape;

use super::container;
use super::contents::Contents;
use crate::{FileError, Session};

const SIGNATURE: &[u8] = b"ZEDDYMOM";

#[derive(Serialize, Deserialize)]
struct Moment {
    contents: Contents,
    /// If the tape is left out: its position, and whether it is playing.
    place_on_tape: Option<(u64, bool)>,
    /// It decides whether the next SAVE is instant.
    saves_since_prompt: u32,
}

impl Session {
    /// The present moment, not compressed, and without the tape if that is the one that is `known`.
    pub fn save_moment(&self, known: Option<&Tape>) -> Vec<u8> {
        let mut state = self.now().clone();
        let is_known = |tape: &mut Tape| known.is_some_and(|it| it.is_clone_of(tape));
        let place = (
            state.machine.tape_position(),
            state.machine.cassette().is_playing(),
        );
        let moment = Moment {
            place_on_tape: state.tape.take_if(is_known).map(|_| place),
            contents: Contents::of(&state),
            saves_since_prompt: self.deck.saves_since_prompt,
        };
        container::pack_with(SIGNATURE, &moment, Compression::none())
    }

    /// Goes to such a moment, with the keys that were held then. If that fails, nothing has changed.
    pub fn load_moment(&mut self, bytes: &[u8], known: Option<&Tape>) -> Result<(), FileError> {
        let refused = |cause| FileError::new(Path::new("The state"), cause);
        let moment: Moment = container::unpack(SIGNATURE, bytes).map_err(refused)?;
        let roms = [self.now().firmware(), &self.setup.firmware].into_iter();
        let state = moment
            .contents
            .into_state(roms.chain(&self.setup.spare_firmware));
        let mut state = state.map_err(refused)?;
        if let Some((tape, (position, is_playing))) = known.zip(moment.place_on_tape) {
            super::tape::put_in(tape, position, is_playing, &mut state.machine);
            state.tape = Some(tape.clone());
        }
        self.start_history_at(state);
        self.deck.saves_since_prompt = moment.saves_since_prompt;
        Ok(())
    }
}
