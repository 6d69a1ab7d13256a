//! The fast path's three shortcuts: a [burst](super::burst) of instructions, a row of characters and a whole HALT.
//!
//! Each stops no later than the first step after which the plain path could see an interrupt, a
//! trap or its deadline.

use super::burst::try_burst;
use super::exact_bus::{A6, ExactBus};
use crate::graphics::{Batch, FETCH, HALT, PATTERN_READ, is_character};
use crate::memory::Memory;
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
        let is_drawn = pc >= bus.board.display_start()
            && is_character(bus.board.memory.read(Memory::opcode_address(pc)));
        let shortcut = if is_drawn {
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
    if board.ula.nmi_on || traps.any_high() {
        return None;
    }
    let pattern_read = board.clock + PATTERN_READ;
    board.catch_up_picture(pattern_read);
    let line_end = board
        .ula
        .next_hsync
        .min(board.television.unprompted_flyback());
    let unbroken = fetches_until(board.clock, bus.deadline).clamp(1, fetches_until_int(cpu));
    let most = unbroken.min(fetches_until(pattern_read, line_end)) as usize;
    let Batch { count, next } = Batch::at(&board.memory, cpu.pc, most);

    board.show_characters(cpu.pc, count, cpu.refresh_address());
    // A row of text goes on into its HALT, if nothing can stop the CPU before its first halted cycle.
    if count + 1 < most && next == HALT {
        cpu.pc = cpu.pc.wrapping_add(count as u16 + 1);
        cpu.halted = true;
        skip_fetches(cpu, bus, unbroken);
        return Some(cpu.pc);
    }
    skip_fetches(cpu, bus, count as u64);
    Some(cpu.pc.wrapping_sub(1))
}

/// How many fetches start in a span of time.
#[inline(always)]
fn fetches_until(from: u64, until: u64) -> u64 {
    (until + (FETCH - 1)).saturating_sub(from) / FETCH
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
