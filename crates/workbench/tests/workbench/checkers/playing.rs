//! Moves, opponents, and the panes that follow them.

use super::*;

const RULES: (usize, usize) = (872, 752);

#[test]
fn a_double_jump_is_played_by_mouse_and_undone() {
    let window = open_with(DOUBLE_JUMP);
    let start = window.wait_for_tape(|pieces| pieces == "X35 X39 X53 O62 O88");
    window.wait_for_marks(MOVABLE, &[62]);
    window.click_square(62);
    window.wait_for_marks(TARGET, &[44]);
    window.click_square(44);
    window.wait_for_marks(TARGET, &[26]);
    window.click_square(26);
    window.wait_for_tape(|pieces| pieces == "O26 X48 O88");
    window.keys("ctrl+z");
    window.wait_for_tape(|pieces| pieces == start);
}

#[test]
fn a_move_is_played_by_keyboard_alone() {
    let window = open_with(NEARLY_A_KING);
    window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
    window.keys("Tab Tab Enter");
    window.wait_for_marks(TARGET, &[77, 79]);
    window.keys("Tab Tab Space");
    window.wait_for_tape(|pieces| pieces.ends_with("O79"));
}

#[test]
fn the_board_follows_an_illegal_move_typed_into_the_zx81_and_a_new_game() {
    let window = Window::open(&[]);
    window.wait_for_tape(|pieces| pieces.contains("O88"));
    window.type_text("88\n59\n\n");
    window.wait_for_tape(|pieces| !pieces.contains("O88"));
    window.keys("ctrl+n");
    window.wait_for_tape(|pieces| pieces.contains("O88") && pieces.matches('O').count() == 12);
}

#[test]
fn a_man_is_crowned_unless_another_choice_is_stored_and_the_file_is_left_alone() {
    for (stored, piece, is_fixed) in [
        ("", "£13", false),
        ("fix_crowning = true", "£13", true),
        ("fix_crowning = false", "O13", false),
    ] {
        let home = home_with(SETTINGS, format!("[checkers]\n{stored}"));
        home.write(TAPE, tape_with(NEARLY_A_KING));
        let window = Window::open_in(home, &[TAPE]);
        window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
        window.click_square(24);
        window.click_square(13);
        window.wait_for_tape(|pieces| pieces.starts_with(piece) && pieces.contains("X5"));
        let program = zeddy_checkers::tape::Program::find(window.session().memory());
        assert_eq!(program.unwrap().misprint().is_none(), is_fixed);
        assert_eq!(window.home.read(TAPE).unwrap(), tape_with(NEARLY_A_KING));
        if stored.is_empty() {
            window.wait_for_setting("has_explained_crowning = true");
        }
    }
}

#[test]
fn escape_closes_the_rules_and_types_nothing() {
    let window = open_with(NEARLY_A_KING);
    window.wait_for_tape(|_| true);
    window.click(RULES.0, RULES.1);
    window.wait_for_dialog();
    window.keys("Escape");
    window.wait_for_tape(|_| true);
    assert_eq!(window.session().now().typed_so_far(), []);
}

#[test]
fn the_modern_opponent_is_a_switch_away_and_the_tapes_game_outlasts_it() {
    let window = open_with(NEARLY_A_KING);
    let against_tape = window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
    window.keys("Tab m");
    let opening = window.wait_for_tape(|pieces| pieces.contains("X33 X35 X37 X39 O62"));
    window.click_square(62);
    window.click_square(53);
    let later = window.wait_for_tape(|pieces| pieces.contains("O53") && pieces.contains("X4"));
    window.keys("F3 u");
    window.wait_for_tape(|pieces| pieces == opening);
    window.keys("y");
    window.wait_for_tape(|pieces| pieces == later);
    window.keys("n");
    window.wait_for_tape(|pieces| pieces == opening);
    window.keys("F4");
    window.wait_for_tape(|pieces| pieces == later);
    window.keys("m");
    window.wait_for_tape(|pieces| pieces == against_tape);
}

#[test]
fn the_hint_is_drawn_and_a_win_is_tallied() {
    // The computer has to open with 39-48.
    let window = open_with("X39 O57 O66");
    window.wait_for_tape(|pieces| pieces == "X48 O57 O66");
    window.keys("Tab i Escape");
    window.wait_for_marks(HINT, &[39, 48, 57]);
    window.click_square(57);
    window.click_square(39);
    window.wait_for_setting("won = 1");
}

#[test]
fn watching_it_think_marks_what_it_tests_and_can_skip_to_its_decision() {
    let window = open_with(NEARLY_A_KING);
    window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
    window.keys("Tab w Escape");
    window.type_text("88\n77\n\n");
    window.wait_for("a tested square", |window| {
        let board = Board::find(window).filter(|board| !board.marked(TESTED_BEYOND).is_empty())?;
        find_in(&board.shot, BOARD_BYTES, TESTED_BEYOND)?;
        find_in(&board.shot, TELEVISION, 0xFFFFFF)
    });
    window.keys("Tab d Escape");
    let asked = window.desktop().time;
    window.wait_for("its decision", |window| {
        (window.session().now().current_line() == Some(400)).then_some(())
    });
    assert!((window.desktop().time - asked).as_secs() < 2);
    window.wait_for_tape(|pieces| pieces.contains("X5"));
}

#[test]
fn a_new_game_loads_the_users_tape_again_after_a_reset() {
    let window = open_with(NEARLY_A_KING);
    let start = window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
    window.keys("ctrl+r");
    window.wait_for_marks(RED_FACE, &[]);
    window.keys("ctrl+n");
    window.wait_for_tape(|pieces| pieces == start);
}

#[test]
fn the_first_launch_lights_a_moves_bytes_in_the_board_and_in_the_display_file() {
    let window = Window::open(&[]);
    window.wait_for_tape(|_| true);
    let wait_until_lit = |wanted: bool| {
        window.wait_for("the lights", |window| {
            let shot = window.shot();
            let lit = [BOARD_BYTES, DISPLAY_FILE]
                .map(|pane| find_in(&shot, pane, CHANGED_BYTE).is_some());
            (lit == [wanted; 2]).then_some(())
        })
    };
    wait_until_lit(false);
    window.click_square(62);
    window.click_square(53);
    wait_until_lit(true);
}

#[test]
fn pointing_at_a_square_a_byte_or_a_character_marks_it_in_the_others() {
    let window = Window::open(&[]);
    window.wait_for_tape(|_| true);
    let (board, text) = (Board::find(&window).unwrap(), window.shot().text().unwrap());
    let marks = |square: u8| {
        let marks = window.wait_for("a mark in each pane", |window| {
            let board = Board::find(window).filter(|it| it.marked(POINTED_SQUARE) == [square])?;
            let [one, two, three] =
                [TELEVISION, BOARD_BYTES, DISPLAY_FILE].map(|it| find_in(&board.shot, it, POINTED));
            Some([one?, two?, three?])
        });
        window.point_at(0, 0);
        window.wait_for_marks(POINTED_SQUARE, &[]);
        marks
    };
    let (left, top) = board.corner_of(Square::new(64).unwrap());
    window.point_at(left + board.side / 2, top + board.side / 2);
    let [on_television, in_bytes, in_display_file] = marks(64);

    let character = text.cell(12, 11);
    assert!(
        character.0.abs_diff(on_television.0) < 12 && character.1.abs_diff(on_television.1) < 12
    );
    let inside = |(x, y): (usize, usize)| (x + 8, y + 8);
    for (x, y) in [character, inside(in_bytes), inside(in_display_file)] {
        window.point_at(x, y);
        marks(64);
    }
}

#[test]
fn a_small_screen_has_room_to_play() {
    let window = open_with(NEARLY_A_KING);
    window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
    window.resize([1024, 600]);
    window.wait_for("a smaller board", |window| {
        Board::find(window).filter(|board| board.side < 36)
    });
    window.wait_for_turn(|pieces| pieces == "O24 X48 O88");
    window.click_square(88);
    window.click_square(79);
    window.wait_for_turn(|pieces| pieces.ends_with("O79"));
}

#[test]
fn an_unfinished_game_is_resumed_whatever_its_file_was_called() {
    let window = Window::open_in(home_with("10330.p", tape_with(NEARLY_A_KING)), &["10330.p"]);
    window.wait_for_tape(|_| true);
    window.type_text("88-79\n");
    let left = window.wait_for_tape(|pieces| pieces.contains("O79") && pieces.contains("X5"));
    window.reopen(&[]).wait_for_tape(|pieces| pieces == left);
}
