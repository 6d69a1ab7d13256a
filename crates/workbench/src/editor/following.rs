//! Carries changes that were made on the machine into a text, and leaves the rest of it as it was written.

use std::collections::BTreeSet;

use zeddy_basic::listing::binaries_named;
use zeddy_basic::{Memory, keyword};

/// A program's lines: the number and the codes of each.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Lines(Vec<(u16, Vec<u8>)>);

impl Lines {
    pub(super) fn of(memory: Memory) -> Self {
        Self(
            memory
                .lines()
                .map(|it| (it.number, it.body.into()))
                .collect(),
        )
    }

    pub(super) fn are_in(&self, memory: Memory) -> bool {
        let own = self.0.iter().map(|(number, body)| (*number, &body[..]));
        own.eq(memory.lines().map(|it| (it.number, it.body)))
    }

    /// With only the length of each REM that a text may fill from a binary. Machine code keeps its
    /// data there, which must not replace the escape.
    pub(super) fn but_for_binaries_of(&self, text: &str) -> Self {
        let mut lines = self.clone();
        if !binaries_named(text).is_empty() {
            let plain = text.lines().filter(|row| binaries_named(row).is_empty());
            let plain: BTreeSet<u16> = plain.filter_map(number_of).collect();
            for (number, body) in &mut lines.0 {
                if body.first() == Some(&keyword::REM) && !plain.contains(number) {
                    body.fill(0);
                }
            }
        }
        lines
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    /// How many lines the two have alike.
    pub(super) fn shared_with(&self, other: &Self) -> usize {
        let others = BTreeSet::from_iter(&other.0);
        self.0.iter().filter(|it| others.contains(it)).count()
    }

    /// The numbers of the lines that only one of the two has, or that differ.
    pub(super) fn differences(&self, other: &Self) -> BTreeSet<u16> {
        let [own, others] = [self, other].map(|it| BTreeSet::from_iter(&it.0));
        own.symmetric_difference(&others).map(|it| it.0).collect()
    }
}

/// The number that a row of a listing begins with.
pub(super) fn number_of(row: &str) -> Option<u16> {
    let row = row.trim_start();
    let digits = row.len() - row.trim_start_matches(|it: char| it.is_ascii_digit()).len();
    row[..digits].parse().ok()
}

/// `text`, with the lines of these numbers as `listing` has them.
pub(super) fn patched(text: &str, numbers: &BTreeSet<u16>, listing: &str) -> String {
    let mut rows: Vec<&str> = text.lines().collect();
    for &number in numbers {
        let is_it = |row: &&str| number_of(row) == Some(number);
        let after_earlier = rows
            .iter()
            .rposition(|row| number_of(row).is_some_and(|it| it < number));
        let first = || {
            rows.iter()
                .position(|row| number_of(row).is_some())
                .unwrap_or(rows.len())
        };
        let place = (rows.iter().position(is_it))
            .or(after_earlier.map(|it| it + 1))
            .unwrap_or_else(first);
        rows.retain(|row| !is_it(row));
        rows.splice(place..place, listing.lines().filter(is_it));
    }
    rows.iter().flat_map(|row| [row, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_changed_lines_are_touched() {
        let text = "# Mine\n10 print 1\n\n20 print 2\n30 print 3\n40 prin";
        let listing = "5 CLS\n10 PRINT 1\n20 PRINT 22\n25 STOP\n";
        assert_eq!(
            patched(text, &[5, 20, 25, 30].into(), listing),
            "# Mine\n5 CLS\n10 print 1\n\n20 PRINT 22\n25 STOP\n40 prin\n"
        );
    }
}
