use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use proptest::collection::vec;
use proptest::sample::select;
use zeddy_machine::{CLOCK_HZ, Config};
use zeddy_monitor::{Command, Console, Progress, Reply};
use zeddy_session::{CommandError, Firmware, Until};

use crate::rig::{Rig, seeded, tape};

fn bare() -> Rig {
    Rig::new(Firmware::builtin())
}

#[test]
fn numbers_and_names_are_addresses() {
    let mut rig = bare();
    assert_eq!(
        rig.run("wait\npoke $7530 1 0x02 $ff\npeek 0x7530 3\npeek 30002"),
        "1 2 255\n255"
    );
    assert_eq!(rig.run("peek RAMTOP 2\nPEEK ramtop+1"), "0 128\n128");
    assert_eq!(
        rig.run("dump 30000 2"),
        format!("7530  01 02{}▘▝", " ".repeat(44))
    );
}

#[test]
fn mistakes_get_one_line_and_a_suggestion() {
    let mut rig = bare();
    for (line, message) in [
        (
            "scren",
            "there is no command `scren`; did you mean `screen`?",
        ),
        (
            "savestate x",
            "there is no command `savestate`; did you mean `save-state`?",
        ),
        (
            "disassemble",
            "there is no command `disassemble`; did you mean `dis`?",
        ),
        ("xyzzy", "there is no command `xyzzy`; `help` lists them"),
        ("peek", "usage: peek ADDR [LEN]"),
        ("clock 1", "usage: clock"),
        (
            "peek FRAMSE",
            "`FRAMSE` is not a number, system variable or symbol; did you mean `FRAMES`?",
        ),
        ("peek 65536", "`65536` is not an address from 0 to 65535"),
        ("peek 65535 2", "`2` is not a length from 1 to 1"),
        ("poke 30000 1 256", "`256` is not a byte from 0 to 255"),
        ("wait -1", "`-1` is not a number of seconds"),
        ("delete 3", "there is no breakpoint 3"),
        ("break line 10 if A=", "the expression ends too soon"),
    ] {
        assert_eq!(rig.failure(line), message);
    }
    assert_eq!(rig.run("peek 30000\n\n  # a comment"), "0");
}

#[test]
fn a_poke_to_the_rom_is_told() {
    let mut rig = bare();
    rig.run("poke 5 1");
    assert_eq!(
        rig.notices(),
        ["There is no RAM at 5, so the poke has no effect there"]
    );
}

#[test]
fn waiting_ends_on_time() {
    let mut rig = Rig::running(Firmware::builtin(), "10 GOTO 10");
    let start = rig.machine().clock();
    rig.run("wait 1.5");
    assert!((0..100).contains(&(rig.machine().clock() - start - CLOCK_HZ * 3 / 2)));
    assert_eq!(
        rig.console.execute(&mut rig.session, "wait", CLOCK_HZ),
        Err(CommandError::OutOfTime)
    );
}

#[test]
fn a_long_command_is_spread_over_calls() {
    let Rig {
        mut session,
        mut console,
        ..
    } = bare();
    session.run_until(Until::Ready, 10 * CLOCK_HZ);
    let frames = session.machine().frames();
    assert_eq!(
        console.start(&mut session, "frames 10"),
        Ok(Progress::Running)
    );
    let calls = (1..)
        .find(|_| console.resume(&mut session, 10_000) != Ok(Progress::Running))
        .unwrap();
    assert!((58..=65).contains(&calls), "{calls}");
    assert_eq!(
        (session.machine().frames(), console.is_busy()),
        (frames + 10, false)
    );
}

#[test]
fn an_added_command_has_help_usage_and_suggestions() {
    let mut rig = bare();
    rig.console.add(Command {
        name: "greet",
        arguments: "NAME",
        summary: "Say hello.",
        start: |_, name| match name {
            "" => Err(CommandError::Usage),
            _ => Ok(Reply::line(format!("hello {name}"))),
        },
    });
    assert_eq!(
        rig.run("greet you\nhelp greet"),
        "hello you\ngreet NAME          Say hello."
    );
    assert!(rig.run("help").contains("greet NAME"));
    assert_eq!(rig.failure("greet"), "usage: greet NAME");
    assert!(rig.failure("gret").ends_with("did you mean `greet`?"));
}

/// A PNG file's size, and its bytes without filters.
fn read_png(path: &Path) -> ((u32, u32), Vec<u8>) {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap()))
        .read_info()
        .unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    ((frame.width, frame.height), bytes)
}

#[test]
fn a_screenshot_straight_after_wait_shows_what_was_printed() {
    let mut rig = Rig::running(Firmware::builtin(), "10 FAST\n20 PRINT \"█\"");
    rig.run(&format!(
        "wait\nscreenshot {}",
        rig.path("tv.png").display()
    ));
    let (size, rgb) = read_png(&rig.path("tv.png"));
    let red_at = |x: usize, y: usize| rgb[(y * 320 + x) * 3];
    assert_eq!(size, (320, 240));
    assert!(
        red_at(32, 24) < 64 && red_at(39, 31) < 64 && red_at(40, 24) > 192 && red_at(31, 24) > 192
    );
}

#[test]
fn the_printer_paper_is_saved() {
    let mut config = Config::default();
    config.printer = true;
    let mut rig = Rig::with(config, Firmware::builtin()).opening(tape("10 LPRINT \"█\""));
    let command = format!("paper {}", rig.path("paper.png").display());
    assert_eq!(rig.failure(&command), "nothing has been printed");
    rig.run(&format!("wait\n{command}"));
    let (size, dots) = read_png(&rig.path("paper.png"));
    assert_eq!((size, &dots[..2]), ((256, 8), &[0x00, 0xFF][..]));
}

#[test]
fn no_command_writes_one_format_under_the_name_of_another() {
    let mut config = Config::default();
    config.printer = true;
    let mut rig = Rig::with(config, Firmware::builtin()).opening(tape("10 LPRINT 1"));
    rig.run("wait");
    for (command, format, refused, written) in [
        ("screenshot {}", "PNG", ["t.gif", "t.JPG", "t.xyz"], "t.PNG"),
        ("screenshot {} full", "PNG", ["t.gif", "t.bmp", "t.p"], "t"),
        ("paper {}", "PNG", ["t.gif", "t.txt", "t.pdf"], "p.png"),
        (
            "save-state {}",
            ".zxs",
            ["t.z81", "t.p", "t.png"],
            "t.state",
        ),
        (
            "screen exact {}",
            "text",
            ["t.png", "t.html", "t.p"],
            "t.txt",
        ),
        ("trace {}", "text", ["t.gz", "t.csv", "t.zxs"], "t.log"),
        (
            "save-bytes {} 16393 9",
            "raw",
            ["t.tzx", "t.wav", "t.hex"],
            "b.p",
        ),
    ] {
        for name in refused {
            let path = rig.path(name);
            let message = rig.failure(&command.replace("{}", &path.to_string_lossy()));
            assert!(message.contains(format) && !path.exists(), "{message}");
        }
        let path = rig.path(written);
        rig.run(&command.replace("{}", &path.to_string_lossy()));
        assert!(path.exists(), "{command}");
    }
}

#[test]
fn no_arguments_make_a_command_panic() {
    let takes_no_file = |command: &&Command| !command.arguments.contains("FILE");
    let names: Vec<&str> = Console::new()
        .commands()
        .iter()
        .filter(takes_no_file)
        .map(|command| command.name)
        .collect();
    let words = [
        "0",
        "1",
        "-1",
        "255",
        "65535",
        "65536",
        "99999999999999999999",
        "1e308",
        "$",
        "0x",
        "D_FILE",
        "+",
        "é",
        "\"",
        "(",
        "line",
        "if",
        "over",
        "out",
        "on",
        "read",
        "port",
        "pc",
        "sp",
        "A$",
        "SHIFT+",
        "\\",
        "%",
    ];
    let line = (select(names), vec(select(words.to_vec()), 0..4));
    let check = |lines: Vec<(&str, Vec<&str>)>| {
        let mut rig = Rig::running(Firmware::builtin(), "10 GOSUB 10");
        for (name, arguments) in lines {
            let line = format!("{name} {}", arguments.join(" "));
            if let Err(error) = rig.console.execute(&mut rig.session, &line, CLOCK_HZ / 20) {
                assert_eq!(error.to_string().lines().count(), 1, "{line}");
            }
        }
        Ok(())
    };
    seeded(20).run(&vec(line, 100), check).unwrap();
}
