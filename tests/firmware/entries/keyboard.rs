use zeddy_basic::{sysvar, typed_text};
use zeddy_machine::{Key, Keys};
use zeddy_session::Firmware;

use super::caller::{Caller, run_for, run_to};
use crate::rig::{Rig, keys};

on_each_firmware!(
    scan_02bb,
    a_key_that_changes_during_the_scan_is_seen_whole_or_not_at_all,
    decode_07bd,
    test_break_0f46,
    reset_debounce_0f4b,
    key_tables,
    function_and_graphics_tables_hold_what_the_keys_type,
);

fn scan_02bb(firmware: Firmware) {
    let caller = Caller::in_mode(&firmware, "FAST");
    for (held, last_k) in [
        (Keys::NONE, 0xFFFF),
        (keys("Z"), 0xFBFE),
        (keys("A"), 0xFDFD),
        (keys("SHIFT"), 0xFEFF),
        (keys("SHIFT+NEWLINE"), 0xFCBF),
        (keys("B+Q"), 0xDD7B),
        (keys("SHIFT+Z"), 0xFAFE),
        (keys("SHIFT+V+SPACE"), 0xDC7E),
    ] {
        let call = caller.holding(held).call(0x02BB, "").keeps("E alt");
        let cpu = call.cpu();
        assert_eq!(
            (cpu.hl(), cpu.a, cpu.bc(), call.t_states()),
            (last_k, 55, 0xFEFE, 755),
            "{held}"
        );
    }
}

fn a_key_that_changes_during_the_scan_is_seen_whole_or_not_at_all(firmware: Firmware) {
    let caller = Caller::in_mode(&firmware, "FAST");
    for (key, whole) in [("K", 0xF7BF), ("Z", 0xFBFE), ("B", 0xDF7F)] {
        for (before, after) in [(keys(key), Keys::NONE), (Keys::NONE, keys(key))] {
            let start = caller.holding(before).start("", "call 0x02BB");
            for time in (1..760).step_by(7) {
                let mut machine = start.clone();
                run_for(&mut machine, time);
                machine.set_keys(after);
                run_to(&mut machine, 0x7300);
                let seen = machine.cpu().hl();
                assert!(
                    [whole, 0xFFFF].contains(&seen),
                    "{key} at {time}: {seen:04X}"
                );
            }
        }
    }
}

fn decode_07bd(firmware: Firmware) {
    let caller = Caller::in_mode(&firmware, "FAST");
    let decode = |held| {
        let scanned = caller.holding(held).first("call 0x02BB : push hl");
        scanned.call(0x07BD, "pop bc").keeps("alt")
    };
    for (key, number) in Key::ALL.into_iter().zip(0..).skip(1) {
        for (held, number) in [
            (key.into(), number),
            (Keys::from(key).with(Key::SHIFT), number + 39),
        ] {
            let call = decode(held);
            let cpu = call.cpu();
            let expected = (true, number as u8, number, 0x007D + number);
            assert_eq!(
                (call.carry(), cpu.a, cpu.de(), cpu.hl()),
                expected,
                "{held}"
            );
        }
    }
    assert!(!decode(keys("A+S")).carry() && !decode(keys("A+Q")).carry());
}

fn test_break_0f46(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    for (held, carry) in [
        (Keys::NONE, true),
        (keys("M"), true),
        (keys("SPACE"), false),
    ] {
        assert_eq!(
            caller
                .holding(held)
                .call(0x0F46, "")
                .keeps("BC DE HL alt")
                .carry(),
            carry
        );
    }
}

fn reset_debounce_0f4b(firmware: Firmware) {
    let caller = Caller::in_mode(&firmware, "FAST").poke(sysvar::CDFLAG, &[1]);
    let machine = caller
        .poke(sysvar::DEBOUNCE, &[0])
        .call(0x0F4B, "")
        .keeps("BC DE HL alt")
        .machine;
    assert_eq!(
        [machine.peek(sysvar::DEBOUNCE), machine.peek(sysvar::CDFLAG)],
        [0xFF, 0]
    );
}

fn key_tables(firmware: Firmware) {
    let rom = firmware.rom().bytes();
    let plain = typed_text("ZXCVASDFGQWERT1234509876POIUY\\{118}LKJH .MNB").unwrap();
    assert_eq!(rom[0x7E..0xA5], plain);
    let shifted = typed_text(
        ":;?/\\{227}\\{225}\\{228}\\{229}\\{226}\\{192}\\{217}\\{224}\\{219}\\{221}\
         \\{117}\\{218}\\{222}\\{223}\\{114}\\{119}\\{116}\\{115}\\{112}\\{113}\
         \")($\\{220}\\{121}=+-\\{216}£,><*",
    );
    assert_eq!(rom[0xA5..0xCC], shifted.unwrap());
}

/// Programs read these two by the key's number. The graphics run from A to H, and serve the keys
/// whose shifted code has no inverse.
fn function_and_graphics_tables_hold_what_the_keys_type(firmware: Firmware) {
    const NO_CODE: u8 = 0x78;
    const RUBOUT: u8 = 0x77;
    let mut start = Rig::new(firmware.clone());
    start.enter("FAST");
    let typed = |mode: &str, key: String| {
        let mut rig = Rig::new(firmware.clone());
        rig.session = start.session.clone();
        rig.run(&format!("key {mode}\nwait\nkey {key}\nwait"));
        rig.session.now().typed_so_far().first().copied()
    };
    let stored = |address: usize| {
        Some(firmware.rom().bytes()[address]).filter(|code| ![NO_CODE, RUBOUT].contains(code))
    };
    for (index, key) in Key::ALL.into_iter().skip(1).enumerate() {
        let function = typed("SHIFT+NEWLINE", key.to_string());
        assert_eq!(function, stored(0xCC + index), "{key}");
        if let Some(index @ ..30) = index.checked_sub(4)
            && firmware.rom().bytes()[0xA5 + 4 + index] & 0x40 != 0
        {
            let graphic = typed("SHIFT+9", format!("SHIFT+{key}"));
            assert_eq!(graphic, stored(0xF3 + index), "{key}");
        }
    }
    assert_eq!(firmware.rom().bytes()[0xCF], NO_CODE);
    assert_eq!(firmware.rom().bytes()[0x102..0x104], [RUBOUT, NO_CODE]);
}
