//! System variables that magazine listings PEEK and POKE.

use zeddy_session::Firmware;

use crate::rig::Rig;

on_each_firmware!(
    err_nr_keeps_a_report_until_the_next_key,
    a_row_ends_at_its_newline_whatever_s_posn_says,
    a_comma_that_fills_the_row_leaves_df_cc_at_its_end,
    printing_goes_on_in_a_row_that_df_sz_has_taken,
    str_counts_as_printing_for_the_space_before_a_keyword,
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
