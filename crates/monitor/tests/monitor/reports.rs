use zeddy_session::{Firmware, Source};

use crate::rig::Rig;

on_each_firmware!(
    a_report_names_the_files_line_and_the_variable,
    the_part_at_fault_is_named,
    break_error_stops_before_any_errors_report,
    break_error_lets_all_else_pass,
);

fn a_report_names_the_files_line_and_the_variable(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    let path = rig.write("labels.bas", "@top:\nPRINT 1\n\nPRINT Q\nGOTO @top\n");
    rig.run(&format!("open {path}"));
    rig.notices();
    let report = rig.run("wait\nreport");
    let line = rig.session.now().current_line().unwrap();
    assert_eq!(
        report,
        format!("2/{line}: variable not found: Q ({path}, line 4)")
    );
    assert_eq!(rig.notices(), [format!("Report {report}")]);
    // A line that has been typed over is not the file's.
    rig.enter(&format!("{line} PRINT ZZ\nRUN"));
    assert_eq!(rig.session.debugger().diagnosis().unwrap().source, None);
}

fn the_part_at_fault_is_named(firmware: Firmware) {
    for (line, expected) in [
        ("LET TOTAL=I+TOTAL", "TOTAL"),
        ("PRINT A(RND+1);B(1)", "the array B, which needs a DIM"),
        ("LET B$(1)=S$", "B$"),
        ("PRINT VAL \"I+Z\"", "Z"),
        ("NEXT J", "J"),
        ("NEXT I", "no FOR has set I"),
        ("LET A(I+1)=A(I)", "A(I+1) is A(4), but it has DIM A(3)"),
        (
            "IF I THEN PRINT A(A(1))",
            "A(A(1)) is A(0), but it has DIM A(3)",
        ),
        ("PRINT A(-1)", "A(-1), but it has DIM A(3)"),
        (
            "PRINT S$(2 TO I)",
            "S$(2 TO I) is S$(2 TO 3), but LEN S$ is 2",
        ),
        ("PRINT A(1);A(RND+9)", "A(RND+9)"),
        ("DIM B(I-3)", "DIM B(0)"),
        ("PRINT 1+I/A(1)", "I/A(1), where I is 3 and A(1) is 0"),
        ("PRINT SQR (2-I)", "SQR (2-I), where I is 3"),
        (
            "PRINT VAL \"1+\"",
            "VAL \"1+\": the expression ends too soon",
        ),
    ] {
        let source = format!("10 DIM A(3)\n20 LET I=3\n30 LET S$=\"HI\"\n40 {line}");
        let mut rig = Rig::running(firmware.clone(), &source);
        rig.run("wait");
        let culprit = rig.session.debugger().diagnosis().unwrap().culprit;
        assert_eq!(culprit.as_deref(), Some(expected), "{line}");
    }
}

fn break_error_stops_before_any_errors_report(firmware: Firmware) {
    for (line, report) in [
        ("PRINT Q", "2/100: variable not found: Q"),
        ("DIM A(9000)", "4/100: out of memory"),
        ("PRINT AT 21,0;1,,,2", "5/100: no more room on the screen"),
        ("PRINT VAL \"(\"", "C/100"),
    ] {
        let mut rig = Rig::running(firmware.clone(), &format!("10 GOSUB 100\n100 {line}"));
        assert_eq!(
            rig.run("break error\nbreak\nwait\nline\nstack\nreport"),
            "1: error\n100\n10"
        );
        let notices = rig.notices();
        assert!(
            notices[0].starts_with(&format!("Breakpoint 1: before report {report}")),
            "{notices:?}"
        );
        assert!(!rig.screen().contains("/100"));
        assert_eq!(rig.run("wait\nreport")[..5], report[..5]);
    }
}

fn break_error_lets_all_else_pass(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 INPUT A\n20 STOP\n30 NEW");
    rig.run("break error\nwait\nenter 1+\nwait\nenter 1\nwait\nexpect report 9/20");
    rig.run("enter PRINT 1+\nwait\nenter 1\nwait\nenter GOTO 30\nwait\nreset\nwait");
    assert_eq!(rig.notices(), [""; 0]);
    rig.run("enter 10 INPUT A\nwait\nenter RUN\nwait\nenter Q\nwait");
    assert!(rig.notices()[0].starts_with("Breakpoint 1: before report 2/10"));
}

#[test]
fn a_breakpoint_on_no_line_is_told_of() {
    let mut rig = Rig::running(Firmware::builtin(), "10 CLS\n20 CLS");
    rig.run("break line 20\nbreak line 15");
    assert_eq!(
        rig.notices(),
        ["There is no line 15 (the next is 20), so breakpoint 2 stops nothing until there is"]
    );
}

#[test]
fn a_rebuilt_listing_is_refused_only_when_it_has_gained_a_syntax_error() {
    let mut rig = Rig::new(Firmware::builtin());
    let path = rig.write("a.bas", "10 LET A=1\n20 STOP\n30 CLS");
    let setup = rig
        .session
        .setup()
        .opening(Source::File(path.clone().into()));
    rig.run(&format!("open {path}\nwait"));
    rig.write("a.bas", "10 LET A=2\n20 STOP\n30 LET A=");
    let error = rig.session.reload(setup.clone()).unwrap_err().to_string();
    assert!(error.starts_with(&format!("{path}: line 3")), "{error}");
    assert_eq!(rig.run("wait\nprint A"), "1");
    rig.run(&format!("open {path}"));
    rig.session.reload(setup).unwrap();
    assert_eq!(rig.run("wait\nprint A"), "2");
}
