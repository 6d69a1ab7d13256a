//! Says why a program from a recording may not be exact. There is no checksum to settle it.

use std::sync::Arc;

use zeddy_basic::syntax::is_as_typed;

use super::bits::Bit;
use crate::damage::{ClearBits, Fault, FaultKind, Faults};
use crate::phrases::counted;
use crate::{Computer, Program, Time, header};

/// The doubts that a warning gives one by one.
const DOUBTS_SHOWN: usize = 4;
/// A longer line is not searched for a wrong bit.
const LONGEST_SEARCHED: usize = 256;

/// The bits of a whole program that may be wrong.
#[derive(Clone, Debug, Default)]
pub(crate) struct Doubts {
    pub(super) count: usize,
    /// How many of them are faults that the program's own rules have mended.
    mended: usize,
    /// The first few.
    pub(super) first: Vec<Doubt>,
    /// Its other bits, for another copy to complete.
    pub(super) clear_bits: Option<Arc<ClearBits>>,
    pub(super) faults: Faults,
}

/// A bit that may be wrong.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Doubt {
    time: u64,
    /// The address of its byte, or `None` in the name.
    address: Option<u16>,
    is_mended: bool,
}

impl Doubt {
    pub(super) fn new(time: u64, address: Option<u16>, is_mended: bool) -> Self {
        Self {
            time,
            address,
            is_mended,
        }
    }
}

impl Doubts {
    pub(super) fn of(all: impl Iterator<Item = Doubt>) -> Self {
        let (mut doubts, mut all) = (Self::default(), Vec::from_iter(all));
        all.sort_by_key(|doubt| doubt.time);
        all.into_iter().rev().for_each(|it| doubts.count_first(it));
        doubts
    }

    /// Adds one that comes before the others, and that is a fault by itself.
    pub(super) fn add_first(&mut self, bit: Bit, address: Option<u16>, is_mended: bool) {
        let kind = if is_mended {
            FaultKind::Mended
        } else {
            FaultKind::Doubtful
        };
        let fault = Fault::new(kind, bit.time..bit.end(), address);
        self.faults.add([fault]);
        self.count_first(Doubt::new(bit.time, address, is_mended));
    }

    fn count_first(&mut self, doubt: Doubt) {
        self.count += 1;
        self.mended += usize::from(doubt.is_mended);
        self.first.insert(0, doubt);
        self.first.truncate(DOUBTS_SHOWN);
    }

    /// The warning for a program that was heard at some time with these doubts.
    pub(super) fn warning(&self, program: &Program, at: Time) -> Option<String> {
        let is_zx80 = program.computer() == Computer::Zx80;
        let title = program.subject();
        let is_tiny = !is_zx80 && header::is_tiny(program.image());
        let flaw = if is_tiny { None } else { program.flaw() };
        if self.count == 0 {
            let flaw = flaw.map(str::to_owned).or_else(|| slipped_line(program))?;
            return Some(format!(
                "{title} at {at} was read clearly, but {flaw}; it may be protected, or damaged"
            ));
        }
        let place = |doubt: &Doubt| match doubt.address {
            Some(address) => {
                let part = program.part_at(address).map(|part| format!(", {part}"));
                let (time, part) = (Time(doubt.time), part.unwrap_or_default());
                format!("{time} (address {address}{part})")
            }
            None => format!("{} (in the name)", Time(doubt.time)),
        };
        let mut places: Vec<String> = self.first.iter().map(place).collect();
        places.dedup();
        let doubtful = self.count - self.mended;
        let counts = match (doubtful, self.mended) {
            (_, 0) => counted(doubtful, "doubtful bit"),
            (0, mended) => counted(mended, "mended fault"),
            (_, mended) => {
                counted(doubtful, "doubtful bit") + " and " + &counted(mended, "mended fault")
            }
        };
        let more = (self.count > self.first.len()).then_some(" and later");
        let flaw = flaw.map(|flaw| format!(", and {flaw}"));
        Some(format!(
            "{title} has {counts}, at {}{}{}",
            places.join(", "),
            more.unwrap_or_default(),
            flaw.unwrap_or_default()
        ))
    }
}

/// Lost samples can turn a 1 into a perfect 0. That shows if it leaves the program's only odd line.
fn slipped_line(program: &Program) -> Option<String> {
    let mut odd = program.odd_lines();
    let line = odd.next().filter(|it| it.body.len() <= LONGEST_SEARCHED)?;
    let is_mended_by = |bit: usize| {
        let mut body = line.body.to_vec();
        body[bit / 8] ^= 1 << (bit % 8);
        is_as_typed(&body)
    };
    let number = line.number;
    (odd.next().is_none() && (0..8 * line.body.len()).any(is_mended_by))
        .then(|| format!("line {number} is one bit away from what could be typed"))
}
