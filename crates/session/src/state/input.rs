//! Every way in which the outside can affect the machine.

use std::sync::Arc;

use zeddy_basic::charset::NEWLINE;
use zeddy_machine::{Config, Cpu, Joystick, Keys, Machine};
use zeddy_tape::{Program, Tape};

use super::activity::{Activity, Status};
use super::held_keys;
use super::opening::Start;
use super::typist::Item;
use super::{Motor, SessionState};
use crate::basic::poke;
use crate::hooks::{Hook, Hooks, Transfer};
use crate::zxpand::overlay::CONTROL_PORT;
use crate::zxpand::{Drive, Reply};

/// The hardware that a machine had, and how many demands had been made of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FittedHardware {
    pub(crate) config: Config,
    pub(crate) demands: usize,
}

impl FittedHardware {
    pub(crate) fn of(machine: &Machine) -> Self {
        Self {
            config: machine.config(),
            demands: machine.demands().len(),
        }
    }
}

/// An outside influence. The same inputs at the same times give the same machine.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    Reset,
    Poke {
        address: u16,
        bytes: Arc<[u8]>,
    },
    SetCpu(Box<Cpu>),
    /// Goes back to what the debugger's call of a routine has interrupted.
    Resume(Box<(Cpu, Status)>),
    Press(Keys),
    Release(Keys),
    Type(Vec<Item>),
    CancelTyping,
    InsertTape(Tape),
    /// Begins the wait for the tape's first program.
    Open(Start),
    Wind(u64),
    Drive {
        is_playing: bool,
        motor: Motor,
    },
    /// Puts a program in memory in place of the LOAD that is starting.
    InstantLoad(Program),
    /// Passes over the SAVE that is starting.
    InstantSave,
    /// Passes over the LOAD that is starting.
    SkipLoad,
    TearOffPaper,
    /// Takes out the hardware that a crash has seemed to ask for.
    Refit(FittedHardware),
    Attach(String, Arc<[u8]>),
    Joystick(Joystick),
    /// Fits a ZXpand if that is allowed, for a LOAD or SAVE that names a file on its card.
    DemandZxpand,
    /// What a ZXpand's card has made of a command.
    Card(Box<(Drive, Reply)>),
}

impl Input {
    /// Whether it stores a byte at an address.
    pub(crate) fn writes(&self, target: u16) -> bool {
        let (start, length) = match self {
            Self::Reset => return true,
            Self::Poke { address, bytes } => (*address, bytes.len()),
            Self::InstantLoad(program) => (program.address(), program.image().len()),
            _ => return false,
        };
        usize::from(target.wrapping_sub(start)) < length
    }

    /// About how much memory it keeps in use.
    pub(crate) fn weight(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Poke { bytes, .. } | Self::Attach(_, bytes) => bytes.len(),
                Self::Card(outcome) => size_of_val(&**outcome) + outcome.1.data.len(),
                Self::SetCpu(_) | Self::Resume(_) => size_of::<Cpu>(),
                Self::Type(items) => items.len() * super::ITEM_WEIGHT,
                Self::InsertTape(tape) => tape_weight(tape),
                Self::InstantLoad(program) => program.image().len(),
                _ => 0,
            }
    }
}

fn tape_weight(tape: &Tape) -> usize {
    let signals = tape.other_pulses().map(|(_, pulses)| size_of_val(&*pulses));
    signals
        .chain(tape.programs().map(|it| it.image().len()))
        .sum()
}

/// Puts a tape in a machine's player, which makes its pulses only as it plays them.
pub(crate) fn insert_tape(tape: &Tape, machine: &mut Machine) {
    let tape = tape.clone();
    machine.insert_signal(tape.length(), move |position| tape.pulses_at(position));
}

/// The items that type a line and its NEWLINE.
pub(crate) fn entered(line: &str) -> [Item; 2] {
    [Item::Text(line.to_owned()), Item::Code(NEWLINE)]
}

impl SessionState {
    pub(crate) fn apply(&mut self, input: &Input) {
        match input {
            Input::Reset => self.reset(),
            Input::Poke { address, bytes } => poke(&mut self.machine, *address, bytes),
            Input::SetCpu(cpu) => self.set_cpu(cpu),
            Input::Resume(it) => (*self.machine.cpu_mut(), self.automation.status) = (**it).clone(),
            Input::Press(keys) => self.press(*keys),
            Input::Release(keys) => self.automation.held_keys.release(*keys),
            Input::Type(items) => self.automation.typist.push(items),
            Input::CancelTyping => self.automation.typist.cancel(),
            Input::InsertTape(tape) => {
                insert_tape(tape, &mut self.machine);
                self.tape = Some(tape.clone());
                self.automation.motor = Motor::Automatic;
            }
            Input::Open(start) => self.automation.opening = Some(*start),
            Input::Wind(position) => self.machine.seek_tape(*position),
            Input::Drive { is_playing, motor } => {
                self.automation.motor = *motor;
                if *is_playing {
                    self.machine.play_tape();
                } else {
                    self.machine.stop_tape();
                }
            }
            Input::InstantLoad(program) => {
                poke(&mut self.machine, program.address(), program.image());
                self.skip_signal(|hooks| hooks.load);
            }
            Input::InstantSave => self.skip_signal(|hooks| hooks.save),
            Input::SkipLoad => self.skip_signal(|hooks| hooks.load),
            Input::Joystick(joystick) => self.machine.set_joystick(*joystick),
            Input::DemandZxpand => self.machine.demand_zxpand(0),
            Input::Card(outcome) => self.answer_card(&outcome.0, &outcome.1),
            Input::Refit(it) => self.machine.withdraw_demands(it.config, it.demands),
            Input::TearOffPaper => self.machine.tear_off_paper(),
            Input::Attach(name, bytes) => {
                self.attachments.insert(name.clone(), bytes.clone());
            }
        }
        self.work_keyboard();
    }

    fn reset(&mut self) {
        self.machine.reset();
        self.attachments.clear();
        self.automation.status = Status::default();
        self.automation.typist.cancel();
        self.automation.opening = None;
        (self.automation.drive, self.automation.swapped) = Default::default();
    }

    fn answer_card(&mut self, drive: &Drive, reply: &Reply) {
        self.automation.drive.clone_from(drive);
        if let Some(value) = reply.control {
            self.machine.write_zxpand(CONTROL_PORT, value);
        }
        self.machine.answer_card(reply.status, &reply.data);
    }

    fn set_cpu(&mut self, cpu: &Cpu) {
        let mut cpu = cpu.clone();
        if cpu.pc != self.machine.cpu().pc {
            self.automation.status.begin(Activity::Running);
            cpu.pc = self.firmware.rare_routine(cpu.pc).unwrap_or(cpu.pc);
        }
        *self.machine.cpu_mut() = cpu;
    }

    fn press(&mut self, keys: Keys) {
        let automation = &mut self.automation;
        let is_queued = automation.is_queueing() && !held_keys::is_only_shift(keys);
        if is_queued {
            let chord = automation.held_keys.with_held_shift(keys);
            automation.typist.push(&[Item::Tap(chord)]);
        }
        automation.held_keys.press(keys, is_queued);
    }

    fn skip_signal(&mut self, transfer: impl FnOnce(&Hooks) -> Transfer) {
        if let Some(hooks) = self.firmware.hooks() {
            self.machine.cpu_mut().pc = transfer(hooks).exit;
            self.follow(Hook::TransferDone);
        }
    }
}
