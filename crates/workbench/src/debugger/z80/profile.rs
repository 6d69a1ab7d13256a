//! Where machine code's time goes: its labels, the slowest first.

use egui::Ui;
use zeddy_session::{LineCost, Session};

use crate::debugger::list::{List, Row};
use crate::pane::store_changed;
use crate::theme;

/// Each heading, and the column before which it and its figures end.
const COLUMNS: [(&str, usize); 4] = [
    ("Count", 8),
    ("T-states", 19),
    ("Share", 25),
    ("Display", 36),
];
const LABEL_COLUMN: usize = 38;

#[derive(Default)]
pub(super) struct LabelTable {
    labels: Vec<(Option<String>, LineCost)>,
    list: List,
}

impl LabelTable {
    pub(super) fn update(&mut self, session: &Session) -> bool {
        let labels = session
            .debugger()
            .profile()
            .labels(session.debugger().symbols())
            .into_iter();
        let labels = labels.map(|(label, cost)| (label.map(str::to_owned), cost));
        store_changed(&mut self.labels, labels.collect())
    }

    /// Returns the address of the label that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<u16> {
        if self.labels.is_empty() {
            ui.weak("Read some symbols, switch on Measure and let the program run.");
            return None;
        }
        Row::new(ui).headings(&COLUMNS);
        let total: u64 = self.labels.iter().map(|(_, cost)| cost.t_states).sum();
        let mut clicked = None;
        self.list
            .show(ui, "labels", self.labels.len(), |row, index| {
                let (row, (label, cost)) = (row.clickable(), &self.labels[index]);
                let figures = [
                    label
                        .as_ref()
                        .map_or(String::new(), |_| cost.count.to_string()),
                    cost.t_states.to_string(),
                    format!("{}%", 100 * cost.t_states / total.max(1)),
                    cost.display_t_states.to_string(),
                ];
                row.figures(&COLUMNS, &figures);
                let name = label.as_deref().unwrap_or("(no label)");
                row.text(LABEL_COLUMN, name, theme::FOCUS);
                if row.response.clicked()
                    && let Some(label) = label
                {
                    clicked = session.debugger().symbols().address_of(label);
                }
            });
        clicked
    }
}
