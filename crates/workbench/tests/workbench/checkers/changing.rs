//! Bytes and squares that are changed where they are seen.

use egui::PointerButton;

use super::*;

const START: &str = "O24 X48 O88";
/// From a square to the second entry of its menu, which is a red king.
const TO_RED_KING: (usize, usize) = (40, 72);
const PLAY_RED_FIRST: (usize, usize) = (900, 564);

impl Window {
    /// Clicks what stands for a square in another pane.
    fn click_twin(&self, number: u8, pane: Region) {
        let (x, y) = self.middle_of(number);
        self.point_at(x, y);
        let (x, y) = self.wait_for("a mark", |it| find_in(&it.shot(), pane.clone(), POINTED));
        self.click(x + 8, y + 8);
        self.point_at(0, 0);
    }
}

#[test]
fn a_number_typed_on_a_board_byte_changes_the_piece_until_it_is_undone() {
    let window = open_with(NEARLY_A_KING);
    window.wait_for_tape(|pieces| pieces == START);
    window.click_twin(88, BOARD_BYTES);
    window.type_text("12\n");
    window.wait_for_turn(|pieces| pieces == "O24 X48 £88");
    assert_eq!(window.session().now().typed_so_far(), []);
    window.keys("ctrl+z");
    window.wait_for_turn(|pieces| pieces == START);
    window.keys("ctrl+y");
    window.wait_for_turn(|pieces| pieces == "O24 X48 £88");
}

#[test]
fn characters_typed_into_the_display_file_are_on_the_television_until_they_are_undone() {
    let window = open_with(NEARLY_A_KING);
    window.wait_for_tape(|pieces| pieces == START);
    let before = window.television();
    window.click_twin(62, DISPLAY_FILE);
    window.type_text("hi?");
    window.wait_for_text("6HI?");
    window.keys("ctrl+z ctrl+z ctrl+z");
    window.wait_for("the old screen", |it| {
        (it.television() == before).then_some(())
    });
}

#[test]
fn a_squares_menu_puts_a_king_there_in_either_game() {
    let window = open_with(NEARLY_A_KING);
    for (keys, start) in [("Tab Escape", START), ("Tab m Escape", "X13 X15")] {
        window.keys(keys);
        let before = window.wait_for_tape(|pieces| pieces.starts_with(start));
        let (x, y) = window.middle_of(42);
        window.click_with(PointerButton::Secondary, x, y);
        window.click(x + TO_RED_KING.0, y + TO_RED_KING.1);
        window.point_at(0, 0);
        window.wait_for_tape(|pieces| pieces.contains("£42"));
        window.keys("ctrl+z");
        window.wait_for_tape(|pieces| pieces == before);
    }
}

#[test]
fn a_position_is_set_up_by_clicks_and_played_from() {
    let window = open_with(NEARLY_A_KING);
    window.wait_for_tape(|pieces| pieces == START);
    window.keys("Tab s Escape");
    for square in [24, 62, 64] {
        window.click_square(square);
    }
    window.keys("ctrl+z");
    window.click(PLAY_RED_FIRST.0, PLAY_RED_FIRST.1);
    window.wait_for_tape(|pieces| pieces == "X48 O62 O88");
    window.type_text("62-53\n");
    window.wait_for_tape(|pieces| pieces.contains("O53 X5"));
}
