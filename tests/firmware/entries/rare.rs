//! The entry points that few programs use.

use zeddy_basic::sysvar;
use zeddy_machine::CLOCK_HZ;
use zeddy_session::Firmware;

use super::caller::{Caller, DATA, run_for, screen};
use crate::FRAME;

on_each_firmware!(
    digits_07e1_07eb,
    number_15db_and_list_0acf,
    text_pointer_004c_004d,
    numeric_expression_0d92,
    variable_111c,
    modulo_1c37,
    pointers_09ad_and_deletion_0a5d_0a60,
    variables_end_149d,
    store_downwards_0724,
    scroll_0c0e,
    pause_0f32_0f35,
    llist_072c,
    new_03c6,
    reports_03a6_06b5_0885_0cdc,
);

fn digits_07e1_07eb(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    for (value, filler, text, rest) in [(734, 0xFF, "7", 34), (34, 0xFF, "", 34), (34, 27, ".", 34)]
    {
        let inputs = format!("ld hl,{value} : ld bc,-100 : ld e,{filler}");
        let call = caller.call(0x07E1, &inputs).keeps("BC");
        assert_eq!((call.screen().as_str(), call.cpu().hl()), (text, rest));
    }
    assert_eq!(caller.call(0x07EB, "ld a,9").keeps("BC").screen(), "9");
}

fn number_15db_and_list_0acf(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    assert_eq!(caller.stacking(&[-2.5]).call(0x15DB, "").screen(), "-2.5");
    let call = caller.reading("B$;A").call(0x0ACF, "");
    assert_eq!(call.screen(), "HELLO5");
}

fn text_pointer_004c_004d(firmware: Firmware) {
    let caller = Caller::new(&firmware).data(&[38, 39]);
    for (address, step) in [(0x004D, 0), (0x004C, 1)] {
        let call = caller.call(address, &format!("ld hl,{DATA}"));
        assert_eq!(call.word(sysvar::CH_ADD), DATA + step);
        assert_eq!(u16::from(call.cpu().a), 38 + step);
    }
}

fn numeric_expression_0d92(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    assert_eq!(caller.reading("A+1").call(0x0D92, "").numbers(), [6.0]);
    assert_eq!(caller.reading("B$").screen_after("", "call 0x0D92"), "C/30");
}

fn variable_111c(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    let call = caller.reading("A").call(0x111C, "");
    assert!(!call.carry());
    assert_eq!(call.cpu().hl(), call.word(sysvar::VARS));
    assert!(caller.reading("Q").call(0x111C, "").carry());
}

fn modulo_1c37(firmware: Firmware) {
    let caller = Caller::new(&firmware).stacking(&[17.0, 5.0]);
    assert_eq!(caller.call(0x1C37, "").numbers(), [2.0, 3.0]);
}

fn pointers_09ad_and_deletion_0a5d_0a60(firmware: Firmware) {
    let caller = Caller::in_mode(&firmware, "FAST");
    let [vars, e_line] = [sysvar::VARS, sysvar::E_LINE].map(|at| caller.machine.peek_word(at));
    let call = caller.call(0x09AD, &format!("ld hl,{vars} : ld bc,3"));
    assert_eq!(call.word(sysvar::VARS), vars);
    assert_eq!(call.word(sysvar::E_LINE), e_line + 3);

    let second = vars + 6;
    for (address, inputs) in [
        (0x0A60, format!("ld hl,{vars} : ld bc,6")),
        (0x0A5D, format!("ld de,{vars} : ld hl,{second}")),
    ] {
        let call = caller.call(address, &inputs);
        assert_eq!(call.word(sysvar::E_LINE), e_line - 6);
        assert_eq!(call.machine.peek(vars), caller.machine.peek(second));
    }
}

fn variables_end_149d(firmware: Firmware) {
    let call = Caller::new(&firmware).call(0x149D, "ld hl,(0x4010)");
    let vars = call.word(sysvar::VARS);
    assert_eq!(call.machine.peek(vars), 0x80);
    assert_eq!(call.word(sysvar::E_LINE), vars + 1);
}

fn store_downwards_0724(firmware: Firmware) {
    let inputs = format!("ld hl,{DATA}+3 : ld bc,0x0403 : ld de,0x0102");
    let call = Caller::new(&firmware).call(0x0724, &inputs);
    assert_eq!(call.machine.memory()[DATA.into()..][..4], [1, 2, 3, 4]);
}

fn scroll_0c0e(firmware: Firmware) {
    let caller = Caller::new(&firmware).first("ld a,38 : rst 0x10");
    let call = caller.call(0x0C0E, "");
    assert_eq!(call.screen(), "");
    assert_eq!(call.word(sysvar::S_POSN), 0x0321);
}

fn pause_0f32_0f35(firmware: Firmware) {
    let caller = Caller::in_mode(&firmware, "FAST");
    assert_eq!(caller.call(0x0F35, "ld bc,10").t_states() / FRAME, 10);
    let call = caller.stacking(&[7.0]).call(0x0F32, "");
    assert_eq!((call.t_states() / FRAME, call.stack().len()), (7, 0));
}

fn llist_072c(firmware: Firmware) {
    let caller = Caller::in_mode(&firmware, "FAST").stacking(&[30.0]);
    let call = caller.call(0x072C, "");
    // Two lines of eight rows of dots.
    assert_eq!((call.machine.paper().len(), call.screen()), (16, "".into()));
    assert_eq!((call.word(sysvar::E_PPC), call.stack().len()), (30, 0));
}

/// It is NEW without the step that turns the display off.
fn new_03c6(firmware: Firmware) {
    let caller = Caller::in_mode(&firmware, "FAST")
        .poke(sysvar::RAMTOP, &DATA.to_le_bytes())
        .poke(DATA - 200, &[81])
        .data(&[81]);
    let mut machine = caller.start("", "jp 0x03C6");
    run_for(&mut machine, 4 * CLOCK_HZ);
    assert_eq!(screen(&machine), "K");
    let words = [sysvar::D_FILE, sysvar::RAMTOP].map(|it| machine.peek_word(it));
    assert_eq!(words, [sysvar::PROGRAM, DATA]);
    assert_eq!([DATA - 200, DATA].map(|it| machine.peek(it)), [0, 81]);
}

fn reports_03a6_06b5_0885_0cdc(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    for (address, report) in [(0x03A6, "D/30"), (0x0885, "D/30"), (0x0CDC, "9/30")] {
        assert_eq!(caller.screen_after("", &format!("jp {address}")), report);
    }
    let unwind = "ld sp,(0x4002) : pop hl";
    let caller = caller.poke(sysvar::ERR_NR, &[1]);
    assert_eq!(caller.screen_after(unwind, "jp 0x06B5"), "2/30");
}
