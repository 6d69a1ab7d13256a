//! The program's variables, in order of name. An array opens to show its elements.

use std::collections::{BTreeMap, BTreeSet};

use egui::Ui;
use zeddy_basic::charset::{self, Glyph};
use zeddy_basic::{Memory, Value, Variable, subscripted};
use zeddy_session::Session;

use super::chosen;
use crate::action::Actions;
use crate::debugger::changes::Changes;
use crate::debugger::list::{self, List, Row};
use crate::{theme, widgets};

const NAME_COLUMN: usize = 2;
const VALUE_COLUMN: usize = 12;

#[derive(Default)]
pub(super) struct VariableTable {
    area: Vec<u8>,
    /// Each variable's index in `contents`. Assigning to a string moves it in memory, but not here.
    slots: BTreeMap<String, usize>,
    contents: Vec<Vec<u8>>,
    pub(super) changes: Changes<Vec<u8>>,
    open_arrays: BTreeSet<String>,
    /// The label of the variable that was last clicked, and which of its elements.
    chosen: Option<(String, Option<usize>)>,
    list: List,
}

impl VariableTable {
    pub(super) fn update(&mut self, session: &Session) -> bool {
        let memory = session.memory();
        let area = memory.variable_area();
        if area != self.area {
            area.clone_into(&mut self.area);
            self.read(memory);
        }
        self.changes.update(&self.contents, session.is_paused())
    }

    fn read(&mut self, memory: Memory) {
        let present: BTreeMap<_, _> = memory.variables().map(|it| (label(&it), it)).collect();
        self.slots.retain(|name, _| present.contains_key(name));
        let taken: BTreeSet<usize> = self.slots.values().copied().collect();
        let mut free = (0..).filter(|slot| !taken.contains(slot));
        self.contents = vec![Vec::new(); self.contents.len().max(present.len())];
        for (name, Variable { address, size, .. }) in present {
            let slot = self.slots.entry(name);
            let slot = *slot.or_insert_with(|| free.next().unwrap_or_default());
            let end = address.saturating_add(size);
            self.contents[slot] = memory.between(address, end).to_vec();
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, actions: &mut Actions) {
        let variables = session.memory().variables();
        let mut variables: Vec<_> = variables.map(|it| (label(&it), it)).collect();
        if variables.is_empty() {
            ui.weak("There are no variables.");
            return;
        }
        variables.sort_by(|one, other| one.0.cmp(&other.0));
        let mut rows = Vec::new();
        for entry @ (name, variable) in &variables {
            rows.push((entry, None));
            if self.open_arrays.contains(name) {
                rows.extend((0..variable.value.element_count()).map(|nth| (entry, Some(nth))));
            }
        }

        let is_chosen = |chosen: &Option<(String, _)>, name: &str, element| {
            chosen
                .as_ref()
                .is_some_and(|it| it.0 == name && it.1 == element)
        };
        let mut all = rows.iter();
        if let Some(((_, variable), element)) =
            all.find(|((name, _), nth)| is_chosen(&self.chosen, name, *nth))
        {
            let show = |ui: &mut Ui| show_chosen(ui, variable, *element, session, actions);
            widgets::show_foot(widgets::foot("chosen variable").resizable(false), ui, show);
        }

        let mut list = std::mem::take(&mut self.list);
        list.show(ui, "variables", rows.len(), |row, index| {
            let (row, ((name, variable), element)) = (row.clickable(), rows[index]);
            if is_chosen(&self.chosen, name, element) {
                row.shade(list::CURRENT);
            }
            if row.response.clicked() {
                self.chosen = Some((name.clone(), element));
            }
            match element {
                Some(nth) => show_element(&row, variable, nth),
                None => self.show_variable(&row, name, &variable.value),
            }
            if row.response.secondary_clicked() {
                actions.inspect(variable.address);
            }
        });
        self.list = list;
    }

    fn show_variable(&mut self, row: &Row, name: &str, value: &Value) {
        let glow = self.slots.get(name).map(|&slot| self.changes.glow(slot));
        let glyphs = summary(value, list::columns(row.ui));
        let start = VALUE_COLUMN.max(NAME_COLUMN + name.len() + 1);
        let end = start + glyphs.len();
        let ink = row.light(row.patch(start..end), glow.unwrap_or_default(), theme::TEXT);
        row.text(NAME_COLUMN, name, theme::FOCUS);
        row.glyphs(start, &glyphs, ink);
        row.text(end + 1, remark(value), theme::TEXT_WEAK);
        if !value.dimensions().is_empty() {
            let is_open = self.open_arrays.contains(name);
            row.text(0, if is_open { '▾' } else { '▸' }, theme::TEXT_WEAK);
            if row.response.clicked() && !self.open_arrays.remove(name) {
                self.open_arrays.insert(name.to_owned());
            }
        }
    }
}

/// `A`, or for an array `A(3,4)`: the two may exist side by side.
fn label(variable: &Variable) -> String {
    subscripted(&variable.name, &variable.value.top_subscripts())
}

fn show_chosen(
    ui: &mut Ui,
    variable: &Variable,
    element: Option<usize>,
    session: &Session,
    actions: &mut Actions,
) {
    let subscripts = element
        .map(|nth| variable.value.subscripts_of(nth))
        .unwrap_or_default();
    let mut name = subscripted(&variable.name, &subscripts);
    if element.is_none() && variable.identity().1 {
        name += "()";
    }
    let value = variable.value.element(&subscripts);
    chosen::show(ui, &name, value.is_some(), session, actions);
}

fn show_element(row: &Row, array: &Variable, nth: usize) {
    let subscripts = array.value.subscripts_of(nth);
    let name = subscripted(&array.name, &subscripts);
    let start = VALUE_COLUMN.max(2 * NAME_COLUMN + name.len() + 1);
    row.text(2 * NAME_COLUMN, name, theme::TEXT_WEAK);
    if let Some(element) = array.value.element(&subscripts) {
        let glyphs = summary(&element, list::columns(row.ui));
        row.glyphs(start, &glyphs, theme::TEXT);
    }
}

/// As much of a value as can show in so many columns.
fn summary(value: &Value, columns: usize) -> Vec<Glyph> {
    let mut glyphs = match value {
        Value::Number(_) | Value::Counter { .. } => plain(&value.to_string()),
        Value::String(codes) => {
            let text = charset::to_glyphs(&codes[..codes.len().min(columns)]);
            [plain("\""), text, plain("\"")].concat()
        }
        Value::Numbers { .. } | Value::Characters { .. } => {
            let first = (0..value.element_count().min(columns / 2))
                .filter_map(|nth| value.element(&value.subscripts_of(nth)));
            let first: Vec<_> = first.map(|element| summary(&element, columns)).collect();
            first.join(&plain(", ")[..])
        }
    };
    glyphs.truncate(columns);
    glyphs
}

fn plain(text: &str) -> Vec<Glyph> {
    let glyph = |character| Glyph {
        character,
        inverse: false,
    };
    text.chars().map(glyph).collect()
}

/// The rest of what a FOR variable holds.
fn remark(value: &Value) -> String {
    match value {
        Value::Counter {
            limit, step, line, ..
        } => {
            let line = line.wrapping_sub(1);
            format!("TO {limit} STEP {step}, FOR at line {line}")
        }
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use zeddy_basic::Number;

    use super::*;

    fn number(value: f64) -> Number {
        Number::from_f64(value).unwrap()
    }

    #[test]
    fn every_kind_of_value_has_a_summary() {
        let [a, b] = ['A', 'B'].map(|letter| charset::from_char(letter).unwrap());
        let counter = Value::Counter {
            value: number(2.0),
            limit: number(4.0),
            step: number(1.0),
            line: 71,
        };
        let numbers = Value::Numbers {
            dimensions: vec![2, 2],
            elements: [1.0, 2.0, 3.0, -4.0].map(number).to_vec(),
            first_subscript: 1,
        };
        let codes = [a, b, b, a];
        let table = Value::Characters {
            dimensions: vec![2, 2],
            codes: codes[..].into(),
        };
        let fixed = Value::Characters {
            dimensions: vec![4],
            codes: codes[..].into(),
        };
        assert_eq!(remark(&counter), "TO 4 STEP 1, FOR at line 70");
        for (value, text) in [
            (&Value::Number(number(61.0)), "61"),
            (&Value::String(codes[..].into()), "\"ABBA\""),
            (&counter, "2"),
            (&numbers, "1, 2, 3, -4"),
            (&table, "\"AB\", \"BA\""),
            (&fixed, "\"ABBA\""),
        ] {
            assert_eq!(summary(value, 40), plain(text));
        }
        assert_eq!(numbers.subscripts_of(2), [2, 1]);
    }

    #[test]
    fn a_zx80_array_begins_at_zero() {
        let array = Value::Numbers {
            dimensions: vec![2],
            elements: [7.0, 8.0].map(number).to_vec(),
            first_subscript: 0,
        };
        assert_eq!(array.subscripts_of(0), [0]);
        assert_eq!(summary(&array, 40), plain("7, 8"));
    }
}
