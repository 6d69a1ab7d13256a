//! The fast path's three shortcuts: a burst of instructions, a row of characters and a whole HALT.
//!
//! Each stops no later than the first step after which the plain path could see an interrupt, a
//! trap or its deadline.

use zeddy_z80::LONGEST_STEP;

use super::exact_bus::{A6, ExactBus};
use super::fast_bus::FastBus;
use crate::board::Board;
use crate::graphics::{FETCH, HALT, PATTERN_READ, count_characters, is_character, rest_of_block};
use crate::memory::Memory;
use crate::traps::LATER_FETCHES;
use crate::ula::NMI_SETUP;
use crate::{Cpu, Traps};

/// Executes one or more steps, and returns the address of the last.
#[inline(always)]
pub(super) fn advance(cpu: &mut Cpu, bus: &mut ExactBus<()>, traps: &Traps) -> u16 {
    let pc = cpu.pc;
    if cpu.halted {
        skip_halt(cpu, bus);
        return pc;
    }
    if cpu.is_at_instruction() && bus.board.ula.nmi_edge.is_none() {
        let shortcut = if pc >= bus.board.display_start() {
            show_row(cpu, bus, traps)
        } else {
            try_burst(cpu, bus, traps)
        };
        if let Some(last) = shortcut {
            return last;
        }
    }
    cpu.execute(bus);
    pc
}

#[inline(always)]
fn skip_halt(cpu: &mut Cpu, bus: &mut ExactBus<()>) {
    let ula = &bus.board.ula;
    let nmi = ula.nmi_edge.or(ula.nmi_on.then_some(ula.next_hsync));
    let until = nmi.map_or(bus.deadline, |edge| bus.deadline.min(edge + NMI_SETUP));
    let count = fetches_until(bus.board.clock, until).clamp(1, fetches_until_int(cpu));
    skip_fetches(cpu, bus, count);
}

#[inline(always)]
fn show_row(cpu: &mut Cpu, bus: &mut ExactBus<()>, traps: &Traps) -> Option<u16> {
    let board = &mut *bus.board;
    let first = board.memory.read(Memory::opcode_address(cpu.pc));
    if board.ula.nmi_on || traps.any_high() || !is_character(first) {
        return None;
    }
    let pattern_read = board.clock + PATTERN_READ;
    board.catch_up_picture(pattern_read);
    let line_end = board
        .ula
        .next_hsync
        .min(board.television.unprompted_flyback());
    let most = fetches_until(pattern_read, line_end)
        .min(fetches_until(board.clock, bus.deadline).max(1))
        .min(fetches_until_int(cpu)) as usize;
    let count = count_characters(&board.memory, cpu.pc, most);

    board.show_characters(cpu.pc, count, cpu.refresh_address());
    // A row of text goes on into its HALT, if nothing can stop the CPU before its first halted cycle.
    let next = rest_of_block(&board.memory, cpu.pc).get(count);
    if count + 1 < most && next == Some(&HALT) {
        skip_fetches(cpu, bus, count as u64 + 1);
        cpu.halted = true;
        skip_halt(cpu, bus);
        return Some(cpu.pc);
    }
    skip_fetches(cpu, bus, count as u64);
    Some(cpu.pc.wrapping_sub(1))
}

/// How many fetches start in a span of time.
#[inline(always)]
fn fetches_until(from: u64, until: u64) -> u64 {
    until.saturating_sub(from).div_ceil(FETCH)
}

/// How many fetches run up to and including the one whose refresh address brings INT.
#[inline(always)]
fn fetches_until_int(cpu: &Cpu) -> u64 {
    let refresh = cpu.refresh_address();
    match (cpu.iff1, refresh & A6) {
        (false, _) => u64::MAX,
        (true, 0) => 1,
        (true, _) => u64::from(A6 - refresh % A6) + 1,
    }
}

#[inline(always)]
fn skip_fetches(cpu: &mut Cpu, bus: &mut ExactBus<()>, count: u64) {
    cpu.skip_cycles(count);
    bus.board.clock += count * FETCH;
    // Only A6 matters, so the borrow from bit 7 does no harm.
    bus.address = cpu.refresh_address().wrapping_sub(1);
}

#[inline(always)]
fn try_burst(cpu: &mut Cpu, bus: &mut ExactBus<()>, traps: &Traps) -> Option<u16> {
    let board = &mut *bus.board;
    let mut limit = bus.deadline;
    if board.ula.nmi_on {
        limit = limit.min(board.ula.next_hsync.saturating_sub(LONGEST_STEP));
        if board.clock < board.ula.hsync_end {
            return None;
        }
    }
    if cpu.iff1 || board.clock >= limit || !is_plain_code(board, cpu.pc) {
        return None;
    }
    let (last, used_port) = burst(cpu, board, limit, traps);
    if used_port {
        bus.deadline = 0;
    }
    Some(last)
}

/// Whether an address is in the ROM, or in RAM and clear of the display. The run loop watches for
/// crossings, and for code in between.
#[inline(always)]
fn is_plain_code(board: &Board, pc: u16) -> bool {
    !board.memory.vacant().contains(&pc) && pc < board.display_start() - LATER_FETCHES
}

/// Runs instructions back to back. Returns the address of the last, and whether it used a port.
#[inline(never)]
fn burst(cpu: &mut Cpu, board: &mut Board, limit: u64, traps: &Traps) -> (u16, bool) {
    let mut bus = FastBus {
        clock: board.clock,
        board,
        limit,
    };
    let mut last = cpu.pc;
    let is_clear = traps.clear_way_from(cpu.pc);
    cpu.run(&mut bus, |bus, pc| {
        let go_on = bus.clock < bus.limit && is_clear(pc);
        if go_on {
            last = pc;
        }
        go_on
    });
    bus.board.clock = bus.clock;
    (last, bus.limit == 0)
}
