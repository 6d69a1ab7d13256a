use zeddy_machine::{Annex, Config, Machine};

use crate::rig::{DONE, FONT, pattern, poke, rom, run_to};

const ENTRY: u16 = 0x1234;

fn with_annex(code: &[u8], program: &str) -> Machine {
    let annex = Annex {
        code: code.into(),
        entries: vec![(ENTRY, FONT)],
    };
    Machine::new(Config::default(), rom(program).with_annex(annex))
}

#[test]
fn a_call_from_ram_runs_the_annex_however_nmis_fall_and_the_font_is_there_afterwards() {
    // LD B,200; INC DE; DJNZ back; RET
    let count = [0x06, 200, 0x13, 0x10, 0xFD, 0xC9];
    let program = format!("out (0xFE),a : ld de,0 : call 0x4100 : ld a,({FONT})");
    let mut machine = with_annex(&count, &program);
    poke(&mut machine, 0x4100, &[0xC3, 0x34, 0x12]);
    run_to(&mut machine, DONE);
    assert_eq!((machine.cpu().de(), machine.cpu().a), (200, pattern(FONT)));
}

#[test]
fn the_rom_s_own_code_and_a_return_still_reach_that_address() {
    for program in ["jp 0x1234", "ld hl,0x1234 : push hl : jp 0x4100"] {
        let mut machine = with_annex(&[0x76], program);
        poke(&mut machine, 0x4100, &[0xC9]);
        run_to(&mut machine, ENTRY);
    }
}

#[test]
fn an_annex_that_is_too_long_covers_only_the_font() {
    let mut machine = with_annex(&[0; 0x1_0000], "jp 0x1E00");
    run_to(&mut machine, FONT + 1);
    assert_eq!(
        (machine.peek(0x1FFF), machine.peek(0x2000)),
        (0, machine.peek(0))
    );
}
