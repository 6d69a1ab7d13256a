//! The shortcuts for steps that only fetch: a row of characters, and a whole HALT.
//!
//! Each stops no later than the first step after which the plain path could see an interrupt, a
//! trap or its deadline.

use super::Progress;
use super::exact_bus::A6;
use super::fast_bus::FastBus;
use crate::board::Board;
use crate::graphics::{FETCH, HALT, PATTERN_READ};
use crate::memory::Memory;
use crate::ula::NMI_SETUP;
use crate::{Cpu, Fetches, Follower};

/// Runs a halted CPU up to its interrupt.
pub(super) fn skip_halt(
    cpu: &mut Cpu,
    board: &mut Board,
    progress: &mut Progress,
    follower: &mut impl Follower,
) {
    let ula = &board.ula;
    let nmi = ula.nmi_edge.or(ula.nmi_on.then_some(ula.next_hsync));
    let until = progress
        .deadline
        .min(nmi.map_or(u64::MAX, |edge| edge + NMI_SETUP));
    let mut bus = FastBus::new(board, progress, follower);
    let count = unbroken_fetches(cpu, bus.clock, until);
    skip_to_last(cpu, &mut bus, count);
    bus.finish();
}

/// Runs the characters at PC, of which there may be none, and a HALT that ends them.
#[inline(always)]
pub(super) fn show_row<F: Follower>(cpu: &mut Cpu, bus: &mut FastBus<F>) {
    let unbroken = unbroken_fetches(cpu, bus.clock, bus.progress.end);
    let (board, pc) = (&mut *bus.board, cpu.pc);
    let is_halt = |board: &Board, at| board.memory.read(Memory::opcode_address(at)) == HALT;
    let mut count = 0;
    if !is_halt(board, pc) {
        let pattern_read = bus.clock + PATTERN_READ;
        board.catch_up_picture(pattern_read);
        let line_end = board
            .television
            .earliest_flyback()
            .min(board.ula.next_hsync);
        let most = unbroken.min(fetches_until(pattern_read, line_end)) as usize;
        count = board.show_characters(bus.clock, pc, most, cpu.refresh_address()) as u64;
    }
    if count == unbroken || !is_halt(board, pc + count as u16) {
        skip_to_last(cpu, bus, count);
    } else if count + 1 == unbroken {
        skip_to_last(cpu, bus, unbroken);
        cpu.halted = true;
    } else {
        skip(cpu, bus, count + 1);
        cpu.halted = true;
        skip_to_last(cpu, bus, unbroken - (count + 1));
    }
}

/// How many fetches start from one time until another. The first always does.
#[inline(always)]
fn fetches_until(from: u64, until: u64) -> u64 {
    until.saturating_sub(from + 1) / FETCH + 1
}

/// The same, but no further than the one whose refresh address brings INT.
#[inline(always)]
fn unbroken_fetches(cpu: &Cpu, from: u64, until: u64) -> u64 {
    let (refresh, count) = (cpu.refresh_address(), fetches_until(from, until));
    match (cpu.iff1, refresh & A6) {
        (false, _) => count,
        (true, 0) => 1,
        (true, _) => count.min(u64::from(A6 - refresh % A6) + 1),
    }
}

/// Takes some fetches, and leaves the last as the step that is under way.
#[inline(always)]
fn skip_to_last<F: Follower>(cpu: &mut Cpu, bus: &mut FastBus<F>, count: u64) {
    skip(cpu, bus, count - 1);
    (bus.progress.pc, bus.progress.start) = (cpu.pc, bus.clock);
    bus.progress.is_halted = cpu.halted;
    bus.progress.address = cpu.refresh_address();
    cpu.skip_cycles(1);
    bus.clock += FETCH;
}

#[inline(always)]
fn skip<F: Follower>(cpu: &mut Cpu, bus: &mut FastBus<F>, count: u64) {
    let fetches = Fetches {
        pc: cpu.pc,
        start: bus.clock,
        count,
        is_halted: cpu.halted,
    };
    bus.follower.skipped(fetches, cpu.sp);
    cpu.skip_cycles(count);
    bus.clock = fetches.end();
}
