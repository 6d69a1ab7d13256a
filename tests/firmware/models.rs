//! The firmware's picture and memory on each machine.

use zeddy_basic::sysvar;
use zeddy_machine::{Config, Model, Ram, Traps, View};
use zeddy_session::Firmware;

use crate::rig::{Rig, checkers, tape};

on_each_firmware!(
    slow_frames_have_their_exact_length,
    the_television_shows_the_display_file,
    ram_is_sized_at_the_start,
    a_zx80_stays_in_fast,
    lprint_and_copy_put_the_font_on_paper,
    a_display_file_that_ends_in_jp_hl_leaves_the_rest_blank,
    the_fast_and_plain_paths_agree_through_checkers,
);

const FONT: u16 = 0x1E00;
const BLACK: u32 = 0;

fn with_ram(ram: Ram) -> Config {
    Config {
        ram,
        ..Config::default()
    }
}

/// Compares every pixel of the text area and its border with the first `rows` of the display file.
fn assert_picture_is_display_file(rig: &Rig, rows: usize) {
    let machine = rig.machine();
    let standard = machine.config().standard;
    let (text, all) = (View::text(standard), View::bordered(standard));
    let display_file = rig.memory().display_file();
    let is_ink = |x: usize, y: usize| {
        let (x, y) = (x.checked_sub(text.left)?, y.checked_sub(text.top)?);
        let code = display_file
            .cell(y / 8, x / 8)
            .filter(|_| y / 8 < rows)?
            .code;
        let pattern = machine.peek(FONT + u16::from(code % 64) * 8 + y as u16 % 8);
        Some((pattern << (x % 8) >= 0x80) != (code >= 0x80))
    };
    for y in all.top..all.top + all.height {
        for x in all.left..all.left + all.width {
            let is_black = machine.picture().pixel(x, y) == BLACK;
            assert_eq!(is_black, is_ink(x, y).unwrap_or(false), "pixel ({x}, {y})");
        }
    }
}

fn slow_frames_have_their_exact_length(firmware: Firmware) {
    for (model, length) in [
        (Model::Zx81, 64_170),
        (Model::Ts1000, 54_234),
        (Model::Ts1500, 54_234),
    ] {
        let program = tape("10 PRINT AT 5,5;RND\n20 GOTO 10");
        let mut rig = Rig::with(Config::new(model), firmware.clone()).opening(program);
        rig.run("frames 100");
        let mut machine = rig.machine().clone();
        machine.set_listening(true);
        while machine.frames() < rig.machine().frames() + 50 {
            machine.run(u64::MAX, &Traps::new());
        }
        let syncs: Vec<_> = machine
            .take_sounds()
            .iter()
            .step_by(2)
            .map(|it| it.clock)
            .collect();
        let lengths: Vec<_> = syncs.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert_eq!(lengths, [length; 49], "{model}");
    }
}

fn the_television_shows_the_display_file(firmware: Firmware) {
    let every_character = "20 FOR I=0 TO 63\n30 PRINT CHR$ I;CHR$ (I+128);\n40 NEXT I";
    for config in [
        Config::default(),
        Config::new(Model::Ts1000),
        with_ram(Ram::K1),
    ] {
        for mode in ["SLOW", "FAST"] {
            let program = tape(&format!("10 {mode}\n{every_character}"));
            let mut rig = Rig::with(config, firmware.clone()).opening(program);
            rig.run("wait\nframes 8");
            assert!(rig.screen().ends_with("0/40"), "{}", rig.screen());
            assert_picture_is_display_file(&rig, 24);
        }
    }
}

fn a_zx80_stays_in_fast(firmware: Firmware) {
    let program = tape("10 SLOW\n20 PAUSE 5\n30 INPUT A\n40 PRINT A*7");
    let mut rig = Rig::with(Config::new(Model::Zx80), firmware).opening(program);
    rig.run("wait\nenter 6\nwait\nframes 8");
    assert_eq!(rig.screen(), "42\n0/40");
    assert_eq!(rig.machine().peek(sysvar::CDFLAG) & 0xC0, 0);
    // Its frame sync is not the ZX81's, so the text may lie on other lines.
    let (machine, view) = (
        rig.machine(),
        View::bordered(rig.machine().config().standard),
    );
    let mut pixels = vec![0; view.width * view.height];
    machine.picture().render(view, &mut pixels);
    let codes = zeddy_basic::typed_text("420/40").unwrap().into_iter();
    let rows = codes.flat_map(|code| (0..8).map(move |row| FONT + u16::from(code) * 8 + row));
    let ink: u32 = rows.map(|row| machine.peek(row).count_ones()).sum();
    assert_eq!(
        pixels.iter().filter(|&&it| it == BLACK).count(),
        ink as usize
    );
}

fn ram_is_sized_at_the_start(firmware: Firmware) {
    for (ram, ramtop, display_file) in [
        (Ram::K1, 0x4400, 26),
        (Ram::K2, 0x4800, 26),
        (Ram::K16, 0x8000, 793),
        (Ram::K48, 0x8000, 793),
    ] {
        let mut rig = Rig::with(with_ram(ram), firmware.clone());
        rig.run("wait");
        let word = |address| rig.machine().peek_word(address);
        assert_eq!(word(sysvar::RAMTOP), ramtop);
        assert_eq!(
            word(sysvar::VARS) - word(sysvar::D_FILE),
            display_file,
            "{ram}"
        );
    }
}

fn a_display_file_that_ends_in_jp_hl_leaves_the_rest_blank(firmware: Firmware) {
    const JP_HL: u8 = 0xE9;
    let mut rig = Rig::running(firmware, "10 FOR I=1 TO 22\n20 PRINT I\n30 NEXT I");
    rig.run("wait");
    let row_3 = rig.memory().display_file().cell(3, 0).unwrap().address;
    rig.session.poke(row_3, &[JP_HL]);
    rig.run("frames 8");
    assert_picture_is_display_file(&rig, 3);
}

fn the_fast_and_plain_paths_agree_through_checkers(firmware: Firmware) {
    let rig = Rig::new(firmware).opening(checkers());
    let (mut fast, mut plain, traps) = (rig.machine().clone(), rig.machine().clone(), Traps::new());
    for _ in 0..2200 {
        assert_eq!(
            fast.run(u64::MAX, &traps),
            plain.run_probed(u64::MAX, &traps, &mut ())
        );
        assert_eq!(fast, plain);
    }
    assert!(
        zeddy_basic::Memory::new(fast.memory())
            .display_file()
            .to_string()
            .starts_with("FROM ?")
    );
}

fn lprint_and_copy_put_the_font_on_paper(firmware: Firmware) {
    let config = Config {
        printer: true,
        ..Config::default()
    };
    let text = "%XA LINE OF THIRTY-TWO CHARACTER%S";
    let program = tape(&format!(
        "10 LPRINT \"{text}\"\n20 PRINT \"{text}\"\n30 COPY"
    ));
    let mut rig = Rig::with(config, firmware).opening(program);
    rig.run("wait");
    let codes = zeddy_basic::typed_text(text).unwrap();
    let dots = |row: u16, code: u8| {
        let pattern = rig
            .machine()
            .peek(FONT + u16::from(code % 64) * 8 + row % 8);
        if code < 0x80 { pattern } else { !pattern }
    };
    let twice = (0..16).flat_map(|row| codes.iter().map(move |&code| dots(row, code)));
    let expected: Vec<u8> = twice.chain([0; 21 * 8 * 32]).collect();
    assert!(
        rig.machine().paper().as_flattened() == expected,
        "{} rows",
        rig.machine().paper().len()
    );
}
