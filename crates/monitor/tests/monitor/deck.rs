use std::fs;

use zeddy_machine::CLOCK_HZ;
use zeddy_session::{Firmware, LoadMode};
use zeddy_tape::{Program, Tape};

use crate::rig::{Rig, image, program, rem};

on_each_firmware!(
    load_finds_a_program_by_name_wherever_the_tape_is,
    the_buttons_move_the_tape,
    a_second_part_loads_across_gaps_with_clicks,
    a_second_part_is_found_in_a_file_beside_the_first,
    a_missing_second_part_is_told_and_the_first_does_not_repeat,
    a_nameless_file_answers_to_a_typed_name,
    a_custom_loader_reads_the_signal,
    a_waiting_load_takes_a_tape_that_is_put_in,
);

const MODES: [LoadMode; 2] = [LoadMode::Instant, LoadMode::Real];

fn says(name: &str) -> Program {
    program(name, &format!("10 PRINT \"I AM {name}\""), Some(10))
}

fn rig_in(mode: LoadMode, firmware: &Firmware) -> Rig {
    let mut rig = Rig::new(firmware.clone());
    rig.session.setup_mut().load_mode = mode;
    rig
}

fn load_finds_a_program_by_name_wherever_the_tape_is(firmware: Firmware) {
    for mode in MODES {
        let mut rig = rig_in(mode, &firmware);
        rig.session
            .deck()
            .insert(Tape::of_programs(["ONE", "TWO", "THREE"].map(says)));
        for (asked, found) in [("TWO", "TWO"), ("", "THREE"), ("ONE", "ONE")] {
            rig.enter(&format!("LOAD \"{asked}\""));
            assert_eq!(rig.screen(), format!("I AM {found}\n0/10"), "{mode}");
        }
    }
}

fn the_buttons_move_the_tape(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    assert_eq!(rig.failure("tape play"), "there is no tape in the deck");
    rig.session
        .deck()
        .insert(Tape::of_programs(["ONE", "TWO"].map(says)));
    let listing = rig.run("wait\ntape play\nframes 255\ntape stop\nframes 100\ntape");
    let rows: Vec<&str> = listing.lines().collect();
    assert!(
        rows[0].starts_with("stopped at 0:05 of ") && rows[2].contains("\"TWO\""),
        "{listing}"
    );
    rig.run("tape wind 2");
    rig.enter("LOAD \"\"");
    assert_eq!(rig.screen(), "I AM TWO\n0/10");
    rig.run("tape rewind");
    assert_eq!(rig.machine().tape_position(), 0);
}

/// The signal of one program, from its first pulse to its last.
fn pulses_of(program: &Program) -> Vec<u32> {
    let pulses = Tape::of_programs([program.clone()]).pulses();
    pulses[1..pulses.len() - 1].to_vec()
}

fn length(pulses: &[u32]) -> u64 {
    pulses.iter().copied().map(u64::from).sum()
}

fn a_second_part_loads_across_gaps_with_clicks(firmware: Firmware) {
    let (first, second) = (program("A", "10 LOAD \"\"", Some(10)), says("B"));
    for (gap_seconds, mode) in [
        (0.2, LoadMode::Real),
        (5.0, LoadMode::Real),
        (0.2, LoadMode::Instant),
    ] {
        let third = (gap_seconds * CLOCK_HZ as f64 / 3.0) as u32;
        let mut pulses = [vec![CLOCK_HZ as u32], pulses_of(&first)].concat();
        let middle = length(&pulses) + 5000;
        pulses.extend([third, 300, third, 700, third]);
        pulses.extend(pulses_of(&second));
        let places = vec![
            (first.clone(), 0, middle),
            (second.clone(), middle, length(&pulses) + 5000),
        ];
        pulses.push(CLOCK_HZ as u32);
        let mut rig = rig_in(mode, &firmware).opening(Tape::of_signal(pulses.into(), places));
        rig.run("wait 100");
        assert_eq!(rig.screen(), "I AM B\n0/10", "{gap_seconds} s, {mode}");
    }
}

fn nameless(source: &str) -> Tape {
    Tape::of_programs([Program::untitled("game", &image(source)).unwrap()])
}

fn a_second_part_is_found_in_a_file_beside_the_first(firmware: Firmware) {
    for mode in MODES {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("Part 2.P"), says("B").image()).unwrap();
        let mut rig = rig_in(mode, &firmware).opening(nameless("10 LOAD \"PART 2\""));
        rig.session
            .deck()
            .set_file(Some(&folder.path().join("game.p")));
        rig.run("wait");
        assert_eq!(rig.screen(), "I AM B\n0/10", "{mode}");
    }
}

fn a_missing_second_part_is_told_and_the_first_does_not_repeat(firmware: Firmware) {
    for (name, words) in [
        ("", "no further program"),
        ("B", "\"B\", which is not on the tape"),
    ] {
        let source = format!("10 POKE 30000,PEEK 30000+1\n20 LOAD \"{name}\"");
        let mut rig = Rig::new(firmware.clone()).opening(nameless(&source));
        assert_eq!(rig.run("wait 30\npeek 30000"), "1");
        assert!(matches!(&rig.notices()[..], [notice] if notice.contains(words)));
    }
}

fn a_nameless_file_answers_to_a_typed_name(firmware: Firmware) {
    for mode in MODES {
        let mut rig = rig_in(mode, &firmware);
        rig.session.deck().insert(nameless("10 CLS"));
        rig.enter("LOAD \"ANYTHING\"");
        assert_eq!(rig.run("list"), "10 CLS", "{mode}");
    }
}

fn a_custom_loader_reads_the_signal(firmware: Firmware) {
    // Returns a byte in BC. Each bit is one pulse, and a long one is a 1.
    #[rustfmt::skip]
    let loader = [
        0x01, 0x01, 0x00,             //         LD BC,1
        0xDB, 0xFE, 0x17, 0x30, 0xFB, // low:    IN A,(FE); RLA; JR NC,low
        0x1E, 0x00,                   //         LD E,0
        0x1C,                         // high:   INC E
        0xDB, 0xFE, 0x17, 0x38, 0xFA, //         IN A,(FE); RLA; JR C,high
        0x3E, 0x30, 0xBB,             //         LD A,48; CP E
        0xCB, 0x11, 0x30, 0xEC,       //         RL C; JR NC,low
        0xC9,                         //         RET
    ];
    let source = rem(&loader) + "10 FAST\n20 FOR I=1 TO 500\n30 NEXT I\n40 PRINT USR 16514";
    let first = program("LOADER", &source, Some(10));
    let mut pulses = [vec![CLOCK_HZ as u32], pulses_of(&first)].concat();
    let places = vec![(first, 0, length(&pulses) + 5000)];
    pulses.push(CLOCK_HZ as u32 / 2);
    pulses.extend(
        (0..8)
            .rev()
            .flat_map(|bit| [if 181 >> bit & 1 == 1 { 2400 } else { 800 }, 1000]),
    );
    for mode in MODES {
        let tape = Tape::of_signal(pulses.clone().into(), places.clone());
        let mut rig = rig_in(mode, &firmware).opening(tape);
        rig.run("wait 30");
        assert_eq!(rig.screen(), "181\n0/40", "{mode}");
    }
}

fn a_waiting_load_takes_a_tape_that_is_put_in(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.run("enter LOAD \"\"\nwait 5");
    rig.session.deck().insert(Tape::of_programs([says("LATE")]));
    rig.run("wait");
    assert_eq!(rig.screen(), "I AM LATE\n0/10");
}
