//! Assembles a test program into a ROM and runs it.

use std::fs;
use std::process::Command;

use zeddy_machine::{Config, Machine, Rom, SoundEvent, Stop, Traps};

pub(crate) const FONT: u16 = 0x1E00;
pub(crate) const MAIN: u16 = 0x0100;
/// A program jumps here when it has finished.
pub(crate) const DONE: u16 = 0x0008;
pub(crate) const NMI_HANDLER: u16 = 0x0066;
pub(crate) const INT_HANDLER: u16 = 0x0038;
pub(crate) const FRAME: u64 = 64_170;

/// The byte that the upper half of every test ROM, and any RAM given to [`fill`], has at an address.
pub(crate) fn pattern(address: u16) -> u8 {
    (u32::from(address).wrapping_mul(0x9E37_79B1) >> 24) as u8
}

/// Assembles statements separated by `:` or new lines. Both interrupt handlers just return.
pub(crate) fn rom(program: &str) -> Rom {
    let statements = program.replace(" : ", "\n");
    let source = format!(
        "ld sp,0x4400\n im 1\n jp main\n done: jr done\n org {INT_HANDLER}\n ret\n\
         org {NMI_HANDLER}\n ret\n org {MAIN}\n main:\n{statements}\n jp done\n"
    );
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("test.asm"), source).unwrap();
    let output = Command::new("pasmo")
        .args(["test.asm", "test.bin"])
        .current_dir(&folder)
        .output()
        .expect("these tests need pasmo; scripts/test installs it");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );

    let mut image = fs::read(folder.path().join("test.bin")).unwrap();
    image.extend((image.len() as u16..0x2000).map(pattern));
    Rom::new(&image).unwrap()
}

pub(crate) fn config(change: impl FnOnce(&mut Config)) -> Config {
    let mut config = Config::default();
    change(&mut config);
    config
}

pub(crate) fn machine(config: Config, program: &str) -> Machine {
    Machine::new(config, rom(program))
}

/// Runs a program to its end.
pub(crate) fn finished(config: Config, program: &str) -> Machine {
    let mut machine = machine(config, program);
    run_to(&mut machine, DONE);
    machine
}

/// Runs a program to its end, and gives what could be heard.
pub(crate) fn sounds(config: Config, program: &str) -> Vec<SoundEvent> {
    let mut machine = machine(config, program);
    machine.set_listening(true);
    run_to(&mut machine, DONE);
    machine.take_sounds()
}

/// Runs on both paths, which must agree.
pub(crate) fn run_both(machine: &mut Machine, until: u64, traps: &Traps) -> Stop {
    let mut plain = machine.clone();
    let stop = machine.run(until, traps);
    assert_eq!(plain.run_probed(until, traps, &mut ()), stop);
    assert_eq!(*machine, plain);
    stop
}

/// Runs until the instruction at `address` is next, and returns the clock.
pub(crate) fn run_to(machine: &mut Machine, address: u16) -> u64 {
    let mut traps = Traps::new();
    traps.insert(address);
    let limit = machine.clock() + 100 * FRAME;
    while run_both(machine, limit, &traps) != Stop::Trap(address) {
        assert!(machine.clock() < limit, "never reached {address:04X}");
    }
    machine.clock()
}

pub(crate) fn run_frames(machine: &mut Machine, count: u64) {
    let traps = Traps::new();
    for _ in 0..count {
        assert_eq!(run_both(machine, u64::MAX, &traps), Stop::Frame);
    }
}

pub(crate) fn poke(machine: &mut Machine, start: u16, bytes: &[u8]) {
    for (address, &byte) in (start..).zip(bytes) {
        machine.poke(address, byte);
    }
}

pub(crate) fn fill(machine: &mut Machine, addresses: std::ops::Range<u16>) {
    for address in addresses {
        machine.poke(address, pattern(address));
    }
}

/// Code that takes exactly `t_states`, and spoils only AF and BC'.
pub(crate) fn delay(t_states: u64) -> String {
    const LOOP: u64 = 24;
    const AROUND_LOOP: u64 = 18;
    if t_states >= 100 {
        let turns = (t_states - AROUND_LOOP) / LOOP - 1;
        let rest = delay(t_states - AROUND_LOOP - turns * LOOP);
        return format!("exx : ld bc,{turns} : dec bc : ld a,b : or c : jp nz,$-3 : exx : {rest}");
    }
    let sevens = (0..4)
        .find(|sevens| (t_states - 7 * sevens).is_multiple_of(4))
        .unwrap();
    "ld a,0\n".repeat(sevens as usize) + &"nop\n".repeat((t_states - 7 * sevens) as usize / 4)
}

/// Takes an interrupt, which restarts the line. The next instruction starts 3 T into an HSYNC.
pub(crate) const RESTART_LINE: &str = "xor a : ld r,a : ei : halt";
