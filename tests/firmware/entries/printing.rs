use zeddy_basic::{sysvar, typed_text};
use zeddy_session::Firmware;

use super::caller::{Caller, DATA};

on_each_firmware!(
    moving_the_print_position_leaves_bc_at_0,
    character_0010,
    at_08f5,
    cls_0a2a,
    string_0b6b,
    font_1e00
);

const PRINT_A: &str = "ld a,38 : rst 0x10";

fn character_0010(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    let call = caller.call(0x0010, "ld a,38").keeps("A BC DE HL HL'");
    assert_eq!(call.screen(), "A");
    assert_eq!(call.word(sysvar::DF_CC), call.word(sysvar::D_FILE) + 2);
    assert_eq!(call.word(sysvar::S_POSN), 0x1820);

    let call = caller
        .first(PRINT_A)
        .call(0x0010, "ld a,0x76")
        .keeps("A BC DE HL HL'");
    assert_eq!(call.word(sysvar::DF_CC), call.word(sysvar::D_FILE) + 34);
    assert_eq!(call.word(sysvar::S_POSN), 0x1721);
}

fn at_08f5(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    let call = caller.call(0x08F5, "ld bc,0x0A05").keeps("E alt");
    assert_eq!(
        call.word(sysvar::DF_CC),
        call.word(sysvar::D_FILE) + 1 + 10 * 33 + 5
    );
    assert_eq!(call.word(sysvar::S_POSN), 0x0E1C);
    assert_eq!(caller.screen_after("ld bc,0x1600", "call 0x08F5"), "5/30");
    assert_eq!(caller.screen_after("ld bc,0x0020", "call 0x08F5"), "B/30");
}

fn cls_0a2a(firmware: Firmware) {
    let call = Caller::new(&firmware)
        .first(PRINT_A)
        .call(0x0A2A, "")
        .keeps("E HL'");
    assert_eq!(call.screen(), "");
    assert_eq!(call.word(sysvar::S_POSN), 0x1821);
    assert_eq!(call.word(sysvar::DF_CC), call.word(sysvar::D_FILE) + 1);
}

fn string_0b6b(firmware: Firmware) {
    let caller = Caller::new(&firmware).data(&typed_text("A\\{218}B").unwrap());
    for (length, text) in [(3, "A AND B"), (0, "")] {
        let call = caller
            .call(0x0B6B, &format!("ld de,{DATA} : ld bc,{length}"))
            .keeps("HL HL'");
        assert_eq!(call.screen(), text);
        assert_eq!((call.cpu().de(), call.cpu().bc()), (DATA + length, 0xFFFF));
    }
}

fn font_1e00(firmware: Firmware) {
    let rom = firmware.rom().bytes();
    let glyphs = rom[0x1E00..0x2000].as_chunks::<8>().0;
    assert_eq!(rom[0x1DFF], 0xFF);
    for (code, glyph) in glyphs.iter().enumerate().take(8) {
        let half = |bits: usize| (bits & 1) as u8 * 0xF0 + (bits >> 1 & 1) as u8 * 0x0F;
        assert_eq!(
            *glyph.as_slice(),
            [[half(code); 4], [half(code >> 2); 4]].concat()
        );
    }
    let different: std::collections::BTreeSet<_> = glyphs.iter().collect();
    assert_eq!(different.len(), 64);
}

/// Programs go on to use B as a row, or give BC back to BASIC.
fn moving_the_print_position_leaves_bc_at_0(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    for (address, column) in [(0x0A2A, 33), (0x0A2C, 33), (0x08F5, 28), (0x0918, 5)] {
        let call = caller.call(address, "ld bc,0x0305");
        let cpu = call.cpu();
        assert_eq!((cpu.bc(), cpu.a, cpu.d), (0, 0x76, column), "{address:04X}");
        assert_eq!(cpu.hl(), call.word(0x400E));
    }
    assert_eq!(caller.call(0x0C0E, "").cpu().bc(), 0);
    assert_eq!(caller.call(0x0BB2, "ld bc,0x0305").cpu().bc(), 0x041F);
}
