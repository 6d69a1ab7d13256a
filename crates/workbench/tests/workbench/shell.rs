//! The workbench as a whole: its picture, its size and its pace.

use std::time::Duration;

use zeddy_machine::CLOCK_HZ;

use crate::harness::{USUAL_SIZE, Window, home_with};
use crate::television::{pattern_of, square};

#[test]
fn it_survives_tiny_and_huge_sizes() {
    let window = Window::open(&[]);
    for size in [[1, 1], [40, 700], [900, 30], [9000, 2000], USUAL_SIZE] {
        window.resize(size);
    }
    window.wait_for_text("FROM ?");
    assert!(!window.has_quit(), "{}", window.log());
}

#[test]
fn a_move_typed_at_checkers_is_played_and_answered() {
    let window = Window::open(&[]);
    let before = window.wait_for_text("FROM ?");
    assert_eq!([square(&before, 62), square(&before, 53)], ['O', ' ']);

    window.type_text("62\n53\n");
    window.wait_for_text("CAN YOU MOVE AGAIN ?");
    window.keys("Enter");
    let after = window.wait_for_text("FROM ?");

    // The computer may have jumped into the square that was left.
    assert_ne!(square(&after, 62), 'O');
    let men = |screen| {
        (11..89)
            .filter(|&at| square(screen, at) == 'X')
            .collect::<Vec<_>>()
    };
    assert_ne!(men(&after), men(&before));
    assert_eq!(window.log(), "");
}

#[test]
fn the_televisions_pixels_are_the_display_file() {
    const EVERY_CHARACTER: &str = "\
10 FAST
20 FOR N=0 TO 63
30 PRINT CHR$ N;CHR$ (N+128);
40 NEXT N
50 PRINT AT 21,31;\"X\"
";
    let window = Window::running(EVERY_CHARACTER);
    window.wait_for_text("0/50");
    let start = usize::from(window.session().memory().word(zeddy_basic::sysvar::D_FILE));
    let mut codes = window.session().machine().memory()[start..][..793].to_vec();
    codes.retain(|&code| code != zeddy_basic::charset::NEWLINE);
    let expected: Vec<_> = codes.into_iter().map(pattern_of).collect();
    assert_eq!(window.shot().patterns(), Some(expected));
}

#[test]
fn pause_holds_typing_back_and_reset_clears_the_machine() {
    let window = Window::running("10 PRINT \"BEFORE\"");
    window.wait_for_text("0/10");
    window.keys("ctrl+p p 7");
    window.pass(Duration::from_millis(300));
    assert!(window.television().contains("BEFORE"));
    window.keys("ctrl+p");
    window.wait_for_text("PRINT 7");

    window.keys("ctrl+r");
    window.wait_for_bare_machine();
}

#[test]
fn a_waiting_machine_keeps_true_speed_and_draws_nothing() {
    let window = Window::open(&["--no-tape"]);
    window.wait_for_bare_machine();
    window.pass(Duration::from_secs(3));
    let (clock, drawn) = (
        window.session().machine().clock(),
        window.desktop().drawn_ticks,
    );
    window.pass(Duration::from_secs(5));
    let t_states = window.session().machine().clock() - clock;
    assert!(t_states.abs_diff(5 * CLOCK_HZ) < CLOCK_HZ / 50);
    assert_eq!(window.desktop().drawn_ticks, drawn);
}

#[test]
fn a_hurry_comes_in_short_ticks_of_which_few_draw() {
    let home = home_with("a.bas", "10 PRINT AT 0,0;RND\n20 GOTO 10");
    let window = Window::open_in(home, &["a.bas", "-e", "frames 100000"]);
    let (before, drawn) = (window.desktop().time, window.desktop().drawn_ticks);
    for _ in 0..50 {
        let clock = window.session().machine().clock();
        window.tick();
        let t_states = window.session().machine().clock() - clock;
        assert!((CLOCK_HZ / 10..2 * CLOCK_HZ).contains(&t_states));
    }
    assert!(window.desktop().time - before < Duration::from_millis(200));
    assert!((2..10).contains(&(window.desktop().drawn_ticks - drawn)));
}
