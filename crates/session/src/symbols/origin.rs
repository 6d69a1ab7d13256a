//! Works out which address a binary was assembled for, since the file does not say.
//!
//! Labels stand at a few kinds of place: the start, the end, where a relative jump goes, and after a
//! jump or a return. Those places are known as offsets, so each pair of a label and a place votes
//! for one origin.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use zeddy_basic::sysvar;
use zeddy_z80::Instruction;

use super::{LOWEST_RAM, Symbols};

/// The first byte of a REM that is the first line, for which most code is assembled.
const FIRST_REM: u16 = sysvar::PROGRAM + 5;
/// Names here are the system variables', and those below RAM are numbers or the ROM's routines.
const SYSTEM: Range<u16> = sysvar::ERR_NR..FIRST_REM;
/// Further on, a binary is ever more likely to be data, whose votes would be chance.
const MOST_INSTRUCTIONS: usize = 256;
/// With no symbols, an unusual origin must explain this many jumps and calls.
const LEAST_JUMPS: usize = 3;
/// RET, JP, JR and JP (HL).
const ENDINGS: [u8; 4] = [0xC9, 0xC3, 0x18, 0xE9];
const RELATIVE_JUMP_LENGTH: usize = 2;

/// The origins that fit best, likeliest first. There are none if nothing shows one.
pub(crate) fn likely_origins(bytes: &[u8], symbols: &Symbols) -> Vec<u16> {
    let (mut places, jumps) = places_and_jumps(bytes);
    let index = &symbols.index;
    let labels = index.by_address.keys().copied();
    let mut addresses: BTreeSet<u16> = labels.chain(index.sources.addresses()).collect();
    addresses.retain(|it| !SYSTEM.contains(it));
    let has_symbols = !addresses.is_empty();
    if has_symbols {
        places.extend([0, bytes.len() as u16]);
    } else {
        addresses = jumps;
    }
    let mut votes: BTreeMap<u16, usize> = BTreeMap::new();
    for address in &addresses {
        for origin in places
            .iter()
            .filter_map(|&place| address.checked_sub(place))
        {
            *votes.entry(origin).or_default() += 1;
        }
    }
    votes.retain(|&origin, &mut count| match origin {
        FIRST_REM => true,
        // A source with no ORG.
        0 => count > 1,
        _ => {
            origin >= LOWEST_RAM
                && !SYSTEM.contains(&origin)
                && (has_symbols || count >= LEAST_JUMPS)
        }
    });
    let most = votes.values().copied().max();
    votes.retain(|_, count| Some(*count) == most);
    let mut origins: Vec<u16> = votes.into_keys().collect();
    origins.sort_by_key(|origin| !addresses.contains(origin));
    // Data has no places to vote by, but most likely begins with its lowest label.
    origins.extend(addresses.range(FIRST_REM..).next().filter(|_| has_symbols));
    origins
}

/// The offsets inside the code at which a label is likely, and the addresses that it jumps to or calls.
fn places_and_jumps(bytes: &[u8]) -> (BTreeSet<u16>, BTreeSet<u16>) {
    let (mut places, mut jumps) = (BTreeSet::new(), BTreeSet::new());
    let byte = |at: u16| bytes.get(usize::from(at)).copied().unwrap_or(0);
    let code = Instruction::stream(0, byte).take(MOST_INSTRUCTIONS);
    for instruction in code.take_while(|it| usize::from(it.end()) <= bytes.len()) {
        match instruction.bytes().len() {
            RELATIVE_JUMP_LENGTH => places.extend(instruction.target()),
            _ => jumps.extend(instruction.target().filter(|&it| it >= LOWEST_RAM)),
        }
        places.extend(
            ENDINGS
                .contains(&instruction.bytes()[0])
                .then(|| instruction.end()),
        );
    }
    places.retain(|&place| place > 0 && usize::from(place) < bytes.len());
    (places, jumps)
}
