use zeddy_session::Firmware;

use super::caller::{Caller, DATA};

on_each_firmware!(
    push_a_151d,
    push_bc_1520,
    pop_to_a_15cd,
    pop_to_bc_158a,
    pop_unsigned_0ea7,
    pop_two_0bf5,
    pop_raw_13f8,
    copy_five_19f6,
    str_1bd5,
);

fn push_a_151d(firmware: Firmware) {
    let caller = Caller::new(&firmware).stacking(&[7.0]);
    for value in [0, 1, 200, 255] {
        let call = caller
            .call(0x151D, &format!("ld a,{value}"))
            .keeps("A BC' HL'");
        assert_eq!(call.numbers(), [7.0, f64::from(value)]);
    }
}

fn push_bc_1520(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    for value in [0, 256, 40_000, 65_535] {
        let call = caller
            .call(0x1520, &format!("ld bc,{value}"))
            .keeps("BC' HL'");
        assert_eq!(call.numbers(), [f64::from(value)]);
    }
    let caller = Caller::in_mode(&firmware, "FAST");
    assert_eq!(caller.call(0x1520, "ld iy,0").cpu().iy, 0x4000);
}

fn pop_to_a_15cd(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    for (number, magnitude, is_positive) in [(0.0, 0, true), (254.5, 255, true), (-9.4, 9, false)] {
        let call = caller
            .stacking(&[7.0, number])
            .call(0x15CD, "")
            .keeps("BC' HL'");
        assert_eq!(
            (call.cpu().a, call.cpu().bc()),
            (magnitude, magnitude.into())
        );
        assert_eq!(
            (call.carry(), call.zero(), call.numbers()),
            (false, is_positive, vec![7.0])
        );
    }
    for number in [255.5, 1e6] {
        assert!(caller.stacking(&[number]).call(0x15CD, "").carry());
    }
}

fn pop_to_bc_158a(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    for (number, magnitude, is_positive) in [
        (0.4, 0, true),
        (65_535.0, 65_535, true),
        (-300.5, 301, false),
    ] {
        let call = caller
            .stacking(&[7.0, number])
            .call(0x158A, "")
            .keeps("BC' HL'");
        assert_eq!(
            (call.cpu().bc(), call.cpu().a),
            (magnitude, magnitude as u8)
        );
        assert_eq!(
            (call.carry(), call.zero(), call.numbers()),
            (false, is_positive, vec![7.0])
        );
    }
    assert!(caller.stacking(&[65_535.5]).call(0x158A, "").carry());
}

fn pop_unsigned_0ea7(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    let call = caller.stacking(&[4660.0]).call(0x0EA7, "").keeps("BC' HL'");
    assert_eq!(
        (call.cpu().bc(), call.cpu().a, call.stack().len()),
        (0x1234, 0x34, 0)
    );
    for number in [-1.0, 65_536.0] {
        assert_eq!(
            caller.stacking(&[number]).screen_after("", "call 0x0EA7"),
            "B/30"
        );
    }
}

fn pop_two_0bf5(firmware: Firmware) {
    let call = Caller::new(&firmware)
        .stacking(&[-3.0, 20.0])
        .call(0x0BF5, "")
        .keeps("BC' HL'");
    assert_eq!(
        (call.cpu().bc(), call.cpu().de(), call.stack().len()),
        (0x1403, 0x01FF, 0)
    );
}

fn pop_raw_13f8(firmware: Firmware) {
    let call = Caller::new(&firmware)
        .stacking(&[7.0, 0.1])
        .call(0x13F8, "")
        .keeps("alt");
    let cpu = call.cpu();
    assert_eq!(
        [cpu.a, cpu.e, cpu.d, cpu.c, cpu.b],
        [0x7D, 0x4C, 0xCC, 0xCC, 0xCD]
    );
    assert_eq!(call.numbers(), [7.0]);
}

fn copy_five_19f6(firmware: Firmware) {
    let caller = Caller::new(&firmware).data(&[1, 2, 3, 4, 5, 6]);
    let call = caller
        .call(0x19F6, &format!("ld hl,{DATA} : ld de,{DATA}+16"))
        .keeps("A alt");
    assert_eq!(
        (call.cpu().hl(), call.cpu().de(), call.cpu().bc()),
        (DATA + 5, DATA + 21, 0)
    );
    assert_eq!(
        call.machine.memory()[usize::from(DATA + 16)..][..6],
        [1, 2, 3, 4, 5, 0]
    );
}

fn str_1bd5(firmware: Firmware) {
    let call = Caller::new(&firmware)
        .stacking(&[-12.5])
        .call(0x1BD5, "")
        .keeps("HL'");
    assert_eq!((call.string().as_str(), call.stack().len()), ("-12.5", 1));
    assert_eq!(call.screen(), "");
}
