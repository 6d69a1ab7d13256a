use std::fs;

use zeddy_machine::CLOCK_HZ;
use zeddy_session::{Firmware, Reason, RegionKind, Step, regions};

use crate::rig::{REM_BODY, Rig, checkers, rem, tape};

on_each_firmware!(
    stepping_a_loop_in_slow_shows_only_its_instructions,
    pausing_leaves_the_display_for_the_program,
    steps_go_over_and_out_of_calls,
    a_byte_written_to_the_display_file_shows_while_paused,
    opening_a_tape_does_not_resume_a_paused_machine,
    all_six_kinds_of_variable_show,
    a_line_breakpoint_stops_before_its_line_when_its_condition_holds,
    line_steps_go_into_or_over_a_gosub,
    a_line_step_waits_out_an_input_in_the_window_but_not_in_a_script,
    reads_writes_and_ports_stop_after_their_instruction,
    a_watch_sees_writes_through_a_mirror,
    reports_are_put_in_words,
    the_profile_counts_lines_and_sets_display_time_apart,
    a_byte_tells_who_wrote_it,
    regions_and_search_find_the_parts_of_a_program,
    symbols_name_addresses,
    checkers_can_be_followed_as_it_chooses_a_move,
);

const GOSUBS: &str = "10 GOSUB 100\n20 GOTO 10\n100 GOSUB 200\n110 RETURN\n200 RETURN";

/// A machine stopped at the first instruction of some code, in SLOW.
fn at_code(firmware: Firmware, code: &[u8]) -> Rig {
    let mut rig = Rig::running(firmware, &(rem(code) + "10 RAND USR 16514"));
    rig.run("break 16514\nwait\ndelete");
    assert_eq!(offset(&rig), 0);
    rig.notices();
    rig
}

fn offset(rig: &Rig) -> u16 {
    rig.machine().cpu().pc.wrapping_sub(REM_BODY)
}

fn stepping_a_loop_in_slow_shows_only_its_instructions(firmware: Firmware) {
    // INC BC; INC DE; JR back
    let mut rig = at_code(firmware, &[0x03, 0x13, 0x18, 0xFC]);
    rig.run("frames 7\nstep");
    let (first, frames) = (offset(&rig), rig.machine().frames());
    for count in 1..6000 {
        rig.run("step");
        assert_eq!(offset(&rig), (first + count) % 3);
    }
    assert!(rig.machine().frames() > frames + 1);
    rig.run("interrupts show");
    assert!((0..100).any(|_| rig.run("step\nregs").starts_with("PC=0066")));
}

fn pausing_leaves_the_display_for_the_program(firmware: Firmware) {
    // INC BC; JR back
    let mut rig = at_code(firmware, &[0x03, 0x18, 0xFD]);
    for _ in 0..20 {
        rig.session.resume();
        rig.session.advance(23_456);
        rig.session.debugger_mut().pause_in_program();
        assert!(offset(&rig) < 2 && rig.session.is_paused());
    }
}

fn steps_go_over_and_out_of_calls(firmware: Firmware) {
    #[rustfmt::skip]
    let code = [
        0xCD, 0x8D, 0x40, //  0 CALL 11
        0xEF, 0x34,       //  3 RST 28, with its one literal
        0xED, 0xB1,       //  5 CPIR
        0xCD, 0x8D, 0x40, //  7 CALL 11
        0xC9,             // 10 RET
        0xC5, 0xC1,       // 11 PUSH BC; POP BC
        0x10, 0xFC,       // 13 DJNZ 11
        0xC9,             // 15 RET
    ];
    let mut rig = at_code(firmware, &code);
    for (command, expected) in [
        ("step over", 3),
        ("step over", 5),
        ("step over", 7),
        ("step 2", 12),
        ("step out", 10),
    ] {
        rig.run(command);
        assert_eq!(offset(&rig), expected, "{command}");
    }
}

fn a_byte_written_to_the_display_file_shows_while_paused(firmware: Firmware) {
    // LD HL,(D_FILE); INC HL; LD (HL),"X"; RET
    let mut rig = at_code(firmware, &[0x2A, 0x0C, 0x40, 0x23, 0x36, 0x3D, 0xC9]);
    assert_eq!(rig.run("step 2\nscreen"), "");
    assert_eq!(rig.run("step\nscreen"), "X");
    assert!(rig.session.is_paused());
}

fn opening_a_tape_does_not_resume_a_paused_machine(firmware: Firmware) {
    let mut rig = Rig::running(firmware, GOSUBS);
    rig.run("break line 20\nwait");
    let clock = rig.machine().clock();
    rig.session.open(tape("10 CLS")).unwrap();
    assert_eq!(rig.session.advance(CLOCK_HZ), Reason::Paused);
    assert_eq!(rig.machine().clock(), clock);
}

fn all_six_kinds_of_variable_show(firmware: Firmware) {
    let source = "10 LET A=1/4\n20 LET TOTAL=1E20\n30 DIM A(2,2)\n40 LET A(2,1)=-3\n50 FOR I=2 TO 9 STEP 3\n\
                  60 LET S$=\"HI\"\n70 DIM T$(2,2)\n80 LET T$(2)=\"OK\"";
    let mut rig = Rig::running(firmware, source);
    let expected = "A = 0.25\nTOTAL = 1E+20\nA(2,2) = 0, 0, -3, 0\nI = 2 (TO 9 STEP 3, from line 50)\nS$ = \"HI\"\nT$(2,2) =   , OK";
    assert_eq!(rig.run("wait\nvars"), expected);
    assert_eq!(
        rig.run("print a\nprint TOTAL\nprint A(I,1)\nprint I\nprint S$\nprint T$(2)"),
        "0.25\n1E+20\n-3\n2\nHI\nOK"
    );
    assert_eq!(rig.failure("print Q"), "there is no variable Q");
    assert_eq!(rig.failure("print A(3,1)"), "subscript out of range for A");
}

fn a_line_breakpoint_stops_before_its_line_when_its_condition_holds(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 FOR I=1 TO 9\n20 LET A=I\n30 NEXT I");
    assert_eq!(
        rig.run("break line 10\nbreak line 20 if a>=3 and i<>4\nbreak"),
        "1: line 10\n2: line 20 if A>=3 AND I<>4"
    );
    assert_eq!(rig.run("wait\nline\nvars"), "10");
    assert_eq!(rig.run("wait\nline\nprint I\nprint A"), "20\n5\n4");
    assert_eq!(
        rig.notices(),
        [
            "Breakpoint 1: before line 10",
            "Breakpoint 2: before line 20"
        ]
    );
    assert_eq!(rig.run("delete 2\nwait\nreport"), "0/30: finished");
}

fn line_steps_go_into_or_over_a_gosub(firmware: Firmware) {
    let mut rig = Rig::running(firmware, GOSUBS);
    assert_eq!(rig.run("step line\nline\nstack"), "10");
    assert_eq!(rig.run("step line over\nline"), "20");
    assert_eq!(rig.run("step line 3\nline\nstack"), "200\n100\n10");
    assert_eq!(rig.run("back line\nline\nstack"), "100\n10");
}

fn a_line_step_waits_out_an_input_in_the_window_but_not_in_a_script(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 INPUT A\n20 STOP");
    assert_eq!(rig.run("step line 5\nline"), "10");
    assert!(rig.session.now().is_in_input());
    rig.session.debugger_mut().step(Step::Line).unwrap();
    assert_eq!(rig.session.advance(CLOCK_HZ), Reason::BudgetSpent);
    rig.session.keyboard().type_text("5\n").unwrap();
    assert_eq!(rig.session.advance(5 * CLOCK_HZ), Reason::Reached);
    assert_eq!(
        (rig.session.now().current_line(), rig.session.is_paused()),
        (Some(20), true)
    );
}

fn reads_writes_and_ports_stop_after_their_instruction(firmware: Firmware) {
    #[rustfmt::skip]
    let code = [
        0x3A, 0x30, 0x75, // 0 LD A,(30000)
        0x3C,             // 3 INC A
        0x32, 0x30, 0x75, // 4 LD (30000),A
        0xDB, 0xF5,       // 7 IN A,(F5)
        0x18, 0xF5,       // 9 JR 0
    ];
    let mut rig = at_code(firmware, &code);
    rig.run("break read 30000\nwatch 29999 2\nbreak port $F5");
    // Often enough for interrupts to fall straight after each of them.
    for expected in [3, 7, 9].repeat(300) {
        rig.run("wait");
        assert_eq!(offset(&rig), expected);
    }
    assert_eq!(
        rig.notices()[..3],
        [
            "Breakpoint 2: the instruction at $4082 read 0 from 30000",
            "Breakpoint 3: the instruction at $4086 wrote 1 over 0 at 30000",
            "Breakpoint 4: the instruction at $4089 read 255 from port $01F5",
        ]
    );
}

fn a_watch_sees_writes_through_a_mirror(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 POKE 30000+32768,5\n20 STOP");
    assert_eq!(rig.run("watch 30000\nwait\nline\npeek 30000"), "10\n5");
}

fn reports_are_put_in_words(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "190 PRINT Q");
    assert_eq!(
        rig.run("wait\nreport\nline"),
        "2/190: variable not found\n190"
    );
    assert_eq!(rig.run("type PRINT\nwait\nreport"), "");
}

fn the_profile_counts_lines_and_sets_display_time_apart(firmware: Firmware) {
    let source = "10 FOR I=1 TO 20\n20 LET A=SIN I\n30 NEXT I\n40 FAST\n50 FOR I=1 TO 20\n60 LET A=SIN I\n70 NEXT I";
    let mut rig = Rig::running(firmware, source);
    let table = rig.run("profile on\nwait\nprofile");
    assert_eq!(table.lines().count(), 8, "{table}");
    let cost = |number| {
        rig.session
            .debugger()
            .profile()
            .lines()
            .find(|(line, _)| *line == number)
            .unwrap()
            .1
    };
    let (slow, fast) = (cost(20), cost(60));
    assert_eq!(
        (
            cost(10).count,
            slow.count,
            fast.count,
            fast.display_t_states
        ),
        (1, 20, 20, 0)
    );
    assert!(slow.display_t_states > 2 * slow.t_states);
    // In SLOW, the wait states of each NMI fall on the program.
    assert!(
        (fast.t_states..fast.t_states * 5 / 4).contains(&slow.t_states),
        "{table}"
    );
}

fn a_byte_tells_who_wrote_it(firmware: Firmware) {
    let mut rig = Rig::running(
        firmware,
        "10 POKE 30000,1\n20 POKE 30000,2\n30 POKE 30001,0\n40 PAUSE 100",
    );
    rig.run("wait");
    assert_eq!(
        rig.session.debugger().last_write(30001).unwrap().line,
        Some(30)
    );
    rig.run("frames 2000\npoke 30002 9");
    let write = rig.session.debugger().last_write(30000).unwrap();
    assert_eq!(
        (write.line, write.old, write.new, write.by_host),
        (Some(20), 1, 2, false)
    );
    assert!(
        rig.run("who 30002")
            .starts_with("a poke, load or reset wrote 9 over 0")
    );
    rig.session.debugger_mut().seek(write.clock);
    assert_eq!(rig.run("peek 30000\nback\npeek 30000"), "2\n1");
}

fn regions_and_search_find_the_parts_of_a_program(firmware: Firmware) {
    let mut rig = Rig::running(
        firmware,
        "10 LET A$=\"NEE\"+\"DLE\"\n20 PRINT A$;\" NEEDLE\"\n30 GOSUB 40\n40 STOP",
    );
    rig.run("wait");
    let regions = regions(rig.machine());
    let kind_at = |address: u16| {
        regions
            .iter()
            .find(|region| region.range.contains(&address))
            .unwrap()
            .kind
    };
    let found: Vec<RegionKind> = rig
        .run("find \"needle\"")
        .lines()
        .map(|line| kind_at(line.parse().unwrap()))
        .collect();
    assert_eq!(
        found[..4],
        [
            RegionKind::Program,
            RegionKind::DisplayFile,
            RegionKind::DisplayFile,
            RegionKind::Variables
        ]
    );
    assert_eq!(
        [32764, 32763, 32768].map(kind_at),
        [
            RegionKind::GosubStack,
            RegionKind::MachineStack,
            RegionKind::AboveRamtop
        ]
    );
}

fn symbols_name_addresses(firmware: Firmware) {
    // LD HL,(D_FILE); JR back
    let mut rig = at_code(firmware, &[0x2A, 0x0C, 0x40, 0x18, 0xFB]);
    fs::write(rig.path("my code.sym"), "Spin\tEQU 04082H\n").unwrap();
    rig.run(&format!("symbols {}", rig.path("my code.sym").display()));
    assert_eq!(
        rig.run("dis spin 2"),
        "Spin:\n4082  2A 0C 40     LD HL,(D_FILE)\n4085  18 FB        JR Spin"
    );
    rig.run("regs pc Spin+3 bc $1234");
    assert_eq!((offset(&rig), rig.machine().cpu().bc()), (3, 0x1234));
}

fn checkers_can_be_followed_as_it_chooses_a_move(firmware: Firmware) {
    let mut rig = Rig::new(firmware).opening(checkers());
    rig.run("break line 90 if R=61 AND X=2\nwait");
    assert_eq!(
        rig.run("line\nprint B\nprint R\nprint S\nprint T"),
        "90\n16529\n61\n61\n31"
    );
    assert_eq!(
        rig.run("back line\nline\nback line 3\nline\nstep line 4\nline"),
        "50\n20\n90"
    );
}
