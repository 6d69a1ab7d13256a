//! What statements do at run time, where the recorded cases do not show it.

use zeddy_basic::sysvar;
use zeddy_session::Firmware;

use crate::rig::Rig;

on_each_firmware!(
    text_after_a_statement_is_ignored_when_it_runs,
    text_after_a_statement_is_refused_when_it_is_typed,
    rnd_follows_its_formula,
    asn_reaches_its_ends,
    line_numbers_print_with_every_count_of_digits,
);

/// Each leaves 1 on the screen or in A, or nothing, and goes on at line 30.
const WITH_MORE_TEXT: [(&str, &str); 13] = [
    ("CLS A", "0"),
    ("GOTO 30 X", "0"),
    ("LET A=1 B", "1"),
    ("SLOW 5", "0"),
    ("RAND 5,6", "0"),
    ("FOR A=1 TO 2 X", "1"),
    ("FOR A=1 TO 2 STEP 1 X", "1"),
    ("NEXT I,J", "0"),
    ("DIM A(2)Q", "0"),
    ("PRINT 1)", "1\n0"),
    ("GOSUB 30,2", "0"),
    ("IF 1 THEN LET A=1 B", "1"),
    ("POKE 16507,1,2", "0"),
];

fn text_after_a_statement_is_ignored_when_it_runs(firmware: Firmware) {
    for (statement, shown) in WITH_MORE_TEXT {
        let source = format!("5 LET A=0\n6 FOR I=1 TO 1\n10 {statement}\n30 PRINT A");
        let mut rig = Rig::running(firmware.clone(), &source);
        rig.run("wait");
        assert_eq!(rig.screen(), format!("{shown}\n0/30"), "{statement}");
    }
}

fn text_after_a_statement_is_refused_when_it_is_typed(firmware: Firmware) {
    let mut start = Rig::new(firmware.clone());
    start.enter("FAST");
    for (statement, _) in WITH_MORE_TEXT {
        let mut rig = Rig::new(firmware.clone());
        rig.session = start.session.clone();
        rig.enter(&format!("10 {statement}"));
        assert!(rig.memory().program_area().is_empty(), "{statement}");
    }
}

fn rnd_follows_its_formula(firmware: Firmware) {
    // The ends, the first products over 65536, and the seeds that lead to 0 and to 65535.
    let seeds = [0, 1, 872, 873, 874, 45438, 20097, 65534, 65535];
    let mut rig = Rig::running(firmware, "10 FAST\n20 LET A=RND*65536\n30 GOTO 20");
    rig.run("break line 30\nwait");
    for seed in seeds.into_iter().chain((0..=u16::MAX).step_by(251)) {
        rig.session.poke(sysvar::SEED, &seed.to_le_bytes());
        let next = 75 * (u32::from(seed) + 1) % 65537 - 1;
        assert_eq!(rig.run("wait\nprint A"), next.to_string(), "after {seed}");
        assert_eq!(u32::from(rig.machine().peek_word(sysvar::SEED)), next);
    }
}

fn asn_reaches_its_ends(firmware: Firmware) {
    let source = "10 PRINT ASN 1\n20 PRINT ASN -1\n30 PRINT ASN 0\n40 PRINT ASN 1E-20\n\
                  50 PRINT ASN -.99\n60 PRINT ASN 1.0000001";
    let mut rig = Rig::running(firmware, source);
    rig.run("wait");
    assert_eq!(
        rig.screen(),
        "1.5707963\n-1.5707963\n0\n1E-20\n-1.4292569\nA/60"
    );
}

fn line_numbers_print_with_every_count_of_digits(firmware: Firmware) {
    let source = "0 REM\n7 REM\n10 REM\n305 REM\n1000 REM\n9999 LIST 0";
    let mut rig = Rig::running(firmware, source);
    rig.run("wait");
    assert_eq!(
        rig.screen(),
        "   0>REM\n   7 REM\n  10 REM\n 305 REM\n1000 REM\n9999 LIST 0\n0/9999"
    );
}
