use zeddy_basic::{sysvar, typed_text};
use zeddy_machine::{Key, Keys};
use zeddy_monitor::Firmware;

use super::caller::Caller;
use crate::rig::keys;

on_each_firmware!(
    scan_02bb,
    decode_07bd,
    test_break_0f46,
    reset_debounce_0f4b,
    key_tables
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
