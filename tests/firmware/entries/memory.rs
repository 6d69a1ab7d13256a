use zeddy_basic::{Memory, sysvar};
use zeddy_session::Firmware;

use super::caller::Caller;

on_each_firmware!(find_line_09d8, step_over_09f2, check_room_0ec8);

fn line_addresses(caller: &Caller) -> Vec<u16> {
    Memory::new(caller.machine.memory())
        .lines()
        .map(|line| line.address)
        .collect()
}

fn find_line_09d8(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    let lines = line_addresses(&caller);
    let end = caller.machine.peek_word(sysvar::D_FILE);
    for (number, found, before, is_exact) in [
        (20, lines[2], lines[1], true),
        (21, lines[3], lines[2], false),
        (5, lines[0], lines[0], true),
        (9999, end, lines[4], false),
    ] {
        let call = caller.call(0x09D8, &format!("ld hl,{number}")).keeps("alt");
        assert_eq!(
            (call.cpu().hl(), call.cpu().de(), call.zero()),
            (found, before, is_exact)
        );
    }
}

fn step_over_09f2(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    let (lines, variables) = (
        line_addresses(&caller),
        caller.machine.peek_word(sysvar::VARS),
    );
    for (start, length) in [
        (lines[1], lines[2] - lines[1]),
        (variables, 6),
        (variables + 6, 8),
    ] {
        let call = caller
            .call(0x09F2, &format!("ld hl,{start}"))
            .keeps("HL alt");
        assert_eq!((call.cpu().bc(), call.cpu().de()), (length, start + length));
    }
}

fn check_room_0ec8(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    let call = caller
        .call(0x0EC8, "ld hl,0x5000 : ld bc,0x1000")
        .keeps("A BC alt");
    assert_eq!(call.cpu().de(), 0x6000);
    for bytes in [0x2FE0, 0xF000] {
        let inputs = format!("ld hl,0x5000 : ld bc,{bytes}");
        assert_eq!(caller.screen_after(&inputs, "call 0x0EC8"), "4/30");
    }
}
