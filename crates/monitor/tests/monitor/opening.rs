use zeddy_basic::sysvar;
use zeddy_machine::{CLOCK_HZ, Config, Model, Ram};
use zeddy_session::{Activity, Firmware, LoadMode, Start, Until};
use zeddy_tape::{Program, Tape};

use crate::rig::{Rig, checkers, disguised, program, rem, tape};

on_each_firmware!(
    a_tape_runs_exactly_once_on_every_machine,
    commands_start_with_the_file_in_memory_and_no_line_run,
    a_tape_with_variables_keeps_them,
    load_only_leaves_the_program_unstarted,
    the_signal_gives_the_same_memory_as_an_instant_load,
    a_1k_program_sees_mirrors_and_a_collapsed_display_file,
    a_program_over_16k_gets_its_ramtop,
    break_during_a_real_load_is_told,
    a_chosen_ramtop_is_set_or_refused,
    a_tape_wound_on_opens_at_that_program,
    opening_hurries_to_the_first_line_but_not_through_the_signal,
);

fn with_ram(ram: Ram) -> Config {
    Config {
        ram,
        ..Config::default()
    }
}

/// A program as a machine saves it, with a collapsed display file if the machine has little RAM.
fn saved(firmware: &Firmware, ram: Ram, lines: &str) -> Tape {
    let mut rig = Rig::with(with_ram(ram), firmware.clone());
    rig.enter(lines);
    zeddy_tape::open(
        &zeddy_disk::Disk::default(),
        &rig.path("t.p"),
        &Default::default(),
    )
    .unwrap()
}

fn a_tape_runs_exactly_once_on_every_machine(firmware: Firmware) {
    // 16507 is a spare byte that is saved with the program.
    let lines = "10 SAVE \"T\"\n20 POKE 16507,PEEK 16507+1\n30 PRINT PEEK 16507";
    let starts_itself = saved(&firmware, Ram::K1, &format!("{lines}\nRUN"));
    let does_not = saved(&firmware, Ram::K1, &format!("{lines}\n10\nSAVE \"T\""));
    for tape in [starts_itself, does_not] {
        for model in [Model::Zx81, Model::Ts1000] {
            for ram in [Ram::K1, Ram::K2, Ram::K16] {
                let mut config = Config::new(model);
                config.ram = ram;
                let mut rig = Rig::with(config, firmware.clone()).opening(tape.clone());
                rig.run("wait\nframes 200");
                assert_eq!(rig.screen(), "1\n0/30", "{model} {ram}");
            }
        }
    }
}

fn loaded_image(rig: &Rig) -> &[u8] {
    rig.memory()
        .between(Program::ADDRESS, rig.memory().word(sysvar::E_LINE))
}

fn commands_start_with_the_file_in_memory_and_no_line_run(firmware: Firmware) {
    for start in [None, Some(10)] {
        let program = program("T", "10 PRINT PEEK 30000", start);
        let mut rig = Rig::new(firmware.clone()).opening(Tape::of_programs([program.clone()]));
        assert_eq!(loaded_image(&rig), program.image());
        rig.run("poke 30000 81\nwait");
        assert_eq!(rig.screen(), "81\n0/10");
    }
}

fn a_tape_with_variables_keeps_them(firmware: Firmware) {
    let tape = saved(&firmware, Ram::K16, "10 PRINT A\nLET A=42\nSAVE \"T\"");
    let mut rig = Rig::new(firmware).opening(tape);
    rig.run("wait");
    assert_eq!(rig.screen(), "42\n0/10");
}

fn load_only_leaves_the_program_unstarted(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    let mut setup = rig.session.setup().opening(tape("10 PRINT 1"));
    setup.start = Start::LoadOnly;
    rig.session.relaunch(setup).unwrap();
    assert_eq!(rig.run("wait\nlist"), "10 PRINT 1");
    assert_eq!(rig.screen(), "0/0");
}

fn the_signal_gives_the_same_memory_as_an_instant_load(firmware: Firmware) {
    let instant = Rig::new(firmware.clone()).opening(checkers());
    let mut real = Rig::new(firmware);
    real.session.setup_mut().load_mode = LoadMode::Real;
    let real = real.opening(checkers());
    assert_eq!(loaded_image(&real), loaded_image(&instant));
    assert!(real.machine().clock() > instant.machine().clock() + 60 * CLOCK_HZ);
    assert!(!real.machine().cassette().is_playing());
}

fn a_1k_program_sees_mirrors_and_a_collapsed_display_file(firmware: Firmware) {
    let lines = "10 POKE 16507+1024,9\n20 PRINT PEEK 16507;PEEK (16507+32768)\nSAVE \"T\"";
    let tape = saved(&firmware, Ram::K1, lines);
    let mut rig = Rig::with(with_ram(Ram::K1), firmware).opening(tape);
    rig.run("wait");
    assert_eq!(rig.screen(), "99\n0/20");
    let rows = rig.memory().display_file();
    assert_eq!(
        (rows.rows()[0].codes.len(), rows.rows()[1].codes.len()),
        (2, 0)
    );
}

/// A program whose variables make it bigger than a 16K machine.
fn large_tape(firmware: &Firmware, page: u8, elements: u16) -> Tape {
    let lines = format!(
        "POKE 16389,{page}\nNEW\n10 PRINT A({elements});\" \";PEEK 16389\nDIM A({elements})\nLET A({elements})=7\nSAVE \"T\""
    );
    saved(firmware, Ram::K48, &lines)
}

fn a_program_over_16k_gets_its_ramtop(firmware: Firmware) {
    for (ram, page, elements) in [(Ram::K32, 192, 4000), (Ram::K48, 255, 8000)] {
        let tape = large_tape(&firmware, page, elements);
        let loader = program("LOADER", "10 LOAD \"\"", None);
        let chained = Tape::of_programs([loader].into_iter().chain(tape.programs().cloned()));
        for (tape, start) in [(tape, ""), (chained, "GOTO 1")] {
            let mut rig = Rig::with(with_ram(ram), firmware.clone()).opening(tape);
            rig.run("wait");
            rig.enter(start);
            assert_eq!(rig.screen(), format!("7 {page}\n0/10"));
        }
    }
}

fn a_chosen_ramtop_is_set_or_refused(firmware: Firmware) {
    let tape = tape("10 PRINT PEEK 16388+256*PEEK 16389");
    let mut rig = Rig::new(firmware);
    for impossible in [16600, 32769] {
        rig.session.setup_mut().hardware.ramtop = Some(impossible);
        let error = rig.session.open(tape.clone()).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("TEST: RAMTOP cannot be {impossible}: ")),
            "{error}"
        );
    }
    rig.session.setup_mut().hardware.ramtop = Some(30000);
    let mut rig = rig.opening(tape);
    rig.run("wait");
    assert_eq!(rig.screen(), "30000\n0/10");
    assert!(rig.machine().cpu().sp < 30000);
}

fn opening_hurries_to_the_first_line_but_not_through_the_signal(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.session.setup_mut().load_mode = LoadMode::Real;
    rig.session.open(tape("10 GOTO 10")).unwrap();
    rig.run("break line 10");
    while rig.session.debugger().last_hit().is_none() {
        assert_eq!(
            rig.session.is_hurrying(),
            rig.session.now().activity() != Activity::Loading
        );
        rig.session.advance(CLOCK_HZ / 100);
    }
    assert!(!rig.session.is_hurrying());
}

fn a_tape_wound_on_opens_at_that_program(firmware: Firmware) {
    let tape = Tape::of_programs([
        program("A", "10 PRINT 1", Some(10)),
        program("B", "10 PRINT 2", None),
    ]);
    for firmware in [disguised(&firmware), firmware] {
        let mut rig = Rig::new(firmware);
        rig.session.open(tape.clone()).unwrap();
        rig.run("tape wind 2\nwait");
        assert_eq!((rig.screen().as_str(), rig.notices().len()), ("2\n0/10", 0));
    }
}

fn break_during_a_real_load_is_told(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.session.setup_mut().load_mode = LoadMode::Real;
    rig.session.open(checkers()).unwrap();
    rig.session.run_until(Until::Loaded, 20 * CLOCK_HZ);
    rig.run("key SPACE 10\nwait 20");
    assert!(rig.session.now().is_ready());
    assert_eq!(
        rig.notices(),
        ["The program did not load: LOAD was broken off"]
    );
}

#[test]
fn a_program_too_big_for_the_ram_is_refused_with_its_need() {
    let mut rig = Rig::with(with_ram(Ram::K2), Firmware::builtin());
    let error = rig.session.open(tape(&rem(&[0; 3000]))).unwrap_err();
    assert_eq!(
        error.to_string(),
        "TEST: the program needs 4K of RAM, and the machine has 2K"
    );
}

#[test]
fn a_refused_file_changes_nothing_and_the_choices_outlast_a_file() {
    let mut rig = Rig::running(Firmware::builtin(), "10 GOTO 10");
    let (before, chosen) = (rig.machine().clone(), rig.session.setup().hardware);
    let mut small = rig.session.setup().opening(tape(&rem(&[0; 3000])));
    small.hardware.ram = Some(Ram::K1);
    assert!(rig.session.relaunch(small).is_err());
    assert_eq!(
        (rig.machine(), rig.session.setup().hardware),
        (&before, chosen)
    );
    assert!(rig.session.keeping().take_replaced().is_none());

    rig.session.setup_mut().hardware = Default::default();
    rig.session.open(tape(&rem(&[0; 20_000]))).unwrap();
    assert_eq!(rig.machine().config().ram, Ram::K32);
    rig.session.open(tape("10 CLS")).unwrap();
    assert_eq!(rig.machine().config().ram, Ram::K16);
}
