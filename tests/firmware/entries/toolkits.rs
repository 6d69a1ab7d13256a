//! The entry points of BASIC's extensions, compilers' libraries and loaders.

use zeddy_basic::{Memory, sysvar, typed_text};
use zeddy_machine::CLOCK_HZ;
use zeddy_session::Firmware;

use super::caller::{Caller, DATA, run_for, screen};

on_each_firmware!(
    signed_byte_0c02,
    a_report_leaves_sp_alone_when_err_sp_is_a_driver_s,
    plot_0bb2_goes_by_t_addr,
    printer_buffer_08e2,
    copy_rows_086b_0876,
    new_03c3_clears_memory_and_03e5_does_not,
    characters_07ee_07f1_0808,
    position_0918_and_clearing_0a2c,
    list_0733_and_number_0a98,
    insertion_099b_099e_09a3,
    string_12c3_and_room_19eb,
    decimal_text_14d9_1548,
);

fn signed_byte_0c02(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    for (number, magnitude, sign) in [(200.0, 200, 1), (-7.0, 7, 0xFF), (0.0, 0, 1)] {
        let call = caller.stacking(&[9.0, number]).call(0x0C02, "");
        assert_eq!((call.cpu().a, call.cpu().c), (magnitude, sign));
        assert_eq!(call.keeps("BC' HL'").numbers(), [9.0]);
    }
    let too_large = caller.stacking(&[256.0]);
    assert_eq!(too_large.screen_after("", "call 0x0C02"), "B/30");
}

fn a_report_leaves_sp_alone_when_err_sp_is_a_driver_s(firmware: Firmware) {
    let take_over = format!("ld sp,(0x4002) : pop hl : ld hl,{DATA} : ld (0x4002),hl");
    let mut machine = Caller::new(&firmware).start(&take_over, "jp 0x0676");
    run_for(&mut machine, CLOCK_HZ);
    assert_eq!(screen(&machine), "NEXT\n0/40");
    assert!(machine.cpu().sp > 0x7FC0);
}

fn plot_0bb2_goes_by_t_addr(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    let call = caller.call(0x0BB2, "ld bc,0x2B01");
    assert_eq!(call.screen(), "▝");
    assert_eq!(call.word(sysvar::COORDS), 0x2B01);
    let black = caller.first("ld a,0x80 : rst 0x10");
    for (t_addr, cell) in [(0x1D, "▙"), (0x1E, "█"), (0x9D, "█"), (0x9E, "▙")] {
        let inputs = format!("ld (iy+0x30),{t_addr} : ld bc,0x2B01");
        assert_eq!(black.call(0x0BB2, &inputs).screen(), cell, "{t_addr:02X}");
    }
    assert_eq!(caller.screen_after("ld bc,0x2C00", "call 0x0BB2"), "B/30");
    assert_eq!(caller.stacking(&[0.0, 43.0]).call(0x0BAF, "").screen(), "▘");
}

fn printer_buffer_08e2(firmware: Firmware) {
    let caller = Caller::new(&firmware).poke(sysvar::PRBUFF, &[38; 33]);
    let call = caller.poke(sysvar::PR_CC, &[0x40]).call(0x08E2, "");
    let buffer = &call.machine.memory()[sysvar::PRBUFF.into()..][..33];
    assert_eq!(buffer, [[0; 32].as_slice(), &[0x76]].concat());
    assert_eq!(call.machine.peek(sysvar::PR_CC), 0xBC);
    assert_eq!(call.keeps("C DE alt").cpu().hl(), sysvar::PRBUFF);
}

fn copy_rows_086b_0876(firmware: Firmware) {
    let caller = Caller::in_mode(&firmware, "FAST").first("ld a,0x80 : rst 0x10");
    let first_cells = |address, inputs: &str| -> Vec<[u8; 2]> {
        let call = caller.data(&[0, 0x80, 0x76]).call(address, inputs);
        let paper = call.machine.paper();
        paper.iter().map(|row| [row[0], row[1]]).collect()
    };
    let two_rows = [[[0xFF, 0]; 8], [[0, 0]; 8]].concat();
    assert_eq!(first_cells(0x086B, "ld d,2"), two_rows);
    let inputs = format!("ld d,1 : ld hl,{DATA}");
    // A Sinclair ROM returns while the last line is still under the stylus.
    assert_eq!(first_cells(0x0876, &inputs)[..7], [[0, 0xFF]; 7]);
}

fn new_03c3_clears_memory_and_03e5_does_not(firmware: Firmware) {
    for mode in ["FAST", "SLOW"] {
        for (address, left) in [(0x03C3, 0), (0x03E5, 81)] {
            let caller = Caller::in_mode(&firmware, mode).data(&[81]);
            let mut machine = caller
                .poke(sysvar::RAMTOP, &[0, 0x78])
                .start("", &format!("jp {address}"));
            run_for(&mut machine, 4 * CLOCK_HZ);
            assert_eq!((screen(&machine).as_str(), machine.peek(DATA)), ("K", left));
            assert!(Memory::new(machine.memory()).program_area().is_empty());
            assert_eq!(machine.peek_word(sysvar::ERR_SP), 0x77FC);
            assert_eq!(machine.peek(sysvar::CDFLAG), 0xC0);
        }
    }
}

fn characters_07ee_07f1_0808(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    for address in [0x07EE, 0x07F1] {
        let call = caller.call(address, "ld a,38").keeps("A BC DE HL");
        assert_eq!(call.screen(), "A");
    }
    assert_eq!(caller.call(0x0808, "ld a,38").screen(), "A");
}

fn position_0918_and_clearing_0a2c(firmware: Firmware) {
    let caller = Caller::new(&firmware)
        .first("ld a,38 : rst 0x10 : ld bc,0x171F : call 0x0918 : ld a,39 : rst 0x10");
    assert_eq!(caller.run("", "nop").screen(), "A\n  B");
    let call = caller.call(0x0A2C, "ld b,23");
    assert_eq!(call.screen(), "A");
    assert_eq!(call.word(sysvar::S_POSN), 0x1721);
}

fn list_0733_and_number_0a98(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    let call = caller.call(0x0733, "ld bc,40");
    assert_eq!(call.screen(), "  40>PRINT \"NEXT\"");
    for (number, text) in [(0, "0"), (1004, "1004"), (12345, "C345"), (0x9000, "0")] {
        let call = caller.call(0x0A98, &format!("ld bc,{number}"));
        assert_eq!(call.keeps("DE HL").screen(), text);
    }
}

fn insertion_099b_099e_09a3(firmware: Firmware) {
    let caller = Caller::in_mode(&firmware, "FAST");
    let [vars, e_line] = [sysvar::VARS, sysvar::E_LINE].map(|at| caller.machine.peek_word(at));
    for (address, size) in [(0x099B, 1), (0x099E, 4), (0x09A3, 4)] {
        let call = caller.call(address, &format!("ld hl,{vars} : ld bc,4"));
        assert_eq!(
            [call.cpu().hl(), call.cpu().de(), call.word(sysvar::E_LINE)],
            [vars - 1, vars + size - 1, e_line + size]
        );
        assert_eq!(call.machine.peek(vars + size), caller.machine.peek(vars));
    }
}

fn string_12c3_and_room_19eb(firmware: Firmware) {
    let caller = Caller::new(&firmware).data(&[38, 39]);
    let call = caller.call(0x12C3, &format!("ld de,{DATA} : ld bc,2"));
    assert_eq!(call.machine.peek(sysvar::FLAGS) & 0x40, 0);
    assert_eq!(call.keeps("A BC DE").string(), "AB");
    assert_eq!(caller.call(0x19EB, "").keeps("A DE HL").cpu().bc(), 5);
    let full = caller.poke(sysvar::STKEND, &[0xE0, 0x7F]);
    assert_eq!(full.screen_after("", "call 0x19EB"), "4/30");
}

fn decimal_text_14d9_1548(firmware: Firmware) {
    let caller = Caller::new(&firmware)
        .data(&typed_text("12.5E2,").unwrap())
        .poke(sysvar::CH_ADD, &DATA.to_le_bytes());
    for (address, number, length) in [(0x14D9, 1250.0, 6), (0x1548, 12.0, 2)] {
        let call = caller.call(address, &format!("ld a,({DATA})"));
        assert_eq!(call.numbers(), [number]);
        assert_eq!(call.word(sysvar::CH_ADD), DATA + length);
    }
}
