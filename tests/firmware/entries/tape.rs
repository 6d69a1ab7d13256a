//! The ways into LOAD and SAVE.

use zeddy_basic::sysvar;
use zeddy_session::Firmware;
use zeddy_tape::{Program, Tape};

use super::caller::Caller;
use crate::rig::{Rig, program, rem, sinclair_rom};

on_each_firmware!(
    usr_836_loads_a_program_without_starting_it,
    a_saved_program_stays_unstarted_after_usr_836,
    print_usr_836_lets_the_program_start,
    save_02f5,
    save_02f6_and_load_0340_read_the_name_at_ch_add,
    no_name_02f4,
);

/// Saved on a Sinclair ROM, from [`LOCKED`].
const LOCKED_P: &[u8] = include_bytes!("../usr836.p");
const LOCKED: &str = "10 SAVE \"LOCK\"\n20 PRINT \"RAN\"\n30 GOTO 30";

fn after_command(firmware: Firmware, image: &[u8], command: &str) -> Rig {
    let mut rig = Rig::new(firmware);
    rig.enter("FAST");
    let program = Program::untitled("lock", image).unwrap();
    rig.session.deck().insert(Tape::of_programs([program]));
    rig.run(&format!("enter {command}\nwait 40"));
    rig
}

#[track_caller]
fn assert_unstarted(rig: &Rig) {
    assert_eq!(rig.screen(), "C/0");
    let numbers: Vec<_> = rig.memory().lines().map(|line| line.number).collect();
    assert_eq!(numbers, [10, 20, 30]);
}

fn saved_on(firmware: Firmware) -> Vec<u8> {
    let mut rig = Rig::running(firmware, LOCKED);
    rig.run("wait 10");
    std::fs::read(rig.path("lock.p")).unwrap()
}

fn usr_836_loads_a_program_without_starting_it(firmware: Firmware) {
    for command in ["RAND USR 836", "RAND USR 837", "GOTO USR 836"] {
        assert_unstarted(&after_command(firmware.clone(), LOCKED_P, command));
    }
}

fn a_saved_program_stays_unstarted_after_usr_836(firmware: Firmware) {
    let image = saved_on(firmware.clone());
    // This is what stops it on a Sinclair ROM.
    let t_addr = usize::from(sysvar::T_ADDR - Program::ADDRESS);
    assert_eq!(image[t_addr..][..2], LOCKED_P[t_addr..][..2]);
    assert_unstarted(&after_command(firmware, &image, "RAND USR 836"));
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn a_program_saved_on_ours_stays_unstarted_on_sinclair() {
    let image = saved_on(Firmware::builtin());
    assert_unstarted(&after_command(sinclair_rom(), &image, "RAND USR 836"));
}

fn print_usr_836_lets_the_program_start(firmware: Firmware) {
    let rig = after_command(firmware, LOCKED_P, "PRINT USR 836");
    assert!(rig.screen().ends_with("RAN"), "{}", rig.screen());
}

fn save_02f5(firmware: Firmware) {
    // LD DE,16520 and JP 02F5, then the name.
    let code = rem(&[0x11, 0x88, 0x40, 0xC3, 0xF5, 0x02, 38, 39, 40 + 128, 41]);
    let mut rig = Rig::running(firmware, &(code + "10 FAST\n20 RAND USR 16514"));
    rig.run("wait");
    assert_eq!(rig.screen(), "0/20");
    assert_eq!(rig.files(), ["abc.p"]);
}

fn save_02f6_and_load_0340_read_the_name_at_ch_add(firmware: Firmware) {
    // LD HL,16523, LD (CH_ADD),HL and JP to the entry. Then "AB" in its quotes, and NEWLINE.
    let calling = |[low, high]: [u8; 2]| {
        let code = [0x21, 0x8B, 0x40, 0x22, 0x16, 0x40, 0xC3, low, high];
        let code = [&code[..], &[11, 38, 39, 11, 0x76]].concat();
        rem(&code) + "10 FAST\n20 RAND USR 16514"
    };
    let mut rig = Rig::running(firmware.clone(), &calling([0xF6, 0x02]));
    rig.run("wait");
    assert_eq!(rig.files(), ["ab.p"]);

    let tape = Tape::of_programs([
        program("LOADER", &calling([0x40, 0x03]), None),
        program("OTHER", "1 CLS", None),
        program("AB", "2 STOP", None),
    ]);
    let mut rig = Rig::new(firmware.clone()).opening(tape);
    assert_eq!(rig.run("wait 60\nlist"), "2 STOP");

    let number = Caller::new(&firmware).reading("A");
    assert_eq!(number.screen_after("", "jp 0x02F6"), "C/30");
}

fn no_name_02f4(firmware: Firmware) {
    assert_eq!(Caller::new(&firmware).screen_after("", "jp 0x02F4"), "F/30");
}
