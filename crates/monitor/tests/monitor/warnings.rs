//! What the user is told when a program needs more than it has.

use zeddy_session::Firmware;

use crate::rig::{Rig, disguised, rem};

/// An address of the built-in firmware that holds a RET and is no entry point.
fn stray_return() -> u16 {
    let firmware = Firmware::builtin();
    let is_stray = |address: &u16| {
        zeddy_roms::IMAGE[usize::from(*address)] == 0xC9 && !firmware.serves(*address)
    };
    (0x1000..0x1E00).find(is_stray).unwrap()
}

fn calling(address: u16) -> String {
    let [low, high] = address.to_le_bytes();
    rem(&[0xCD, low, high, 0xC9]) + "10 RAND USR 16514\n20 RAND USR 16514"
}

fn notices_of(firmware: Firmware, source: &str) -> Vec<String> {
    let mut rig = Rig::running(firmware, source);
    rig.run("wait 20\nframes 10");
    rig.notices()
}

#[test]
fn a_call_to_no_entry_point_is_told_once() {
    let target = stray_return();
    let notices = notices_of(Firmware::builtin(), &calling(target));
    assert_eq!(notices.len(), 1, "{notices:?}");
    assert!(
        notices[0].contains(&format!("at ${target:04X} (from $4082)"))
            && notices[0].contains("[InstallRom]")
    );
}

#[test]
fn usr_of_no_entry_point_is_told() {
    let notices = notices_of(
        Firmware::builtin(),
        &format!("10 RAND USR {}", stray_return()),
    );
    assert!(
        matches!(&notices[..], [notice] if notice.contains("not an entry point")),
        "{notices:?}"
    );
}

#[test]
fn a_jump_to_where_no_rom_has_a_routine_is_not_blamed_on_the_firmware() {
    for target in [0x0001, 0x0166, 0x1F00] {
        let notices = notices_of(Firmware::builtin(), &calling(target));
        assert!(notices[0].contains("where it has no code"), "{notices:?}");
        assert!(!notices.concat().contains("[InstallRom]"), "{notices:?}");
    }
}

#[test]
fn entry_points_and_other_roms_give_no_notice() {
    const CLS: u16 = 0x0A2A;
    assert_eq!(notices_of(Firmware::builtin(), &calling(CLS)), [""; 0]);
    assert_eq!(
        notices_of(disguised(&Firmware::builtin()), &calling(stray_return())),
        [""; 0]
    );
}

#[test]
fn a_missing_add_on_rom_is_not_blamed_on_the_firmware() {
    for (address, culprit) in [(0x1FFE, "ZXpand"), (0x2000, "add-on's ROM")] {
        let notices = notices_of(Firmware::builtin(), &format!("10 RAND USR {address}"));
        assert!(notices[0].contains(culprit), "{notices:?}");
        assert!(!notices.concat().contains("[InstallRom]"), "{notices:?}");
    }
}

#[test]
fn patterns_from_the_firmware_are_told_once() {
    // LD A,0C; LD I,A; RET
    let source =
        rem(&[0x3E, 0x0C, 0xED, 0x47, 0xC9]) + "10 RAND USR 16514\n20 PRINT \"HI\"\n30 PAUSE 50";
    let notices = notices_of(Firmware::builtin(), &source);
    assert!(
        matches!(&notices[..], [notice] if notice.contains("ROM page $0C") && notice.contains("[InstallRom]")),
        "{notices:?}"
    );
}

#[test]
fn hardware_that_is_switched_off_is_named_once() {
    // LD A,7; OUT (CF),A; OUT (0F),A; RET
    let source =
        rem(&[0x3E, 0x07, 0xD3, 0xCF, 0xD3, 0x0F, 0xC9]) + "10 RAND USR 16514\n20 RAND USR 16514";
    let notices = notices_of(Firmware::builtin(), &source);
    assert!(
        matches!(&notices[..], [notice] if notice.ends_with("ZON X-81 sound, which is switched off")),
        "{notices:?}"
    );
}

#[test]
fn a_restart_is_explained_unless_basic_asked_for_it() {
    // LD HL,0, PUSH HL and RET, which the guard on entries lets through.
    let crash = rem(&[0x21, 0, 0, 0xE5, 0xC9]) + "2 RAND USR 16514";
    for (source, expected) in [(crash.as_str(), 1), ("1 RAND USR 0", 0), ("1 NEW", 0)] {
        let mut rig = Rig::running(Firmware::builtin(), source);
        rig.run("frames 300");
        let notices = rig.notices();
        assert_eq!(notices.len(), expected, "{notices:?}");
        assert!(
            notices
                .iter()
                .all(|it| it.contains("restarted") && !it.contains("[InstallRom]"))
        );
    }
}
