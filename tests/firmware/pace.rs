//! The time that single statements take, since period programs use them as delays.

use zeddy_machine::CLOCK_HZ;
use zeddy_session::Firmware;

use crate::FRAME;
use crate::rig::Rig;

on_each_firmware!(each_statement_keeps_pace, pause_lasts_its_frames);

const PASSES: u64 = 30;

/// Statements, and the milliseconds that a FOR loop around each takes a pass on the Sinclair ROM.
const RECORDED: [(&str, f64); 24] = [
    ("REM X", 21.8),
    ("LET A=B*C", 38.2),
    ("LET A=INT (RND*10)", 88.2),
    ("LET A=RND**RND", 566.6),
    ("LET A=5**2", 458.7),
    ("LET A=SQR B", 469.4),
    ("LET A=SQR 0", 31.7),
    ("LET A=SIN B", 189.7),
    ("LET A=TAN B", 366.6),
    ("LET A=ATN B", 277.1),
    ("LET A=ATN .5", 257.5),
    ("LET A=ASN .5", 730.5),
    ("LET A=LN B", 302.1),
    ("LET A=EXP B", 194.1),
    ("LET A=VAL \"1.5\"", 77.8),
    ("LET B$=STR$ B", 472.5),
    ("LET B$=A$(2 TO 5)", 44.2),
    ("IF INKEY$=\"5\" THEN STOP", 30.9),
    ("PRINT AT 5,5;\"X\"", 71.1),
    ("PRINT AT 5,5;I", 479.9),
    ("PLOT I,20", 44.8),
    ("CLS", 383.0),
    ("SCROLL", 45.5),
    ("PAUSE 1", 42.8),
];

/// The T-states from the start of line 10 to the start of line 40.
fn time_of(firmware: &Firmware, source: &str) -> u64 {
    let mut rig = Rig::running(firmware.clone(), &format!("{source}\n40 STOP"));
    rig.run("break line 10\nbreak line 40\nwait");
    let start = rig.machine().clock();
    assert_eq!(rig.run("wait\nline"), "40");
    rig.machine().clock() - start
}

fn each_statement_keeps_pace(firmware: Firmware) {
    let allowed = if firmware.is_builtin() {
        0.85..=1.1
    } else {
        0.97..=1.03
    };
    for (statement, recorded) in RECORDED {
        let source = format!(
            "1 LET B=2.3456\n2 LET C=1.789\n3 LET A$=\"HELLO WORLD\"\n4 DIM D(10)\n\
             10 FOR I=1 TO {PASSES}\n20 {statement}\n30 NEXT I"
        );
        let milliseconds = (time_of(&firmware, &source) / PASSES) as f64 * 1e3 / CLOCK_HZ as f64;
        let ratio = milliseconds / recorded;
        println!("{ratio:.2} {statement}");
        assert!(allowed.contains(&ratio), "{statement}: {ratio:.2}");
    }
}

fn pause_lasts_its_frames(firmware: Firmware) {
    for mode in ["FAST", "SLOW"] {
        for frames in [0, 1, 2, 300] {
            let time = time_of(&firmware, &format!("5 {mode}\n10 PAUSE {frames}"));
            assert_eq!(time / FRAME, frames, "in {mode}");
        }
    }
}
