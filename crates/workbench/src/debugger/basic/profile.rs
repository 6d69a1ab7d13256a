//! Where the program's time goes: its lines, the slowest first.

use std::cmp::Reverse;

use egui::Ui;
use zeddy_session::{LineCost, Session};

use crate::action::Actions;
use crate::debugger::list::{List, Row};
use crate::debugger::text;
use crate::pane::store_changed;
use crate::{theme, widgets};

/// Each heading, and the column before which it and its figures end.
const COLUMNS: [(&str, usize); 5] = [
    ("Line", 5),
    ("Count", 13),
    ("Time", 22),
    ("Share", 28),
    ("Display", 37),
];
const STATEMENT_COLUMN: usize = 39;

pub(in crate::debugger) fn show_profile_switch(
    ui: &mut Ui,
    session: &Session,
    actions: &mut Actions,
) {
    let mut is_on = session.debugger().is_profiling();
    if widgets::switch(ui, &mut is_on, "Measure").changed() {
        actions.change_session(move |session| session.debugger_mut().set_profiling(is_on));
    }
    if ui.button("Clear").clicked() {
        actions.change_session(|session| session.debugger_mut().clear_profile());
    }
}

#[derive(Default)]
pub(super) struct ProfileTable {
    lines: Vec<(u16, LineCost)>,
    list: List,
}

impl ProfileTable {
    pub(super) fn update(&mut self, session: &Session) -> bool {
        let mut lines: Vec<_> = session.debugger().profile().lines().collect();
        lines.sort_by_key(|(_, cost)| Reverse(cost.t_states));
        store_changed(&mut self.lines, lines)
    }

    /// Returns the line that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<u16> {
        let Some((_, slowest)) = self.lines.first() else {
            ui.weak("Switch on Measure and let the program run. Each line's time is counted apart from what SLOW's display takes meanwhile.");
            return None;
        };
        Row::new(ui).headings(&COLUMNS);

        let total: u64 = self.lines.iter().map(|(_, cost)| cost.t_states).sum();
        let mut clicked = None;
        self.list
            .show(ui, "profile", self.lines.len(), |row, index| {
                let (row, (number, cost)) = (row.clickable(), self.lines[index]);
                let fraction_of = |whole: u64| cost.t_states as f32 / whole.max(1) as f32;
                let mut bar = row.response.rect.shrink(1.0);
                bar.set_width(bar.width() * fraction_of(slowest.t_states));
                let colour = theme::ACCENT.gamma_multiply(0.25);
                row.painter().rect_filled(bar, 0.0, colour);
                let figures = [
                    number.to_string(),
                    cost.count.to_string(),
                    text::seconds(cost.t_states),
                    format!("{:.0}%", 100.0 * fraction_of(total)),
                    text::seconds(cost.display_t_states),
                ];
                row.figures(&COLUMNS, &figures);
                if let Some(line) = session.memory().lines().find(|line| line.number == number) {
                    row.glyphs(STATEMENT_COLUMN, &line.glyphs(), theme::TEXT_WEAK);
                }
                if row.response.clicked() {
                    clicked = Some(number);
                }
            });
        clicked
    }
}
