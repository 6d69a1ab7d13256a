//! Testing one routine, reversed expectations, coverage, and pictures to publish.

use zeddy_session::Firmware;

use crate::rig::Rig;

on_each_firmware!(
    a_call_leaves_its_registers_and_basic_then_goes_on,
    any_expectation_is_reversed_but_a_mistake_still_fails,
    coverage_names_the_lines_that_have_not_run,
);

/// At 16514, HL is doubled after a loop of several frames. At 16524 is error 4.
const ROUTINES: &str = "1 REM \\01\\00\\10\\0B\\78\\B1\\20\\FB\\29\\C9\\CF\\03\n\
    10 FOR I=1 TO 50\n20 LET S=I*I\n30 NEXT I\n40 INPUT A\n50 PRINT S+A";

fn a_call_leaves_its_registers_and_basic_then_goes_on(firmware: Firmware) {
    let mut rig = Rig::running(firmware, ROUTINES);
    let calls = "call 16514\nexpect @BC=0\nregs HL 21\ncall 16514\ncall 16514\nexpect @HL=84";
    for going_on in [
        "break line 20 if I=2\nwait",
        "frames 7",
        "wait",
        "frames 3",
        "enter 1\nwait",
    ] {
        rig.run(calls);
        rig.run(going_on);
    }
    rig.run("expect text \"2501\"\nexpect report 0/50");
    assert_eq!(rig.notices(), ["Breakpoint 1: before line 20"]);

    rig.run("break 16522\ncall 16514\nexpect @PC=16522\nwait\nenter PRINT 6*7\nwait\nexpect text \"42\"");
    for going_on in ["delete", "enter RUN\nwait until I=1"] {
        rig.run(going_on);
        let failure = rig.failure("call 16524");
        assert!(
            failure.starts_with("the routine did not return, but ended with report 4/"),
            "{failure}"
        );
    }
}

fn any_expectation_is_reversed_but_a_mistake_still_fails(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 LET A=1\n20 PRINT \"HI\"");
    let [picture, screen] = ["a.png", "a.txt"].map(|it| rig.path(it).display().to_string());
    rig.run(&format!(
        "wait\nscreenshot {picture} 3\nscreen exact {screen}"
    ));
    let forms = [
        "A=1 OR A=3",
        "text \"HI\"",
        "report 0/20",
        &format!("screen {screen}"),
        &format!("picture {picture}"),
    ];
    for form in forms {
        rig.run(&format!("expect {form}"));
        assert!(
            rig.failure(&format!("expect not {form}"))
                .starts_with("expected not ")
        );
    }
    rig.enter("LET A=2");
    forms
        .iter()
        .for_each(|form| _ = rig.run(&format!("expect not {form}")));
    assert_eq!(rig.files(), ["a.png", "a.txt"]);
    assert_eq!(
        rig.failure("expect not B=1"),
        "expected not B=1, but there is no variable B"
    );
    rig.run("expect NOT A=2 OR A=2");
}

fn coverage_names_the_lines_that_have_not_run(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    let path = rig.write(
        "a.bas",
        "10 INPUT A\n20 IF A THEN GOTO 50\n30 CLS\n40 STOP\n50 CLS",
    );
    let play = |answer| format!("open {path}\nwait\nenter {answer}\nwait\ncoverage");
    assert_eq!(rig.run(&play(1)), "3 of 5 lines ran\n30\n40");
    assert_eq!(rig.run(&play(0)), "5 of 5 lines ran");
    rig.enter("30 PRINT");
    assert_eq!(rig.run("coverage"), "4 of 5 lines ran\n30");
}

#[test]
fn many_steps_back_end_where_single_ones_do() {
    let [mut single, mut many] = [(); 2].map(|()| Rig::running(Firmware::builtin(), ROUTINES));
    for (step, count) in [("back", 1), ("back", 700), ("back line", 12), ("back", 2)] {
        let script = format!("frames 15\n{}clock", format!("{step}\n").repeat(count));
        single.run("wait until I>10");
        assert_eq!(
            many.run(&format!(
                "wait until I>10\nframes 15\n{step} {count}\nclock"
            )),
            single.run(&script)
        );
    }
}
