//! Our Z80 beside the z80emu crate, on the same work: `cargo bench -p zeddy --bench cores`.
//!
//! `ZEDDY_TEST_ROM` and `ZEDDY_TEST_ZEXALL` each add a workload. Figures are medians.

use std::path::Path;
use std::time::Instant;
use std::{env, fs};

use z80emu::host::{Io, Memory, TsCounter};
use z80emu::{Cpu as _, Prefix, StkReg16, Z80NMOS};
use zeddy_machine::CLOCK_HZ;
use zeddy_session::{Firmware, Session, Setup};
use zeddy_z80::{Bus, Cpu};

const T_STATES: u64 = 1_000_000_000;
const ROUNDS: usize = 5;
const UNANSWERED: u8 = 0xFF;

type Bytes = Box<[u8; 0x1_0000]>;

/// 64K of RAM and a clock, for either core.
struct Flat {
    memory: Bytes,
    clock: u64,
}

impl Bus for Flat {
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.clock += 1;
        self.read(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.clock += 3;
        self.memory[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.clock += 3;
        self.memory[usize::from(address)] = value;
    }

    fn input(&mut self, _port: u16) -> u8 {
        self.clock += 4;
        UNANSWERED
    }

    fn output(&mut self, _port: u16, _value: u8) {
        self.clock += 4;
    }

    fn idle(&mut self, t_states: u32) {
        self.clock += u64::from(t_states);
    }
}

impl Memory for Flat {
    type Timestamp = u64;

    fn read_debug(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    fn write_mem(&mut self, address: u16, value: u8, _: u64) {
        self.memory[usize::from(address)] = value;
    }
}

impl Io for Flat {
    type Timestamp = u64;
    type WrIoBreak = ();
    type RetiBreak = ();
}

struct Work {
    cpu: Cpu,
    memory: Bytes,
}

impl Work {
    /// A firmware in the middle of `tests/workloads/fast.p`, which computes for ever without the display.
    fn basic(firmware: Firmware) -> Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/workloads/fast.p");
        let tape =
            zeddy_tape::open(&zeddy_disk::Disk::default(), &path, &Default::default()).unwrap();
        let mut session = Session::new(Setup {
            firmware,
            ..Setup::default()
        });
        session.open(tape).unwrap();
        session.advance(20 * CLOCK_HZ);
        let machine = session.machine();
        Self {
            cpu: machine.cpu().clone(),
            memory: Box::new(*machine.memory()),
        }
    }

    fn zexall(program: &[u8]) -> Self {
        let mut work = Self {
            cpu: Cpu::new(),
            memory: Box::new([0; 0x1_0000]),
        };
        work.cpu.pc = 0x100;
        work.memory[0x100..][..program.len()].copy_from_slice(program);
        // CP/M's entry just returns, and is followed by the top of memory.
        work.memory[5..8].copy_from_slice(&[0xC9, 0x00, 0xF0]);
        work
    }

    fn flat(&self) -> Flat {
        Flat {
            memory: self.memory.clone(),
            clock: 0,
        }
    }

    #[inline(never)]
    fn on_ours(&self) -> Flat {
        let (mut cpu, mut bus) = (self.cpu.clone(), self.flat());
        while bus.clock < T_STATES {
            cpu.run(&mut bus, |bus, _, _| bus.clock < T_STATES);
        }
        bus
    }

    #[inline(never)]
    fn on_z80emu(&self) -> Flat {
        let (from, mut cpu, mut bus) = (&self.cpu, Z80NMOS::default(), self.flat());
        let pairs = [StkReg16::AF, StkReg16::BC, StkReg16::DE, StkReg16::HL];
        let alternates = [from.af_alt, from.bc_alt, from.de_alt, from.hl_alt];
        for values in [alternates, [from.af(), from.bc(), from.de(), from.hl()]] {
            cpu.exx();
            cpu.ex_af_af();
            pairs
                .into_iter()
                .zip(values)
                .for_each(|(pair, value)| cpu.set_reg16(pair, value));
        }
        cpu.set_index16(Prefix::Xdd, from.ix);
        cpu.set_index16(Prefix::Yfd, from.iy);
        cpu.set_sp(from.sp);
        cpu.set_pc(from.pc);
        let mut clock = TsCounter::<u64>::default();
        cpu.execute_with_limit(&mut bus, &mut clock, T_STATES)
            .unwrap();
        bus.clock = clock.0.0;
        bus
    }

    fn compare(&self, name: &str) {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            let [ours, theirs] = [0, 1].map(|core| {
                let start = Instant::now();
                let end = [Self::on_ours, Self::on_z80emu][core](self);
                times[core].push(start.elapsed());
                (end.clock, end.memory)
            });
            assert!(ours == theirs, "{name}: the two cores did different work");
        }
        let [ours, theirs] = times.map(|mut times| {
            times.sort();
            T_STATES as f64 / 1e6 / times[ROUNDS / 2].as_secs_f64()
        });
        println!(
            "{name}: Zeddy {ours:.0} MHz, z80emu {theirs:.0} MHz, ratio {:.2}",
            ours / theirs
        );
    }
}

fn main() {
    // `cargo test --benches` runs this too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    Work::basic(Firmware::builtin()).compare("BASIC on the built-in firmware");
    if let Some(path) = env::var_os("ZEDDY_TEST_ROM") {
        Work::basic(Firmware::read(&zeddy_disk::Disk::default(), path.as_ref()).unwrap())
            .compare("BASIC on your ROM");
    }
    if let Some(path) = env::var_os("ZEDDY_TEST_ZEXALL") {
        Work::zexall(&fs::read(path).unwrap()).compare("the start of zexall");
    }
}
