use zeddy_basic::{Memory, charset, keyword};
use zeddy_machine::{CLOCK_HZ, Keys};
use zeddy_session::{Firmware, Until, keys_for_char};

use crate::rig::{Rig, disguised, image, keys};

on_each_firmware!(
    no_key_is_lost_after_a_long_press,
    a_hundred_lines_arrive_byte_for_byte_in_slow_and_fast,
    every_keyword_and_shape_can_be_typed,
    keywords_are_letters_in_strings_and_string_input,
    a_line_can_be_typed_in_parts,
    enter_ends_before_the_line_runs,
    keys_in_a_row_are_all_taken,
    a_burst_of_taps_loses_nothing,
    a_program_sees_a_tap_shorter_than_a_frame,
    no_key_sticks_after_focus_is_lost,
    break_gets_past_text_that_is_waiting,
    a_listing_is_pasted_as_people_copy_it,
    a_refused_line_stops_the_paste,
);

fn visible_lines(memory: Memory) -> Vec<(u16, Vec<u8>)> {
    memory
        .lines()
        .map(|line| (line.number, line.visible_codes().collect()))
        .collect()
}

fn a_hundred_lines_arrive_byte_for_byte_in_slow_and_fast(firmware: Firmware) {
    let line = |number| format!("{number} PRINT \"AA\"\"{number}{number}\"\"\";BOOK**2;\"\"\n");
    let source: String = (1..=100).map(line).collect();
    for mode in ["SLOW", "FAST"] {
        let mut rig = Rig::new(firmware.clone());
        rig.enter(&format!("{mode}\n{source}"));
        assert_eq!(
            visible_lines(rig.memory()),
            visible_lines(Memory::of_image(&image(&source))),
            "{mode}"
        );
    }
}

fn every_keyword_and_shape_can_be_typed(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.enter("FAST");
    let exists = |&code: &u8| charset::glyph(code).is_some() || keyword::spelling(code).is_some();
    for code in (0..=u8::MAX).filter(exists) {
        let is_letter = charset::glyph(code).is_some() || !keyword::is_statement(code);
        let before = if is_letter { "1 PRINT " } else { "1" };
        let mut trial = rig.session.clone();
        trial
            .keyboard()
            .type_text(&format!("{before}\\{{{code}}}"))
            .unwrap();
        trial.run_until(Until::Ready, 10 * CLOCK_HZ);
        assert_eq!(trial.now().typed_so_far().last(), Some(&code));
    }
}

fn keywords_are_letters_in_strings_and_string_input(firmware: Firmware) {
    let source = "10 LET NEWS=7\n20 INPUT A$\n30 INPUT B\n40 INPUT C\n50 INPUT D$";
    let mut rig = Rig::running(firmware, source);
    rig.enter("STOP TO PRINT\nINT PI\nNEWS\n \nLET E$=\"OR <>\"");
    assert_eq!(
        rig.run("print LEN A$\nprint B\nprint C\nprint LEN D$\nprint LEN E$"),
        "13\n3\n7\n1\n5"
    );
}

fn a_line_can_be_typed_in_parts(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.run("type if 1\ntype  then \ntype print \"A \ntype TO\"\nenter ;INT 2.5\nwait");
    assert_eq!(rig.screen(), "A TO2\n0/0");
}

fn enter_ends_before_the_line_runs(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.run("enter POKE 30000,7");
    assert_eq!(rig.run("peek 30000\nwait\npeek 30000"), "0\n7");
}

fn keys_in_a_row_are_all_taken(firmware: Firmware) {
    for mode in ["SLOW", "FAST"] {
        let mut rig = Rig::new(firmware.clone());
        rig.enter(mode);
        rig.run("key P\nkey 1\nkey 1\nkey SHIFT+B\nkey 2\nkey NEWLINE\nwait");
        assert_eq!(rig.screen(), "22\n0/0", "{mode}");
    }
}

fn tap(rig: &mut Rig, text: &str) {
    for keys in text
        .chars()
        .map(|character| keys_for_char(character).unwrap())
    {
        rig.session.keyboard().press(keys);
        rig.session.keyboard().release(keys);
    }
}

fn a_burst_of_taps_loses_nothing(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 INPUT A$\n20 INPUT B\n30 PRINT A$;B");
    rig.run("wait");
    tap(&mut rig, "hello?\n1100\n");
    rig.run("wait");
    assert_eq!(rig.screen(), "HELLO?1100\n0/30");
}

fn a_program_sees_a_tap_shorter_than_a_frame(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 LET A$=INKEY$\n20 IF A$=\"\" THEN GOTO 10");
    rig.run("frames 300");
    tap(&mut rig, "q");
    assert_eq!(rig.run("wait 2\nprint A$"), "Q");
}

fn no_key_sticks_after_focus_is_lost(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 GOTO 10");
    rig.run("frames 300");
    rig.session.keyboard().press(keys("Q"));
    rig.session.keyboard().press(keys("SHIFT+5"));
    rig.run("frames 50");
    assert_eq!(rig.machine().keys(), keys("Q+SHIFT+5"));
    rig.session.keyboard().release_all();
    assert_eq!(rig.machine().keys(), Keys::NONE);
}

fn break_gets_past_text_that_is_waiting(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.session
        .keyboard()
        .type_text("10 GOTO 10\nRUN\nPRINT 5")
        .unwrap();
    tap(&mut rig, "6\n");
    rig.run("frames 900");
    tap(&mut rig, " ");
    rig.run("wait");
    assert_eq!(rig.screen(), "56\n0/0");
}

fn a_listing_is_pasted_as_people_copy_it(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.enter("5 LET total=0");
    let text = "\u{FEFF}A SUM\r\n\r\n  10 for i=1 to 3\r\n\t20 let total=total+i\r\n30 next i\r\n40 go to 50\r\n50 print “SUM ”;total\r\nrun";
    rig.session.keyboard().paste(text).unwrap();
    rig.run("wait");
    assert_eq!(rig.screen(), "SUM 6\n0/50");
    assert_eq!(rig.notices(), ["Left out a line that is not BASIC: A SUM"]);
}

fn a_refused_line_stops_the_paste(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.session
        .keyboard()
        .paste("10 CLS\n20 PRINT 1+\n30 CLS\n")
        .unwrap();
    assert_eq!(rig.run("wait\nlist"), "10 CLS");
    assert_eq!(rig.typed(), "20 PRINT 1+");
    assert_eq!(
        rig.notices(),
        ["BASIC did not accept this line, so typing has stopped: 20 PRINT 1+"]
    );
}

#[test]
fn text_with_a_character_that_has_no_key_is_refused_whole() {
    let mut rig = Rig::new(Firmware::builtin());
    assert_eq!(rig.failure("type A\\{126}"), "no key types code 126");
    let error = rig
        .session
        .keyboard()
        .paste("10 CLS\n20 PRINT \"HI!\"\n")
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("line 2, column 13: ") && error.contains('!'),
        "{error}"
    );
    assert!(!rig.session.now().is_typing());
}

fn no_key_is_lost_after_a_long_press(firmware: Firmware) {
    for firmware in [disguised(&firmware), firmware] {
        let mut rig = Rig::new(firmware);
        rig.run("wait\nkey P 30\nkey A 30\nwait\nkey B 30\nkey C\nwait");
        assert_eq!(rig.typed().trim(), "PRINT ABC");
    }
}
