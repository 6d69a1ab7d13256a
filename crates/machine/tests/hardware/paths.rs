//! The fast path against the plain one, on random bytes run as code.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config as Cases, RngSeed};
use zeddy_machine::{CharacterBoard, Config, Feature, Machine, Model, Ram, Rom, State, Traps};

use crate::rig::{FRAME, run_both};

/// Random bytes alone soon stick in a loop and seldom touch the display, so these are mixed in.
const PROVOCATIONS: &[&[u8]] = &[
    &[0xD3, 0xFE],                                  // NMI on
    &[0xD3, 0xFD],                                  // NMI off
    &[0xD3, 0xFD, 0xDB, 0xFE],                      // VSYNC
    &[0xFB],                                        // EI
    &[0xFB, 0x76],                                  // EI, HALT
    &[0xED, 0x47],                                  // LD I,A
    &[0xED, 0x4F],                                  // LD R,A
    &[0xCD, 0x00, 0xD0],                            // a row of characters
    &[0xD3, 0xFD, 0xFB, 0xCD, 0x10, 0xD0],          // the same with interrupts
    &[0x01, 0xEF, 0x7F, 0xED, 0x79],                // Chroma
    &[0xD3, 0xFB],                                  // the printer
    &[0x01, 0x07, 0xE0, 0x3E, 0xB3, 0xED, 0x79],    // a ZXpand's RAM
    &[0x01, 0x07, 0xA0, 0xED, 0x79],                // its card
    &[0x3E, 8, 0x32, 0xFF, 0x7F, 0x32, 0xFE, 0x7F], // the QS sound board
    &[0xDD, 0xFD, 0xDD, 0xED, 0xB0],                // a run of prefixes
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
