//! Running the machine.
//!
//! The plain path takes one step at a time on a bus that models every cycle. The fast path is the
//! same loop, but takes a shortcut wherever one gives the same result.

mod burst;
mod exact_bus;
mod fast_bus;
mod fetches;

use crate::board::Board;
use crate::memory::Memory;
use crate::{Cpu, Executed, Follower, Interrupt, Machine, Probe, Traps};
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
        self.run_followed(until, traps, &mut ())
    }

    /// The same as [`Machine::run`], but somewhat slower, with a follower that sees every step.
    pub fn run_followed(
        &mut self,
        until: u64,
        traps: &Traps,
        follower: &mut impl Follower,
    ) -> Stop {
        run(&mut self.cpu, &mut self.board, until, traps, Fast(follower))
    }

    /// The same as [`Machine::run`], but many times slower, with a probe that can stop at any step.
    pub fn run_probed(&mut self, until: u64, traps: &Traps, probe: &mut dyn Probe) -> Stop {
        run(&mut self.cpu, &mut self.board, until, traps, Plain(probe))
    }
}

/// The step that is under way, and what may end the run.
#[derive(Default)]
struct Progress {
    /// The program counter before the step.
    pc: u16,
    start: u64,
    is_halted: bool,
    /// The interrupt to which the CPU has already responded.
    interrupt: Option<Interrupt>,
    /// What the address lines hold.
    address: u16,
    /// The run can neither end nor finish a frame before this time. A port access, which may start
    /// VSYNC, cancels it.
    deadline: u64,
    probe_hit: bool,
    /// No step of a burst starts at or after this time.
    end: u64,
    /// The same, or sooner if an NMI is due.
    limit: u64,
    /// Whether the burst must cancel the deadline when it ends.
    has_used_port: bool,
}

impl Progress {
    #[inline(always)]
    fn begin_step(&mut self, cpu: &Cpu, now: u64) {
        (self.pc, self.start) = (cpu.pc, now);
        (self.is_halted, self.interrupt) = (cpu.halted, None);
    }

    #[inline(always)]
    fn step(&self, end: u64) -> Executed {
        Executed {
            pc: self.pc,
            start: self.start,
            end,
            is_halted: self.is_halted,
            interrupt: self.interrupt,
        }
    }
}

/// What the run loop needs of each path.
trait Path {
    fn probe(&mut self) -> &mut dyn Probe;

    /// Executes steps up to any after which an interrupt or a stop may be due, or else returns false.
    fn shortcut(&mut self, _: &mut Cpu, _: &mut Board, _: &Traps, _: &mut Progress) -> bool {
        false
    }
}

struct Plain<'a>(&'a mut dyn Probe);

impl Path for Plain<'_> {
    fn probe(&mut self) -> &mut dyn Probe {
        self.0
    }
}

struct Fast<'a, F>(&'a mut F);

impl<F: Follower> Path for Fast<'_, F> {
    fn probe(&mut self) -> &mut dyn Probe {
        self.0
    }

    #[inline(always)]
    fn shortcut(
        &mut self,
        cpu: &mut Cpu,
        board: &mut Board,
        traps: &Traps,
        progress: &mut Progress,
    ) -> bool {
        if cpu.halted {
            fetches::skip_halt(cpu, board, progress, self.0);
            return true;
        }
        burst::burst(cpu, board, traps, progress, self.0)
    }
}

/// The burst is inlined here, and the CPU copied, so that both it and the progress are on the host's
/// stack. That leaves the host's registers for PC, the clock and memory.
#[inline(never)]
fn run(kept: &mut Cpu, board: &mut Board, until: u64, traps: &Traps, mut path: impl Path) -> Stop {
    let cpu = &mut kept.clone();
    board.follow_pc(cpu.pc);
    let frames = board.television.frames();
    let progress = &mut Progress {
        deadline: until.min(board.television.earliest_frame_end()),
        ..Progress::default()
    };
    let stop = loop {
        progress.begin_step(cpu, board.clock);
        board.notice_step(cpu);
        let is_executed = path.shortcut(cpu, board, traps, progress);
        let probe = path.probe();
        let mut bus = ExactBus {
            board,
            progress,
            probe,
        };
        let stray = bus.finish_step(cpu, traps, is_executed);

        if traps.contains(cpu.pc) && cpu.is_at_instruction() {
            break Stop::Trap(cpu.pc);
        } else if let Some(stop) = stray {
            break stop;
        } else if progress.probe_hit {
            break Stop::Probe;
        } else if board.clock >= progress.deadline {
            board.catch_up_picture(board.clock);
            if board.television.frames() != frames {
                break Stop::Frame;
            } else if board.zxpand.has_asked {
                break Stop::Card;
            } else if board.clock >= until {
                break Stop::Deadline;
            }
            progress.deadline = until.min(board.television.earliest_frame_end());
        }
    };
    kept.clone_from(cpu);
    board.settle();
    stop
}

impl ExactBus<'_> {
    /// Does all of a step that no shortcut has done, and returns any stray entry to the ROM.
    #[inline(always)]
    fn finish_step(&mut self, cpu: &mut Cpu, traps: &Traps, is_executed: bool) -> Option<Stop> {
        if !is_executed {
            cpu.execute(self);
        }
        let (mut stray, mut interrupt) = (None, self.progress.interrupt);
        if interrupt.is_none() {
            stray = enter_rom(self.board, traps, self.progress.pc, cpu);
            interrupt = cpu.respond(self);
        }
        self.board.follow_pc(cpu.pc);
        let step = Executed {
            interrupt,
            ..self.progress.step(self.board.clock)
        };
        self.progress.probe_hit |= self.probe.executed(&step, cpu);
        stray
    }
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

/// Whether the ROM has a guard or an annex.
#[inline(always)]
fn is_rom_watched(board: &Board, traps: &Traps) -> bool {
    traps.rom_entries().is_some() || board.rom.annex().is_some()
}

/// Whether a step has entered such a ROM, and not by returning.
#[inline(always)]
fn enters_watched_rom(board: &Board, traps: &Traps, from: u16, to: u16) -> bool {
    (to..from).contains(&(board.memory.vacant().start - 1))
        && is_rom_watched(board, traps)
        && !is_return(&board.memory, from)
}

/// Whether the jump at an address is RET, RET cc, RETI or RETN, the only jumps with an ED prefix.
fn is_return(memory: &Memory, address: u16) -> bool {
    let opcode = memory.read(Memory::opcode_address(address));
    matches!(opcode, 0xC9 | 0xED) || opcode & 0xC7 == 0xC0
}
