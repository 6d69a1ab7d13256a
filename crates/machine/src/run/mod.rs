//! Running the machine.
//!
//! The plain path takes one step at a time on a bus that models every cycle. The fast path is the
//! same loop, but takes a shortcut wherever one gives the same result.

mod burst;
mod exact_bus;
mod fast_bus;
mod shortcuts;

use crate::board::Board;
use crate::memory::Memory;
use crate::{Cpu, Executed, Machine, Probe, Traps};
use exact_bus::ExactBus;

/// Why a run ended. Of reasons that coincide, a trap comes first, and a frame before the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The clock reached the time asked for.
    Deadline,
    /// The television finished a frame.
    Frame,
    /// The next instruction is at this trapped address.
    Trap(u16),
    /// Code in RAM entered the guarded ROM at an address that is no entry point.
    StrayEntry {
        /// The jump or call.
        from: u16,
        /// Its target.
        to: u16,
    },
    /// The probe asked to stop.
    Probe,
    /// A ZXpand has begun to wait for [`Machine::answer_card`].
    Card,
}

impl Machine {
    /// Runs until the clock reaches `until`, a frame ends or a trap is met.
    ///
    /// It takes at least one step, and ends between instructions, after the response to any
    /// interrupt. How a stretch of time is cut into runs never changes the outcome.
    pub fn run(&mut self, until: u64, traps: &Traps) -> Stop {
        run(
            &mut self.cpu,
            &mut self.board,
            until,
            traps,
            &mut (),
            shortcuts::advance,
        )
    }

    /// The same as [`Machine::run`], but several times slower, with a probe that sees every step.
    pub fn run_probed(&mut self, until: u64, traps: &Traps, probe: &mut dyn Probe) -> Stop {
        run(
            &mut self.cpu,
            &mut self.board,
            until,
            traps,
            probe,
            |cpu, bus, _| {
                let pc = cpu.pc;
                cpu.execute(bus);
                pc
            },
        )
    }
}

/// `advance` executes one or more steps, stopping at any after which an interrupt or a stop may be
/// due, and returns the address of the last.
#[inline(always)]
fn run<P: Probe + ?Sized>(
    cpu: &mut Cpu,
    board: &mut Board,
    until: u64,
    traps: &Traps,
    probe: &mut P,
    advance: impl Fn(&mut Cpu, &mut ExactBus<P>, &Traps) -> u16,
) -> Stop {
    board.follow_pc(cpu.pc);
    let frames = board.television.frames();
    let deadline = until.min(board.television.earliest_frame_end());
    let mut bus = ExactBus::new(board, probe, deadline);
    let stop = loop {
        let start = bus.board.clock;
        bus.board.notice_step(cpu);
        let pc = advance(cpu, &mut bus, traps);
        let stray = enter_rom(bus.board, traps, pc, cpu);
        let interrupt = cpu.respond(&mut bus);
        bus.board.follow_pc(cpu.pc);
        let end = bus.board.clock;
        bus.probe_hit |= bus.probe.executed(
            &Executed {
                pc,
                start,
                end,
                interrupt,
            },
            cpu,
        );

        if traps.contains(cpu.pc) && cpu.is_at_instruction() {
            break Stop::Trap(cpu.pc);
        } else if let Some(stop) = stray {
            break stop;
        } else if bus.probe_hit {
            break Stop::Probe;
        } else if end >= bus.deadline {
            bus.board.catch_up_picture(end);
            if bus.board.television.frames() != frames {
                break Stop::Frame;
            } else if bus.board.zxpand.has_asked {
                break Stop::Card;
            } else if end >= until {
                break Stop::Deadline;
            }
            bus.deadline = until.min(bus.board.television.earliest_frame_end());
        }
    };
    board.settle();
    stop
}

/// If the step at `from` has entered the ROM, sends it on to the annex's routine for that address,
/// or else judges it by the guard.
#[inline(always)]
fn enter_rom(board: &Board, traps: &Traps, from: u16, cpu: &mut Cpu) -> Option<Stop> {
    let to = cpu.pc;
    let guard = traps.rom_entries();
    if !enters_watched_rom(board, traps, from, to) || guard.is_some_and(|it| it.contains(&to)) {
        return None;
    }
    if let Some(routine) = board.rom.annex().and_then(|annex| annex.routine_for(to)) {
        cpu.pc = routine;
        return None;
    }
    guard.map(|_| Stop::StrayEntry { from, to })
}

/// Whether a step has entered a ROM that has a guard or an annex, and not by returning.
#[inline(always)]
fn enters_watched_rom(board: &Board, traps: &Traps, from: u16, to: u16) -> bool {
    (to..from).contains(&(board.memory.vacant().start - 1))
        && (traps.rom_entries().is_some() || board.rom.annex().is_some())
        && !is_return(&board.memory, from)
}

/// Whether the jump at an address is RET, RET cc, RETI or RETN, the only jumps with an ED prefix.
fn is_return(memory: &Memory, address: u16) -> bool {
    let opcode = memory.read(Memory::opcode_address(address));
    matches!(opcode, 0xC9 | 0xED) || opcode & 0xC7 == 0xC0
}
