//! The rules, the controls and some tips.

use egui::{Grid, Ui, Vec2, vec2};
use zeddy_checkers::Computer;
use zeddy_checkers::tape::Crowning;

use super::games::{Command, Games};
use crate::action::Actions;
use crate::widgets;

const SECTIONS: [(&str, &[&str]); 3] = [
    (
        "Rules",
        &[
            "Against the tape you have red, its O. A man moves one square diagonally forwards.",
            "Jump over an opposing piece to the empty square beyond, and it is captured. If you can jump you must, and the same piece jumps on for as long as it can.",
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
            "Click a piece on a blue square and then a green square, or drag it there. Right-click a square to change what is on it.",
            "Click a move in the list, or press Left and Right, to see the game as it was.",
            "Tab brings the keyboard to the board and goes from square to square, as do the arrows. Enter or Space clicks, and Esc gives the keyboard back.",
            "At the board, N is a new game, U undoes, Y redoes, I gives a hint, M switches opponent, 1 to 5 choose a level, W watches it think, D skips to its decision, V flips the board, S sets up a position, comma and full stop look back and on, X shows the next blunder, O opens a game, P exports this one and H shows this page.",
            "You can also answer the tape on the ZX81's own keys: 64 Enter 55 Enter Enter. The tape checks nothing, but a whole turn such as 64-55 is refereed.",
        ],
    ),
];

const CROWNINGS: [(Crowning, &str); 3] = [
    (
        Crowning::ByReferee,
        "The referee crowns your men, with a POKE",
    ),
    (Crowning::ByProgram, "Line 230 is put right in memory"),
    (
        Crowning::Never,
        "Exactly as on the tape: you are never crowned",
    ),
];
/// The most that the page takes, and what it leaves of the window.
const LARGEST: Vec2 = vec2(560.0, 720.0);
const MARGINS: Vec2 = vec2(50.0, 100.0);

/// Shows the page over the window. Returns whether it stays open.
pub(super) fn show(ui: &mut Ui, games: &Games, actions: &mut Actions) -> bool {
    let room = (ui.content_rect().size() - MARGINS).min(LARGEST);
    let response = widgets::modal("rules", ui).show(ui, |ui| {
        ui.set_width(room.x);
        widgets::scroll_area_of_height(room.y).show(ui, |ui| show_page(ui, games, actions));
        ui.button("Close (Esc)").clicked()
    });
    !(response.should_close() || response.inner)
}

fn show_page(ui: &mut Ui, games: &Games, actions: &mut Actions) {
    for (index, (title, points)) in SECTIONS.into_iter().enumerate() {
        widgets::section(ui, title);
        for &point in points {
            ui.label(point);
        }
        if index == 0 {
            show_crownings(ui, games, actions);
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
}

fn show_crownings(ui: &mut Ui, games: &Games, actions: &mut Actions) {
    widgets::section(ui, "The tape's crowns");
    ui.label(
        "A slip in line 230 means that the tape never crowns your men. Its file is never changed.",
    );
    for (crowning, label) in CROWNINGS {
        if ui
            .radio(games.options.crowning() == crowning, label)
            .clicked()
        {
            actions.ask(Command::SetCrowning(crowning));
        }
    }
}
