use zeddy_machine::CLOCK_HZ;
use zeddy_session::Firmware;

use crate::rig::Rig;

on_each_firmware!(the_screen_ends_where_the_television_does);

fn finished(source: &str) -> Rig {
    let mut rig = Rig::running(Firmware::builtin(), source);
    rig.run("wait");
    rig
}

#[test]
fn a_false_expression_shows_its_values() {
    let mut rig = finished("10 LET A=4\n20 LET TEXT=1\n30 LET N$=\"NO\"");
    assert_eq!(
        rig.run("expect A=4\nexpect text = 1\nexpect a>3 and n$<>\"\""),
        ""
    );
    for (expression, found) in [
        ("A=5", "A is 4"),
        ("A+1<TEXT", "A+1 is 5, TEXT is 1 and A is 4"),
        ("N$=\"YES\"", "N$ is \"NO\""),
        ("PEEK 30000", "PEEK 30000 is 0"),
        ("0", "it is false"),
        ("Q=0", "there is no variable Q"),
        ("N$", "it is the string \"NO\", not a condition"),
    ] {
        let failure = rig.failure(&format!("expect {expression}"));
        assert_eq!(failure, format!("expected {expression}, but {found}"));
    }
}

#[test]
fn a_variable_that_is_yet_to_be_set_is_no_system_variable() {
    let mut rig = finished("10 STOP\n20 LET SEED=1");
    assert_eq!(rig.run("print FRAMES"), "16436");
    assert_eq!(rig.failure("print SEED"), "there is no variable SEED");
}

#[test]
fn text_is_found_in_any_case_in_inverse_and_over_a_rows_end() {
    let mut rig = finished("10 PRINT \"%G%O% %O%N \"\"Q\"\"\";TAB 30;\"WRAP\"");
    for text in ["go on", "%G%O", "\"Q\"", "\"\"Q\"\"", "WRAP"] {
        rig.run(&format!("expect text \"{text}\""));
    }
    assert_eq!(
        rig.failure("expect text “%W”"),
        format!(
            "expected \"%W\", but the screen shows\n   0 | %G%O█%O%N \"Q\"{}WR\n   1 | AP\n  23 | 0/10",
            " ".repeat(21)
        )
    );
}

#[test]
fn a_report_is_expected_by_its_code_and_line() {
    let mut rig = Rig::running(Firmware::builtin(), "10 PRINT CHR$ 300");
    assert!(
        rig.failure("expect report B")
            .contains("BASIC has not stopped")
    );
    rig.run("wait\nexpect report b\nexpect report B/10");
    for wrong in ["0", "B/20"] {
        assert_eq!(
            rig.failure(&format!("expect report {wrong}")),
            format!(
                "expected report {wrong}, but the report is B/10: integer out of range: CHR$ 300"
            )
        );
    }
}

#[test]
fn waiting_for_text_ends_when_it_comes_or_fails_in_time() {
    let mut rig = Rig::running(
        Firmware::builtin(),
        "10 PAUSE 125\n20 PRINT \"NOW\"\n30 GOTO 30",
    );
    rig.run("step line");
    let start = rig.session.time_run();
    assert_eq!(
        rig.failure("wait for \"NOW\" 1"),
        "expected \"NOW\" within 1 seconds, but the screen is blank"
    );
    assert_eq!(rig.run("wait for \"NOW\"\nscreen"), "NOW");
    assert_eq!((rig.session.time_run() - start) / CLOCK_HZ, 2);
    rig.run("break line 30\nwait for \"NEVER\"");
    assert_eq!(rig.notices(), ["Breakpoint 1: before line 30"]);
}

#[test]
fn a_screen_is_compared_with_its_file_however_that_was_saved() {
    let mut rig = finished("10 PRINT \"%O%N\"\n20 PRINT \"£\"");
    assert_eq!(rig.run("list 10"), "10 PRINT \"%O%N\"");
    let text = rig.run("screen exact");
    assert!(text.starts_with("%O%N\n£\n") && rig.run("screen").starts_with("ON\n"));
    let path = rig.write("a.txt", format!("\u{FEFF}{}", text.replace('\n', " \r\n")));
    rig.run(&format!(
        "expect screen {path}\nscreen exact {path}\nexpect screen {path}"
    ));
    rig.write("a.txt", text.replace("%N", "N"));
    assert_eq!(
        rig.failure(&format!("expect screen {path}")),
        format!(
            "expected the screen in {path}, but these rows differ\n   0 expected | %ON\n        found | %O%N"
        )
    );
}

#[test]
fn a_picture_is_compared_with_a_screenshot_of_either_size() {
    let mut rig = finished("10 PRINT \"A\"");
    let [usual, full] = ["a.png", "b.png"].map(|name| rig.write(name, "junk"));
    assert!(
        rig.failure(&format!("expect picture {usual}"))
            .contains("not a whole PNG")
    );
    rig.run(&format!("screenshot {usual}\nscreenshot {full} full"));
    rig.run(&format!("expect picture {usual}\nexpect picture {full}"));
    let second_cell = rig.memory().display_file().cell(0, 1).unwrap().address;
    rig.run(&format!("poke {second_cell} 128\nframes 2"));
    let failure = rig.failure(&format!("expect picture {usual}"));
    assert!(
        failure.contains("64 pixels differ, from (40, 24) to (47, 31)"),
        "{failure}"
    );
    assert!(rig.path("a.diff.png").exists());
}

fn the_screen_ends_where_the_television_does(firmware: Firmware) {
    let source = r"1 REM \76\2D\2E\76\E9\26\26\26\26\26\26\26\26
        2 REM \21\82\40\22\0C\40\18\FE
        3 RAND USR 16533";
    let mut rig = Rig::running(firmware, source);
    assert_eq!(rig.run("frames 300\nscreen"), "HI");
    // In the middle of a row, JP (HL) repeats the row's start.
    let screen = rig.run("poke 16517 233\nframes 3\nscreen");
    assert_eq!(screen.lines().next(), Some("HI ".repeat(11).trim_end()));
}
