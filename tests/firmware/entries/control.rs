use zeddy_basic::sysvar;
use zeddy_session::Firmware;

use super::caller::{Caller, DATA, ORIGIN, run_for};
use crate::rig::{Rig, rem};

on_each_firmware!(
    usr_is_entered_with_the_usual_registers_and_stack,
    usr_returns_bc_and_may_spoil_iy,
    report_0008,
    continue_0676,
    jump_to_hl_0044,
    slow_0f2b,
    fast_0f23,
    display_off_02e7_and_back_0207,
);

fn usr_is_entered_with_the_usual_registers_and_stack(firmware: Firmware) {
    let machine = Caller::new(&firmware).machine;
    let cpu = machine.cpu();
    assert_eq!((cpu.a, cpu.bc(), cpu.hl()), (0, ORIGIN, 0x1520));
    assert_eq!(
        (cpu.de(), cpu.sp),
        (machine.peek_word(sysvar::STKEND), 0x7FEA)
    );
    assert_eq!((cpu.iy, cpu.i, cpu.im, cpu.iff1), (0x4000, 0x1E, 1, false));
    let words = [cpu.sp, sysvar::ERR_SP, 0x7FFC, 0x7FFE].map(|at| machine.peek_word(at));
    assert_eq!(words, [0x1520, 0x7FFC, 0x0676, 0x3E00]);
}

fn usr_returns_bc_and_may_spoil_iy(firmware: Firmware) {
    // LD BC,50000, LD IY,0 and RET.
    let code = rem(&[0x01, 0x50, 0xC3, 0xFD, 0x21, 0, 0, 0xC9]);
    let mut rig = Rig::running(firmware, &(code + "5 FAST\n10 PRINT 1+USR 16514"));
    rig.run("wait");
    assert_eq!(rig.screen(), "50001\n0/10");
}

fn report_0008(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    assert_eq!(caller.screen_after("push hl", "rst 8 : defb 8"), "9/30");
    assert_eq!(caller.screen_after("", "rst 8 : defb 0x1A"), "R/30");
    assert_eq!(caller.screen_after("", "rst 8 : defb 0xFF"), "NEXT\n0/40");
}

fn continue_0676(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    let unwind = "ld sp,(0x4002) : pop hl";
    assert_eq!(caller.screen_after(unwind, "jp 0x0676"), "NEXT\n0/40");
    assert_eq!(
        caller
            .poke(sysvar::ERR_NR, &[1])
            .screen_after(unwind, "jp 0x0676"),
        "2/30"
    );
}

fn jump_to_hl_0044(firmware: Firmware) {
    const RET: u8 = 0xC9;
    let caller = Caller::in_mode(&firmware, "FAST").data(&[RET]);
    let call = caller
        .call(0x0044, &format!("ld hl,{DATA}"))
        .keeps("AF BC DE HL alt");
    assert_eq!(call.t_states(), 4 + 10);
}

/// Checks CDFLAG's two mode bits after a call, and that frames are made if and only if bit 7 says so.
#[track_caller]
fn assert_mode(mut machine: zeddy_machine::Machine, mode: u8) {
    assert_eq!(machine.peek(sysvar::CDFLAG) & 0xC0, mode);
    let frames = machine.peek_word(sysvar::FRAMES);
    run_for(&mut machine, 200_000);
    assert_eq!(machine.peek_word(sysvar::FRAMES) != frames, mode >= 0x80);
}

fn slow_0f2b(firmware: Firmware) {
    for mode in ["FAST", "SLOW"] {
        let call = Caller::in_mode(&firmware, mode)
            .call(0x0F2B, "")
            .keeps("C DE alt");
        assert_eq!(call.cpu().hl(), sysvar::CDFLAG);
        assert_mode(call.machine, 0xC0);
    }
}

fn fast_0f23(firmware: Firmware) {
    for mode in ["FAST", "SLOW"] {
        let call = Caller::in_mode(&firmware, mode)
            .call(0x0F23, "")
            .keeps("A BC DE HL alt");
        assert_mode(call.machine, 0x00);
    }
}

fn display_off_02e7_and_back_0207(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    assert_mode(
        caller.call(0x02E7, "").keeps("A BC DE HL alt").machine,
        0x40,
    );
    for (caller, mode) in [(caller, 0xC0), (Caller::in_mode(&firmware, "FAST"), 0x00)] {
        let call = caller
            .first("call 0x02E7")
            .call(0x0207, "")
            .keeps("C DE alt");
        assert_eq!(call.cpu().hl(), sysvar::CDFLAG);
        assert_mode(call.machine, mode);
    }
}
