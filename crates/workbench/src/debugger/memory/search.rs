//! Finding bytes or text.

use egui::{Button, Key, TextEdit, TextStyle, Ui};
use zeddy_session::{Pattern, Session};

use crate::{theme, widgets};

const WIDTH: f32 = 170.0;

#[derive(Default)]
pub(super) struct Search {
    text: String,
    /// Where the pattern began, in order, when it was last looked for.
    found: Vec<u16>,
    length: usize,
    /// "2 of 5", or what is wrong.
    outcome: Option<Result<String, String>>,
}

impl Search {
    /// Whether an address is part of something that was found.
    pub(super) fn covers(&self, address: u16) -> bool {
        let count = self.found.partition_point(|&start| start <= address);
        let last = self.found[..count].last();
        last.is_some_and(|&start| usize::from(address - start) < self.length)
    }

    /// Returns the match to go to, when the user asks for the one after or before `from`.
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, from: u16) -> Option<u16> {
        let edit = TextEdit::singleline(&mut self.text).font(TextStyle::Monospace);
        let edit = edit.hint_text("Find 61 $7E or \"TEXT\"");
        let response = ui.add(edit.desired_width(WIDTH));
        if response.changed() {
            (self.found, self.outcome) = (Vec::new(), None);
        }
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered {
            response.request_focus();
        }
        let wants_last = widgets::hinted(ui, Button::new("⏶").small(), "Find the one before");
        let wants_next = widgets::hinted(ui, Button::new("⏷").small(), "Find the next (Enter)");
        let mut address = None;
        if is_entered || wants_last || wants_next {
            let index = self.find(session, from, wants_last);
            address = index.as_ref().ok().map(|&index| self.found[index]);
            self.outcome = Some(index.map(|it| format!("{} of {}", it + 1, self.found.len())));
        }
        match &self.outcome {
            Some(Ok(place)) => _ = ui.weak(place),
            Some(Err(complaint)) => _ = ui.colored_label(theme::ERROR, complaint),
            None => {}
        }
        address
    }

    /// Returns a place among the matches.
    fn find(&mut self, session: &Session, from: u16, is_backwards: bool) -> Result<usize, String> {
        let pattern: Pattern = self.text.parse().map_err(widgets::sentence_case)?;
        self.found = zeddy_session::search(session.machine(), &pattern);
        self.length = pattern.bytes().len();
        neighbour(&self.found, from, is_backwards).ok_or("Not found".to_owned())
    }
}

/// The index of the address after or before `from`, going round at the ends.
fn neighbour(addresses: &[u16], from: u16, is_backwards: bool) -> Option<usize> {
    let last = addresses.len().checked_sub(1)?;
    let mut all = addresses.iter();
    Some(if is_backwards {
        all.rposition(|&address| address < from).unwrap_or(last)
    } else {
        all.position(|&address| address > from).unwrap_or(0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searching_goes_round_at_both_ends() {
        let found = [10, 20, 30];
        assert_eq!(
            [5, 10, 30].map(|from| neighbour(&found, from, false)),
            [0, 1, 0].map(Some)
        );
        assert_eq!(
            [10, 25, 30].map(|from| neighbour(&found, from, true)),
            [2, 1, 1].map(Some)
        );
        assert_eq!(neighbour(&[], 0, false), None);
    }
}
