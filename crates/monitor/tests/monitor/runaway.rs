//! What the user is told of a program that runs away.

use zeddy_machine::{Config, Feature};
use zeddy_session::Firmware;
use zeddy_tape::{Program, Tape};

use crate::rig::{Rig, rem, sinclair_rom, tape};

/// The notices of a tape on a machine that fits whatever is asked for, but has to end as it began.
fn notices_of(firmware: Firmware, tape: Tape) -> Vec<String> {
    let config = Config {
        on_demand: Feature::emulated().collect(),
        ..Config::default()
    };
    let mut rig = Rig::with(config, firmware);
    rig.session.open(tape).unwrap();
    rig.run("frames 400");
    assert_eq!(rig.machine().config(), config);
    rig.notices()
}

fn calling(code: &[u8]) -> Tape {
    tape(&(rem(code) + "10 RAND USR 16514"))
}

/// Writes to the addresses at which RAM is fitted on demand, and restarts.
const HAVOC: [u8; 7] = [0x32, 0x00, 0x90, 0x32, 0x00, 0x30, 0xC7];

fn crashes() -> Vec<(Tape, &'static str)> {
    let havoc: String = HAVOC.iter().map(|byte| format!("\\{byte:02X}")).collect();
    vec![
        // LD A,1 and no RET, into a line whose number and length are harmless.
        (
            tape(&format!(
                "1 REM \\3E\\01\n64 REM \\00\\00{havoc}\n99 RAND USR 16514"
            )),
            "ran past the end of line 1, at $4084",
        ),
        (
            calling(&[0xC3, 0x00, 0x60]),
            "left its own code at $4082 for $6000, where memory is empty",
        ),
        (
            tape("10 RAND USR 24576"),
            "USR sent it to $6000 (24576), where memory is empty",
        ),
        (
            calling(&[0xCD, 0x00, 0x80]),
            "left its own code at $4082 for $8000, where it has no code",
        ),
        // This is just below the stack, and the end of RAM.
        (tape("10 RAND USR 32736"), "USR sent it to $7FE0"),
        // LD HL,0; PUSH HL; RET
        (
            calling(&[0x21, 0, 0, 0xE5, 0xC9]),
            "the RET at $4086 went to $0000",
        ),
        // LD IX,0; JR $
        (
            calling(&[0xDD, 0x21, 0, 0, 0x18, 0xFE]),
            "changed IX at $4082 in SLOW",
        ),
        // LD IX,4088; JR $; and there another JR $, which shows no picture.
        (
            calling(&[0xDD, 0x21, 0x88, 0x40, 0x18, 0xFE, 0x18, 0xFE]),
            "changed IX at $4082 in SLOW",
        ),
        // LD IX,1234; RET
        (
            tape(&(rem(&[0xDD, 0x21, 0x34, 0x12, 0xC9]) + "10 RAND USR 16514\n20 GOTO 20")),
            "changed IX at $4082 in SLOW",
        ),
        // LD A,0; EX AF,AF'; and again for ever.
        (
            calling(&[0x3E, 0, 0x08, 0x18, 0xFB]),
            "lost its picture: it changed AF' at $4084",
        ),
        // LD IY,5000; JR $
        (
            calling(&[0xFD, 0x21, 0x00, 0x50, 0x18, 0xFE]),
            "lost its picture: it changed IY at $4082",
        ),
        (
            tape("10 POKE 32765,48"),
            "wrote over the stack at 32765, just below RAMTOP",
        ),
        // LD HL,(D_FILE); INC HL; PUSH HL; RET
        (
            calling(&[0x2A, 0x0C, 0x40, 0x23, 0xE5, 0xC9]),
            "the RET at $4087 went to",
        ),
        // EX AF,AF'; EX AF,AF'; RST 0
        (calling(&[0x08, 0x08, 0xC7]), "changed AF' at $4082 in SLOW"),
    ]
}

#[test]
fn a_crash_is_told_once_with_its_place_and_cause() {
    for (tape, expected) in crashes() {
        let notices = notices_of(Firmware::builtin(), tape);
        assert!(
            matches!(&notices[..], [only] if only.contains(expected) && !only.contains("ROM")),
            "{expected}: {notices:?}"
        );
    }
}

#[test]
#[ignore = "needs a Sinclair ROM in ZEDDY_TEST_ROM"]
fn a_crash_is_told_on_a_sinclair_rom_too() {
    // There is no hook for USR on this ROM.
    let in_code = |(_, expected): &(Tape, &str)| {
        !expected.starts_with("USR") && !expected.ends_with("no code")
    };
    for (tape, expected) in crashes().into_iter().filter(in_code) {
        let notices = notices_of(sinclair_rom(), tape);
        assert!(
            matches!(&notices[..], [only] if only.contains(expected)),
            "{expected}: {notices:?}"
        );
    }
}

#[test]
fn a_bad_return_is_told_wherever_the_nmi_falls() {
    // The delays span a scan line, so after some the NMI comes straight after the RET.
    for nops in 0..52 {
        // LD HL,(D_FILE); PUSH HL; the delay; RET. The display file starts with a HALT.
        let code = [&[0x2A, 0x0C, 0x40, 0xE5], &vec![0; nops][..], &[0xC9]].concat();
        let code = [&code[..], &vec![0; 52 - nops]].concat();
        let notices = notices_of(Firmware::builtin(), calling(&code));
        let is_told = notices.first().is_some_and(|it| it.contains("the RET at"));
        assert!(is_told, "{nops}: {notices:?}");
    }
}

#[test]
fn a_poke_into_the_stack_is_named_before_anything_that_it_leads_to() {
    let first_notice = |low_byte| {
        let source = format!("10 POKE 32764,{low_byte}\n20 GOTO 20");
        notices_of(Firmware::builtin(), tape(&source))
            .into_iter()
            .next()
    };
    // Some find their way back to BASIC, and do no harm.
    let notices: Vec<String> = (1..0x60).step_by(7).filter_map(first_notice).collect();
    let is_named = |notice: &String| notice.contains("wrote over the stack at 32764");
    assert!(
        notices.len() >= 7 && notices.iter().all(is_named),
        "{notices:?}"
    );
}

#[test]
fn a_call_to_an_add_on_s_rom_needs_that_and_nothing_that_the_mirror_touches() {
    for address in (0x2100..0x3E00).step_by(0x2A3) {
        let notices = notices_of(Firmware::builtin(), tape(&format!("10 RAND USR {address}")));
        assert!(notices[0].contains("an add-on's ROM"), "{notices:?}");
        let is_report = |notice: &String| notice.starts_with("Report");
        assert!(notices[1..].iter().all(is_report), "{notices:?}");
    }
}

#[test]
fn a_display_file_across_32768_is_named() {
    let remark = [
        &[0, 1][..],
        &15_900u16.to_le_bytes(),
        &[0xEA],
        &[0; 15_898],
        &[0x76],
    ]
    .concat();
    let image = zeddy_basic::image::build(&remark, &[], true).unwrap();
    let config = Config {
        ram: zeddy_machine::Ram::K32,
        ..Config::default()
    };
    let mut rig = Rig::with(config, Firmware::builtin());
    rig.session
        .open(Tape::of_programs(Program::untitled("A", &image)))
        .unwrap();
    rig.run("frames 600");
    let notices = rig.notices();
    assert!(
        matches!(&notices[..], [only] if only.contains("lies across 32768") && !only.contains("ROM")),
        "{notices:?}"
    );
}

#[test]
fn a_sinclair_rom_is_advised_for_a_crash_only_on_evidence() {
    // LD HL,0100; LD DE,6000; LD BC,20; LDIR; RST 0
    let copier = [0x21, 0, 1, 0x11, 0, 0x60, 0x01, 0x20, 0, 0xED, 0xB0, 0xC7];
    let notices = notices_of(Firmware::builtin(), calling(&copier));
    assert!(
        notices[0].contains("firmware's code at $0100") && notices[0].contains("[InstallRom]"),
        "{notices:?}"
    );
}

#[test]
fn a_program_that_means_to_use_more_ram_still_gets_it() {
    let mut config = Config::default();
    config.on_demand.set(Feature::UpperRam, true);
    let mut rig = Rig::with(config, Firmware::builtin());
    // LD (9000),A; RST 0, as a program does that moves RAMTOP.
    rig.session
        .open(calling(&[0x32, 0x00, 0x90, 0xC7]))
        .unwrap();
    rig.run("frames 400");
    assert!(
        rig.machine().config().ram > config.ram,
        "{:?}",
        rig.notices()
    );
}
