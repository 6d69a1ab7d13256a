//! Runs a Z80 program from USR, and keeps the registers on both sides of one call.

use std::fs;
use std::process::Command;

use zeddy_basic::{Memory, Number, listing, sysvar};
use zeddy_machine::{CLOCK_HZ, Config, Cpu, Keys, Machine, Stop, Traps};
use zeddy_session::Firmware;

use crate::rig::{Rig, tape};

pub(super) const ORIGIN: u16 = 0x7000;
/// Where [`Caller::data`] goes.
pub(super) const DATA: u16 = 0x7400;
/// The call under test starts here, and returns to `AFTER`.
const BEFORE: u16 = 0x7200;
const AFTER: u16 = 0x7300;

/// Values that no routine would leave by chance. HL' is BASIC's, so it stays.
const JUNK: &str = "exx : ld bc,0x9A5B : ld de,0xC3E7 : exx
                    ld a,0xD1 : ld bc,0x8E2D : ld de,0xB479 : ld hl,0xA6F3";

/// A machine whose BASIC has just called [`ORIGIN`].
#[derive(Clone)]
pub(super) struct Caller {
    pub(super) machine: Machine,
    prelude: String,
}

impl Caller {
    pub(super) fn new(firmware: &Firmware) -> Self {
        Self::in_mode(firmware, "SLOW")
    }

    pub(super) fn in_mode(firmware: &Firmware, mode: &str) -> Self {
        let source = format!(
            "5 {mode}\n10 LET A=5\n20 LET B$=\"HELLO\"\n30 RAND USR {ORIGIN}\n40 PRINT \"NEXT\""
        );
        let mut config = Config::default();
        (config.wrx, config.printer) = (true, true);
        let mut rig = Rig::with(config, firmware.clone()).opening(tape(&source));
        rig.run(&format!("break {ORIGIN}\nwait"));
        Self {
            machine: rig.machine().clone(),
            prelude: String::new(),
        }
    }

    /// Adds code that runs before the registers are filled.
    pub(super) fn first(&self, code: &str) -> Self {
        let mut caller = self.clone();
        caller.prelude += &format!("{code}\n");
        caller
    }

    pub(super) fn poke(&self, start: u16, bytes: &[u8]) -> Self {
        let mut caller = self.clone();
        (start..)
            .zip(bytes)
            .for_each(|(address, &byte)| caller.machine.poke(address, byte));
        caller
    }

    pub(super) fn data(&self, bytes: &[u8]) -> Self {
        self.poke(DATA, bytes)
    }

    /// Points CH_ADD at an expression as a program stores it, with its NEWLINE.
    pub(super) fn reading(&self, expression: &str) -> Self {
        let parsed = listing::parse(&format!("1 PRINT {expression}"), &Default::default()).unwrap();
        let text = &Memory::of_image(&parsed.image).program_area()[5..];
        self.data(text).poke(sysvar::CH_ADD, &DATA.to_le_bytes())
    }

    pub(super) fn stacking(&self, numbers: &[f64]) -> Self {
        let bytes: Vec<u8> = numbers
            .iter()
            .flat_map(|&it| Number::from_f64(it).unwrap().0)
            .collect();
        let end = self.machine.peek_word(sysvar::STKEND);
        self.poke(end, &bytes)
            .poke(sysvar::STKEND, &(end + bytes.len() as u16).to_le_bytes())
    }

    pub(super) fn holding(&self, keys: Keys) -> Self {
        let mut caller = self.clone();
        caller.machine.set_keys(keys);
        caller
    }

    /// Fills the registers with junk, runs `inputs`, and calls an address.
    pub(super) fn call(&self, address: u16, inputs: &str) -> Call {
        self.run(inputs, &format!("call {address}"))
    }

    /// The same with any code in place of the call.
    pub(super) fn run(&self, inputs: &str, code: &str) -> Call {
        let mut machine = self.start(inputs, code);
        let before = machine.clone();
        run_to(&mut machine, AFTER);
        Call { before, machine }
    }

    /// The machine as `code` is about to start.
    pub(super) fn start(&self, inputs: &str, code: &str) -> Machine {
        let source = format!(
            "org {ORIGIN} : {} {JUNK} : {inputs} : jp {BEFORE}
             org {BEFORE} : {code} : jp {AFTER} : org {AFTER} : jr $",
            self.prelude
        );
        let mut machine = self.poke(ORIGIN, &assemble(&source)).machine;
        run_to(&mut machine, BEFORE);
        machine
    }

    /// The screen's rows that are not blank, two seconds after `code` has left for BASIC.
    pub(super) fn screen_after(&self, inputs: &str, code: &str) -> String {
        let mut machine = self.start(inputs, code);
        run_for(&mut machine, 2 * CLOCK_HZ);
        screen(&machine)
    }
}

fn assemble(source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("test.asm"), source.replace(" : ", "\n")).unwrap();
    let mut pasmo = Command::new("pasmo");
    pasmo.args(["test.asm", "test.bin"]).current_dir(&folder);
    let output = pasmo
        .output()
        .expect("these tests need pasmo; scripts/test installs it");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    fs::read(folder.path().join("test.bin")).unwrap()
}

pub(super) fn run_to(machine: &mut Machine, address: u16) {
    let (mut traps, limit) = (Traps::new(), machine.clock() + 10 * CLOCK_HZ);
    traps.insert(address);
    while machine.run(limit, &traps) != Stop::Trap(address) {
        assert!(
            machine.clock() < limit,
            "never reached {address:04X}:\n{}",
            screen(machine)
        );
    }
}

pub(super) fn run_for(machine: &mut Machine, t_states: u64) {
    let (traps, limit) = (Traps::new(), machine.clock() + t_states);
    while machine.clock() < limit {
        machine.run(limit, &traps);
    }
}

pub(super) fn screen(machine: &Machine) -> String {
    let text = Memory::new(machine.memory()).display_file().to_string();
    text.lines()
        .filter(|row| !row.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

/// A call that has returned.
pub(super) struct Call {
    pub(super) before: Machine,
    pub(super) machine: Machine,
}

impl Call {
    pub(super) fn cpu(&self) -> &Cpu {
        self.machine.cpu()
    }

    pub(super) fn word(&self, address: u16) -> u16 {
        self.machine.peek_word(address)
    }

    pub(super) fn carry(&self) -> bool {
        self.cpu().f & 0x01 != 0
    }

    pub(super) fn zero(&self) -> bool {
        self.cpu().f & 0x40 != 0
    }

    /// The call's T-states, without the CALL and the jump after it.
    pub(super) fn t_states(&self) -> u64 {
        self.machine.clock() - self.before.clock() - 17 - 10
    }

    pub(super) fn screen(&self) -> String {
        screen(&self.machine)
    }

    /// The calculator's stack, from the bottom.
    pub(super) fn stack(&self) -> &[[u8; 5]] {
        let (start, end) = (self.word(sysvar::STKBOT), self.word(sysvar::STKEND));
        self.machine.memory()[start.into()..end.into()]
            .as_chunks()
            .0
    }

    pub(super) fn numbers(&self) -> Vec<f64> {
        self.stack()
            .iter()
            .map(|&bytes| Number(bytes).to_f64())
            .collect()
    }

    /// The text of the string on top of the calculator's stack.
    pub(super) fn string(&self) -> String {
        let &[_, e, d, c, b] = self.stack().last().unwrap();
        let (start, length) = (u16::from_le_bytes([e, d]), u16::from_le_bytes([c, b]));
        zeddy_basic::charset::to_text(&self.machine.memory()[start.into()..][..length.into()])
    }

    /// Checks that the named registers, with SP and IY, are as they were. `alt` is BC', DE' and HL'.
    #[track_caller]
    pub(super) fn keeps(self, names: &str) -> Self {
        for name in names
            .replace("alt", "BC' DE' HL'")
            .split(' ')
            .chain(["SP", "IY"])
        {
            let value = |cpu: &Cpu| match name {
                "A" => cpu.a.into(),
                "B" => cpu.b.into(),
                "C" => cpu.c.into(),
                "D" => cpu.d.into(),
                "E" => cpu.e.into(),
                "AF" => cpu.af(),
                "BC" => cpu.bc(),
                "DE" => cpu.de(),
                "HL" => cpu.hl(),
                "BC'" => cpu.bc_alt,
                "DE'" => cpu.de_alt,
                "HL'" => cpu.hl_alt,
                "SP" => cpu.sp,
                "IY" => cpu.iy,
                _ => panic!("no register {name}"),
            };
            assert_eq!(
                value(self.cpu()),
                value(self.before.cpu()),
                "{name} has changed"
            );
        }
        self
    }
}
