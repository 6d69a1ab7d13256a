//! What a caller may ask of a state. None of it changes anything.

use std::collections::HashSet;
use std::sync::Arc;

use zeddy_basic::{Memory, Report};
use zeddy_machine::{Keys, Machine, Picture, Traps, View};
use zeddy_tape::{Entry, Program, Tape};

use super::{Activity, SessionState};
use crate::hardware::{DoesNotFit, check_fit};
use crate::{Firmware, Legends, Screen, basic, snapshot};

/// The frames that a television needs to lock to a new picture and show all of it.
const SETTLING_FRAMES: u32 = 4;

impl SessionState {
    /// The machine.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The machine's memory, as its BASIC lays it out.
    pub fn memory(&self) -> Memory<'_> {
        basic::memory(&self.machine)
    }

    /// The firmware that is running.
    pub fn firmware(&self) -> &Firmware {
        &self.firmware
    }

    /// The tape in the deck. Its position and motion are the machine's.
    pub fn tape(&self) -> Option<&Tape> {
        self.tape.as_ref()
    }

    /// What the firmware is doing.
    pub fn activity(&self) -> Activity {
        self.automation.status.activity
    }

    /// The characters on the television.
    pub fn screen(&self) -> Screen {
        Screen::of(&self.machine)
    }

    /// The television picture. Just after the editor has drawn, the set has yet to show it, so
    /// this is then the picture of a few frames on.
    pub fn settled_picture(&self) -> Picture {
        let mut machine = self.machine.clone();
        if self.is_ready() {
            let frames_to_go = SETTLING_FRAMES.saturating_sub(self.automation.status.frames);
            let (end, traps) = (machine.frames() + u64::from(frames_to_go), Traps::new());
            while machine.frames() < end {
                machine.run(u64::MAX, &traps);
            }
        }
        machine.picture().clone()
    }

    /// Whether a program is running with no picture at all, as it does in FAST.
    pub fn is_working_unseen(&self) -> bool {
        let view = View::bordered(self.machine.config().standard);
        let is_black = |top| {
            let mut line = [0; 320];
            self.machine
                .picture()
                .render(View { top, ..view }, &mut line);
            line.iter().all(|&pixel| pixel == 0)
        };
        self.activity() == Activity::Running && (view.top..view.top + view.height).all(is_black)
    }

    /// Whether the editor waits for a key and nothing is left to type.
    pub fn is_ready(&self) -> bool {
        self.automation.status.awaits_key()
            && !self.is_typing()
            && self.automation.opening.is_none()
    }

    /// Whether a line of the program is about to run, or the editor waits for a key. BASIC is then
    /// in the middle of nothing.
    pub fn is_between_lines(&self) -> bool {
        self.is_at_program_line() || self.activity() == Activity::Waiting
    }

    /// Whether any queued key has yet to be pressed and let go.
    pub fn is_typing(&self) -> bool {
        self.automation.typist.is_busy()
    }

    /// Whether the editor is taking the answer to an INPUT.
    pub fn is_in_input(&self) -> bool {
        self.activity().is_editor() && basic::is_in_input(&self.machine)
    }

    /// The codes that have been typed into the editor's line.
    pub fn typed_so_far(&self) -> Vec<u8> {
        basic::typed(&self.machine).collect()
    }

    /// The report with which BASIC has stopped, for as long as it is on the screen.
    pub fn report(&self) -> Option<Report> {
        if self.activity() != Activity::Waiting {
            return None;
        }
        basic::shown_report(&self.machine)
    }

    /// The number of the BASIC line that is running or ran last, unless that was a typed command.
    pub fn current_line(&self) -> Option<u16> {
        basic::current_line(&self.machine)
    }

    /// The lines that have made a GOSUB and not been returned to, innermost first.
    pub fn gosub_stack(&self) -> Vec<u16> {
        basic::gosub_stack(&self.machine)
    }

    /// What is printed on a key, for the firmware that is running.
    pub fn legends_of(&self, key: zeddy_machine::Key) -> Legends {
        basic::editor(&self.machine).legends[key.place()]
    }

    /// The chord that types a character, on the firmware that is running.
    pub fn keys_for_char(&self, character: char) -> Option<Keys> {
        (basic::editor(&self.machine).keys_for_char)(character)
    }

    /// Whether a program has chosen what INKEY$ gives for the joystick, which a key that went down
    /// with it would hide.
    pub fn has_joystick_keys(&self) -> bool {
        self.automation.drive.joystick_codes.is_some()
    }

    /// What has been [attached](crate::Session::attach) under a name.
    pub fn attachment(&self, name: &str) -> Option<&Arc<[u8]>> {
        self.attachments.get(name)
    }

    /// The contents of a snapshot file that holds this moment.
    pub fn to_snapshot(&self) -> Vec<u8> {
        snapshot::to_bytes(self)
    }

    /// The programs on the tape, if there is one.
    pub(crate) fn entries(&self) -> &[Entry] {
        self.tape().map(Tape::entries).unwrap_or_default()
    }

    pub(crate) fn check_fit(&self, program: &Program) -> Result<(), DoesNotFit> {
        check_fit(program, &self.firmware, self.machine.config().ram)
    }

    /// Whether memory holds a program that shares no line with any on the tape.
    pub fn has_other_program(&self) -> bool {
        let own: HashSet<_> = self
            .memory()
            .lines()
            .map(|it| (it.number, it.body))
            .collect();
        let mut on_tape = self
            .entries()
            .iter()
            .flat_map(|it| it.program.memory().lines());
        !own.is_empty() && !on_tape.any(|it| own.contains(&(it.number, it.body)))
    }

    pub(crate) fn has_program(&self) -> bool {
        !self.memory().program_area().is_empty()
    }

    pub(crate) fn checksum_of_lines(&self) -> u32 {
        crc32fast::hash(self.memory().program_area())
    }

    /// The name of the LOAD or SAVE that is starting.
    pub(crate) fn tape_name(&self) -> Vec<u8> {
        let hooks = self.firmware.hooks();
        hooks.map_or(Vec::new(), |hooks| hooks.tape_name(&self.machine))
    }
}
