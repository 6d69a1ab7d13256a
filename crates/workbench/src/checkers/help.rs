//! The rules, the controls and some tips.

use egui::{Grid, RichText, Ui};
use zeddy_checkers::Computer;

use super::games::{Command, Games};
use crate::action::Actions;
use crate::widgets;

const SECTIONS: [(&str, &[&str]); 3] = [
    (
        "Rules",
        &[
            "You have red, the tape's O. A man moves one square diagonally forwards.",
            "Jump over a black piece to the empty square beyond, and it is captured. If you can jump you must, and the same piece jumps on for as long as it can.",
            "A man that reaches the far row becomes a king, which ends the turn. A king moves and jumps backwards as well.",
            "Whoever cannot move loses. A game against the modern opponent is drawn when a position comes for the third time, or after 40 moves each with no capture or move of a man.",
        ],
    ),
    (
        "Tips",
        &[
            "Leave your back row full for as long as you can: it keeps the computer's men from their crowns.",
            "The computer has to capture too, so give it one piece where that wins you two.",
            "Advance in pairs, one behind the other, and keep hold of the centre.",
        ],
    ),
    (
        "Controls",
        &[
            "Click a ringed piece and then a green square, or drag it there.",
            "Tab brings the keyboard to the board and goes from square to square, as do the arrows. Enter or Space clicks, and Esc gives the keyboard back.",
            "At the board, N is a new game, U undoes, Y redoes, I gives a hint, M switches opponent, 1 to 5 choose a level, W watches it think, P exports the moves and H shows this page.",
            "You can also answer the tape on the ZX81's own keys: 64 Enter 55 Enter Enter. Nothing checks those moves, unless you are playing the modern opponent.",
        ],
    ),
];

pub(super) fn show(ui: &mut Ui, games: &Games, actions: &mut Actions) {
    for (title, points) in SECTIONS {
        widgets::section(ui, title);
        for &point in points {
            ui.label(point);
        }
    }
    widgets::section(ui, "Your results");
    Grid::new("results").show(ui, |ui| {
        for computer in Computer::all() {
            ui.label(computer.to_string());
            ui.weak(games.tally.against(computer).to_string());
            ui.end_row();
        }
    });
    widgets::section(ui, "The tape's crowns");
    let mut is_fixed = games.options.fix_crowning == Some(true);
    if widgets::switch(ui, &mut is_fixed, "Fix line 230, which never crowns you").changed() {
        actions.ask(Command::FixCrowning(is_fixed));
    }
    let remark = "While this is on, one byte is changed in memory each time the program loads. The tape file stays as it is.";
    ui.label(RichText::new(remark).small().weak());
}
