use zeddy_basic::{charset, keyword, sysvar};
use zeddy_session::Firmware;

use super::caller::{Caller, DATA};

on_each_firmware!(
    current_and_next_character_0018_0020,
    evaluate_0f55,
    keyword_text_0975
);

const IS_NUMBER: u8 = 0x40;

fn current_and_next_character_0018_0020(firmware: Firmware) {
    let caller = Caller::new(&firmware).data(&[38, 0, 0, 39]);
    for (entry, start, code, end) in [(0x18, 0, 38, 0), (0x18, 1, 39, 3), (0x20, 0, 39, 3)] {
        let caller = caller.poke(sysvar::CH_ADD, &(DATA + start).to_le_bytes());
        let call = caller.call(entry, "").keeps("BC DE alt");
        let found = (call.cpu().a, call.cpu().hl(), call.word(sysvar::CH_ADD));
        assert_eq!(found, (code, DATA + end, DATA + end));
    }
}

fn evaluate_0f55(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    let call = caller.reading("2+A*LEN B$,7").call(0x0F55, "").keeps("HL'");
    assert_eq!(call.numbers(), [27.0]);
    assert_eq!(call.machine.peek(sysvar::FLAGS) & IS_NUMBER, IS_NUMBER);
    assert_eq!(
        (call.cpu().a, call.cpu().hl()),
        (26, DATA + 13),
        "at the comma"
    );
    assert_eq!(call.word(sysvar::CH_ADD), DATA + 13);

    let call = caller
        .reading("B$(2 TO )+\"X\"")
        .call(0x0F55, "")
        .keeps("HL'");
    assert_eq!(call.string(), "ELLOX");
    assert_eq!(call.machine.peek(sysvar::FLAGS) & IS_NUMBER, 0);
}

fn keyword_text_0975(firmware: Firmware) {
    let caller = Caller::in_mode(&firmware, "FAST");
    for token in (0xC0..=0xFF)
        .chain(0x40..=0x42)
        .filter(|&token| token != 0xC3)
    {
        let call = caller
            .call(0x0975, &format!("ld a,{token}"))
            .keeps("DE HL alt");
        let table = &call.machine.memory()[call.cpu().bc().into()..];
        let length = table.iter().position(|&code| code >= 0x80).unwrap() + 1;
        let codes: Vec<u8> = table[..length].iter().map(|code| code & 0x7F).collect();
        assert_eq!(charset::to_text(&codes), keyword::spelling(token).unwrap());
        assert_eq!(
            call.carry(),
            matches!(token, 0xD9 | 0xDA | 0xDE..),
            "{token:02X}"
        );
        match token {
            0xC0 => assert_eq!(call.cpu().bc(), 0x0112),
            0x40 => assert_eq!(call.cpu().bc(), 0x01F1),
            _ => {}
        }
    }
}
