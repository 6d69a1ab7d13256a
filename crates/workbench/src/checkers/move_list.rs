//! The moves so far. A click on one shows the game as it then stood.

use std::ops::Range;

use egui::{Color32, CursorIcon, Label, RichText, Sense, TextStyle, Ui, vec2};
use zeddy_checkers::{Blunder, Side, Verdict, View, rounds};

use super::games::{Command, Games};
use crate::action::Actions;
use crate::pane::store_changed;
use crate::{theme, widgets};

const SPACING: egui::Vec2 = vec2(6.0, 3.0);
const ROUND_GAP: f32 = 6.0;
const BLUNDER: Color32 = Color32::from_rgb(0x7A, 0x24, 0x1E);

#[derive(Default)]
pub(super) struct MoveList {
    /// How many records the board showed, and the list's height, when the last of those was brought into view.
    revealed: (usize, f32),
}

impl MoveList {
    /// The numbered moves run on like text.
    pub(super) fn show(&mut self, ui: &mut Ui, games: &Games, height: f32, actions: &mut Actions) {
        let row = ui.text_style_height(&TextStyle::Monospace) + SPACING.y;
        let height = ((height + SPACING.y) / row).floor().max(1.0) * row - SPACING.y;
        let is_to_reveal = store_changed(&mut self.revealed, (games.records_shown(), height));
        let area = widgets::scroll_area_of_height(height).id_salt("moves");
        area.auto_shrink(false).animated(false).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.spacing_mut().item_spacing = SPACING;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.horizontal_wrapped(|ui| {
                let (blunders, mut first) = (games.blunders(), 0);
                for (round, number) in rounds(games.records()).zip(1..) {
                    show_round(
                        ui,
                        games,
                        blunders,
                        number,
                        first..first + round.len(),
                        is_to_reveal,
                        actions,
                    );
                    first += round.len();
                }
            });
        });
    }
}

/// A round is never split between two rows.
fn show_round(
    ui: &mut Ui,
    games: &Games,
    blunders: &[Blunder],
    number: usize,
    indices: Range<usize>,
    is_to_reveal: bool,
    actions: &mut Actions,
) {
    let number = RichText::new(format!("{number}.")).monospace().weak();
    let moves: Vec<_> = indices
        .clone()
        .map(|index| entry(games, blunders, index))
        .collect();
    let letters = number.text().len() + moves.iter().map(|(it, _)| it.text().len()).sum::<usize>();
    let font = TextStyle::Monospace.resolve(ui.style());
    let width = letters as f32 * ui.fonts_mut(|fonts| fonts.glyph_width(&font, '0'));
    if width + moves.len() as f32 * SPACING.x > ui.available_size_before_wrap().x {
        ui.end_row();
    }
    ui.label(number);
    for (index, (text, remark)) in indices.zip(moves) {
        let response = ui.add(Label::new(text).sense(Sense::CLICK));
        if is_to_reveal && index == games.records_shown().saturating_sub(1) {
            response.scroll_to_me(None);
        }
        if response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(remark)
            .clicked()
        {
            actions.ask(Command::LookBack(index + 1));
        }
    }
    ui.add_space(ROUND_GAP);
}

/// How a record is listed, and what its tooltip says.
fn entry(games: &Games, blunders: &[Blunder], index: usize) -> (RichText, String) {
    let (record, is_last) = (&games.records()[index], index + 1 == games.records().len());
    let blunder = blunders.iter().find(|it| it.index == index);
    let (mark, remark) = match (record.verdict, &record.played) {
        _ if let Some(blunder) = blunder => (
            "??",
            format!("A blunder: level 5 would play {}", blunder.better),
        ),
        (_, None) => ("", "No move explains it".to_owned()),
        (Verdict::Legal, _) => ("", "See the game as it stood after this".to_owned()),
        (Verdict::Unfinished, Some((Side::Red, _))) if is_last => {
            ("…", "The turn so far".to_owned())
        }
        (Verdict::Unfinished, _) => ("?", "It stops with a jump left".to_owned()),
        (Verdict::Illegal, _) => ("?", "It breaks the rules".to_owned()),
    };
    let (name, ink) = match &record.played {
        Some((Side::Red, turn)) => (format!("{turn}{mark}"), theme::ERROR),
        Some((Side::Black, turn)) => (format!("{turn}{mark}"), theme::TEXT),
        None => ("board changed".to_owned(), theme::TEXT_WEAK),
    };
    let (text, is_shown) = (
        RichText::new(name).monospace(),
        index + 1 == games.records_shown(),
    );
    let text = match games.view() {
        View::Past(_) if is_shown => text.color(theme::BACKDROP).background_color(theme::AMBER),
        _ if blunder.is_some() => text.color(ink).background_color(BLUNDER),
        _ => text.color(if is_shown { theme::AMBER } else { ink }),
    };
    (text, remark)
}
