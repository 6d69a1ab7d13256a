//! The ZX80's files and ROM, EightyOne's snapshots, and the ZXpand's flags.

use std::fs;

use zeddy_basic::{listing, sysvar};

use crate::Home;

const LISTING: &str = "10 LET A$=\"WORD\"\n20 PRINT TL$(A$);6*7\n";

fn home_with_listing() -> Home {
    let home = Home::new();
    home.write("word.b80", LISTING);
    home
}

fn zx80_rom() -> String {
    std::env::var("ZEDDY_TEST_ROM80").expect("ZEDDY_TEST_ROM80 is set")
}

#[test]
fn without_a_rom_its_files_list_and_convert() {
    let home = home_with_listing();
    let mut from = "word.b80";
    for to in ["word.o", "word.wav", "word.tzx", "word.bas", "again.b80"] {
        assert_eq!(home.zeddy(&["convert", from, to]).status, 0, "{to}");
        assert_eq!(home.output(&["list", to]), LISTING, "{to}");
        from = to;
    }
    home.write("misnamed.p", home.read("word.o"));
    let info = home.output(&["info", "misnamed.p"]);
    assert!(info.contains("ZX80") && info.contains("2 lines"), "{info}");
    let refusal = home.message(1, &["run", "word.o"]);
    assert!(
        refusal.contains("4K ZX80 ROM") && refusal.contains("rom install"),
        "{refusal}"
    );
}

#[test]
fn a_4k_rom_is_kept_beside_the_other_and_brings_its_computer() {
    let home = Home::new();
    // OUT (FE),A and a loop. Only an NMI could lead to the LD (4000),SP at 66.
    let mut image = vec![0x31, 0x00, 0x44, 0xD3, 0xFE, 0x18, 0xFE];
    image.resize(0x66, 0);
    image.extend([0xED, 0x73, 0x00, 0x40, 0x76]);
    image.resize(4096, 0);
    home.write("4k.rom", image);
    home.output(&["rom", "install", "4k.rom"]);
    let shown = home.output(&["rom", "show"]);
    assert!(
        shown.starts_with("Firmware: built-in") && shown.contains("4096 bytes"),
        "{shown}"
    );
    let script = ["-e", "frames 3", "-e", "peek 4096", "-e", "peek 16385"];
    for flags in [["run", "--model", "zx80"], ["run", "--rom", "4k.rom"]] {
        assert_eq!(home.output(&[&flags[..], &script].concat()), "49\n0\n");
    }
    assert!(
        !home
            .output(&["rom", "uninstall", "--zx80"])
            .contains("4096")
    );
}

#[test]
#[ignore = "needs a ZX80 ROM in ZEDDY_TEST_ROM80"]
fn with_its_rom_a_program_runs_saves_and_resumes() {
    let home = home_with_listing();
    home.output(&["rom", "install", &zx80_rom()]);
    for load in ["instant", "real"] {
        let script = [
            "-e",
            "wait",
            "-e",
            "save-state a.zxs",
            "-e",
            "enter SAVE",
            "-e",
            "wait",
        ];
        let outcome = home.zeddy(&[&["run", "word.b80", "--load", load], &script[..]].concat());
        assert_eq!(outcome.status, 0, "{outcome:?}");
        assert!(!outcome.messages.contains("RAM"), "{outcome:?}");
        let resumed = home.output(&["run", "a.zxs", "-e", "screen", "-e", "print A$"]);
        assert!(
            resumed.starts_with("ORD42\n") && resumed.ends_with("0/20\nWORD\n"),
            "{resumed}"
        );
    }
    let listed = home.zeddy(&["list", "word.o"]);
    assert_eq!((listed.status, listed.output.as_str()), (0, LISTING));
    assert!(
        listed.messages.contains("saved variables (A$)"),
        "{listed:?}"
    );

    // The console goes from one computer to the other, and back.
    home.write("zx81.bas", "10 PRINT 1/4");
    let script = [
        "open zx81.bas",
        "wait",
        "screen",
        "open word.o",
        "wait",
        "screen",
    ];
    let flags = script.into_iter().flat_map(|command| ["-e", command]);
    let screens = home
        .zeddy(&Vec::from_iter(["run", "word.o"].into_iter().chain(flags)))
        .output;
    assert!(
        screens.starts_with("0.25\n") && screens.contains("\nORD42\n"),
        "{screens}"
    );
}

fn z81(pc: u16, i: u8, memory: &[u8]) -> String {
    let bytes: Vec<String> = memory.iter().map(|byte| format!("{byte:02X}")).collect();
    format!(
        "[CPU]\r\nPC {pc:04X} SP 7FF0\r\nHL 1234 HL_ 0000 DE 0000 DE_ 0000 BC 0000 BC_ 0000\r\n\
         AF 0000 AF_ 0000 IX 0281 IY 4000 IR {i:02X}00 IM 01 IF1 00 HT 00 IF2 00\r\n\
         [ZX81]\r\nNMI 00 HSYNC 01 ROW 000\r\n[FUTURE]\r\nSOME THING\r\n\
         [MEMORY]\r\nMEMRANGE 4000 7FFF\r\n{} *{:04X} 00\r\n[EOF]\r\n",
        bytes.join(" "),
        0x4000 - memory.len(),
    )
}

#[test]
fn a_z81_snapshot_goes_on_from_its_instruction() {
    let home = Home::new();
    // LD (5000),HL and a loop.
    let text = z81(0x4000, 0x1E, &[0x22, 0x00, 0x50, 0x18, 0xFE]);
    home.write("a.z81", &text);
    assert_eq!(
        home.output(&["run", "a.z81", "-e", "frames 1", "-e", "peek $5000 2"]),
        "52 18\n"
    );

    home.write("cut.z81", &text[..text.find('*').unwrap()]);
    assert!(
        home.message(1, &["run", "cut.z81"])
            .contains("its memory ends after 5 bytes")
    );
    home.write("zx80.z81", z81(0x0046, 0x0E, &[]));
    assert!(
        home.message(1, &["run", "zx80.z81"])
            .contains("4K ZX80 ROM")
    );
}

#[test]
fn one_that_stopped_in_sinclair_s_rom_goes_on_from_its_line() {
    let (home, source) = (Home::new(), "10 PRINT 1\n20 PRINT 2\n");
    let image = listing::parse(source, &Default::default()).unwrap().image;
    // No report, ERR_SP at 7FFC, RAMTOP at 8000, and line 20 running.
    let start = [0xFF, 0x80, 0xFC, 0x7F, 0x00, 0x80, 0, 20, 0];
    assert_eq!(start.len(), usize::from(sysvar::VERSN - sysvar::ERR_NR));
    home.write("a.z81", z81(0x0066, 0x1E, &[&start[..], &image].concat()));
    let outcome = home.zeddy(&["run", "a.z81", "-e", "wait", "-e", "screen"]);
    assert!(outcome.output.starts_with("2\n"), "{outcome:?}");
    assert!(outcome.messages.contains("from the start of line 20"));
    assert_eq!(home.output(&["list", "a.z81"]), source);
}

#[test]
fn the_card_is_the_tape_s_folder_unless_another_is_named() {
    let home = Home::new();
    for (folder, byte) in [("games", 1), ("card", 2)] {
        fs::create_dir(home.0.path().join(folder)).unwrap();
        home.write(&format!("{folder}/data.bin"), [byte]);
    }
    home.write("games/a.bas", "10 LOAD \"DATA.BIN;30000\"");
    let byte = |flags: &[&str]| {
        let script = ["run", "games/a.bas", "-e", "wait 20", "-e", "peek 30000"];
        home.zeddy(&[&script[..], flags].concat()).output
    };
    assert_eq!(
        [
            byte(&[]),
            byte(&["--card", "card"]),
            byte(&["--zxpand=off"])
        ],
        ["1\n", "2\n", "0\n"]
    );
    assert!(
        home.message(1, &["run", "--card", "none"])
            .contains("none: a card must be a folder")
    );
}
