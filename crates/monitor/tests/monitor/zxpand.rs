//! A ZXpand with a folder for its card.

use std::fs;

use zeddy_machine::{CLOCK_HZ, Config, Feature, Joystick};
use zeddy_session::Firmware;

use crate::rig::{Rig, rem, tape};

on_each_firmware!(
    bytes_are_saved_and_loaded_at_an_address,
    a_program_is_loaded_from_the_card,
    a_program_gets_the_parameter_that_it_was_loaded_with,
    a_refusal_stops_the_program_with_its_report,
    the_overlay_s_statements_work_in_a_program,
    the_joystick_is_at_usr_8190_and_in_inkey,
    a_program_that_is_allowed_the_whole_card_tries_again,
);

/// A machine that may fit a ZXpand, and has loaded a listing.
fn running(firmware: Firmware, source: &str) -> Rig {
    let mut config = Config::default();
    config.on_demand.set(Feature::Zxpand, true);
    Rig::with(config, firmware).opening(tape(source))
}

fn fitted(firmware: Firmware, source: &str) -> Rig {
    let config = Config {
        zxpand: true,
        ..Config::default()
    };
    Rig::with(config, firmware).opening(tape(source))
}

/// The same, as with `--card`.
fn handed_over(firmware: Firmware, source: &str) -> Rig {
    let mut rig = fitted(firmware, source);
    rig.session.setup_mut().card_folder = Some(rig.path(""));
    rig
}

fn bytes_are_saved_and_loaded_at_an_address(firmware: Firmware) {
    let source =
        "10 LOAD \"IN.BIN;30000\"\n20 POKE 30001,9\n30 SAVE \"OUT.BIN;30000,3\"\n40 PRINT 7";
    let mut rig = running(firmware, source);
    fs::write(rig.path("in.bin"), [1, 2, 3, 4]).unwrap();
    rig.run("wait");
    assert_eq!(rig.screen(), "7\n0/40");
    assert_eq!(fs::read(rig.path("OUT.BIN")).unwrap(), [1, 9, 3]);
    assert!(rig.notices()[0].starts_with("Fitted a ZXpand"));
}

fn a_program_is_loaded_from_the_card(firmware: Firmware) {
    let mut rig = fitted(firmware, "10 LOAD \"GAMES/A-LONG-NAME\"");
    fs::create_dir(rig.path("games")).unwrap();
    let next = crate::rig::program("X", "10 PRINT 42", Some(10));
    fs::write(rig.path("games/a-long-name.p"), next.image()).unwrap();
    rig.run("wait");
    assert_eq!(rig.screen(), "42\n0/10");
}

fn a_program_gets_the_parameter_that_it_was_loaded_with(firmware: Firmware) {
    let mut rig = fitted(firmware, "10 LOAD \"PLAYER:SONG.MID\"");
    let source = "10 LPRINT \"GET PARAM\"\n20 FOR I=1 TO PEEK 16446\n30 PRINT CHR$ PEEK (16448+I);\n40 NEXT I";
    let player = crate::rig::program("X", source, Some(10));
    fs::write(rig.path("player.p"), player.image()).unwrap();
    rig.run("wait");
    assert_eq!(rig.screen(), "SONG.MID\n0/40");
}

fn a_refusal_stops_the_program_with_its_report(firmware: Firmware) {
    let mut rig = running(firmware, "10 LOAD \"NONE;30000\"\n20 PRINT 7");
    rig.run("wait");
    assert_eq!(rig.screen(), "4/10");
    assert_eq!(rig.session.now().report().unwrap().code, 0x84);
    assert!(rig.notices()[1].contains("no such file"));
}

fn the_overlay_s_statements_work_in_a_program(firmware: Firmware) {
    let source = "10 LLIST \"M=H\"\n20 IF 0 THEN LPRINT \"A.P\"\n30 IF 1 THEN LPRINT \"DEL B.P\"\n\
                  40 COPY\n50 PRINT \"END\"";
    let mut rig = handed_over(firmware, source);
    for name in ["a.p", "b.p", "3D Monster Maze.p"] {
        fs::write(rig.path(name), [1]).unwrap();
    }
    let lines = |rig: &Rig| Vec::from_iter(rig.memory().lines().map(|line| line.text()));
    let program = lines(&rig);
    rig.run("wait");
    assert_eq!(rig.screen(), "3DMONS-1.P      A.P\nEND\n0/50");
    assert!(rig.machine().is_ram(0xBFFF) && !rig.machine().is_ram(0x2000));
    assert_eq!(lines(&rig), program);
}

fn the_joystick_is_at_usr_8190_and_in_inkey(firmware: Firmware) {
    // With the string after LLIST itself, a ZXpand would be fitted before the program ran.
    let source =
        "10 PRINT USR 8190\n20 PRINT INKEY$\n25 LET J$=\"J=QAOPM\"\n30 LLIST J$\n40 PRINT INKEY$";
    let mut rig = running(firmware, source);
    rig.session.keyboard().set_joystick(Joystick::LEFT);
    rig.run("wait");
    assert_eq!(rig.screen(), "217\n5\nO\n0/40");
    assert_eq!(
        rig.notices(),
        ["Fitted a ZXpand: the program calls its routine at $1FFE"]
    );
}

#[test]
fn what_is_replaced_or_deleted_is_kept() {
    let source = "10 SAVE \">A.BIN;0,1\"\n20 LPRINT \"A.BIN\"\n30 SAVE \"+B.BIN;0,1\"\n40 SAVE \"B.BIN;0,1\"";
    let mut rig = handed_over(Firmware::builtin(), source);
    fs::write(rig.path("a.bin"), "first").unwrap();
    fs::write(rig.path("b.bin"), "second").unwrap();
    rig.run("wait");
    assert_eq!(rig.screen(), "8/40");
    assert_eq!(rig.files(), [".zeddy-kept", "B.BAK", "b.bin"]);
    assert_eq!(fs::read(rig.path(".zeddy-kept/1/a.bin")).unwrap(), b"first");
    assert_eq!(fs::read(rig.path(".zeddy-kept/2/a.bin")).unwrap().len(), 1);
    assert_eq!(fs::read(rig.path("B.BAK")).unwrap(), b"second");
}

#[cfg(unix)]
#[test]
fn a_program_reaches_nothing_outside_the_card() {
    let mut rig = fitted(Firmware::builtin(), "10 STOP");
    let (card, secret) = (rig.path("card"), rig.path("secret.bin"));
    fs::create_dir_all(card.join(".hidden")).unwrap();
    fs::write(&secret, [99]).unwrap();
    fs::write(card.join(".hidden/x.bin"), [99]).unwrap();
    for (target, link) in [
        (&secret, "LINK.BIN"),
        (&rig.path(""), "UP"),
        (&rig.path("new.bin"), "LOOSE.BIN"),
        (&card.join(".hidden"), "SHOWN"),
    ] {
        std::os::unix::fs::symlink(target, card.join(link)).unwrap();
    }
    rig.session.setup_mut().card_folder = Some(card);
    rig.run("wait");
    for name in [
        "../SECRET.BIN",
        "/../SECRET.BIN",
        "LINK.BIN",
        "UP/SECRET.BIN",
        "LOOSE.BIN",
        ".HIDDEN/X.BIN",
        "SHOWN/X.BIN",
    ] {
        for command in ["LOAD \"#;30000\"", "SAVE \">#;0,1\"", "LPRINT \"#\""] {
            rig.enter(&command.replace('#', name));
            assert!(
                rig.session.now().report().unwrap().code > 0x80,
                "{command} {name}"
            );
        }
    }
    assert_eq!(rig.machine().peek(30000), 0);
    assert_eq!(fs::read(secret).unwrap(), [99]);
    assert_eq!(rig.files(), ["card", "secret.bin"]);
}

fn out(port: u16, value: u8) -> Vec<u8> {
    let [low, high] = port.to_le_bytes();
    vec![0x01, low, high, 0x3E, value, 0xED, 0x79]
}

fn buffered(bytes: &[u8]) -> Vec<u8> {
    let writes = bytes.iter().flat_map(|&byte| out(0x4007, byte));
    out(0x0007, 0xFF).into_iter().chain(writes).collect()
}

/// Copies the file A.P's first two bytes to B.P, and returns the second.
fn copier() -> String {
    const IN_A: [u8; 2] = [0xED, 0x78];
    let code = [
        buffered(&[0x26, 0]),
        out(0x8007, 0),
        out(0xA007, 2),
        // The status, then IN D,(C) and IN E,(C).
        [IN_A, [0xED, 0x50], [0xED, 0x58]].concat(),
        buffered(&[0x27, 0]),
        out(0x8007, 1),
        out(0x0007, 0xFF),
        // LD B,$40, OUT (C),D and OUT (C),E.
        vec![0x06, 0x40, 0xED, 0x51, 0xED, 0x59],
        out(0xC007, 2),
        out(0x8007, 0x80),
        vec![0x4B, 0x06, 0x00, 0xC9],
    ];
    rem(&code.concat()) + "10 PRINT USR 16514"
}

#[test]
fn a1_gives_the_joystick_s_key() {
    // IN C,(C); LD B,0; RET
    let code = [out(0xE007, 0xA1), vec![0xED, 0x48, 0x06, 0x00, 0xC9]].concat();
    for (joystick, screen) in [("none", "255\n0/10"), ("left", "33\n0/10")] {
        let mut rig = fitted(Firmware::builtin(), &(rem(&code) + "10 PRINT USR 16514"));
        rig.run(&format!("joystick {joystick}\nwait"));
        assert_eq!(rig.screen(), screen);
    }
}

#[test]
fn the_option_e_doubles_a_whole_read() {
    for (name, second_block) in [("A", "1"), ("A;E", "2")] {
        let name = [zeddy_basic::typed_text(name).unwrap(), vec![0]].concat();
        // The status, then IN C,(C); LD B,0; RET.
        let first_byte = vec![0xED, 0x78, 0xED, 0x48, 0x06, 0x00, 0xC9];
        let code = [
            buffered(&name),
            out(0x8007, 0),
            out(0xA007, 0),
            out(0xA007, 0),
            first_byte,
        ];
        let mut rig = fitted(
            Firmware::builtin(),
            &(rem(&code.concat()) + "10 PRINT USR 16514"),
        );
        fs::write(rig.path("a.p"), [[0; 256], [1; 256], [2; 256]].concat()).unwrap();
        rig.run("wait");
        assert_eq!(rig.screen(), format!("{second_block}\n0/10"));
    }
}

#[test]
fn a_rewind_replays_what_the_card_gave_and_writes_nothing() {
    let mut rig = running(Firmware::builtin(), &copier());
    fs::write(rig.path("a.p"), [5, 6, 7]).unwrap();
    rig.run("wait");
    assert_eq!(rig.screen(), "6\n0/10");
    assert_eq!(fs::read(rig.path("B.P")).unwrap(), [5, 6]);

    let end = rig.machine().clone();
    fs::remove_file(rig.path("a.p")).unwrap();
    fs::remove_file(rig.path("B.P")).unwrap();
    rig.session.debugger_mut().rewind(60 * CLOCK_HZ);
    rig.session.advance(end.clock() - rig.machine().clock());
    assert_eq!(*rig.machine(), end);
    assert!(rig.files().is_empty());
}

#[test]
fn the_overlay_s_file_routine_loads_to_an_address() {
    // LD DE,name; XOR A; CALL $1FF8; LD B,H; LD C,L; RET.
    let mut code = vec![0x11, 0x8C, 0x40, 0xAF, 0xCD, 0xF8, 0x1F, 0x44, 0x4D, 0xC9];
    code.extend(zeddy_basic::typed_text("A;3000%0").unwrap());
    let mut rig = running(Firmware::builtin(), &(rem(&code) + "10 PRINT USR 16514"));
    fs::write(rig.path("a.p"), [5, 6, 7]).unwrap();
    rig.run("wait");
    assert_eq!(rig.screen(), "30003\n0/10");
    assert_eq!(rig.machine().peek(30002), 7);
}

/// Whether a typed statement ends in one of the ZXpand's reports.
fn is_refused(rig: &mut Rig, statement: &str) -> bool {
    rig.enter(&format!("1 {statement}\nRUN"));
    rig.session.now().report().unwrap().code > 0x80
}

#[test]
fn a_program_sees_and_makes_only_the_zx81_s_files() {
    let mut rig = fitted(Firmware::builtin(), "10 COPY\n20 REM");
    for folder in ["taxes", "games/old"] {
        fs::create_dir_all(rig.path(folder)).unwrap();
    }
    let others = ["notes.txt", "notes.bak", "notes.data", "taxes/a.pdf"];
    for name in others.into_iter().chain(["a.p", "games/old/b.hrg"]) {
        rig.write(name, [99]);
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(rig.path("notes.txt"), rig.path("link.p")).unwrap();
    let files = rig.files();
    rig.run("wait");
    assert_eq!(rig.screen(), "<GAMES>         A.P\n0/20");

    for statement in [
        r#"LOAD "NOTES.TXT;30000""#,
        r#"LOAD "NOTES.BAK;30000""#,
        r#"LOAD "NOTES-1.DAT;30000""#,
        r#"LOAD "LINK.P;30000""#,
        r#"LOAD "TAXES/A.PDF;30000""#,
        r#"SAVE "TAXES/A.P""#,
        r#"SAVE "RUN.SH;0,1""#,
        r#"SAVE "RUN.SCR;0,1""#,
        r#"SAVE "/MAKEFILE;0,1""#,
        r#"SAVE ">A""#,
        r#"SAVE "+A""#,
        r#"LPRINT "DEL A.P""#,
        r#"LPRINT "REN A.P B.P""#,
        r#"LPRINT "REN GAMES GONE""#,
        r#"LPRINT "REN TAXES GONE""#,
    ] {
        assert!(is_refused(&mut rig, statement), "{statement}");
    }
    assert_eq!((rig.files(), rig.machine().peek(30000)), (files, 0));
    assert_eq!(fs::read(rig.path("a.p")).unwrap(), [99]);
    assert!(!is_refused(&mut rig, r#"LOAD "GAMES/OLD/B.HRG;30000""#));
}

#[test]
fn a_program_changes_what_it_has_made_and_another_does_not() {
    const REPLACE: &str = r#"SAVE ">B.DAT;16514,9""#;
    let mut rig = fitted(Firmware::builtin(), "10 STOP");
    rig.run("wait");
    for statement in [
        r#"SAVE "A.DAT;0,1""#,
        r#"SAVE "+A.DAT;0,2""#,
        r#"SAVE "+A.DAT;0,3""#,
        r#"LPRINT "REN A.DAT B.DAT""#,
        r#"LPRINT "DEL A.BAK""#,
        REPLACE,
    ] {
        assert!(!is_refused(&mut rig, statement), "{statement}");
    }
    assert!(is_refused(&mut rig, r#"LPRINT "REN B.DAT B.SH""#));

    let may_replace_later = |source: &str| {
        let mut later = fitted(Firmware::builtin(), source);
        later.session.setup_mut().save_folder = rig.path("");
        let config = rig.config.path().to_owned();
        later.session.setup_mut().config_folder = Some(config);
        later.run("wait");
        !is_refused(&mut later, REPLACE)
    };
    assert!(may_replace_later("10 STOP") && !may_replace_later("20 STOP"));
    rig.write("B.DAT", "the user's own");
    assert!(!may_replace_later("10 STOP"));
}

fn a_program_that_is_allowed_the_whole_card_tries_again(firmware: Firmware) {
    let source = "10 LOAD \"A.TXT;30000\"\n20 PRINT PEEK 30000";
    let mut rig = running(firmware, source);
    rig.write("a.txt", [99]);
    rig.run("wait");
    assert_eq!(rig.screen(), "4/10");
    rig.session.allow_whole_card();
    rig.run("wait");
    assert_eq!(rig.screen(), "99\n0/20");

    // The leave is for that program alone.
    let mut rig = rig.opening(tape(source));
    rig.run("wait");
    assert_eq!(rig.screen(), "4/10");
}

#[test]
fn a_replacement_that_fails_half_way_gives_the_old_file_back() {
    let code = [
        buffered(&[0x12, 0x26, 0]),
        out(0x8007, 1),
        out(0xC007, 1),
        // A seek to 2 GB, which is far past the allowance.
        buffered(&[0, 0, 0, 0x80]),
        out(0x8007, 0xD0),
        out(0xC007, 1),
        buffered(&[0, 0, 0, 0]),
        out(0x8007, 0xD0),
        out(0xC007, 1),
        vec![0xC9],
    ];
    let source = rem(&code.concat()) + "10 RAND USR 16514";
    let mut rig = handed_over(Firmware::builtin(), &source);
    rig.write("a.p", "precious");
    rig.run("wait");
    assert_eq!(fs::read(rig.path("a.p")).unwrap(), b"precious");
    let mut notices = rig.session.take_notices().into_iter();
    let failure = notices.find(|notice| notice.is_failure()).unwrap();
    assert!(failure.to_string().contains("allowance of 64 MB"));
}
