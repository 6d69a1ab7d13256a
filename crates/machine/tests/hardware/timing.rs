use zeddy_machine::{Config, Sound};

use crate::raster::LINE;
use crate::rig::{
    DONE, INT_HANDLER, MAIN, NMI_HANDLER, RESTART_LINE, delay, machine, run_to, sounds,
};

/// When the first few NMI handlers start, counted from the HSYNC that ends `RESTART_LINE`.
fn nmi_times(program: &str) -> Vec<u64> {
    let mut machine = machine(Config::default(), &format!("{RESTART_LINE} : {program}"));
    let hsync = run_to(&mut machine, INT_HANDLER) - 13 + 20;
    (0..3)
        .map(|_| run_to(&mut machine, NMI_HANDLER) - hsync)
        .collect()
}

/// The NMI response has its T3 at line time 17, and 9 T to go.
const HANDLER: u64 = 26;
const EACH_LINE: [u64; 3] = [LINE + HANDLER, 2 * LINE + HANDLER, 3 * LINE + HANDLER];

#[test]
fn wait_takes_the_jitter_out_of_an_nmi_from_halt() {
    for lead in 20..24 {
        let program = format!("{} : out (0xFE),a : halt : jr $-1", delay(lead));
        assert_eq!(nmi_times(&program), EACH_LINE);
    }
}

#[test]
fn wait_stretches_the_running_instruction() {
    // The operand read of a JP samples WAIT just as it falls, and has its T3 at line time 17.
    let program = format!(
        "{} : out (0xFE),a : {} : jp $",
        delay(20),
        delay(LINE - 34 - 5)
    );
    assert_eq!(nmi_times(&program)[0], LINE + 18 + 3 + 11);
}

#[test]
fn vsync_does_not_restart_the_line() {
    let program = format!(
        "in a,(0xFE) : {} : out (0xFF),a : out (0xFE),a : halt : jr $-1",
        delay(50)
    );
    assert_eq!(nmi_times(&program), EACH_LINE);
}

#[test]
fn turning_nmi_on_inside_hsync_makes_an_edge_at_once() {
    // IORQ falls at line time 11, and WAIT holds the OUT until 18.
    assert_eq!(nmi_times("out (0xFE),a : jr $")[0], 18 + 11);
}

#[test]
fn int_comes_when_the_refresh_address_has_bit_6_low() {
    for r in [0x60, 0x70, 0xF0] {
        let program = format!("ld a,{r} : ld r,a : ei : halt");
        let mut machine = machine(Config::default(), &program);
        let start = run_to(&mut machine, MAIN + 4);
        let fetches = 0x80 - r % 0x80 + 1;
        assert_eq!(run_to(&mut machine, INT_HANDLER) - start, 4 * fetches + 13);
    }
}

#[test]
fn int_is_a_level_and_is_not_remembered() {
    let mut machine = machine(
        Config::default(),
        "ld a,0x3D : ld r,a : nop : nop : ei : nop : nop : di",
    );
    let start = run_to(&mut machine, MAIN + 4);
    assert_eq!(run_to(&mut machine, DONE) - start, 6 * 4 + 10);
}

#[test]
fn vsync_runs_from_a_keyboard_read_to_any_write() {
    let events = sounds(
        Config::default(),
        &format!("in a,(0xFE) : {} : out (0x77),a", delay(100)),
    );
    let heard: Vec<_> = events
        .iter()
        .map(|event| (event.clock, event.sound))
        .collect();
    // The program starts at 28 T, and IORQ falls 3 T before each instruction ends.
    assert_eq!(heard, [(36, Sound::Sync(true)), (147, Sound::Sync(false))]);
}

#[test]
fn a_keyboard_read_starts_no_vsync_while_nmi_is_on() {
    assert_eq!(
        sounds(
            Config::default(),
            "out (0xFE),a : in a,(0xFE) : out (0xFD),a"
        ),
        []
    );
}
