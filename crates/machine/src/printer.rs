//! The ZX Printer and TS2040: a stylus that crosses the paper while the motor runs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Model;

/// 256 dots, with the leftmost in bit 7 of the first byte.
pub(crate) type Row = [u8; 32];

const DOTS: u16 = 256;
/// Places in one turn of the belt: the dots, then the stretch off the paper.
const PLACES: u16 = 384;
/// T-states from one place to the next at full speed.
const PLACE_TIME: u64 = 512;
/// A motor left running feeds paper for ever, so the oldest half goes when there is this much.
const MOST_ROWS: usize = 16_384;

const SLOW: u8 = 0x02;
const STOP: u8 = 0x04;
const STYLUS: u8 = 0x80;

const ENCODER: u8 = 0x01;
const AT_PAPER: u8 = 0x80;
/// Bit 6 is low because the printer is there.
const UNUSED_STATUS: u8 = 0x3E;

/// Whether the model's printer answers a port.
pub(crate) fn decodes(model: Model, port: u16) -> bool {
    const A2: u16 = 0x04;
    const A7: u16 = 0x80;
    port & A2 == 0 && (model == Model::Zx81 || port & A7 != 0)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Printer {
    paper: Arc<Vec<Row>>,
    row: Row,
    place: u16,
    /// When the stylus reaches the next place, while the motor runs.
    next_move: Option<u64>,
    /// The last byte written.
    control: u8,
    latches: u8,
}

impl Printer {
    pub(crate) fn new() -> Self {
        Self {
            paper: Arc::default(),
            row: Row::default(),
            place: DOTS,
            next_move: None,
            control: STOP,
            latches: 0,
        }
    }

    /// The printer after its power has been off. The paper stays.
    pub(crate) fn restarted(&self) -> Self {
        Self {
            paper: Arc::clone(&self.paper),
            ..Self::new()
        }
    }

    pub(crate) fn paper(&self) -> &[Row] {
        &self.paper
    }

    pub(crate) fn tear_off(&mut self) {
        self.paper = Arc::default();
    }

    pub(crate) fn read(&mut self, now: u64) -> u8 {
        self.advance(now);
        UNUSED_STATUS | self.latches | self.control & STYLUS
    }

    pub(crate) fn write(&mut self, model: Model, now: u64, value: u8) {
        self.advance(now);
        // The TS2040 has one speed.
        self.control = if model == Model::Zx81 {
            value
        } else {
            value & !SLOW
        };
        if std::mem::take(&mut self.latches) & ENCODER != 0 {
            self.mark_dot();
        }
        if value & STOP == 0 {
            self.next_move.get_or_insert(now + PLACE_TIME);
        } else {
            self.next_move = None;
            if self.place == DOTS - 1 {
                self.move_on();
            }
        }
    }

    pub(crate) fn advance(&mut self, now: u64) {
        while let Some(time) = self.next_move.filter(|&time| time <= now) {
            let slowness = if self.control & SLOW == 0 { 1 } else { 2 };
            self.next_move = Some(time + PLACE_TIME * slowness);
            self.move_on();
        }
    }

    fn move_on(&mut self) {
        self.place = (self.place + 1) % PLACES;
        self.latches |= ENCODER;
        match self.place {
            0 => self.latches |= AT_PAPER,
            DOTS => self.feed(),
            _ => {}
        }
        self.mark_dot();
    }

    /// A dot takes the stylus as it is held, or as the first write after the encoder's pulse sets it.
    fn mark_dot(&mut self) {
        if let Some(byte) = self.row.get_mut(usize::from(self.place / 8)) {
            let shift = self.place % 8;
            *byte = *byte & !(STYLUS >> shift) | (self.control & STYLUS) >> shift;
        }
    }

    fn feed(&mut self) {
        let paper = Arc::make_mut(&mut self.paper);
        if paper.len() >= MOST_ROWS {
            paper.drain(..MOST_ROWS / 2);
        }
        paper.push(std::mem::take(&mut self.row));
    }

    /// Whether the mechanism makes sense for a printer that has caught up with `now`.
    pub(crate) fn is_valid(&self, now: u64) -> bool {
        let soon = now..=now + 2 * PLACE_TIME;
        self.place < PLACES && self.next_move.is_none_or(|time| soon.contains(&time))
    }
}
