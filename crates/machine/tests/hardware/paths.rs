//! The fast path against the plain one, on random bytes run as code.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config as Cases, RngSeed};
use zeddy_machine::{CharacterBoard, Config, Feature, Machine, Model, Ram, Rom, State, Traps};
use zeddy_machine::{Cpu, Executed, Fetches, Follower, Probe, Standard, View};

use crate::rig::{FRAME, run_both};

/// Random bytes alone soon stick in a loop and seldom touch the display, so these are mixed in.
const PROVOCATIONS: &[&[u8]] = &[
    &[0xD3, 0xFE],                                   // NMI on
    &[0xD3, 0xFD],                                   // NMI off
    &[0xD3, 0xFD, 0xDB, 0xFE],                       // VSYNC
    &[0xFB],                                         // EI
    &[0xFB, 0x76],                                   // EI, HALT
    &[0xED, 0x47],                                   // LD I,A
    &[0xED, 0x4F],                                   // LD R,A
    &[0xCD, 0x00, 0xD0],                             // a row of characters
    &[0xD3, 0xFD, 0xFB, 0xCD, 0x10, 0xD0],           // the same with interrupts
    &[0x01, 0xEF, 0x7F, 0xED, 0x79],                 // Chroma
    &[0xD3, 0xFB],                                   // the printer
    &[0x01, 0x07, 0xE0, 0x3E, 0xB3, 0xED, 0x79],     // a ZXpand's RAM
    &[0x01, 0x07, 0xA0, 0xED, 0x79],                 // its card
    &[0x3E, 8, 0x32, 0xFF, 0x7F, 0x32, 0xFE, 0x7F],  // the QS sound board
    &[0xDD, 0xFD, 0xDD, 0xED, 0xB0],                 // a run of prefixes
    &[0xED, 0x56],                                   // IM 1
    &[0x21, 0x10, 0xD0, 0xD3, 0xFD, 0xFB, 0xE9],     // a row entered as text is
    &[0x3E, 0xDD, 0xED, 0x4F, 0xFB, 0xE9],           // with R set for a line
    &[0xD3, 0xFD, 0xFB, 0xCD, 0x30, 0xD0],           // an empty row
    &[0xD3, 0xFD, 0xCD, 0xD0, 0xFF],                 // a row at the top of memory
    &[0xDB, 0xFE, 0xD3, 0xFF],                       // a short VSYNC
    &[0xDB, 0xFE, 0x06, 12, 0x10, 0xFE, 0xD3, 0xFF], // one that is nearly frame sync
    &[0x31, 0x00, 0x80, 0xE5],                       // a push to the QS sound board
    &[0x22, 0xFF, 0x3F, 0x22, 0xFF, 0x7F],           // words across the edges of RAM
    &[0x22, 0xFF, 0xFF, 0x2A, 0xFF, 0xFF],           // and of the address space
];
const HALT: u8 = 0x76;
const RET: u8 = 0xC9;

fn configs() -> impl Strategy<Value = Config> {
    let parts = (
        select(Model::ALL),
        select(Ram::ALL),
        select(CharacterBoard::ALL),
    );
    (parts, any::<[bool; 6]>()).prop_map(|((model, ram, board), [a, b, c, d, e, obliging])| {
        let mut config = Config::new(model);
        (config.ram, config.character_board) = (ram, board);
        (
            config.low_ram,
            config.m1not,
            config.wrx,
            config.chroma,
            config.printer,
        ) = (a, b, c, d, e);
        config.on_demand = Feature::emulated().filter(|_| obliging).collect();
        config
    })
}

fn machines() -> impl Strategy<Value = Machine> {
    let piece = prop_oneof![
        4 => any::<u8>().prop_map(|byte| vec![byte]),
        1 => select(PROVOCATIONS).prop_map(<[u8]>::to_vec),
    ];
    (configs(), proptest::collection::vec(piece, 700)).prop_map(|(config, pieces)| {
        let code: Vec<u8> = pieces.concat().into_iter().cycle().take(0x2000).collect();
        let mut machine = Machine::new(config, Rom::new(&code).unwrap());
        for (address, &byte) in (0x4000..0x8000).zip(code.iter().cycle()) {
            machine.poke(address, byte);
        }
        for (address, &byte) in (0x5000..0x5040).zip(&code) {
            machine.poke(address, byte & 0xBF);
        }
        machine.poke(0x5030, if code[0].is_multiple_of(2) { HALT } else { 0 });
        machine.poke(0x5040, RET);
        for address in 0x7FD0..0x8000 {
            machine.poke(address, machine.peek(address) & 0xBF);
        }
        machine.set_listening(true);
        machine
    })
}

/// Somewhere to jump to, and how long to run from there.
fn legs() -> impl Strategy<Value = Vec<(u16, u64)>> {
    proptest::collection::vec((prop_oneof![0..0x2000u16, any::<u16>()], 1..FRAME / 4), 24)
}

fn start_leg(machine: &mut Machine, (pc, length): (u16, u64)) -> u64 {
    (machine.cpu_mut().pc, machine.cpu_mut().halted) = (pc, false);
    machine.clock() + length
}

fn run_until(machine: &mut Machine, until: u64, slice: u64) {
    let traps = Traps::new();
    while machine.clock() < until {
        machine.run(until.min(machine.clock() + slice), &traps);
    }
}

fn stored(machine: &Machine) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(&machine.state(), &mut bytes).unwrap();
    bytes
}

#[derive(Debug, PartialEq)]
enum Seen {
    /// With its wait states, and then PC and SP.
    Step(Executed, u64, u16, u16),
    Access(&'static str, u16, u8, u8),
}

/// Notes all that it is shown, and stops at one access in about a thousand.
#[derive(Default)]
struct Log {
    seen: Vec<Seen>,
    waits: u64,
}

impl Log {
    fn access(&mut self, kind: &'static str, address: u16, old: u8, new: u8) -> bool {
        self.seen.push(Seen::Access(kind, address, old, new));
        self.seen.len().is_multiple_of(997)
    }
}

impl Follower for Log {
    fn passed(&mut self, step: &Executed, pc: u16, sp: u16) {
        let waits = std::mem::take(&mut self.waits);
        self.seen.push(Seen::Step(*step, waits, pc, sp));
    }

    fn skipped(&mut self, fetches: Fetches, sp: u16) {
        for (step, pc) in fetches.steps() {
            self.passed(&step, pc, sp);
        }
    }
}

impl Probe for Log {
    fn executed(&mut self, step: &Executed, cpu: &Cpu) -> bool {
        self.passed(step, cpu.pc, cpu.sp);
        false
    }

    fn waited(&mut self, t_states: u64) {
        self.waits += t_states;
    }

    fn read(&mut self, address: u16, value: u8) -> bool {
        self.access("read", address, value, value)
    }

    fn write(&mut self, address: u16, old: u8, new: u8) -> bool {
        self.access("write", address, old, new)
    }

    fn input(&mut self, port: u16, value: u8) -> bool {
        self.access("in", port, value, value)
    }

    fn output(&mut self, port: u16, value: u8) -> bool {
        self.access("out", port, value, value)
    }
}

/// Runs with a follower and with a probe, which must be shown the same.
fn follow_both(machine: &mut Machine, until: u64, traps: &Traps) {
    let mut plain = machine.clone();
    let (mut followed, mut probed) = (Log::default(), Log::default());
    let stop = machine.run_followed(until, traps, &mut followed);
    let plain_stop = plain.run_probed(until, traps, &mut probed);
    for (followed, probed) in followed.seen.iter().zip(&probed.seen) {
        assert_eq!(followed, probed);
    }
    assert_eq!((stop, followed.seen.len()), (plain_stop, probed.seen.len()));
    assert_eq!(machine.take_sounds(), plain.take_sounds());
    assert_eq!(*machine, plain);
}

proptest! {
    #![proptest_config(Cases {
        cases: 100,
        rng_seed: RngSeed::Fixed(1981),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Cases::default()
    })]

    #[test]
    fn the_paths_agree_in_state_pixels_and_stops(
        mut machine in machines(), legs in legs(), trapped in any::<[u16; 2]>(), guarded: bool,
    ) {
        let mut traps = Traps::new();
        trapped.into_iter().for_each(|address| traps.insert(address));
        if guarded {
            traps.guard_rom(&[]);
        }
        for leg in legs {
            let until = start_leg(&mut machine, leg);
            for _ in 0..8 {
                run_both(&mut machine, until, &traps);
            }
        }
    }

    #[test]
    fn a_follower_sees_what_a_probe_does(
        mut machine in machines(), legs in legs(), trapped: u16, guarded: bool,
    ) {
        let mut traps = Traps::new();
        traps.insert(trapped / 2);
        if guarded {
            traps.guard_rom(&[]);
        }
        for leg in legs {
            let until = start_leg(&mut machine, leg);
            for _ in 0..8 {
                follow_both(&mut machine, until, &traps);
            }
        }
    }

    #[test]
    fn how_a_run_is_cut_up_does_not_matter(mut whole in machines(), legs in legs(), slice in 1..900u64) {
        let mut cut = whole.clone();
        for leg in legs {
            let until = start_leg(&mut whole, leg);
            start_leg(&mut cut, leg);
            run_until(&mut whole, until, FRAME);
            run_until(&mut cut, until, slice);
            prop_assert_eq!(&whole, &cut);
        }
    }

    #[test]
    fn a_stored_state_comes_back_whole(mut machine in machines(), legs in legs()) {
        for leg in legs {
            let until = start_leg(&mut machine, leg);
            run_until(&mut machine, until, FRAME);
        }
        let state: State = ciborium::from_reader(&stored(&machine)[..]).unwrap();
        prop_assert_eq!(Machine::from_state(state, machine.rom().clone()).unwrap(), machine);
    }
}

/// The built-in firmware at its prompt in SLOW, and the address of its first character.
fn at_prompt() -> (Machine, u16) {
    const D_FILE: u16 = 0x400C;
    let mut machine = Machine::new(Config::default(), Rom::new(zeddy_roms::IMAGE).unwrap());
    run_until(&mut machine, 100 * FRAME, FRAME);
    let first = machine.peek_word(D_FILE) + 1;
    (machine, first)
}

#[test]
fn a_follower_sees_every_step_of_a_real_display() {
    let ((mut machine, _), traps) = (at_prompt(), Traps::new());
    let end = machine.clock() + 20 * FRAME;
    while machine.clock() < end {
        follow_both(&mut machine, end, &traps);
    }
}

#[test]
fn rows_drawn_on_demand_show_the_characters_of_their_own_frame() {
    let ((mut fast, first), traps) = (at_prompt(), Traps::new());
    let (mut plain, view) = (fast.clone(), View::bordered(Standard::Hz50));
    let pixels = |machine: &Machine| {
        let mut pixels = vec![0; view.width * view.height];
        machine.picture().render(view, &mut pixels);
        pixels
    };
    fast.run(u64::MAX, &traps);
    plain.run_probed(u64::MAX, &traps, &mut ());
    let mut before = pixels(&fast);
    for code in 1..6 {
        fast.poke(first, code);
        plain.poke(first, code);
        fast.run(u64::MAX, &traps);
        plain.run_probed(u64::MAX, &traps, &mut ());
        fast.poke(first, 0);
        let now = pixels(&fast);
        assert!(now == pixels(&plain) && now != before, "character {code}");
        before = now;
    }
}

#[test]
fn a_state_holds_no_byte_of_the_rom() {
    let machine = Machine::new(Config::default(), Rom::new(&[0xA7; 0x2000]).unwrap());
    assert!(!stored(&machine).windows(2).any(|pair| pair == [0xA7; 2]));
}

#[test]
fn a_state_whose_parts_disagree_about_the_time_is_refused() {
    let machine = Machine::new(Config::default(), Rom::new(&[0; 0x2000]).unwrap());
    let mut value = ciborium::Value::serialized(&machine.state()).unwrap();
    let fields = value.as_map_mut().unwrap();
    fields
        .iter_mut()
        .find(|field| field.0.as_text() == Some("clock"))
        .unwrap()
        .1 = (1u64 << 50).into();
    let refusal = Machine::from_state(value.deserialized().unwrap(), machine.rom().clone());
    assert_eq!(
        refusal.unwrap_err().to_string(),
        "the state of its ULA is impossible"
    );
}
