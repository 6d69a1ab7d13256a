//! The one object that scripts, the window and tests drive.

mod breakpoints;
mod card;
mod checkpoints;
mod crashes;
mod debugging;
mod deck;
mod following;
mod keyboard;
mod loading;
mod output;
mod own_saves;
mod raw_bytes;
mod rewind;
mod running;
mod saved_files;
mod saving;
mod speller;
mod symbols;
mod unsaved;
mod warnings;

use std::mem::discriminant;
use std::path::PathBuf;

use zeddy_basic::{Memory, Report};
use zeddy_machine::{Config, Cpu, Machine, Picture, SoundEvent, Traps};
use zeddy_tape::Catcher;

use crate::debug::Debugger;
use crate::history::History;
use crate::world::{Activity, Input, World};
use crate::zxpand::Card;
use crate::{Firmware, Hardware, Notice, basic};

pub use checkpoints::Checkpoint;
pub use deck::OpenError;
pub use keyboard::TypingError;
pub use loading::LoadMode;
pub use running::{Reason, Until};
use saving::Recorder;
pub use speller::Speller;
pub use unsaved::LeftMachine;
use unsaved::Unsaved;
use warnings::Warned;

/// Notices that nobody collects stop piling up at this number.
const MOST_NOTICES: usize = 1000;
/// Further warnings of a kind are only counted, until the notices are collected.
const MOST_OF_A_KIND: usize = 10;
/// The frames that a television needs to lock to a new picture and show all of it.
const SETTLING_FRAMES: u32 = 4;

/// A machine with its keyboard, cassette deck, debugger and history.
///
/// Every change goes through the session and is recorded, so that the past can be replayed.
#[derive(Clone)]
pub struct Session {
    world: World,
    history: History,
    debugger: Debugger,
    /// The firmware's hooks, the breakpoints on addresses, and the guard on our ROM.
    traps: Traps,
    is_paused: bool,
    /// Set from the opening of a tape until its program is under way.
    is_starting: bool,
    time_run: u64,
    load_mode: LoadMode,
    /// What the user insists on, whatever a file needs.
    hardware: Hardware,
    tape_folder: Option<PathBuf>,
    tape_file: Option<PathBuf>,
    card_folder: Option<PathBuf>,
    pub(crate) config_folder: Option<PathBuf>,
    card: Card,
    recorder: Recorder,
    catcher: Catcher,
    unsaved: Unsaved,
    /// Kept for the user, once asked for.
    sounds: Option<Vec<SoundEvent>>,
    warned: Warned,
    notices: Vec<Notice>,
    /// ROMs that are not running, but that a snapshot may ask for.
    other_firmware: Vec<Firmware>,
    /// The firmware that was chosen, while the other computer's runs for the sake of a program.
    pub(crate) displaced_firmware: Option<Firmware>,
}

impl Session {
    /// A bare machine that has just been switched on.
    pub fn new(config: Config, firmware: Firmware) -> Self {
        let mut session = Self {
            world: World::new(config, firmware),
            history: History::default(),
            debugger: Debugger::default(),
            traps: Traps::new(),
            is_paused: false,
            is_starting: false,
            time_run: 0,
            load_mode: LoadMode::default(),
            hardware: Hardware::exactly(config),
            tape_folder: None,
            tape_file: None,
            card_folder: None,
            config_folder: None,
            card: Card::default(),
            recorder: Recorder::default(),
            catcher: Catcher::default(),
            unsaved: Unsaved::default(),
            sounds: None,
            warned: Warned::default(),
            notices: Vec::new(),
            other_firmware: Vec::new(),
            displaced_firmware: None,
        };
        session.adopt_world();
        session
    }

    /// The machine, to look at.
    pub fn machine(&self) -> &Machine {
        &self.world.machine
    }

    /// The machine's memory, as its BASIC lays it out.
    pub fn memory(&self) -> Memory<'_> {
        basic::memory(self.machine())
    }

    /// The firmware that is running.
    pub fn firmware(&self) -> &Firmware {
        &self.world.firmware
    }

    /// The hardware that the user insists on. The rest is chosen for each file that is opened.
    pub fn hardware(&self) -> Hardware {
        self.hardware
    }

    pub(crate) fn set_hardware(&mut self, hardware: Hardware) {
        self.hardware = hardware;
    }

    pub(crate) fn other_firmware(&self) -> &[Firmware] {
        &self.other_firmware
    }

    /// What the firmware is doing.
    pub fn activity(&self) -> Activity {
        self.world.assistant.status.activity
    }

    /// The television picture. Just after the editor has drawn, the set has yet to show it, so
    /// this is then the picture of a few frames on.
    pub fn settled_picture(&self) -> Picture {
        let mut machine = self.machine().clone();
        if self.is_ready() {
            let frames_to_go = SETTLING_FRAMES.saturating_sub(self.world.assistant.status.frames);
            let (end, traps) = (machine.frames() + u64::from(frames_to_go), Traps::new());
            while machine.frames() < end {
                machine.run(u64::MAX, &traps);
            }
        }
        machine.picture().clone()
    }

    /// Whether the editor waits for a key and nothing is left to type.
    pub fn is_ready(&self) -> bool {
        self.world.is_ready()
    }

    /// Whether the editor is taking the answer to an INPUT.
    pub fn is_in_input(&self) -> bool {
        self.activity().is_editor() && basic::is_in_input(self.machine())
    }

    /// The codes that have been typed into the editor's line.
    pub fn typed_so_far(&self) -> Vec<u8> {
        basic::typed(self.machine()).collect()
    }

    /// The report with which BASIC has stopped, for as long as it is on the screen.
    pub fn report(&self) -> Option<Report> {
        basic::shown_report(self.machine()).filter(|_| self.activity() == Activity::Waiting)
    }

    /// Changes the hardware or the firmware, and switches on afresh with the tape rewound.
    pub fn rebuild(&mut self, config: Config, firmware: Firmware) {
        self.set_aside();
        self.unsaved.start_afresh();
        let (tape, ramtop) = (self.world.tape.take(), self.hardware.ramtop);
        self.hardware = Hardware::exactly(config);
        self.hardware.ramtop = ramtop;
        self.start_history_at(World::new(config, firmware));
        self.warned = Warned::default();
        self.set_traps();
        if let Some(tape) = tape {
            self.insert_tape(tape);
        }
    }

    /// Switches the machine off and on.
    pub fn reset(&mut self) {
        self.set_aside();
        self.unsaved.start_afresh();
        self.input(Input::Reset);
        self.is_starting = false;
        self.debugger.lose_track();
    }

    /// Writes bytes to memory.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.input(Input::Poke {
            address,
            bytes: bytes.into(),
        });
    }

    /// Replaces the CPU's registers.
    pub fn set_cpu(&mut self, cpu: Cpu) {
        self.input(Input::SetCpu(Box::new(cpu)));
    }

    /// Empties the printer.
    pub fn tear_off_paper(&mut self) {
        self.input(Input::TearOffPaper);
    }

    /// Starts or stops keeping sounds for [`Self::take_sounds`].
    pub fn set_listening(&mut self, is_listening: bool) {
        self.sounds = is_listening.then(|| self.sounds.take().unwrap_or_default());
    }

    /// The sounds made since the last call.
    pub fn take_sounds(&mut self) -> Vec<SoundEvent> {
        self.sounds.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// What the user should be told since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    pub(crate) fn notify(&mut self, notice: Notice) {
        let is_like = |other: &&Notice| discriminant(*other) == discriminant(&notice);
        // However much else there is to say, a script must hear that it has failed.
        if notice.is_failure() && !self.notices.iter().any(Notice::is_failure) {
            return self.notices.push(notice);
        }
        // A file counts its own warnings.
        let is_repeated = notice.is_warning()
            && !matches!(notice, Notice::InFile { .. })
            && self.notices.iter().filter(is_like).count() >= MOST_OF_A_KIND;
        let has_room = self.notices.len() < MOST_NOTICES;
        let counter = self.notices.iter_mut().find_map(|other| match other {
            Notice::MoreWarnings { count } => Some(count),
            _ => None,
        });
        match counter {
            Some(count) if is_repeated => *count += 1,
            None if is_repeated => self.notices.push(Notice::MoreWarnings { count: 1 }),
            _ if has_room => self.notices.push(notice),
            _ => {}
        }
    }

    fn input(&mut self, input: Input) {
        self.unsaved.note(&input);
        self.world.apply(&input);
        self.history.record(self.world.clock(), input);
        self.debugger.forget_after(self.world.clock());
        self.collect_notices();
    }

    fn collect_notices(&mut self) {
        for notice in std::mem::take(&mut self.world.notices) {
            self.notify(notice);
        }
    }

    fn start_history_at(&mut self, world: World) {
        let before = std::mem::replace(&mut self.world, world);
        self.offer_firmware(before.firmware);
        self.history = History::default();
        self.history.reach(self.world.clock());
        self.debugger.forget_after(0);
        self.card = Card::default();
        self.adopt_world();
    }

    /// Brings everything that is derived from the world into step with one that has been put there.
    fn adopt_world(&mut self) {
        self.is_starting = false;
        self.debugger.lose_track();
        self.debugger.symbols.follow(&self.world.firmware);
        self.recorder.forget_signal();
        self.unsaved.forget_typed_line();
        self.catcher = Catcher::default();
        self.end_crash();
        self.world.machine.take_sounds();
        // Any program may save through a routine of its own.
        self.world.machine.set_listening(true);
        self.set_traps();
    }

    fn set_traps(&mut self) {
        self.traps = self.world.traps();
        self.debugger.breakpoints.set_traps(&mut self.traps);
        if let Some(entry_points) = self.world.firmware.entry_points()
            && !self.warned.stray_entry
        {
            self.traps.guard_rom(entry_points);
        }
        if self.world.firmware.is_known() {
            self.traps.insert(crate::runaway::RESTART);
        }
    }
}
