//! The entry points that the image has no room for, and which Zeddy serves from outside it.

use zeddy_basic::{Memory, sysvar};
use zeddy_machine::{CLOCK_HZ, Traps};
use zeddy_session::{Firmware, Until};
use zeddy_tape::Tape;

use super::caller::{Caller, DATA, run_to};
use crate::rig::{Rig, program, rem, tape};

on_each_firmware!(
    routines_give_their_results,
    statements_take_their_operands_from_the_calculator,
    reports_have_addresses_of_their_own,
    a_program_can_leave_for_the_editor,
    workspace_0030_14a3_14a6_14bc,
    end_of_image_01fc,
    new_below_03cb,
    a_program_is_saved_and_loaded_by_a_terminated_name,
    tape_byte_034c,
    usr_reaches_a_rare_entry_point,
    so_does_the_monitor,
);

fn routines_give_their_results(firmware: Firmware) {
    let caller = Caller::new(&firmware).data(&[0, 77, 0]);
    let call = caller.call(0x0A17, "ld hl,5000 : ld de,4200");
    assert_eq!((call.cpu().bc(), call.cpu().hl()), (800, 4200));
    let call = caller.call(0x1305, "ld hl,300 : ld de,7").keeps("BC DE");
    assert_eq!(call.cpu().hl(), 2100);
    for (number, is_equal) in [(77, true), (78, false)] {
        let call = caller.call(0x09EA, &format!("ld hl,{DATA} : ld bc,{number}"));
        assert_eq!(call.keeps("BC DE HL").zero(), is_equal);
    }
    for (code, is_letter, is_either) in [(27, false, false), (28, false, true), (63, true, true)] {
        let carry = |at| caller.call(at, &format!("ld a,{code}")).keeps("A").carry();
        assert_eq!((carry(0x14CE), carry(0x14D2)), (is_letter, is_either));
    }
    let call = caller
        .poke(sysvar::CH_ADD, &DATA.to_le_bytes())
        .call(0x0049, "");
    assert_eq!((call.cpu().a, call.word(sysvar::CH_ADD)), (77, DATA + 1));
    let call = caller.call(0x12C2, &format!("ld de,{DATA}+1 : ld bc,0"));
    assert_eq!(call.stack(), [[0, 1, 0x74, 0, 0]]);

    // These two end by popping two words.
    let popping =
        |inputs, at| format!("call go : jp 0x7300 : go: push de : push de : {inputs} : jp {at}");
    let in_lower_screen =
        "ld (iy+0x22),0 : ld bc,0x1700 : call 0x08F5 : ld a,38 : rst 0x10 : ld (iy+0x22),2";
    for (code, screen) in [
        ("ld a,38 : call 0x07F5", "A"),
        ("ld a,0xF5 : call 0x094B", "PRINT"),
        (&format!("ld hl,{DATA} : call 0x0AA5"), "77"),
        (&popping("ld hl,123", 0x0AAB), "123"),
        (&popping("ld hl,45 : ld e,28", 0x0AAD), "0045"),
        ("ld hl,40 : call 0x073B", "40 PRINT \"NEXT\""),
        ("ld hl,(0x4029) : call 0x073E", "40 PRINT \"NEXT\""),
        ("call 0x199D : db 0xA4,0xA1,0x0F,0x34 : call 0x0B55", "11"),
        ("ld bc,0x2B02 : call 0x0BB6", "▘"),
        (&format!("{in_lower_screen} : call 0x0A1F"), ""),
    ] {
        assert_eq!(caller.run("", code).screen().trim(), screen, "{code}");
    }
}

fn statements_take_their_operands_from_the_calculator(firmware: Firmware) {
    let caller = Caller::in_mode(&firmware, "FAST");
    let call = caller.stacking(&[DATA.into(), 9.0]).call(0x0E92, "");
    assert_eq!(call.machine.peek(DATA), 9);
    let call = caller.stacking(&[81.0]).call(0x0E6C, "");
    assert_eq!(call.word(sysvar::SEED), 81);
    let call = caller.stacking(&[40.0]).call(0x0730, "");
    assert_eq!(call.screen(), "  40>PRINT \"NEXT\"");

    let first_line = sysvar::PROGRAM;
    let from_5 = caller.stacking(&[5.0]).poke(sysvar::OLDPPC, &[5, 0]);
    for address in [0x0E7C, 0x0E81, 0x0E86, 0x0EAF, 0x0EB5] {
        let call = from_5.call(address, "ld hl,5");
        assert_eq!(call.word(sysvar::NXTLIN), first_line, "{address:04X}");
    }
    for address in [0x0EAF, 0x149A] {
        let call = from_5.call(address, "");
        assert_eq!(call.word(sysvar::E_LINE), call.word(sysvar::VARS) + 1);
    }
    let call = from_5.run("", "call 0x0EB5 : call 0x0ED8").keeps("HL'");
    assert_eq!(
        call.word(sysvar::NXTLIN),
        call.before.peek_word(sysvar::NXTLIN)
    );

    // PRINT B$
    let statement = caller.data(&[0xF5, 39, 13, 0x76]).stacking(&[1.0]);
    let statement = statement.poke(sysvar::CH_ADD, &DATA.to_le_bytes());
    for (address, left) in [(0x0CC1, 0), (0x0CC4, 1)] {
        let call = statement.call(address, "");
        assert_eq!(
            (call.screen().as_str(), call.stack().len()),
            ("HELLO", left)
        );
    }
    for (address, inputs) in [(0x0ACB, ""), (0x0871, "ld a,38 : ld (0x403C),a")] {
        let call = caller.reading("B$").call(address, inputs);
        assert_eq!(call.machine.paper().len(), 8, "{address:04X}");
    }
}

fn reports_have_addresses_of_their_own(firmware: Firmware) {
    let caller = Caller::new(&firmware);
    for (address, code) in [
        (0x0D4B, '2'),
        (0x1231, '3'),
        (0x0ED3, '4'),
        (0x0835, '5'),
        (0x1880, '6'),
        (0x1CAF, 'A'),
        (0x0EAD, 'B'),
        (0x0D9A, 'C'),
        (0x06AE, '0'),
    ] {
        let screen = caller.screen_after("", &format!("jp {address}"));
        assert_eq!(screen, format!("{code}/30"));
    }
}

fn a_program_can_leave_for_the_editor(firmware: Firmware) {
    for (address, listing, has_variables) in [
        (0x0410, "  10 LET A=1\n  20 RAND USR 1040\n", false),
        (0x0413, "  10 LET A=1\n  20 RAND USR 1043\n", true),
        (0x046F, "", true),
    ] {
        let source = format!("10 LET A=1\n20 RAND USR {address}");
        let mut rig = Rig::running(firmware.clone(), &source);
        rig.run("wait");
        assert_eq!(rig.screen(), format!("{listing}K"));
        assert_eq!(rig.memory().variables().count() == 1, has_variables);
        rig.enter("PRINT 7");
        assert_eq!(rig.screen(), "7\n0/0");
    }
}

fn workspace_0030_14a3_14a6_14bc(firmware: Firmware) {
    let caller = Caller::new(&firmware).stacking(&[1.0]);
    let start = caller.machine.peek_word(sysvar::E_LINE);
    let call = caller.run("ld bc,5", "rst 0x30").keeps("BC");
    assert_eq!((call.cpu().de(), call.cpu().hl()), (start, start + 4));
    assert_eq!(
        (call.word(sysvar::STKBOT), call.numbers()),
        (start + 5, vec![1.0])
    );
    let caller = caller.first("ld bc,5 : rst 0x30");
    for (address, end) in [
        (0x14A3, start),
        (0x14A6, DATA),
        (0x14AD, start + 2),
        (0x14BC, start + 5),
    ] {
        let call = caller.call(address, &format!("ld hl,{DATA}"));
        assert_eq!(
            [sysvar::STKBOT, sysvar::STKEND].map(|it| call.word(it)),
            [end; 2]
        );
    }
}

fn end_of_image_01fc(firmware: Firmware) {
    let code = "call count : jp 0x7300 : count: ld bc,0 : ld hl,0x4009 : \
                next: inc bc : call 0x01FC : jr next";
    let call = Caller::in_mode(&firmware, "FAST").run("", code);
    assert_eq!(call.cpu().bc(), call.word(sysvar::E_LINE) - sysvar::VERSN);
}

fn new_below_03cb(firmware: Firmware) {
    // LD BC and JP 03CB. A 16K machine has no RAM at 8000.
    for (last, ramtop) in [(0x5FFF_u16, "0 96"), (0x9FFF, "0 128")] {
        let [low, high] = last.to_le_bytes();
        let source = rem(&[0x01, low, high, 0xC3, 0xCB, 0x03]) + "10 FAST\n20 RAND USR 16514";
        let mut rig = Rig::running(firmware.clone(), &source);
        assert_eq!(rig.run("wait\npeek RAMTOP 2"), ramtop);
        assert_eq!(rig.memory().lines().count(), 0);
    }
}

fn a_program_is_saved_and_loaded_by_a_terminated_name(firmware: Firmware) {
    let calling = |first: [u8; 2], address: u16| {
        let [low, high] = address.to_le_bytes();
        let code = rem(&[
            first[0],
            first[1],
            0x89,
            0x40,
            0xC3,
            low,
            high,
            38,
            39 + 128,
        ]);
        Rig::running(firmware.clone(), &(code + "10 FAST\n20 PRINT USR 16514"))
    };
    // AND A or SCF, and then LD DE or LD HL with the name AB.
    for (first, address) in [([0xA7, 0x11], 0x02FB), ([0xA7, 0x21], 0x02FC)] {
        let mut rig = calling(first, address);
        rig.run("wait");
        assert_eq!(rig.files(), ["ab.p"]);
    }
    for (first, address, line) in [
        ([0xA7, 0x11], 0x0343, 2),
        ([0x37, 0x11], 0x0343, 1),
        ([0xA7, 0x11], 0x0347, 2),
    ] {
        let mut rig = calling(first, address);
        let programs = [("A", "1 REM"), ("AB", "2 REM")].map(|it| program(it.0, it.1, None));
        rig.session.deck().insert(Tape::of_programs(programs));
        rig.run("wait 60");
        let first_line = rig.memory().lines().next().unwrap().number;
        assert_eq!(first_line, line, "{address:04X}");
    }
}

fn tape_byte_034c(firmware: Firmware) {
    let code =
        "ld b,2 : next: push bc : ld e,0 : call 0x034C : ld (hl),c : inc hl : pop bc : djnz next";
    let mut machine = Caller::in_mode(&firmware, "FAST").start(&format!("ld hl,{DATA}"), code);
    let pulses = tape("1 REM").pulses();
    let length = pulses.iter().copied().map(u64::from).sum();
    let silence = u64::from(pulses[0]);
    machine.insert_signal(length, move |_| (0, pulses.clone()));
    machine.seek_tape(silence.saturating_sub(1000));
    machine.play_tape();
    run_to(&mut machine, 0x7300);
    let name = Memory::new(machine.memory()).between(DATA, DATA + 2);
    assert_eq!(zeddy_basic::charset::to_text(name), "TE");
}

fn usr_reaches_a_rare_entry_point(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 PRINT 1\n20 RAND USR 1710\n30 PRINT 2");
    rig.run("wait");
    assert_eq!((rig.screen().as_str(), rig.notices()), ("1\n0/20", vec![]));
}

fn so_does_the_monitor(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 FAST\n20 GOTO 20");
    rig.run("break line 20\nwait\ndelete\nregs HL 300 DE 7 PC $1305\nstep out\nexpect @HL=2100");
}

/// Programs that look at the ROM to learn its edition may take ours for the first.
#[test]
fn fast_and_slow_answer_at_the_first_edition_s_addresses() {
    let caller = Caller::new(&Firmware::builtin());
    let mode = |code| caller.run("", code).machine.peek(sysvar::CDFLAG) & 0xC0;
    assert_eq!(
        (mode("call 0x0F20"), mode("call 0x0F20 : call 0x0F28")),
        (0, 0xC0)
    );
}

#[test]
fn a_snapshot_and_a_replay_go_on_from_inside_the_annex() {
    // Sums 3 * 3 for ever: LD HL,3; LD D,H; LD E,L; CALL 1305; ADD HL,BC; LD B,H; LD C,L; JR back.
    let code = [
        0x21, 3, 0, 0x54, 0x5D, 0xCD, 0x05, 0x13, 0x09, 0x44, 0x4D, 0x18, 0xF3,
    ];
    let mut rig = Rig::running(Firmware::builtin(), &(rem(&code) + "10 RAND USR 16514"));
    let routine = rig
        .machine()
        .rom()
        .annex()
        .unwrap()
        .routine_for(0x1305)
        .unwrap();
    rig.run(&format!("frames 100\nbreak {}\nwait\ndelete", routine + 1));
    rig.notices();
    let (inside, snapshot) = (rig.machine().clone(), rig.path("inside.zxs"));
    assert_eq!(inside.cpu().pc, routine + 1);
    rig.run(&format!("save-state {}", snapshot.display()));
    rig.session.run_until(Until::BudgetSpent, CLOCK_HZ);
    let end = rig.machine().clone();

    rig.session.debugger_mut().seek(inside.clock());
    assert_eq!(*rig.machine(), inside);
    rig.session.load_snapshot(&snapshot).unwrap();
    let mut resumed = rig.machine().clone();
    while resumed.clock() < end.clock() {
        resumed.run(end.clock(), &Traps::new());
    }
    assert_eq!(
        (resumed.cpu(), resumed.picture()),
        (end.cpu(), end.picture())
    );
    assert_eq!(rig.notices(), [""; 0]);
}
