//! Instructions, rows of characters and the interrupts between them, back to back on the fast bus.
//!
//! A burst leaves its last step for the run loop to finish, so it can give up at any step that
//! needs more than it knows.

use zeddy_z80::{Aftermath, Interrupt};

use super::exact_bus::is_int;
use super::fast_bus::FastBus;
use super::fetches::show_row;
use super::{Progress, enters_watched_rom, is_rom_watched};
use crate::board::Board;
use crate::graphics::{FETCH, HALT};
use crate::memory::{A15, Memory, TOP_RAM};
use crate::patterns::is_character;
use crate::traps::Stretches;
use crate::{Cpu, Follower, Traps};

const JP_HL: u8 = 0xE9;
const EXTENDED_PREFIX: u8 = 0xED;
const PREFIXES: [u8; 4] = [0xCB, 0xDD, EXTENDED_PREFIX, 0xFD];
/// A row that starts here or later may run on into the ROM.
const WRAPPING_ROWS: u16 = 0xFFC0;

/// What a burst can take next.
#[derive(Clone, Copy)]
enum Ahead {
    /// Instructions that draw nothing, for as long as they stay in these stretches.
    Code(Stretches),
    /// Characters or a HALT in the display.
    Row,
}

/// Runs a burst, and returns false if the next step allows none.
#[inline(always)]
pub(super) fn burst(
    cpu: &mut Cpu,
    board: &mut Board,
    traps: &Traps,
    progress: &mut Progress,
    follower: &mut impl Follower,
) -> bool {
    let ula = &board.ula;
    let is_nmi_near = ula.nmi_edge.is_some() || ula.nmi_on && board.clock < ula.hsync_end;
    if is_nmi_near || !cpu.is_at_instruction() {
        return false;
    }
    let map = Map::new(board, traps);
    let Some(mut ahead) = map.look_ahead(cpu, board) else {
        return false;
    };
    let mut bus = FastBus::new(board, progress, follower);
    loop {
        let is_finished = match ahead {
            Ahead::Code(way) => run_code(cpu, &mut bus, &map, way),
            Ahead::Row => run_row(cpu, &mut bus),
        };
        if !is_finished || bus.is_over() {
            break;
        }
        match map.look_ahead(cpu, bus.board) {
            Some(next) => ahead = next,
            None => break,
        }
        bus.next_step(cpu);
    }
    bus.finish();
    true
}

/// Where a burst can go.
struct Map<'a> {
    traps: &'a Traps,
    is_rom_watched: bool,
    /// How far instructions can go without a closer look, from RAM and from the ROM.
    from_ram: Stretches,
    from_rom: Stretches,
}

impl<'a> Map<'a> {
    #[inline(always)]
    fn new(board: &Board, traps: &'a Traps) -> Self {
        let (ram, rom) = (board.memory.plain_ram, board.memory.plain_rom);
        let is_rom_watched = is_rom_watched(board, traps);
        Self {
            traps,
            is_rom_watched,
            from_ram: if is_rom_watched { ram } else { ram.union(rom) },
            from_rom: if is_rom_watched { rom } else { ram.union(rom) },
        }
    }

    #[inline(always)]
    fn look_ahead(&self, cpu: &Cpu, board: &mut Board) -> Option<Ahead> {
        let (pc, is_clear) = (cpu.pc, self.traps.clear_way());
        let code = |way| (!cpu.iff1).then_some(Ahead::Code(way));
        if !TOP_RAM.contains(&pc.into()) {
            if is_clear(self.from_rom, pc) {
                return code(self.from_rom);
            } else if is_clear(self.from_ram, pc) {
                return code(self.from_ram);
            }
            std::hint::cold_path();
            if pc < board.memory.display_start || self.traps.any_high() {
                return None;
            }
            board.notice_step(cpu);
            if pc < board.memory.display_start {
                return None;
            }
        }
        let byte = board.memory.read(Memory::opcode_address(pc));
        if self.traps.any_high() || pc >= WRAPPING_ROWS {
            None
        } else if is_character(byte) || byte == HALT {
            (!board.ula.nmi_on).then_some(Ahead::Row)
        } else {
            code(self.from_ram).filter(|_| is_plain_in_display(&board.memory, pc))
        }
    }
}

/// Whether the fetches of the opcode at `pc` in the display are like any others, as they are at
/// the ends of a driver's rows.
#[inline(always)]
fn is_plain_in_display(memory: &Memory, pc: u16) -> bool {
    let pair_at = |address: u16| memory.bytes()[address.into()..].first_chunk::<2>();
    TOP_RAM.contains(&pc.into())
        && pair_at(pc).is_some_and(|pair @ &[first, second]| {
            let fetches_more = || is_character(second) || second == EXTENDED_PREFIX;
            !(PREFIXES.contains(&first) && fetches_more())
                && pair_at(Memory::opcode_address(pc)) == Some(pair)
        })
}

/// Runs instructions and any NMI that ends them. Returns whether the last step is finished.
#[inline(always)]
fn run_code<F: Follower>(cpu: &mut Cpu, bus: &mut FastBus<F>, map: &Map, way: Stretches) -> bool {
    let is_clear = map.traps.clear_way();
    bus.begin_instruction();
    let is_paused = cpu.run(bus, |bus, pc, sp| {
        let goes_on = bus.has_time() && is_clear(way, pc);
        if goes_on {
            bus.next_instruction(pc, sp);
        } else {
            std::hint::cold_path();
        }
        goes_on
    });
    if is_paused {
        bus.pay_waits();
        return bus.has_time() && is_clear(way, cpu.pc) && end_pause(cpu, bus);
    }
    let is_entering =
        map.is_rom_watched && enters_watched_rom(bus.board, map.traps, bus.progress.pc, cpu.pc);
    if bus.has_time() {
        return !is_entering;
    }
    bus.pay_waits();
    // The response begins with a fetch, which in the display would draw.
    if is_entering || bus.is_over() || cpu.pc >= bus.board.memory.display_start {
        return false;
    }
    bus.take_nmi_pulse();
    cpu.respond_to_nmi(bus);
    bus.progress.interrupt = Some(Interrupt::Nmi);
    true
}

/// Goes on after an instruction with an aftermath. No interrupt comes between the EI and the JP (HL)
/// that lead to each row of text, so it takes that jump too.
#[inline(always)]
fn end_pause<F: Follower>(cpu: &mut Cpu, bus: &mut FastBus<F>) -> bool {
    if cpu.aftermath != Aftermath::Ei {
        return cpu.aftermath == Aftermath::ReadIff2;
    }
    let board = &bus.board;
    if board.memory.read(cpu.pc) != JP_HL || board.ula.nmi_on || cpu.hl() < A15 {
        return false;
    }
    bus.next_step(cpu);
    bus.progress.address = cpu.refresh_address();
    cpu.skip_cycles(1);
    cpu.pc = cpu.hl();
    bus.clock += FETCH;
    !is_int(bus.progress.address)
}

/// Runs a row and any INT that ends it. Returns whether the last step is finished.
#[inline(always)]
fn run_row<F: Follower>(cpu: &mut Cpu, bus: &mut FastBus<F>) -> bool {
    show_row(cpu, bus);
    if !(cpu.iff1 && is_int(bus.progress.address)) {
        return !cpu.halted;
    }
    if cpu.im != 1 {
        return false;
    }
    bus.begin_instruction();
    cpu.respond_in_mode_1(bus);
    bus.progress.interrupt = Some(Interrupt::Maskable);
    true
}
