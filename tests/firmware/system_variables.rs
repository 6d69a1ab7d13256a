//! System variables that magazine listings PEEK and POKE.

use zeddy_basic::sysvar;
use zeddy_session::Firmware;
use zeddy_tape::{Program, Tape};

use crate::rig::{REM_BODY, Rig, image, rem};

on_each_firmware!(
    err_nr_keeps_a_report_until_the_next_key,
    a_row_ends_at_its_newline_whatever_s_posn_says,
    a_comma_that_fills_the_row_leaves_df_cc_at_its_end,
    printing_goes_on_in_a_row_that_df_sz_has_taken,
    str_counts_as_printing_for_the_space_before_a_keyword,
    usr_finds_what_games_add_up,
    x_ptr_follows_the_memory_that_strings_take,
    membot_keeps_memory_5_and_the_quotient_of_rnd,
    usr_may_use_the_stack_that_basic_does_not_need_again,
    a_tape_that_says_the_display_is_on_leaves_it_off,
    the_listing_starts_before_a_missing_top_line,
);

fn err_nr_keeps_a_report_until_the_next_key(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 PRINT A");
    assert_eq!(rig.run("wait\npeek ERR_NR"), "1");
    assert_eq!(rig.run("key P\nwait\npeek ERR_NR"), "255");
}

fn a_row_ends_at_its_newline_whatever_s_posn_says(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 POKE 16441,5\n20 PRINT \"ABCDEFGH\"");
    rig.run("wait");
    assert_eq!(rig.screen(), "ABCDEFGH\n0/20");
}

fn a_comma_that_fills_the_row_leaves_df_cc_at_its_end(firmware: Firmware) {
    let source = "10 PRINT ,,\n20 PRINT PEEK (PEEK 16398+256*PEEK 16399)";
    let mut rig = Rig::running(firmware, source);
    rig.run("wait");
    assert_eq!(rig.screen(), "118\n0/20");
}

fn printing_goes_on_in_a_row_that_df_sz_has_taken(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 SCROLL\n20 POKE 16418,4\n30 PRINT \"A\"");
    rig.run("wait");
    assert_eq!(rig.screen(), "A\n0/30");
}

fn str_counts_as_printing_for_the_space_before_a_keyword(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "10 PRINT 1\n20 LET A$=STR$ 1\n30 PRINT CHR$ 222");
    rig.run("wait");
    assert_eq!(rig.screen(), "1\n THEN\n0/30");
}

fn usr_finds_what_games_add_up(firmware: Firmware) {
    for (statement, sp, t_addr) in [
        ("RAND #", 0x7FEA, 0x0C87),
        ("RAND 1+(#)", 0x7FE4, 0x0C87),
        ("LET A=#", 0x7FEC, 0x0C4B),
        ("PRINT #", 0x7FEE, 0x0C6B),
        ("IF # THEN STOP", 0x7FEC, 0x0C50),
        ("POKE 1,#", 0x7FEC, 0x0C83),
        ("FOR I=1 TO 2 STEP #", 0x7FEC, 0x0C64),
        ("RAND A(#)", 0x7FD6, 0x0C87),
        ("INPUT A(#)", 0x7FDC, 0x0C6E),
        ("RAND LEN \"AB\"( TO #)", 0x7FD6, 0x0C87),
        ("DIM B(1,#)", 0x7FE0, 0x0C72),
        ("RAND VAL \"#\"", 0x7FDC, 0x0C87),
    ] {
        let source = rem(&[0xC9]) + "5 DIM A(1)\n10 " + &statement.replace('#', "USR 16514");
        let mut rig = Rig::running(firmware.clone(), &source);
        rig.run(&format!("break {REM_BODY}\nwait"));
        let (machine, cpu) = (rig.machine(), rig.machine().cpu());
        assert_eq!(
            (cpu.sp, machine.peek_word(sysvar::T_ADDR)),
            (sp, t_addr),
            "{statement}"
        );
        assert_eq!((cpu.af(), cpu.hl(), cpu.hl_alt), (0x8254, 0x1520, 0x10D2));
        assert_eq!(
            [sysvar::X_PTR + 1, sysvar::BERG].map(|it| machine.peek(it)),
            [0xC0, 0x40]
        );
    }
}

fn x_ptr_follows_the_memory_that_strings_take(firmware: Firmware) {
    for (statement, growth) in [
        ("LET B$=A$+\"B\"", "9"),
        ("LET A$(2 TO 4)=\"B\"", "3"),
        ("LET X=LEN STR$ 123", "4"),
    ] {
        let source = format!(
            "1 LET A$=\"HELLO\"\n2 LET X=0\n3 LET P=0\n4 LET P=PEEK 16408\n5 {statement}\n\
             6 LET P=PEEK 16408-P\n7 LET P=P+256*(P<0)"
        );
        let mut rig = Rig::running(firmware.clone(), &source);
        assert_eq!(rig.run("wait\nprint P"), growth, "{statement}");
    }
}

fn membot_keeps_memory_5_and_the_quotient_of_rnd(firmware: Firmware) {
    // 75 * 9001 is 10 * 65537 and a remainder.
    let source = "1 POKE 16506,81\n2 PRINT -1/3E4\n3 RAND 9000\n4 LET A=RND\n5 STOP";
    let mut rig = Rig::running(firmware, source);
    assert_eq!(
        rig.run("break line 5\nwait\npeek MEMBOT 2\npeek 16506"),
        "132 32\n81"
    );
    assert_eq!(rig.screen(), "-.000033333333");
}

fn usr_may_use_the_stack_that_basic_does_not_need_again(firmware: Firmware) {
    // LD A,A9, and LD (nn),A for each.
    let stores = [0xEE, 0xEF, 0xF1, 0xF2, 0xF4, 0xFA, 0xFB].map(|low| [0x32, low, 0x7F]);
    let code = [&[0x3E, 0xA9], stores.as_flattened(), &[0xC9]].concat();
    let mut rig = Rig::running(
        firmware,
        &(rem(&code) + "10 RAND USR 16514\n20 PRINT PEEK 16434"),
    );
    rig.run("wait");
    assert_eq!(rig.screen(), "130\n0/20");
}

fn loaded_with_display_on(firmware: Firmware, mut image: Vec<u8>) -> Rig {
    image[usize::from(sysvar::CDFLAG - Program::ADDRESS)] = 0xC0;
    let mut rig = Rig::new(firmware);
    rig.enter("FAST");
    rig.session
        .deck()
        .insert(Tape::of_programs(Program::untitled("A", &image)));
    rig.run("enter LOAD \"\"\nframes 100");
    rig
}

fn a_tape_that_says_the_display_is_on_leaves_it_off(firmware: Firmware) {
    let image = zeddy_basic::image::starting_at(&image("10 GOTO 10"), 10).unwrap();
    let mut rig = loaded_with_display_on(firmware, image);
    assert_eq!(rig.run("line"), "10");
    assert_eq!(rig.run("peek FRAMES"), rig.run("frames 9\npeek FRAMES"));
}

/// A copy of memory that was made in SLOW is such a tape. It hangs the Sinclair ROM.
#[test]
fn but_the_editor_has_its_display_if_no_program_starts() {
    let mut rig = loaded_with_display_on(Firmware::builtin(), image("10 PRINT 7"));
    rig.enter("RUN");
    assert_eq!(rig.screen(), "7\n0/10");
}

fn the_listing_starts_before_a_missing_top_line(firmware: Firmware) {
    let mut rig = Rig::running(firmware, "1 REM A\n10 REM B\n20 REM C");
    rig.run("wait\npoke S_TOP 15 0");
    rig.enter("30 REM D");
    assert_eq!(rig.screen(), "  10 REM B\n  20 REM C\n  30>REM D\nK");
}
