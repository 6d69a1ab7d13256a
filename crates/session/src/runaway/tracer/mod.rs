//! Follows a program step by step, for the moment at which it leaves its own code.
//!
//! Real programs do odd things on purpose, such as to return to an address that they have pushed, or
//! to point IX at a display driver. So most departures count only if a crash follows them.

mod steps;

use zeddy_machine::{Cpu, Executed, Probe};

use super::Finding;
use super::map::{DISPLAY_ROUTINES, ECHO, Map, RESTART, holds_no_code};
use crate::Activity;
use crate::debug::DisplayTracker;
use crate::hooks::Hook;
use crate::notice::{Departure, Runaway};
use crate::state::{FittedHardware, SessionState};

/// To read this much of the firmware's code is to copy it, or to look something up in it.
const MANY_BYTES: usize = 8;
const RAM_ON_DEMAND: std::ops::Range<u16> = 0x2000..0xC000;
/// Without RAM here, a jump finds a mirror of the firmware, which no program means to run.
const ADD_ON_ROM: std::ops::Range<u16> = 0x2000..0x4000;
const MOST_REMAPS: u32 = 64;

#[derive(Clone, Copy)]
struct Departed {
    departure: Departure,
    clock: u64,
    /// No program does this on purpose.
    is_certain: bool,
    fitted: FittedHardware,
}

/// All that is forgotten when BASIC is seen to be well again.
#[derive(Default)]
struct Episode {
    departed: Option<Departed>,
    has_crashed: bool,
    has_restarted: bool,
    /// The program's last instruction, where the stack was before it, and [`Tracer::is_top_pushed`] then.
    last: Option<(u16, u16, bool)>,
    /// How it came to where it is, if that was by a jump.
    arrival: Option<Departure>,
    /// Its last call to the firmware, until that returns.
    call: Option<Departure>,
    /// The first of the NOPs that it is in, and what to say if they go on.
    slide: Option<(u16, Option<Departure>)>,
    /// The stack entry that takes USR back to BASIC.
    way_back: Option<u16>,
    ix_changed_at: Option<u16>,
    af_swapped_at: Option<u16>,
    iy_changed_at: Option<u16>,
    /// The bytes of BASIC's stack that have been changed other than by a push, and whether by POKE.
    overwritten: Vec<(u16, bool)>,
}

pub(super) struct Tracer {
    map: Map,
    display: DisplayTracker,
    /// The CPU as the last step left it.
    cpu: Cpu,
    is_nmi_on: bool,
    /// IX as the display left it.
    display_ix: u16,
    last_key_scan: u64,
    has_scanned_keys: bool,
    /// Whether the program pushed each address's word, and nothing has written there since.
    is_pushed: Vec<bool>,
    /// The same of the word at SP before this step, as an NMI straight after a RET writes there.
    is_top_pushed: bool,
    /// The address outside RAM that this step has read.
    read_outside_ram: Option<u16>,
    /// The bytes that this step has written, and whether each has changed.
    written: Vec<(u16, bool)>,
    firmware_reads: Vec<u16>,
    writes_outside_ram: u32,
    has_seen_basic: bool,
    /// The time that the question is about, and whether the trace has got there.
    now: u64,
    is_closed: bool,
    /// The display has not read the keyboard for a long time.
    is_blank: bool,
    episode: Episode,
}

impl Tracer {
    pub(super) fn new(state: &SessionState, now: u64) -> Self {
        Self {
            map: Map::of(state),
            display: DisplayTracker::default(),
            cpu: state.machine.cpu().clone(),
            is_nmi_on: state.machine.nmi_enabled(),
            display_ix: state.machine.cpu().ix,
            last_key_scan: state.clock(),
            has_scanned_keys: false,
            is_pushed: vec![false; 0x1_0000],
            is_top_pushed: false,
            read_outside_ram: None,
            written: Vec::new(),
            firmware_reads: Vec::new(),
            writes_outside_ram: 0,
            has_seen_basic: false,
            now,
            is_closed: false,
            is_blank: false,
            episode: Episode::default(),
        }
    }

    /// Catches up with what has happened off the bus, each time that the machine stops.
    pub(super) fn look_at(&mut self, state: &SessionState, hook: Option<Hook>) {
        let clock = state.clock();
        let has_crashed =
            self.episode.has_crashed || self.episode.departed.is_some_and(|it| it.is_certain);
        let is_booting = state.activity() == Activity::Booting;
        let is_well = match hook {
            Some(Hook::LineStart) => !has_crashed,
            Some(Hook::EditorWait) => !has_crashed || clock < self.now,
            _ => is_booting,
        };
        if is_well {
            let earlier = std::mem::take(&mut self.episode);
            // BASIC may go on for a line or two before the display uses the changed registers.
            if hook == Some(Hook::LineStart) {
                self.episode.ix_changed_at = earlier.ix_changed_at;
                self.episode.af_swapped_at = earlier.af_swapped_at;
                self.episode.iy_changed_at = earlier.iy_changed_at;
            }
            self.has_seen_basic = true;
        }
        // What a crash has done to the system variables is no part of its cause.
        if self.episode.departed.is_none() {
            let fitted = self.map.fitted;
            self.map = Map::of(state);
            if self.map.is_straddling() {
                let (start, end) = (self.map.display_file.start, self.map.display_file.end - 1);
                self.map.fitted = fitted;
                self.depart(Departure::Straddle { start, end }, clock, false);
            }
        }
        self.cpu.clone_from(state.machine.cpu());
        let to = self.cpu.bc();
        if hook == Some(Hook::UsrCall) && holds_no_code(&state.machine, to) {
            self.depart(Departure::ToEmptyMemory { from: None, to }, clock, true);
        }
        if hook == Some(Hook::UsrCall) && !self.map.is_ram(to) && !self.map.is_entry(to) {
            self.depart(Departure::ToNoCode { from: None, to }, clock, false);
        }
        if self.cpu.pc == RESTART && !is_booting {
            self.arrive(RESTART, clock);
            (self.episode.has_crashed, self.episode.has_restarted) = (true, true);
        }
        self.episode.has_crashed |= self.cpu.halted && !self.cpu.iff1 && !self.is_nmi_on;
    }

    /// From here on, the question is only what comes of that which has happened.
    pub(super) fn expect_no_more_departures(&mut self) {
        if self.display.is_in_program(&self.cpu) {
            self.arrive(self.cpu.pc, self.now);
        }
        self.is_closed = true;
    }

    pub(super) fn is_decided(&self) -> bool {
        let is_sliding = self.episode.slide.is_some();
        self.episode.has_restarted || self.episode.departed.is_none() && !is_sliding
    }

    pub(super) fn into_finding(self) -> Option<Finding> {
        let (episode, has_restarted) = (&self.episode, self.episode.has_restarted);
        let (departure, fitted) = match episode.departed {
            Some(it) if it.is_certain || episode.has_crashed => (it.departure, it.fitted),
            _ if has_restarted => (episode.call?, self.map.fitted),
            _ if self.is_blank && self.is_nmi_on => {
                let changed_at = episode.af_swapped_at?;
                (Departure::ThroughAf { changed_at }, self.map.fitted)
            }
            _ => return None,
        };
        // A changed register is mentioned besides the departure, unless it is the departure.
        let (ix_changed_at, af_swapped_at) = match departure {
            Departure::ThroughIx { .. } => (None, episode.af_swapped_at),
            Departure::ThroughAf { .. } => (episode.ix_changed_at, None),
            _ => (episode.ix_changed_at, episode.af_swapped_at),
        };
        let firmware_used_at = match departure {
            _ if !self.map.firmware.is_builtin() => None,
            Departure::ThroughIx { to, .. }
                if DISPLAY_ROUTINES.contains(&to) && !self.map.is_entry(to) =>
            {
                Some(to)
            }
            Departure::Straddle { .. }
            | Departure::PastLine { .. }
            | Departure::OverStack { .. }
            | Departure::ThroughIy { .. }
            | Departure::ThroughIx { .. } => None,
            _ if self.firmware_reads.len() >= MANY_BYTES => self.firmware_reads.first().copied(),
            _ => None,
        };
        let has_usual_cause = ix_changed_at.or(episode.af_swapped_at).is_some();
        let is_a_jump = matches!(
            departure,
            Departure::ToNoCode { to: ..ECHO, .. } | Departure::InFirmware { .. }
        );
        Some(Finding {
            was_meant: is_a_jump && !has_usual_cause,
            runaway: Runaway {
                departure,
                has_restarted,
                ix_changed_at,
                af_swapped_at,
                firmware_used_at,
            },
            fitted,
        })
    }

    fn depart(&mut self, departure: Departure, clock: u64, is_certain: bool) {
        let is_certain = is_certain
            || matches!(departure, Departure::ToNoCode { to, .. } if ADD_ON_ROM.contains(&to));
        let fitted = self.map.fitted;
        match &mut self.episode.departed {
            Some(_) => self.episode.has_crashed |= is_certain,
            None if self.is_closed && self.episode.slide.is_none() => {}
            none => {
                *none = Some(Departed {
                    departure,
                    clock,
                    is_certain,
                    fitted,
                })
            }
        }
    }
}

impl Probe for Tracer {
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        let was_in_display = self.display.is_in_display();
        if !self.cpu.halted && !self.episode.has_restarted {
            if was_in_display {
                self.follow_display(step, cpu)
            } else {
                self.follow_program(step, cpu)
            }
            self.follow_slide(step);
        }
        if !self.written.is_empty() {
            self.follow_writes(step);
        }
        self.display.executed(step, cpu);
        if was_in_display && !self.display.is_in_display() {
            self.end_display(step.end);
        }
        self.judge_time(step.end);
        self.read_outside_ram = None;
        self.is_top_pushed = self.is_pushed[usize::from(cpu.sp)];
        self.cpu.clone_from(cpu);
        false
    }

    fn read(&mut self, address: u16, _: u8) -> bool {
        if !self.map.is_ram(address) {
            self.read_outside_ram.get_or_insert(address);
        }
        false
    }

    fn write(&mut self, address: u16, old: u8, new: u8) -> bool {
        self.map.write(address, new);
        self.is_pushed[usize::from(address)] = false;
        self.written.push((address, old != new));
        self.display.write(address, old, new);
        // Such a write may have had RAM fitted, so the map must be made again.
        let may_fit_ram = RAM_ON_DEMAND.contains(&address) && !self.map.is_ram(address);
        self.writes_outside_ram += u32::from(may_fit_ram);
        may_fit_ram && self.writes_outside_ram <= MOST_REMAPS
    }

    fn input(&mut self, port: u16, _: u8) -> bool {
        self.has_scanned_keys |= port.is_multiple_of(2);
        false
    }

    fn output(&mut self, port: u16, _: u8) -> bool {
        const NMI_ON: u16 = 0b01;
        const NMI_OFF: u16 = 0b10;
        self.is_nmi_on = port & NMI_ON == 0 || self.is_nmi_on && port & NMI_OFF != 0;
        false
    }
}
