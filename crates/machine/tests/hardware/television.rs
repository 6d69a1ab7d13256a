use std::collections::BTreeSet;

use zeddy_machine::{Config, Machine, Model, Standard, View};

use crate::raster::{BLACK, Driver, LINE, WHITE, left_edges, pixel};
use crate::rig::{RESTART_LINE, delay, machine, run_frames};

/// A solid black band.
fn band(frame_lines: u64) -> Driver {
    Driver {
        frame: frame_lines * LINE,
        row: [0; 32],
        ..Driver::text(0x50)
    }
}

/// The lines at which the first black appears, over some frames.
fn tops(machine: &mut Machine) -> BTreeSet<Option<usize>> {
    let mut top = || {
        run_frames(machine, 1);
        left_edges(machine).first().map(|edge| edge.1)
    };
    (0..12).map(|_| top()).collect()
}

#[test]
fn frames_within_the_hold_range_stand_still() {
    for lines in [240, 262, 310, 354] {
        let mut machine = band(lines).show(Config::default(), |_| {});
        let start = machine.clock();
        assert_eq!(tops(&mut machine), [Some(61)].into());
        assert_eq!((machine.clock() - start + 12) / 12 / LINE, lines);
    }
}

#[test]
fn the_picture_starts_from_the_end_of_a_long_vsync() {
    for sync_lines in [22, 50] {
        let driver = Driver {
            sync_lines,
            first_line: sync_lines + 56,
            ..band(304 + sync_lines)
        };
        let mut machine = driver.show(Config::default(), |_| {});
        assert_eq!(tops(&mut machine), [Some(68)].into());
    }
}

#[test]
fn the_full_view_holds_what_is_drawn_outside_the_border() {
    let driver = Driver {
        first_line: 8,
        lines: 250,
        ..band(310)
    };
    let machine = driver.show(Config::default(), |_| {});
    let view = View::full(Standard::Hz50);
    let mut pixels = vec![0; view.width * view.height];
    machine.picture().render(view, &mut pixels);
    let is_band = |row: &&[u32]| row.iter().filter(|&&pixel| pixel == BLACK).count() == 256;
    assert_eq!(pixels.chunks(view.width).filter(is_band).count(), 250);
}

#[test]
fn a_frame_that_is_too_long_rolls() {
    let mut machine = band(420).show(Config::default(), |_| {});
    assert!(tops(&mut machine).len() > 3);
}

#[test]
fn frame_sync_that_comes_too_early_is_drawn_as_a_black_bar() {
    let machine = band(150).show(Config::default(), |_| {});
    assert_eq!(pixel(&machine, -40, 150 - 61 + 2), BLACK);
    assert_eq!(pixel(&machine, -40, 150 - 61 + 10), WHITE);
}

#[test]
fn a_jump_in_line_sync_tears_the_picture_until_the_set_catches_up() {
    // Interrupts restart the line 80 T out of step, and then a column is drawn on each line.
    let program = format!(
        "ld a,0x50 : ld i,a : ld a,0xC9 : ld (0x4001),a : {} : {RESTART_LINE} : {} : {RESTART_LINE}
         {} : ld b,20
         line: call 0xC000 : {} : dec b : jp nz,line",
        delay(20 * LINE),
        delay(40 * LINE + 56),
        delay(100),
        delay(LINE - 45),
    );
    let mut machine = machine(Config::default(), &program);
    run_frames(&mut machine, 1);
    let columns: Vec<_> = left_edges(&machine).iter().map(|edge| edge.0).collect();
    let settled = *columns.last().unwrap();
    assert!(
        columns.iter().filter(|&&x| x != settled).count() >= 3,
        "{columns:?}"
    );
    assert!(columns.ends_with(&[settled; 8]), "{columns:?}");
}

#[test]
fn one_short_line_leaves_no_mark() {
    let program = format!(
        "{} : {RESTART_LINE} : {} : {RESTART_LINE}",
        delay(LINE + 100),
        delay(100 * LINE + 173 - 44),
    );
    let mut machine = machine(Config::default(), &program);
    run_frames(&mut machine, 1);
    assert!(left_edges(&machine).iter().all(|edge| edge.1 < 50));
}

#[test]
fn without_frame_sync_blank_frames_go_on_at_the_nominal_rate() {
    for (model, lines) in [(Model::Zx81, 312), (Model::Ts1000, 262)] {
        let mut machine = machine(Config::new(model), "");
        run_frames(&mut machine, 10);
        assert_eq!(machine.clock() / LINE, 10 * lines);
        assert_eq!(pixel(&machine, 100, 100), WHITE);
    }
}

#[test]
fn vsync_held_on_gives_black_frames() {
    let mut machine = machine(Config::default(), "in a,(0xFE)");
    run_frames(&mut machine, 3);
    assert_eq!(
        [pixel(&machine, 0, 0), pixel(&machine, 255, 191)],
        [BLACK; 2]
    );
}
