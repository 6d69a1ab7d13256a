//! Runs the vectors of SingleStepTests/z80: registers, memory, ports and the bus at every T-state.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use serde::Deserialize;
use zeddy_z80::{Aftermath, Bus, Cpu};

/// One T-state: the address lines, the data lines, and RD, WR, MREQ and IORQ as `rwmi`.
type Pins<'a> = (Option<u16>, Option<u8>, &'a str);

#[derive(Deserialize)]
struct Case<'a> {
    name: &'a str,
    initial: State,
    r#final: State,
    cycles: Vec<Pins<'a>>,
    #[serde(default)]
    ports: Vec<(u16, u8, char)>,
}

#[derive(Deserialize)]
struct State {
    pc: u16,
    sp: u16,
    a: u8,
    b: u8,
    c: u8,
    d: u8,
    e: u8,
    f: u8,
    h: u8,
    l: u8,
    i: u8,
    r: u8,
    ix: u16,
    iy: u16,
    af_: u16,
    bc_: u16,
    de_: u16,
    hl_: u16,
    wz: u16,
    im: u8,
    iff1: u8,
    iff2: u8,
    ei: u8,
    p: u8,
    q: u8,
    ram: Vec<(u16, u8)>,
}

impl State {
    fn cpu(&self) -> Cpu {
        let mut cpu = Cpu::new();
        (cpu.a, cpu.f, cpu.b, cpu.c) = (self.a, self.f, self.b, self.c);
        (cpu.d, cpu.e, cpu.h, cpu.l) = (self.d, self.e, self.h, self.l);
        (cpu.pc, cpu.sp, cpu.ix, cpu.iy) = (self.pc, self.sp, self.ix, self.iy);
        (cpu.af_alt, cpu.bc_alt) = (self.af_, self.bc_);
        (cpu.de_alt, cpu.hl_alt) = (self.de_, self.hl_);
        (cpu.memptr, cpu.i, cpu.q, cpu.im) = (self.wz, self.i, self.q, self.im);
        (cpu.iff1, cpu.iff2) = (self.iff1 != 0, self.iff2 != 0);
        cpu.set_r(self.r);
        cpu.aftermath = match (self.ei, self.p) {
            (1, _) => Aftermath::Ei,
            (_, 1) => Aftermath::ReadIff2,
            _ => Aftermath::None,
        };
        cpu
    }

    fn memory(&self) -> BTreeMap<u16, u8> {
        self.ram.iter().copied().collect()
    }
}

/// Spells each machine cycle out into T-states, as the vectors record them.
struct Recorder {
    memory: BTreeMap<u16, u8>,
    port_value: u8,
    ports: Vec<(u16, u8, char)>,
    pins: Vec<Pins<'static>>,
}

impl Recorder {
    fn show(&mut self, address: u16, states: &[(Option<u8>, &'static str)]) {
        let pins = states
            .iter()
            .map(|&(data, lines)| (Some(address), data, lines));
        self.pins.extend(pins);
    }
}

const QUIET: (Option<u8>, &str) = (None, "----");

impl Bus for Recorder {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        let value = self.memory[&address];
        self.show(address, &[QUIET, (None, "r-m-")]);
        self.show(refresh, &[(Some(value), "----"), QUIET]);
        value
    }

    fn read(&mut self, address: u16) -> u8 {
        let value = self.memory[&address];
        self.show(address, &[QUIET, (None, "r-m-"), (Some(value), "----")]);
        value
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory.insert(address, value);
        self.show(address, &[QUIET, (Some(value), "-wm-"), QUIET]);
    }

    fn input(&mut self, port: u16) -> u8 {
        let value = self.port_value;
        self.ports.push((port, value, 'r'));
        self.show(port, &[QUIET, QUIET, (None, "r--i"), (Some(value), "----")]);
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        self.ports.push((port, value, 'w'));
        self.show(port, &[QUIET, QUIET, (Some(value), "-w-i"), QUIET]);
    }

    fn idle(&mut self, t_states: u32) {
        let address = self.pins.last().and_then(|pins| pins.0).unwrap();
        self.show(address, &vec![QUIET; t_states as usize]);
    }
}

fn check(case: &Case) {
    let mut cpu = case.initial.cpu();
    let mut bus = Recorder {
        memory: case.initial.memory(),
        port_value: case.ports.first().map_or(0, |port| port.1),
        ports: Vec::new(),
        pins: Vec::new(),
    };
    cpu.step(&mut bus);

    // The vectors have no field for these two.
    cpu.halted = false;
    if cpu.aftermath == Aftermath::Retn {
        cpu.aftermath = Aftermath::None;
    }
    assert_eq!(cpu, case.r#final.cpu(), "{}: registers", case.name);
    assert_eq!(bus.memory, case.r#final.memory(), "{}: memory", case.name);
    assert_eq!(bus.ports, case.ports, "{}: ports", case.name);
    assert_eq!(bus.pins, case.cycles, "{}: timing", case.name);
}

/// The JSON in a `.json` or `.json.gz` file.
fn read_vectors(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_str()?;
    if name.ends_with(".json.gz") {
        let mut text = String::new();
        let mut file = GzDecoder::new(File::open(path).unwrap());
        file.read_to_string(&mut text).unwrap();
        Some(text)
    } else {
        name.ends_with(".json")
            .then(|| fs::read_to_string(path).unwrap())
    }
}

#[test]
#[ignore = "needs the SingleStepTests/z80 vectors in Z80_VECTORS"]
fn every_vector_passes() {
    // Cargo runs tests in the package's folder, but users give paths from the workspace's.
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = std::env::var_os("Z80_VECTORS").map_or("../shared/z80".into(), PathBuf::from);
    let folder = workspace.join(folder);
    let entries = fs::read_dir(&folder).unwrap_or_else(|e| panic!("{}: {e}", folder.display()));

    let mut count = 0;
    for text in entries.filter_map(|entry| read_vectors(&entry.unwrap().path())) {
        let cases: Vec<Case> = serde_json::from_str(&text).unwrap();
        cases.iter().for_each(check);
        count += cases.len();
    }
    assert!(count > 0, "no vectors in {}", folder.display());
    // Straight to the stream, since the test harness swallows `println!`.
    let report = format!("{count} cases ran and passed\n");
    std::io::Write::write_all(&mut std::io::stdout(), report.as_bytes()).unwrap();
}
