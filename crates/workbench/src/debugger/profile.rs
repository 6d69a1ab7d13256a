//! Where a program's time goes: its BASIC lines or its labels, the slowest first.

use std::cmp::Reverse;

use egui::Ui;
use zeddy_session::{LineCost, Session};

use super::list::{List, Row};
use super::text;
use crate::action::Actions;
use crate::pane::store_changed;
use crate::{theme, widgets};

/// Each heading, and the column before which it and its figures end.
type Columns = &'static [(&'static str, usize)];

const LINE_COLUMNS: Columns = &[
    ("Line", 5),
    ("Count", 13),
    ("Time", 22),
    ("Share", 28),
    ("Display", 37),
];
const STATEMENT_COLUMN: usize = 39;
const LABEL_COLUMNS: Columns = &[
    ("Count", 8),
    ("T-states", 19),
    ("Share", 25),
    ("Display", 36),
];
const LABEL_COLUMN: usize = 38;

pub(super) fn show_switch(ui: &mut Ui, session: &Session, actions: &mut Actions) {
    let mut is_on = session.debugger().is_profiling();
    if widgets::switch(ui, &mut is_on, "Measure").changed() {
        actions.change_session(move |session| session.debugger_mut().set_profiling(is_on));
    }
    if ui.button("Clear").clicked() {
        actions.change_session(|session| session.debugger_mut().clear_profile());
    }
}

/// The cost of each line number, or of each label.
#[derive(Default)]
pub(super) struct Profile<T> {
    costs: Vec<(T, LineCost)>,
    list: List,
}

impl Profile<u16> {
    pub(super) fn update(&mut self, session: &Session) -> bool {
        let mut lines: Vec<_> = session.debugger().profile().lines().collect();
        lines.sort_by_key(|(_, cost)| Reverse(cost.t_states));
        store_changed(&mut self.costs, lines)
    }

    /// Returns the line that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<u16> {
        let Some(&(_, slowest)) = self.costs.first() else {
            ui.weak("Switch on Measure and let the program run. Each line's time is counted apart from what SLOW's display takes meanwhile.");
            return None;
        };
        let clicked = self.show_table(ui, "profile", LINE_COLUMNS, |row, &number, cost, total| {
            let fraction_of = |whole: u64| cost.t_states as f32 / whole.max(1) as f32;
            let mut bar = row.response.rect.shrink(1.0);
            bar.set_width(bar.width() * fraction_of(slowest.t_states));
            let colour = theme::ACCENT.gamma_multiply(0.25);
            row.painter().rect_filled(bar, 0.0, colour);
            if let Some(line) = session.memory().lines().find(|line| line.number == number) {
                row.glyphs(STATEMENT_COLUMN, &line.glyphs(), theme::TEXT_WEAK);
            }
            vec![
                number.to_string(),
                cost.count.to_string(),
                text::seconds(cost.t_states),
                format!("{:.0}%", 100.0 * fraction_of(total)),
                text::seconds(cost.display_t_states),
            ]
        });
        clicked.copied()
    }
}

impl Profile<Option<String>> {
    pub(super) fn update(&mut self, session: &Session) -> bool {
        let debugger = session.debugger();
        let labels = debugger.profile().labels(debugger.symbols()).into_iter();
        let labels = labels.map(|(label, cost)| (label.map(str::to_owned), cost));
        store_changed(&mut self.costs, labels.collect())
    }

    /// Returns the address of the label that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<u16> {
        if self.costs.is_empty() {
            ui.weak("Read some symbols, switch on Measure and let the program run.");
            return None;
        }
        let clicked = self.show_table(ui, "labels", LABEL_COLUMNS, |row, label, cost, total| {
            let (name, count) = match label {
                Some(label) => (label.as_str(), cost.count.to_string()),
                None => ("(no label)", String::new()),
            };
            row.text(LABEL_COLUMN, name, theme::FOCUS);
            vec![
                count,
                cost.t_states.to_string(),
                format!("{}%", 100 * cost.t_states / total.max(1)),
                cost.display_t_states.to_string(),
            ]
        });
        session.debugger().symbols().address_of(clicked?.as_ref()?)
    }
}

impl<T> Profile<T> {
    /// `draw` is also given the total of T-states. It paints the rest of a row, and returns its figures.
    fn show_table(
        &mut self,
        ui: &mut Ui,
        name: &str,
        columns: Columns,
        draw: impl Fn(&Row, &T, &LineCost, u64) -> Vec<String>,
    ) -> Option<&T> {
        let headings = Row::new(ui);
        for &(title, end) in columns {
            headings.text_before(end, title, theme::TEXT_WEAK);
        }
        let total = self.costs.iter().map(|(_, cost)| cost.t_states).sum();
        let clicked = self.list.show(ui, name, self.costs.len(), |row, index| {
            let (row, (subject, cost)) = (row.clickable(), &self.costs[index]);
            for (figure, &(_, end)) in draw(&row, subject, cost, total).iter().zip(columns) {
                row.text_before(end, figure, theme::TEXT);
            }
        });
        Some(&self.costs[clicked?].0)
    }
}
