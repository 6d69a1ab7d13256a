use std::f64::consts::FRAC_PI_2;

use zeddy_basic::sysvar;
use zeddy_session::Firmware;

use super::caller::{Caller, DATA};

on_each_firmware!(literals_0028, memories_beyond_the_sixth);

/// The stack, the literals, and the stack afterwards.
#[rustfmt::skip]
const CASES: &[(&[f64], &str, &[f64])] = &[
    (&[1.0], "", &[1.0]),
    (&[6.0, 4.0], "0x04,", &[24.0]),
    (&[6.0, 4.0], "0x03,", &[2.0]),
    (&[6.0, 4.0], "0x05,", &[1.5]),
    (&[6.0, 4.0], "0x0F,", &[10.0]),
    (&[6.0, 4.0], "0x01,", &[4.0, 6.0]),
    (&[6.0, 4.0], "0x2D,", &[6.0, 4.0, 4.0]),
    (&[6.0, 4.0], "0x02,", &[6.0]),
    (&[], "0x30,0x34,0x20,", &[10.0]),
    (&[], "0x30,0xF1,0xC0,0x00,0x01,0x00,", &[-1.500_000_119_209_29]),
    (&[], "0x30,0x40,0x41,0x00,0x80,", &[65_792.0]),
    (&[], "0xA0,0xA1,0xA3,", &[0.0, 1.0, FRAC_PI_2]),
    (&[6.0, 1.0], "0x00,2,0x18,", &[6.0]),
    (&[6.0, 0.0], "0x00,2,0x18,", &[-6.0]),
    (&[6.0], "0x2F,2,0x18,", &[6.0]),
    (&[3.0], "0xA1,0x03,0x2D,0x00,-4,", &[0.0]),
    (&[2.0, -2.0, 0.0], "0x33,0xC0,0x02,0x33,0x01,0x33,0xE0,", &[0.0, 1.0, 0.0]),
    (&[2.0, -2.0, 0.0], "0x32,0xC5,0x02,0x32,0x01,0x32,0xE5,", &[1.0, 0.0, 0.0]),
    (&[0.5], "0x1C,", &[0.479_425_538_6]),
    (&[0.5], "0x1D,", &[0.877_582_561_9]),
    (&[-2.5], "0x24,", &[-3.0]),
    (&[-2.5], "0x27,", &[2.5]),
    (&[23.0, 5.0], "0x2E,", &[3.0, 4.0]),
    (&[DATA as f64], "0x29,", &[1981.0]),
];

fn literals_0028(firmware: Firmware) {
    // LD BC,1981 and RET, for USR.
    let caller = Caller::new(&firmware).data(&[0x01, 0xBD, 0x07, 0xC9]);
    for &(stack, literals, expected) in CASES {
        let code = format!("rst 0x28 : defb {literals}0x34");
        let call = caller.stacking(stack).run("", &code).keeps("HL'");
        let numbers = call.numbers();
        let close = numbers
            .iter()
            .zip(expected)
            .all(|(a, b)| (a - b).abs() < 1e-9);
        assert!(
            close && numbers.len() == expected.len(),
            "{literals} gave {numbers:?}"
        );
        let end = call.word(sysvar::STKEND);
        assert_eq!(
            (call.cpu().hl(), call.cpu().de()),
            (end - 5, end),
            "{literals}"
        );
    }
}

fn memories_beyond_the_sixth(firmware: Firmware) {
    let caller = Caller::new(&firmware)
        .poke(sysvar::MEM, &DATA.to_le_bytes())
        .stacking(&[10.0]);
    let call = caller.run("", "rst 0x28 : defb 0xD6,0xF6,0x34").keeps("B");
    assert_eq!(call.numbers(), [10.0, 10.0]);
    assert_eq!(call.word(DATA + 22 * 5), 0x2084);
}
