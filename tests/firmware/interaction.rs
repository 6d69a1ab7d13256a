//! Keys, typed commands and answers that meet a program.

use zeddy_session::Firmware;

use crate::rig::Rig;

on_each_firmware!(
    inkey_finds_the_short_press_that_ended_a_pause,
    a_program_cannot_go_back_to_a_typed_command,
    edit_and_down_past_the_end_take_the_last_line,
    edit_leaves_line_0_alone,
    a_long_answer_does_not_move_the_print_position,
);

fn inkey_finds_the_short_press_that_ended_a_pause(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 FAST\n20 PAUSE 4E4\n30 PRINT INKEY$");
    rig.run("frames 300\nkey A 3\nwait");
    assert_eq!(rig.screen(), "A\n0/30");
}

fn a_program_cannot_go_back_to_a_typed_command(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 STOP\n20 RETURN\n30 NEXT I");
    rig.run("wait");
    rig.enter("GOSUB 20");
    assert_eq!(rig.screen(), "B/20");
    rig.enter("FOR I=1 TO 3\nGOTO 30");
    assert_eq!(rig.screen(), "B/30");
}

fn edit_and_down_past_the_end_take_the_last_line(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.enter("10 REM A\n20 REM B\n20");
    rig.run("key SHIFT+1\nwait");
    assert_eq!(rig.screen(), "  10 REM A\n  10K REM A");
    rig.run("key SHIFT+6\nwait");
    assert_eq!(rig.screen(), "  10>REM A\n  10K REM A");
}

fn edit_leaves_line_0_alone(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "0 REM A");
    rig.run("wait");
    rig.enter("PRINT 7");
    rig.run("key SHIFT+1\nwait");
    assert_eq!(rig.screen(), "7\nK");
}

fn a_long_answer_does_not_move_the_print_position(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 PRINT AT 21,3;\n20 INPUT A$\n30 PRINT \"Y\";");
    rig.run("wait");
    rig.enter(&"A".repeat(100));
    assert_eq!(rig.run("screen").lines().nth(21), Some("   Y"));
}
