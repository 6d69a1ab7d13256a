//! The Quicksilva sound board: an AY chip that listens to the last two bytes of the 16K pack.

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::{Feature, Sound};

pub(crate) const DATA: u16 = 0x7FFE;
const SELECT: u16 = 0x7FFF;

const VOLUMES: [u8; 3] = [8, 9, 10];
const VOLUME_BITS: u8 = 0x1F;
/// Writes this close together are the halves of a word, from one instruction.
const WORD_TIME: u64 = 4;
const NO_REGISTER: u8 = 0xFF;

/// The board, or what it would hold if it were fitted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct QsSound {
    selected: u8,
    pub(crate) registers: [u8; 16],
    last_write: u64,
}

impl QsSound {
    pub(crate) fn decodes(address: u16) -> bool {
        matches!(address, DATA | SELECT)
    }
}

impl Board {
    /// The CPU writes to one of the board's addresses. The RAM takes the byte too.
    pub(crate) fn write_qs_sound(&mut self, now: u64, address: u16, value: u8) {
        let board = &mut self.qs_sound;
        let is_word = now.abs_diff(std::mem::replace(&mut board.last_write, now)) <= WORD_TIME;
        // The machine stack starts here, so a word is no sign of a sound program.
        if is_word && !self.config.qs_sound {
            board.selected = NO_REGISTER;
        } else if address == SELECT {
            board.selected = value;
        } else if let Some(held) = board.registers.get_mut(usize::from(board.selected)) {
            *held = value;
            let register = board.selected;
            if self.config.qs_sound {
                self.sounds.note(now, Sound::QsAy { register, value });
            } else if VOLUMES.contains(&register) && (1..=VOLUME_BITS).contains(&value) {
                self.notice_qs_sound(now);
            }
        }
    }

    /// Nothing can be heard until a volume is turned up, so a board fitted then has missed nothing.
    fn notice_qs_sound(&mut self, now: u64) {
        self.demand(Feature::QsSound, DATA);
        if self.config.qs_sound {
            for (register, value) in (0..).zip(self.qs_sound.registers) {
                self.sounds.note(now, Sound::QsAy { register, value });
            }
        }
    }
}
