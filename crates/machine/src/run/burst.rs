//! The shortcut that runs instructions back to back, on the bus that only counts time.

use zeddy_z80::Aftermath;

use super::enters_watched_rom;
use super::exact_bus::ExactBus;
use super::fast_bus::FastBus;
use crate::annex::ANNEX;
use crate::board::Board;
use crate::graphics::{FETCH, is_character};
use crate::memory::{Memory, TOP_RAM};
use crate::traps::{LATER_FETCHES, Stretch};
use crate::ula::NMI_SETUP;
use crate::{Cpu, Traps};

const JP_HL: u8 = 0xE9;
const EXTENDED_PREFIX: u8 = 0xED;
const PREFIXES: [u8; 4] = [0xCB, 0xDD, EXTENDED_PREFIX, 0xFD];

/// Runs a burst if the next instruction allows, and returns the address of its last.
#[inline(always)]
pub(super) fn try_burst(cpu: &mut Cpu, bus: &mut ExactBus<()>, traps: &Traps) -> Option<u16> {
    let board = &*bus.board;
    let mut limit = bus.deadline;
    if board.ula.nmi_on {
        limit = limit.min(board.ula.next_hsync + NMI_SETUP);
        if board.clock < board.ula.hsync_end {
            return None;
        }
    }
    if cpu.iff1 {
        return None;
    }
    let stretch = plain_stretch(board, traps, cpu.pc)?;
    Some(burst(cpu, bus, limit, traps, stretch))
}

/// If the instruction at `pc` needs nothing of the run loop and draws nothing: the stretch of
/// addresses of which the same is true.
#[inline(always)]
fn plain_stretch(board: &Board, traps: &Traps, pc: u16) -> Option<Stretch> {
    if pc < board.display_start() - LATER_FETCHES {
        let is_plain = !(board.memory.vacant().contains(&pc) || ANNEX.contains(&pc));
        is_plain.then(|| traps.stretch(pc))
    } else {
        is_plain_in_display(&board.memory, pc).then_some(Stretch::NONE)
    }
}

/// Whether the display holds an instruction at `pc` whose fetches are like any others, as the ends
/// of a driver's rows are.
#[inline(always)]
fn is_plain_in_display(memory: &Memory, pc: u16) -> bool {
    let pair_at = |address: u16| memory.bytes()[address.into()..].first_chunk::<2>();
    TOP_RAM.contains(&pc.into())
        && pair_at(pc).is_some_and(|pair @ &[first, second]| {
            let fetches_more = || is_character(second) || second == EXTENDED_PREFIX;
            !(is_character(first) || fetches_more() && PREFIXES.contains(&first))
                && pair_at(Memory::opcode_address(pc)) == Some(pair)
        })
}

/// The stretch in which a burst can go on, after the instruction at `from` has left its own.
#[inline(never)]
fn next_stretch(board: &Board, traps: &Traps, from: u16, to: u16) -> Option<Stretch> {
    plain_stretch(board, traps, to)
        .filter(|_| !traps.contains(to) && !enters_watched_rom(board, traps, from, to))
}

#[inline(never)]
fn burst(
    cpu: &mut Cpu,
    exact: &mut ExactBus<()>,
    limit: u64,
    traps: &Traps,
    mut stretch: Stretch,
) -> u16 {
    let mut bus = FastBus::new(exact.board, limit);
    let mut last = cpu.pc;
    let is_clear = traps.clear_way();
    cpu.run(&mut bus, |bus, pc| {
        if bus.clock >= bus.limit {
            return false;
        }
        if !is_clear(stretch, pc) {
            std::hint::cold_path();
            match next_stretch(bus.board, traps, last, pc) {
                Some(next) => stretch = next,
                None => return false,
            }
        }
        bus.begin_instruction();
        last = pc;
        true
    });
    bus.pay_waits();
    let FastBus { board, clock, .. } = bus;
    board.clock = clock;
    // Each row of text is entered by EI and JP (HL), between which no interrupt comes.
    if cpu.aftermath == Aftermath::Ei
        && clock < bus.limit
        && !board.ula.nmi_on
        && is_clear(stretch, cpu.pc)
        && board.memory.read(cpu.pc) == JP_HL
    {
        (last, exact.address) = (cpu.pc, cpu.refresh_address());
        cpu.skip_cycles(1);
        cpu.pc = cpu.hl();
        board.clock += FETCH;
    }
    if bus.has_used_port {
        exact.deadline = 0;
    }
    last
}
