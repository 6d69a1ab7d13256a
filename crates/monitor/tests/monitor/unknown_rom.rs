use zeddy_machine::CLOCK_HZ;
use zeddy_session::{Firmware, Reason, Until};
use zeddy_tape::Tape;

use crate::rig::{Rig, checkers, disguised, program};

on_each_firmware!(
    loading_falls_back_to_the_signal_and_gives_the_same_program,
    typing_and_waiting_fall_back_to_plain_timing,
    a_second_part_loads_after_a_long_first_one,
    save_is_read_from_the_signal,
    line_breakpoints_are_refused_by_name,
);

fn loading_falls_back_to_the_signal_and_gives_the_same_program(firmware: Firmware) {
    let known = Rig::new(firmware.clone()).opening(checkers());
    let mut unknown = Rig::new(disguised(&firmware)).opening(checkers());
    assert!(!unknown.session.now().firmware().is_known());
    assert_eq!(
        unknown.memory().program_area(),
        known.memory().program_area()
    );
    unknown.run("wait");
    assert!(
        unknown.screen().starts_with("FROM ?"),
        "{}",
        unknown.screen()
    );
}

fn typing_and_waiting_fall_back_to_plain_timing(firmware: Firmware) {
    for mode in ["SLOW", "FAST"] {
        let mut rig = Rig::new(disguised(&firmware));
        rig.enter(&format!("{mode}\n10 INPUT A$\n20 PAUSE 300\n30 FOR I=1 TO 200\n40 NEXT I\n50 PRINT A$;I\nRUN\nHELLO"));
        assert_eq!(rig.screen(), "HELLO201\n0/50", "{mode}");
    }
}

fn a_second_part_loads_after_a_long_first_one(firmware: Firmware) {
    let first = program("A", "10 PAUSE 500\n20 LOAD \"B\"", None);
    let second = program("B", "10 PRINT \"SECOND\"", Some(10));
    let mut rig = Rig::new(disguised(&firmware)).opening(Tape::of_programs([first, second]));
    rig.run("wait");
    assert_eq!(rig.screen(), "SECOND\n0/10");
}

fn save_is_read_from_the_signal(firmware: Firmware) {
    let mut rig = Rig::new(disguised(&firmware));
    rig.enter("10 PRINT 1\nSAVE \"MINE\"");
    let tape = zeddy_tape::open(
        &zeddy_disk::Disk::default(),
        &rig.path("mine.p"),
        &Default::default(),
    )
    .unwrap();
    assert_eq!(
        tape.entries()[0].program.memory().program_area(),
        rig.memory().program_area()
    );
    assert_eq!(rig.files().len(), 1);
}

fn line_breakpoints_are_refused_by_name(firmware: Firmware) {
    let mut rig = Rig::new(disguised(&firmware));
    assert!(
        rig.failure("break line 10")
            .starts_with("BASIC's lines cannot be followed on this ROM (unknown ROM ")
    );
}

#[test]
fn a_rom_without_basic_is_typed_at_by_the_clock() {
    // DI, then a loop of JR to itself.
    let image = [[0xF3, 0x18, 0xFE].as_slice(), &[0; 8189]].concat();
    let mut rig = Rig::new(Firmware::from_image(&image).unwrap());
    rig.session.keyboard().type_text("1\n").unwrap();
    assert_eq!(
        rig.session.run_until(Until::Ready, 10 * CLOCK_HZ),
        Reason::Reached
    );
}
