//! A tape's warnings. Past the first few of a kind, they are only counted.

use std::collections::HashMap;

use crate::phrases::counted;

const MOST_OF_A_KIND: usize = 10;
const MOST_IN_ALL: usize = 50;

#[derive(Clone, Debug, Default)]
pub(crate) struct Warnings {
    lines: Vec<String>,
    kinds: HashMap<String, usize>,
    counted: usize,
}

impl Warnings {
    pub(crate) fn lines(&self) -> &[String] {
        &self.lines
    }

    pub(crate) fn push(&mut self, line: String) {
        let is_shown = self.lines.len() < MOST_IN_ALL && {
            let count = self.kinds.entry(kind_of(&line)).or_default();
            *count += 1;
            *count <= MOST_OF_A_KIND
        };
        if is_shown {
            self.lines.push(line)
        } else {
            self.counted += 1
        }
    }

    /// Adds one that matters more than the rest, however many they are.
    pub(crate) fn push_first(&mut self, line: String) {
        self.lines.insert(0, line);
    }

    pub(crate) fn extend(&mut self, lines: impl IntoIterator<Item = String>) {
        lines.into_iter().for_each(|line| self.push(line));
    }

    /// Adds those of a file, each after its name.
    pub(crate) fn append(&mut self, other: Self, prefix: &str) {
        self.extend(other.lines.iter().map(|line| format!("{prefix}{line}")));
        self.counted += other.counted;
    }

    /// Takes back one that no longer holds.
    pub(crate) fn withdraw(&mut self, line: &str) {
        match self.lines.iter().position(|shown| shown == line) {
            Some(index) => drop(self.lines.remove(index)),
            None => self.counted = self.counted.saturating_sub(1),
        }
    }

    /// Adds the line that counts those left out.
    pub(crate) fn close(&mut self) {
        self.kinds = HashMap::new();
        if self.counted > 0 {
            let more = counted(self.counted, "more warning");
            self.lines.push(format!("and {more} like these"));
            self.counted = 0;
        }
    }
}

/// A line without its numbers and quotations.
fn kind_of(line: &str) -> String {
    let unquoted = line.split(['"', '`']).step_by(2).flat_map(str::chars);
    unquoted.filter(|c| !c.is_ascii_digit()).collect()
}
