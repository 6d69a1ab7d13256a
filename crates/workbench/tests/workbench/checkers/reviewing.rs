//! Earlier positions, the other side of the board, and games in files.

use zeddy_workbench::HostEvent;

use super::*;

/// In the move list.
const FIRST_MOVE: (usize, usize) = (888, 553);

impl Window {
    /// Waits until the board and the television both show these pieces, whoever is to move.
    fn wait_for_position(&self, pieces: &str) {
        self.wait_for(pieces, |window| {
            let screen = Some(window.television()).filter(|it| !it.is_empty())?;
            let shown = list(|at| square(&screen, at.number().into()));
            (shown == pieces && Board::find(window)?.pieces() == pieces).then_some(())
        });
    }
}

#[test]
fn the_arrows_and_the_move_list_show_earlier_positions_from_which_play_goes_on() {
    let window = open_with(NEARLY_A_KING);
    window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
    window.type_text("88-79\n");
    let present = window.wait_for_tape(|pieces| pieces.contains("O79") && pieces.contains("X5"));
    window.keys("Left");
    window.wait_for_position("O24 X48 O79");
    window.keys("Left Left");
    window.wait_for_position("O24 X39 O88");
    window.keys("Right Right Right");
    window.wait_for_tape(|pieces| pieces == present);

    window.click(FIRST_MOVE.0, FIRST_MOVE.1);
    window.wait_for_position("O24 X48 O88");
    window.keys("Tab g Escape");
    window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
    window.keys("ctrl+y");
    window.wait_for_tape(|pieces| pieces == present);
}

#[test]
fn a_flipped_board_takes_clicks_on_its_turned_squares() {
    let window = open_with(NEARLY_A_KING);
    window.wait_for_tape(|pieces| pieces == "O24 X48 O88");
    window.keys("Tab v Escape");
    // Square N is where 101 - N was.
    window.wait_for_marks(RED_FACE, &[13, 77]);
    window.click_square(13);
    window.click_square(22);
    window.keys("Tab v Escape");
    window.wait_for_tape(|pieces| pieces.ends_with("O79"));
}

#[test]
fn a_game_is_opened_into_a_bare_machine_and_exported_again_and_a_bad_one_is_refused() {
    let home = home_with("game.PDN", "[FEN \"B:W23,32:B1,14\"] 14-18 23x14 1-0");
    home.write("bad.pdn", "1. 11-15\n2. 11-15");
    let window = Window::open_in(home, &["--no-tape"]);
    window.wait_for_bare_machine();
    window.send(HostEvent::Dropped(window.home.path("game.PDN")));
    window.wait_for_position("X13 X35 O57 O88");
    window.wait_for("the better move", |it| {
        it.keys("Tab x Escape");
        Board::find(it).filter(|it| !it.marked(HINT).is_empty())
    });

    window.send(HostEvent::Dropped(window.home.path("bad.pdn")));
    window.wait_for("a refusal", |it| {
        it.log()
            .contains("bad.pdn: line 2: 11-15 is not")
            .then_some(())
    });
    window.keys("Tab p");
    window.answer_browser("\n");
    let text = window.wait_for("the file", |it| it.home.text("checkers.pdn"));
    assert!(text.ends_with("\n1. 14-18 23x14 *\n"), "{text}");
}
