//! The overlay's work that needs no file: its routines, the joystick in INKEY$, and its statements.

use serde::{Deserialize, Serialize};
use zeddy_basic::charset::{self, INVERSE, NEWLINE, NUMBER_MARK, QUOTE, SPACE};
use zeddy_basic::{Number, keyword, sysvar};
use zeddy_machine::{Cpu, Feature, Key, Machine, Traps};

use super::Drive;
use crate::basic::{NO_KEY, STACK_ENTRY};
use crate::hooks::{Hook, Hooks};
use crate::keymap;

/// The routine that loads, saves or deletes, which is the session's to serve.
pub(crate) const FILE_ROUTINE: u16 = 0x1FF8;
const WAIT_ROUTINE: u16 = 0x1FF6;
const STRING_ROUTINE: u16 = 0x1FFA;
const TRANSFER_ROUTINE: u16 = 0x1FFC;
const JOYSTICK_ROUTINE: u16 = 0x1FFE;
/// The routine that takes a ZXPAND command, which is also the session's.
pub(crate) const VERB_ROUTINE: u16 = 0x1FF2;
const ROUTINES: [u16; 6] = [
    VERB_ROUTINE,
    WAIT_ROUTINE,
    FILE_ROUTINE,
    STRING_ROUTINE,
    TRANSFER_ROUTINE,
    JOYSTICK_ROUTINE,
];

const REWIND_PORT: u16 = 0x0007;
const DATA_PORT: u16 = 0x4007;
pub(crate) const CONTROL_PORT: u16 = 0xE007;
pub(crate) const OVERLAY_OFF: u8 = 0xB0;
pub(super) const RAM_LOW: u8 = 0xB2;
pub(super) const RAM_HIGH: u8 = 0xB3;

/// The tokens that the overlay takes for its own statements.
pub(crate) const CAT: u8 = 0xFF;
pub(crate) const CONFIG: u8 = 0xE2;
pub(crate) const VERB: u8 = 0xE1;

/// The longest string that a routine takes.
const LONGEST_STRING: usize = 255;
/// A line's number and length.
const LINE_HEADER: u16 = 4;

fn may_have_one(machine: &Machine) -> bool {
    let config = machine.config();
    (config.zxpand || config.on_demand.contains(Feature::Zxpand)) && !machine.rom().is_4k()
}

/// Whether a call to an address is served here, by a ZXpand that is fitted or will be.
pub(crate) fn serves(machine: &Machine, address: u16) -> bool {
    ROUTINES.contains(&address) && may_have_one(machine)
}

/// They do not change when a ZXpand is fitted on demand, so a replay can set them once.
pub(crate) fn set_traps(machine: &Machine, hooks: Option<&Hooks>, traps: &mut Traps) {
    if may_have_one(machine) {
        let inkey = hooks.and_then(|hooks| hooks.inkey_scanned);
        for address in ROUTINES.into_iter().chain(inkey) {
            traps.insert(address);
        }
    }
}

/// Does the work of any routine that the machine has stopped at, unless it needs the card.
pub(crate) fn meet_trap(machine: &mut Machine, hooks: Option<&Hooks>, drive: &Drive, at: u16) {
    if serves(machine, at) {
        machine.demand_zxpand(at);
    }
    if !machine.has_overlay() || machine.rom().is_4k() {
        return;
    }
    match at {
        WAIT_ROUTINE => machine.cpu_mut().a = machine.read_zxpand(),
        STRING_ROUTINE => {
            let codes = string_at_de(machine).into_iter().map(|it| it & !INVERSE);
            fill_buffer(machine, codes.chain([0]).collect());
        }
        TRANSFER_ROUTINE => transfer(machine),
        JOYSTICK_ROUTINE => {
            let value = machine.joystick().port_value();
            let cpu = machine.cpu_mut();
            (cpu.a, cpu.b, cpu.c) = (value, 0, value);
        }
        _ if hooks.is_some_and(|hooks| hooks.inkey_scanned == Some(at)) => {
            return add_joystick_key(machine, drive);
        }
        _ => return,
    }
    *machine.cpu_mut() = after_return(machine);
}

/// The CPU as a RET would leave it.
pub(super) fn after_return(machine: &Machine) -> Cpu {
    let mut cpu = machine.cpu().clone();
    (cpu.pc, cpu.sp) = (machine.peek_word(cpu.sp), cpu.sp.wrapping_add(STACK_ENTRY));
    cpu
}

/// The string that a routine is given, whose last code is inverse.
pub(crate) fn string_at_de(machine: &Machine) -> Vec<u8> {
    let text = machine.memory()[machine.cpu().de().into()..]
        .iter()
        .take(LONGEST_STRING);
    let length = text.clone().take_while(|&code| code & INVERSE == 0).count() + 1;
    text.take(length).copied().collect()
}

fn fill_buffer(machine: &mut Machine, bytes: Vec<u8>) {
    machine.write_zxpand(REWIND_PORT, 0xFF);
    for byte in bytes {
        machine.write_zxpand(DATA_PORT, byte);
    }
}

/// Moves L bytes at DE: from the buffer if A is 0, and else to it.
fn transfer(machine: &mut Machine) {
    let cpu = machine.cpu();
    let (start, count) = (cpu.de(), u16::from(cpu.l.wrapping_sub(1)) + 1);
    let addresses = (0..count).map(|offset| start.wrapping_add(offset));
    if cpu.a == 0 {
        machine.write_zxpand(REWIND_PORT, 0);
        for address in addresses {
            let byte = machine.read_zxpand();
            machine.poke(address, byte);
        }
    } else {
        fill_buffer(machine, addresses.map(|at| machine.peek(at)).collect());
    }
    let cpu = machine.cpu_mut();
    [cpu.d, cpu.e] = start.wrapping_add(count).to_be_bytes();
}

/// INKEY$ has scanned the keyboard into HL. With no key down, it gets the joystick's.
fn add_joystick_key(machine: &mut Machine, drive: &Drive) {
    const COLUMNS: usize = 5;
    if machine.cpu().hl() == NO_KEY
        && let Some((_, keys)) = drive
            .joystick_code(machine.joystick())
            .and_then(keymap::chord)
        && let Some(index) = Key::ALL.iter().rposition(|&key| keys.contains(key))
    {
        let cpu = machine.cpu_mut();
        (cpu.h, cpu.l) = (!(2 << (index % COLUMNS)), !(1 << (index / COLUMNS)));
    }
}

/// CAT, CONFIG and ZXPAND take a string, as LOAD does. So each is swapped for LOAD in memory, from
/// the start of its line until the firmware has worked that string out. CAT alone is swapped for REM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SwappedStatement {
    address: u16,
    token: u8,
}

impl SwappedStatement {
    /// Swaps the statement of the line that is about to run, if it is the overlay's.
    pub(crate) fn swap(machine: &mut Machine, hook: Hook) -> Option<Self> {
        if !machine.has_overlay() || machine.rom().is_4k() {
            return None;
        }
        let next_line = machine.peek_word(sysvar::NXTLIN);
        // Sinclair's ROM has yet to step into the line at its hook, and ours has done so.
        let start = match hook {
            Hook::LineAccepted => machine.peek_word(sysvar::E_LINE),
            Hook::LineStart
                if machine.peek_word(next_line).swap_bytes() == machine.peek_word(sysvar::PPC) =>
            {
                next_line.checked_add(LINE_HEADER)?
            }
            Hook::LineStart => machine.peek_word(sysvar::CH_ADD),
            _ => return None,
        };
        let line = &machine.memory()[start.into()..];
        let offset = last_statement(line)?;
        let (token, rest) = line[offset..].split_first()?;
        let mut operand = rest.iter().copied().filter(|&code| code != SPACE);
        let first_two = [operand.next()?, operand.next()?];
        let is_string = first_two[0] == QUOTE || charset::to_char(first_two[1]) == '$';
        let stand_in = match (*token, first_two[0]) {
            (CAT | VERB, _) if machine.config().printer => return None,
            (CAT, NEWLINE) if !line[..offset].contains(&keyword::THEN) => keyword::REM,
            (CAT | CONFIG | VERB, _) if is_string && first_two[0] != NEWLINE => keyword::LOAD,
            _ => return None,
        };
        let (address, token) = (start + offset as u16, *token);
        machine.poke(address, stand_in);
        Some(Self { address, token })
    }

    /// Puts the token back at the next hook, and returns it if its statement has been reached.
    pub(crate) fn put_back(self, machine: &mut Machine, hook: Hook) -> Option<u8> {
        let is_reached = machine.peek(self.address) == keyword::REM || hook == Hook::LoadStart;
        machine.poke(self.address, self.token);
        is_reached.then_some(self.token)
    }
}

/// Where a line's statement begins, or the one after its last THEN.
fn last_statement(line: &[u8]) -> Option<usize> {
    let (mut offset, mut start, mut is_quoted) = (0, None, false);
    loop {
        match *line.get(offset)? {
            NEWLINE => return start,
            keyword::REM if start.is_none() => return None,
            code if start.is_none() && keyword::is_statement(code) => start = Some(offset),
            QUOTE => is_quoted = !is_quoted,
            NUMBER_MARK => offset += Number::SIZE,
            keyword::THEN if !is_quoted => start = None,
            _ => {}
        }
        offset += 1;
    }
}
