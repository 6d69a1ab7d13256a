//! Judges each step that the tracer sees.

use zeddy_basic::sysvar;
use zeddy_machine::{CLOCK_HZ, Cpu, Executed};
use zeddy_z80::Instruction;

use super::{Departed, MANY_BYTES, Tracer};
use crate::basic::STACK_ENTRY;
use crate::debug::LONGEST_DISPLAY;
use crate::notice::Departure;
use crate::runaway::map::{DEEPEST_STACK, DISPLAY_ROUTINES, ECHO, FONT, IN_SLOW, LONGEST_SLIDE};

const NOP: u8 = 0x00;
const EX_AF: u8 = 0x08;
const EX_SP: u8 = 0xE3;
const HALT: u8 = 0x76;
const JP_IX: [u8; 2] = [0xDD, 0xE9];
/// Where the firmware's display reads MARGIN and CDFLAG through IY.
const START_MARGIN: u16 = 0x0292;
/// A read below this comes from a pointer that was never set, and not from a wish for the code there.
const NEAR_NULL: u16 = 0x0038;
const INTERRUPTS: [u16; 2] = [0x0038, 0x0066];
/// A departure that no crash has followed in this time was deliberate.
const LONGEST_DELAY_OF_CRASH: u64 = CLOCK_HZ / 2;
/// A display that has not read the keyboard for this long is no display.
const LONGEST_BLANK: u64 = CLOCK_HZ / 4;

impl Tracer {
    /// Judges how the program has come from its last instruction to an address.
    pub(super) fn arrive(&mut self, to: u16, clock: u64) {
        let Some((from, sp, was_pushed)) = self.episode.last.take() else {
            return;
        };
        let (is_from_ram, is_to_ram) = (self.map.is_ram(from), self.map.is_ram(to));
        if !is_from_ram && !is_to_ram {
            // A row of the picture ends in an interrupt. Anything else there is the firmware's mirror.
            let has_left_echo = from >= ECHO && to < ECHO && !INTERRUPTS.contains(&to);
            self.episode.has_crashed |= has_left_echo && self.episode.departed.is_some();
            return;
        }
        let instruction = Instruction::decode(from, |address| self.map.byte(address));
        let has_jumped = instruction.end() != to;
        let has_returned = has_jumped && instruction.is_return();
        let is_unbalanced = was_pushed || self.episode.way_back.is_some_and(|back| sp > back);
        let is_bad_return = is_from_ram && has_returned && is_unbalanced;
        let source = is_from_ram.then_some(from);
        self.episode.arrival = Some(if is_bad_return {
            Departure::BadReturn { from, to }
        } else if has_jumped {
            Departure::ToEmptyMemory { from: source, to }
        } else {
            Departure::PastEnd { at: from }
        });
        if !is_from_ram {
            return self.come_back(has_returned && !was_pushed);
        }
        if is_bad_return && (!is_to_ram || self.map.is_text_on_screen(to)) {
            self.depart(Departure::BadReturn { from, to }, clock, is_to_ram);
        } else if !is_to_ram && !has_returned && !self.map.is_entry(to) {
            self.depart(Departure::ToNoCode { from: source, to }, clock, false);
        } else if !is_to_ram && !has_returned {
            // For a rare entry point, the CPU has gone elsewhere than the program asked.
            let to = instruction.target().unwrap_or(to);
            self.episode.call = Some(Departure::InFirmware { from, to });
        }
    }

    /// Judges a step that may have returned through an address that has been written over.
    fn follow_return(&mut self, step: &Executed, cpu: &Cpu) {
        let sp = self.cpu.sp;
        let mut bytes = self.episode.overwritten.iter().copied();
        let Some((at, is_poked)) = bytes.find(|(at, _)| at.wrapping_sub(sp) < STACK_ENTRY) else {
            return;
        };
        // An interrupt pushes the same address again.
        let has_popped = cpu.sp == sp.wrapping_add(step.interrupt.map_or(STACK_ENTRY, |_| 0));
        if has_popped && Instruction::decode(step.pc, |it| self.map.byte(it)).is_return() {
            let to = self.map.word(sp);
            let is_lost = !self.map.is_ram(to) && (is_poked || !self.map.is_entry(to));
            self.depart(Departure::OverStack { at }, step.start, is_lost);
        }
    }

    /// Notes what a step has stored in BASIC's stack, where it was not pushing.
    pub(super) fn follow_writes(&mut self, step: &Executed) {
        let (sp, top) = (self.cpu.sp, self.map.word(sysvar::ERR_SP));
        let is_exchange = [0, 1].map(|it| self.map.byte(step.pc.wrapping_add(it)));
        let is_exchange = matches!(is_exchange, [EX_SP, _] | [0xDD | 0xFD, EX_SP]);
        let may_overwrite = !is_exchange && top.wrapping_sub(sp) <= DEEPEST_STACK;
        // An interrupt's push comes last.
        let pushes = step.interrupt.map_or(0, |_| usize::from(STACK_ENTRY));
        let own = self.written.len().saturating_sub(pushes);
        for (index, (address, has_changed)) in self.written.drain(..).enumerate() {
            let is_stored =
                may_overwrite && index < own && (sp..=top.saturating_add(1)).contains(&address);
            if has_changed || !is_stored {
                self.episode.overwritten.retain(|it| it.0 != address);
            }
            if has_changed && is_stored {
                self.episode
                    .overwritten
                    .push((address, self.map.is_firmware(step.pc)));
            }
        }
    }

    /// The program has come from outside RAM to its own code: by USR, or at the end of a call.
    fn come_back(&mut self, has_returned: bool) {
        if self.has_seen_basic {
            self.episode.way_back.get_or_insert(self.cpu.sp);
        }
        self.episode.call = None;
        let is_over = |it: &mut Departed| match it.departure {
            // A display driver of the program's own comes back from the echo by a jump.
            Departure::ToNoCode { to: ECHO.., .. } => true,
            Departure::ToNoCode { .. } | Departure::BadReturn { .. } => has_returned,
            _ => false,
        };
        if !self.episode.has_crashed {
            self.episode.departed.take_if(is_over);
        }
    }

    /// An instruction of the program's has run, and left the CPU as `cpu`.
    pub(super) fn follow_program(&mut self, step: &Executed, cpu: &Cpu) {
        self.arrive(step.pc, step.start);
        self.follow_return(step, cpu);
        self.episode.last = Some((step.pc, self.cpu.sp, self.is_top_pushed));
        if !self.map.is_ram(step.pc) {
            if cpu.ix != self.cpu.ix {
                self.display_ix = cpu.ix;
            }
            return;
        }
        let opcode = self.map.byte(step.pc);
        let is_push = |opcode: u8| opcode & 0xCF == 0xC5;
        if is_push(opcode)
            || matches!(opcode, 0xDD | 0xFD) && is_push(self.map.byte(step.pc.wrapping_add(1)))
        {
            self.is_pushed[usize::from(self.cpu.sp.wrapping_sub(STACK_ENTRY))] = true;
        }
        if opcode == HALT {
            if let Some(line) = self.map.line_ending_at(step.pc) {
                self.depart(Departure::PastLine { at: step.pc, line }, step.start, true);
            } else if self.map.display_file.contains(&step.pc) {
                self.depart(Departure::IntoScreen { at: step.pc }, step.start, false);
            }
        }
        if self.episode.departed.is_some() {
            return;
        }
        if self.is_nmi_on && opcode == EX_AF {
            self.episode.af_swapped_at.get_or_insert(step.pc);
        }
        if self.is_nmi_on && cpu.ix != self.cpu.ix {
            let first = self.episode.ix_changed_at.unwrap_or(step.pc);
            self.episode.ix_changed_at = (cpu.ix != self.display_ix).then_some(first);
        }
        if cpu.iy != self.cpu.iy {
            let first = self.episode.iy_changed_at.unwrap_or(step.pc);
            self.episode.iy_changed_at = (cpu.iy != sysvar::ERR_NR).then_some(first);
        }
        if let Some(address @ NEAR_NULL..FONT) = self.read_outside_ram
            && self.firmware_reads.len() < MANY_BYTES
            && !self.firmware_reads.contains(&address)
        {
            self.firmware_reads.push(address);
        }
    }

    pub(super) fn follow_display(&mut self, step: &Executed, cpu: &Cpu) {
        let is_jump = || [0, 1].map(|offset| self.map.byte(step.pc.wrapping_add(offset))) == JP_IX;
        if let Some(changed_at) = self.episode.ix_changed_at
            && self.map.is_firmware(step.pc)
            && is_jump()
        {
            let to = cpu.ix;
            let may_be_a_driver = self.map.is_ram(to) || DISPLAY_ROUTINES.contains(&to);
            let departure = Departure::ThroughIx { changed_at, to };
            self.depart(departure, step.start, !may_be_a_driver);
        }
        let through_iy =
            |address: u16| self.map.byte(cpu.iy.wrapping_add(address - sysvar::ERR_NR));
        if let Some(changed_at) = self.episode.iy_changed_at
            && step.pc == START_MARGIN
            && (through_iy(sysvar::MARGIN) != self.map.byte(sysvar::MARGIN)
                || through_iy(sysvar::CDFLAG) & IN_SLOW == 0)
        {
            self.depart(Departure::ThroughIy { changed_at }, step.start, true);
        }
        self.display_ix = cpu.ix;
    }

    /// The display has given the program back its turn.
    pub(super) fn end_display(&mut self, clock: u64) {
        let is_a_driver = |it: &mut Departed| {
            matches!(it.departure, Departure::ThroughIx { .. })
                && !it.is_certain
                && clock - it.clock < LONGEST_DISPLAY / 2
        };
        if self.episode.departed.take_if(is_a_driver).is_some() {
            self.episode.ix_changed_at = None;
        }
    }

    pub(super) fn follow_slide(&mut self, step: &Executed) {
        if step.pc >= ECHO || !self.map.is_ram(step.pc) || self.map.byte(step.pc) != NOP {
            // The display's own steps come between those of a slide.
            if !self.display.is_in_display() || self.map.is_ram(step.pc) {
                self.episode.slide = None;
            }
            return;
        }
        let fresh = (step.pc, self.episode.arrival);
        let (start, departure) = *self.episode.slide.get_or_insert(fresh);
        if step.pc.wrapping_sub(start) == LONGEST_SLIDE {
            self.episode.has_crashed = true;
            if let Some(departure) = departure {
                self.depart(departure, step.start, true);
            }
        }
    }

    /// Forgets a departure that no crash has followed, or takes a long blank screen for that crash.
    pub(super) fn judge_time(&mut self, clock: u64) {
        if self.has_scanned_keys {
            (self.has_scanned_keys, self.last_key_scan) = (false, clock);
        }
        self.is_blank = clock - self.last_key_scan > LONGEST_BLANK;
        let departed = match self.episode.departed {
            Some(departed) if !departed.is_certain && !self.episode.has_crashed => departed,
            _ => return,
        };
        let is_in_display = matches!(
            departed.departure,
            Departure::ThroughIx { .. } | Departure::Straddle { .. }
        );
        if is_in_display && clock - self.last_key_scan.max(departed.clock) > LONGEST_BLANK {
            self.episode.has_crashed = true;
        } else if clock - departed.clock > LONGEST_DELAY_OF_CRASH {
            self.episode.departed = None;
        }
    }
}
