//! Keywords that are spelled out, key by key.

use zeddy_basic::typed_line;
use zeddy_machine::CLOCK_HZ;
use zeddy_session::{Firmware, Speller, Until, keys_for_char};

use crate::rig::Rig;

on_each_firmware!(
    spelled_lines_get_their_keywords,
    spelling_at_the_k_cursor_is_noticed
);

/// Types all the keys at once, as someone would who is faster than the editor.
fn spell(rig: &mut Rig, text: &str) {
    let mut speller = Speller::default();
    rig.run("wait");
    for keys in text.chars().filter_map(keys_for_char) {
        assert!(speller.take(keys, &rig.session));
    }
    for _ in text.chars() {
        speller.proceed(&mut rig.session);
        rig.session.run_until(Until::Ready, 60 * CLOCK_HZ);
    }
}

fn spelled_lines_get_their_keywords(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    let lines = [
        "10 PRINT AT 1,2;\"TO AND FRO\";CHR$ 38;INKEY$",
        "20 IF A<=INT (RND*PI) AND NOT B<>2**3 THEN GO TO 10",
        "30 FOR N=1 TO TOTAL STEP 2",
        "40 POKE 16514,PEEK 1",
        "50 REM PRINT AND STOP",
        "60 LET A1TO=RND",
        "70 STOP",
    ];
    spell(&mut rig, &(lines.join("\n") + "\n"));
    let stored = rig
        .memory()
        .lines()
        .map(|line| line.visible_codes().collect::<Vec<_>>());
    let expected = lines.map(|line| typed_line(&line[3..]).unwrap());
    assert_eq!(stored.collect::<Vec<_>>(), expected);

    spell(&mut rig, "cls\nprint sqr 49\n");
    assert!(rig.screen().starts_with("7\n"), "{}", rig.screen());
}

fn spelling_at_the_k_cursor_is_noticed(firmware: Firmware) {
    for (typed, noticed) in [
        ("PRINT 7", Some("PRINT")),
        ("10REM", Some("REM")),
        ("PRIN", None),
        ("IF", None),
    ] {
        let mut rig = Rig::new(firmware.clone());
        rig.run("wait");
        for keys in typed.chars().filter_map(keys_for_char) {
            rig.session.keyboard().press(keys);
            rig.session.keyboard().release(keys);
        }
        rig.run("wait");
        assert_eq!(
            rig.session.now().statement_spelled_out(),
            noticed,
            "{typed}"
        );
    }
}
