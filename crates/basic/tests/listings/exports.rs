//! Listings for zmakebas and zxtext2p.

use std::process::Command;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use zeddy_basic::listing::{self, Dialect};
use zeddy_basic::{Memory, image};

use crate::{parse, statement};

fn export(text: &str, dialect: Dialect) -> (String, Vec<String>) {
    let image = parse(text).image;
    let memory = Memory::of_image(&image);
    let text = listing::write(memory, dialect);
    (
        text.lines().last().unwrap().to_owned(),
        listing::export_warnings(memory, dialect),
    )
}

#[test]
fn a_line_is_spelled_so_that_the_tool_reads_it() {
    for (text, dialect, expected) in [
        ("1 PRINT X**2", Dialect::Zxtext2p, "1 PRINT X ** 2"),
        (
            "1 LET AT1=MY AT",
            Dialect::Zxtext2p,
            r"1 LET A T1=M Y\  A T",
        ),
        (
            "1 PRINT EXP (1),\"\"\"%\"\"",
            Dialect::Zmakebas,
            r#"1 PRINT \{206} (1),"\{192}\{139}""#,
        ),
        (r"1 GOTO 10\{NUMBER 30}", Dialect::Zmakebas, "1 GOTO 10|30"),
        (
            r"1 REM \3E\21\C9£",
            Dialect::Zmakebas,
            r"1 REM Y5\{201}\{12}",
        ),
    ] {
        assert_eq!(export(text, dialect), (expected.to_owned(), vec![]));
    }
}

#[test]
fn what_the_tool_cannot_hold_is_said_with_its_line() {
    for (text, dialect, expected) in [
        (
            "0 REM\n5 CLS",
            Dialect::Zxtext2p,
            "line 0: zxtext2p cannot hold this line number",
        ),
        (
            "5 REM %A\n6 REM ▚",
            Dialect::Zxtext2p,
            "in a REM; nor in line 6",
        ),
        (
            r#"5 PRINT "\{TO}""#,
            Dialect::Zxtext2p,
            "line 5: zxtext2p cannot hold a keyword",
        ),
        (
            r"5 PRINT .5\{NUMBER 0x7F7FFFFFFF}",
            Dialect::Zxtext2p,
            "hidden value",
        ),
        (
            "5 LET A14=1",
            Dialect::Zmakebas,
            "line 5: zmakebas cannot hold a name",
        ),
        (
            r"5 REM \76",
            Dialect::Zmakebas,
            "line 5: zmakebas cannot hold some of the codes",
        ),
    ] {
        let (_, warnings) = export(text, dialect);
        assert!(
            matches!(&warnings[..], [only] if only.contains(expected)),
            "{warnings:?}"
        );
        assert!(export(text, Dialect::Unicode).1.is_empty());
    }
}

#[test]
#[ignore = "needs zmakebas and zxtext2p on the PATH"]
fn a_random_line_with_no_warning_comes_back_from_the_real_tool() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (source, built) = (folder.join("export.bas"), folder.join("export.p"));
    let mut runner = TestRunner::deterministic();
    let lines = statement().prop_map(|body| [&[0, 1, body.len() as u8, 0], &body[..]].concat());
    for (dialect, flags) in [
        (Dialect::Zmakebas, &["-p", "-o"][..]),
        (Dialect::Zxtext2p, &["-o"]),
    ] {
        let mut held = 0;
        while held < 1000 {
            let area = lines.new_tree(&mut runner).unwrap().current();
            let image = image::build(&area, &[], false).unwrap();
            let memory = Memory::of_image(&image);
            if listing::export_warnings(memory, dialect).is_empty() {
                let text = listing::write(memory, dialect);
                std::fs::write(&source, &text).unwrap();
                let status = Command::new(dialect.name())
                    .args(flags)
                    .args([&built, &source])
                    .status();
                assert!(status.unwrap().success(), "{text}");
                let image = std::fs::read(&built).unwrap();
                assert_eq!(
                    Memory::of_image(&image).program_area(),
                    area,
                    "{dialect}: {text}"
                );
                held += 1;
            }
        }
    }
}
