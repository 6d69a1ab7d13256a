//! From clicks to turns.

use zeddy_checkers::{Click, Illegal, Position, Selection, Side, Turn};

use crate::support::{position, square, texts};

struct Player {
    position: Position,
    choices: Vec<Turn>,
    selection: Selection,
}

impl Player {
    fn at(position: Position) -> Self {
        Self {
            position,
            choices: position.legal_turns(Side::Red),
            selection: Selection::default(),
        }
    }

    fn click(&mut self, name: &str) -> Result<Click, Illegal> {
        self.selection
            .click(&self.position, &self.choices, square(name))
    }

    fn refusal(&mut self, name: &str) -> String {
        let before = self.selection.clone();
        let reason = self.click(name).unwrap_err().to_string();
        assert_eq!(self.selection, before);
        reason
    }

    fn movable(&self) -> Vec<String> {
        texts(self.selection.movable(&self.choices))
    }

    fn targets(&self) -> Vec<String> {
        texts(self.selection.targets(&self.choices))
    }
}

#[test]
fn a_piece_is_picked_up_exchanged_put_down_and_moved() {
    let mut player = Player::at(Position::opening());
    assert_eq!(player.movable(), ["62", "64", "66", "68"]);
    assert_eq!(player.refusal("73"), "the piece on 73 cannot move");
    assert_eq!(player.refusal("33"), "you have no piece on 33");
    assert_eq!(player.click("62"), Ok(Click::Picked));
    assert_eq!(player.targets(), ["53"]);
    assert_eq!(player.click("64"), Ok(Click::Picked));
    assert_eq!(player.targets(), ["53", "55"]);
    assert_eq!(player.click("64"), Ok(Click::Picked));
    assert!(player.targets().is_empty());
    player.click("66").unwrap();
    assert!(matches!(player.click("57"), Ok(Click::Finished(turn)) if turn.to_string() == "66-57"));
}

#[test]
fn the_piece_stays_selected_through_a_chain() {
    let mut player = Player::at(position("O62 O88 X53 X33 X35"));
    assert_eq!(player.refusal("88"), "you must capture, as with 62x44x22");
    player.click("62").unwrap();
    assert_eq!(player.click("44"), Ok(Click::Jumped));
    assert!(player.movable().is_empty());
    assert_eq!(player.targets(), ["22", "26"]);
    player.refusal("88");
    player.refusal("44");
    assert!(
        matches!(player.click("26"), Ok(Click::Finished(turn)) if turn.to_string() == "62x44x26")
    );
}
