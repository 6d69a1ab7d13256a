//! The machine together with the conveniences that act on it as it runs.
//!
//! A [`SessionState`] is as deterministic as the machine in it. It acts only at the ends of frames and at
//! the firmware's hooks, so it does not matter how a run is cut up, and everything else reaches it
//! as an [`Input`]. That is what lets history be replayed.

mod activity;
mod held_keys;
mod input;
mod opening;
mod questions;
mod typist;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zeddy_machine::{Config, Machine, Probe, Stop, Traps};
use zeddy_tape::Tape;

use crate::hooks::Hook;
use crate::zxpand::Drive;
use crate::zxpand::overlay::{self, SwappedStatement};
use crate::{Firmware, Notice};

pub use activity::Activity;
pub(crate) use activity::Status;
use held_keys::HeldKeys;
pub(crate) use held_keys::is_only_shift;
pub(crate) use input::{FittedHardware, Input, entered, insert_tape};
pub use opening::Start;
pub(crate) use typist::Item;
pub use typist::KEY_FRAMES;
use typist::{Typist, View};

/// About what a clone of a machine takes, in bytes.
const MACHINE_WEIGHT: usize = 112 * 1024;
/// What colour adds to its two pictures.
const COLOUR_WEIGHT: usize = 160 * 1024;
/// About what a queued line takes.
const ITEM_WEIGHT: usize = 96;

/// Who starts and stops the tape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Motor {
    /// It plays while the machine listens to it.
    #[default]
    Automatic,
    /// The user has pressed play or stop.
    Manual,
}

/// What types, holds keys and works the deck for the user.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Automation {
    pub(crate) status: Status,
    pub(crate) typist: Typist,
    #[serde(rename = "fingers")]
    pub(crate) held_keys: HeldKeys,
    pub(crate) motor: Motor,
    /// Set until the first program of a newly opened tape has loaded.
    pub(crate) opening: Option<Start>,
    /// The last time of a frame's end or a hook. A chord that went down at any other time could
    /// fall in the middle of a keyboard scan, and be read without its SHIFT.
    last_event: u64,
    #[serde(default)]
    pub(crate) drive: Drive,
    /// Set while one of a ZXpand's statements has been replaced in memory by another.
    #[serde(default, rename = "disguise")]
    swapped: Option<SwappedStatement>,
}

impl Automation {
    /// Whether the user's keys go to the typist, and not straight to a program.
    fn is_queueing(&self) -> bool {
        self.status.activity.is_editor() || self.typist.has_type_ahead()
    }
}

/// What a stretch of running ended with.
#[derive(Clone, Copy)]
pub(crate) struct Events {
    pub(crate) stop: Stop,
    pub(crate) hook: Option<Hook>,
    pub(crate) is_new_frame: bool,
    /// The token of a ZXpand's statement that is now to be carried out.
    pub(crate) zxpand_statement: Option<u8>,
}

/// Everything that a session records, as it is at one moment: the machine, its firmware, the tape
/// in its deck, and the keys that wait to be typed.
#[derive(Clone)]
pub struct SessionState {
    pub(crate) machine: Machine,
    pub(crate) firmware: Firmware,
    pub(crate) tape: Option<Tape>,
    pub(crate) automation: Automation,
    pub(crate) attachments: BTreeMap<String, Arc<[u8]>>,
    /// Gathered for the session, which drops them when it is only replaying.
    pub(crate) notices: Vec<Notice>,
}

impl SessionState {
    pub(crate) fn new(config: Config, firmware: Firmware) -> Self {
        Self {
            machine: Machine::new(config, firmware.rom().clone()),
            firmware,
            tape: None,
            automation: Automation::default(),
            attachments: BTreeMap::new(),
            notices: Vec::new(),
        }
    }

    pub(crate) fn clock(&self) -> u64 {
        self.machine.clock()
    }

    /// Whether a line of the program, and not a typed command, is about to run.
    pub fn is_at_program_line(&self) -> bool {
        let (cpu, hooks) = (self.machine.cpu(), self.firmware.hooks());
        hooks.is_some_and(|it| it.line_start == cpu.pc)
            && !cpu.halted
            && self.current_line().is_some()
    }

    /// About how much memory a clone takes, without the tape and the paper, which it shares.
    pub(crate) fn weight(&self) -> usize {
        let colour = COLOUR_WEIGHT * usize::from(self.machine.config().chroma);
        MACHINE_WEIGHT + colour + self.automation.typist.backlog() * ITEM_WEIGHT
    }

    /// The traps that every run must include.
    pub(crate) fn traps(&self) -> Traps {
        let mut traps = Traps::new();
        if let Some(hooks) = self.firmware.hooks() {
            hooks.set_traps(&mut traps);
        }
        overlay::set_traps(&self.machine, self.firmware.hooks(), &mut traps);
        traps
    }

    /// Runs until the machine first stops, and acts on what stopped it.
    pub(crate) fn run(
        &mut self,
        until: u64,
        traps: &Traps,
        probe: Option<&mut dyn Probe>,
    ) -> Events {
        self.run_by(until, |machine, until| match probe {
            Some(probe) => machine.run_probed(until, traps, probe),
            None => machine.run(until, traps),
        })
    }

    /// The same with some other way to run the machine until a time.
    pub(crate) fn run_by(
        &mut self,
        until: u64,
        run: impl FnOnce(&mut Machine, u64) -> Stop,
    ) -> Events {
        let frames = self.machine.frames();
        let loaded_at = self.opening_deadline().unwrap_or(u64::MAX);
        let stop = run(&mut self.machine, until.min(loaded_at));
        let hook = match stop {
            Stop::Trap(address) => self.firmware.hooks().and_then(|hooks| hooks.at(address)),
            _ => None,
        };
        let events = Events {
            stop,
            hook,
            is_new_frame: self.machine.frames() != frames,
            zxpand_statement: self.work_overlay(stop, hook),
        };
        if self.clock() >= loaded_at {
            self.finish_load();
        }
        if events.is_new_frame {
            self.count_frame();
        }
        if let Some(hook) = hook {
            self.follow(hook);
        }
        if events.is_new_frame || hook.is_some() {
            self.automation.last_event = self.clock();
            self.work_keyboard();
        }
        events
    }

    /// Does a ZXpand's work at a stop, and returns any statement of its that has been reached.
    fn work_overlay(&mut self, stop: Stop, hook: Option<Hook>) -> Option<u8> {
        let (machine, automation) = (&mut self.machine, &mut self.automation);
        if let (Stop::Trap(address), None) = (stop, hook) {
            overlay::meet_trap(machine, self.firmware.hooks(), &automation.drive, address);
        }
        let hook = hook.filter(|&hook| hook != Hook::UsrCall)?;
        let reached = automation
            .swapped
            .and_then(|swapped| swapped.put_back(machine, hook));
        automation.swapped = SwappedStatement::swap(machine, hook);
        reached
    }

    fn count_frame(&mut self) {
        self.automation.status.count_frame();
        if !self.firmware.is_known() {
            let is_listening =
                self.automation.motor == Motor::Automatic && self.machine.cassette().is_playing();
            self.automation.status.guess(&self.machine, is_listening);
        }
        self.automation.typist.count_frame();
        self.automation.held_keys.count_frame();
        self.check_opening();
    }

    fn follow(&mut self, hook: Hook) {
        match hook {
            Hook::KeyTaken => {
                let (typist, hooks) = (&mut self.automation.typist, self.firmware.hooks());
                typist.key_was_taken(&mut self.machine, hooks, &mut self.notices);
            }
            Hook::TransferDone if self.activity() != Activity::Saving => self.finish_load(),
            Hook::UsrCall => self.send_usr_to_annex(),
            _ => {}
        }
        self.automation.status.follow(hook);
    }

    /// The machine takes a jump to a rare entry point from RAM, but USR goes there from the ROM.
    fn send_usr_to_annex(&mut self) {
        let cpu = self.machine.cpu();
        if let Some(routine) = self.firmware.rare_routine(cpu.bc()) {
            let (sp, [low, high]) = (cpu.sp, routine.to_le_bytes());
            self.machine.poke(sp, low);
            self.machine.poke(sp.wrapping_add(1), high);
        }
    }

    fn work_keyboard(&mut self) {
        let automation = &mut self.automation;
        if automation.last_event == self.machine.clock() {
            let view = View {
                machine: &self.machine,
                status: &automation.status,
                hooks: self.firmware.hooks(),
            };
            automation.typist.proceed(&view, &mut self.notices);
        }
        let mut keys = automation.typist.keys();
        if !automation.is_queueing() {
            keys = keys.union(automation.held_keys.keys());
        }
        self.machine.set_keys(keys);
    }
}
