use std::fs;
use std::path::Path;

use zeddy_machine::{CLOCK_HZ, CharacterBoard, Config, Model, Ram};
use zeddy_session::{Firmware, LoadMode, Until};
use zeddy_tape::Tape;

use crate::rig::{Rig, checkers, disguised, program, rem, tape};

on_each_firmware!(
    model_ram_add_ons_and_colour_come_back,
    a_snapshot_goes_on_as_the_machine_would_have,
    an_attachment_comes_back_with_a_snapshot_or_a_rewind,
    a_recording_keeps_its_signal,
    another_rom_is_named_but_never_stored,
);

/// Saves a snapshot, and loads it into a machine that has nothing in common but the firmware.
fn reloaded(rig: &Rig) -> Rig {
    rig.write("s.zxs", rig.session.now().to_snapshot());
    let mut other = Rig::new(rig.session.now().firmware().clone());
    other.session.load_snapshot(&rig.path("s.zxs")).unwrap();
    other
}

fn an_attachment_comes_back_with_a_snapshot_or_a_rewind(firmware: Firmware) {
    let attached = |rig: &Rig| rig.session.now().attachment("notes").map(|it| it.to_vec());
    let mut rig = Rig::new(firmware);
    for version in [1, 2] {
        rig.session.attach("notes", [version].into());
        rig.session.advance(CLOCK_HZ);
    }
    assert_eq!(attached(&reloaded(&rig)), Some(vec![2]));
    rig.session.debugger_mut().rewind(3 * CLOCK_HZ / 2);
    assert_eq!(attached(&rig), Some(vec![1]));
    rig.session.reset();
    assert_eq!(attached(&rig), None);
}

fn model_ram_add_ons_and_colour_come_back(firmware: Firmware) {
    let mut config = Config::new(Model::Ts1500);
    (config.ram, config.character_board) = (Ram::K48, CharacterBoard::Quicksilva);
    (config.chroma, config.zonx, config.printer, config.wrx) = (true, true, true, true);
    // LD BC,7FEF; LD A,colour with a red border; OUT (C),A; RET
    let source = rem(&[0x01, 0xEF, 0x7F, 0x3E, 0x22, 0xED, 0x79, 0xC9]) + "10 RAND USR 16514";
    let mut rig = Rig::with(config, firmware).opening(tape(&source));
    rig.run("wait\nframes 5");
    let mut other = reloaded(&rig);
    assert_eq!(other.machine(), rig.machine());
    other.run("frames 5");
    let [_, red, green, blue] = other.machine().picture().pixel(90, 100).to_be_bytes();
    assert_eq!(
        (other.machine().config(), red > 0, green, blue),
        (config, true, 0, 0)
    );
}

fn a_snapshot_goes_on_as_the_machine_would_have(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    rig.session.setup_mut().load_mode = LoadMode::Real;
    rig.session.open(tape("10 INPUT A\n20 PRINT A*2")).unwrap();
    rig.session.keyboard().type_text("21\n").unwrap();
    rig.session.run_until(Until::Loaded, 6 * CLOCK_HZ);
    assert!(rig.machine().cassette().is_playing());
    let mut other = reloaded(&rig);
    for rig in [&mut rig, &mut other] {
        rig.run("wait");
        assert_eq!(rig.screen(), "42\n0/20");
    }
    assert_eq!(other.machine(), rig.machine());
}

fn a_recording_keeps_its_signal(firmware: Firmware) {
    let mut rig = Rig::new(firmware);
    let tape = Tape::of_signal(
        [900, 80, 7000].into(),
        vec![(program("A", "10 CLS", None), 5, 6)],
    );
    rig.session.deck().insert(tape.clone());
    let other = reloaded(&rig);
    let stored = other.session.now().tape().unwrap();
    assert_eq!(
        (stored.pulses(), stored.entries()),
        (tape.pulses(), tape.entries())
    );
}

fn unpacked(path: &Path) -> Vec<u8> {
    const HEADER_SIZE: usize = 14;
    let mut contents = Vec::new();
    std::io::copy(
        &mut flate2::read::DeflateDecoder::new(&fs::read(path).unwrap()[HEADER_SIZE..]),
        &mut contents,
    )
    .unwrap();
    contents
}

fn another_rom_is_named_but_never_stored(firmware: Firmware) {
    let rom = if firmware.is_builtin() {
        disguised(&firmware)
    } else {
        firmware
    };
    let mut rig = Rig::new(rom.clone());
    let path = rig.path("s.zxs");
    rig.run(&format!("wait\nsave-state {}", path.display()));
    let contents = unpacked(&path);
    let stretches: std::collections::HashSet<&[u8]> = contents.windows(32).collect();
    let is_varied = |stretch: &&[u8]| {
        stretch
            .iter()
            .collect::<std::collections::HashSet<_>>()
            .len()
            > 8
    };
    assert!(
        !rom.rom()
            .bytes()
            .chunks(32)
            .filter(is_varied)
            .any(|stretch| stretches.contains(stretch))
    );

    let mut other = Rig::new(Firmware::builtin());
    let message = other.failure(&format!("load-state {}", path.display()));
    assert!(
        message.contains(rom.name()) && message.contains(rom.sha1()),
        "{message}"
    );
    other.session.setup_mut().spare_firmware.push(rom.clone());
    other.session.load_snapshot(&path).unwrap();
    assert_eq!(other.session.now().firmware().sha1(), rom.sha1());
}

#[test]
fn a_bad_file_is_refused_by_name_and_changes_nothing() {
    let mut rig = Rig::new(Firmware::builtin()).opening(checkers());
    let path = rig.path("s.zxs");
    let good = rig.session.now().to_snapshot();
    let changed = |place: usize| [&good[..place], &[good[place] ^ 2], &good[place + 1..]].concat();
    rig.run("frames 10");
    let (machine, timeline) = (rig.machine().clone(), rig.session.debugger().timeline());
    for (bytes, cause) in [
        (Vec::new(), "not a Zeddy snapshot"),
        (zeddy_tapes::CHECKERS_P.to_vec(), "not a Zeddy snapshot"),
        (
            good[..11].to_vec(),
            "the snapshot is damaged: it is cut short",
        ),
        (
            good[..good.len() - 1].to_vec(),
            "the snapshot is damaged: its checksum is wrong",
        ),
        (
            changed(good.len() / 2),
            "the snapshot is damaged: its checksum is wrong",
        ),
        (
            changed(8),
            "the snapshot is in format 3, which needs a newer Zeddy",
        ),
        (
            [&good[..10], &[0; 4]].concat(),
            "the snapshot is damaged: its contents make no sense",
        ),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(
            rig.failure(&format!("load-state {}", path.display())),
            format!("{}: {cause}", path.display())
        );
        assert_eq!(
            (rig.machine(), rig.session.debugger().timeline()),
            (&machine, timeline.clone())
        );
    }
}

/// Made by the first release: Checkers on a 32K TS1000, half way through typing 73 for a move.
#[test]
fn a_format_1_file_resumes_on_the_firmware_that_it_carries() {
    let mut rig = Rig::new(Firmware::builtin());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots/format-1.zxs");
    rig.session.load_snapshot(&path).unwrap();
    let (config, firmware) = (rig.machine().config(), rig.session.now().firmware());
    assert_eq!(
        (config.model, config.ram, config.zonx, config.printer),
        (Model::Ts1000, Ram::K32, true, true)
    );
    assert_eq!(
        (firmware.is_builtin(), firmware.crc32()),
        (true, 0xA9BB_7EE0)
    );
    assert_eq!(
        rig.session.now().tape().unwrap().entries()[0]
            .program
            .image(),
        zeddy_tapes::CHECKERS_P
    );
    assert_eq!(rig.run("clock\nwait\nline\nprint G"), "161538034\n210\n73");
    rig.enter("62");
    assert_eq!(
        rig.run("peek 16578\npeek 16589\nbreak line 90\nenter\nwait\nline"),
        "52\n0\n90"
    );
}
