//! How memory is cut into rows.

use std::ops::Range;

const ADDRESSES: usize = 1 << u16::BITS;

/// Rows of any width, which may start at any address.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rows {
    pub(super) width: usize,
    /// The empty places before address 0.
    lead: usize,
}

impl Rows {
    /// Rows of which one starts at `start`.
    pub(super) fn new(width: usize, start: u16) -> Self {
        Self {
            width,
            lead: (width - usize::from(start) % width) % width,
        }
    }

    pub(super) fn count(self) -> usize {
        (ADDRESSES + self.lead).div_ceil(self.width)
    }

    pub(super) fn row_of(self, address: u16) -> usize {
        (usize::from(address) + self.lead) / self.width
    }

    /// The first and last rows may have places with no byte.
    pub(super) fn address(self, row: usize, place: usize) -> Option<u16> {
        let address = (row * self.width + place).checked_sub(self.lead)?;
        address.try_into().ok()
    }

    pub(super) fn addresses(self, rows: Range<usize>) -> Range<usize> {
        let start = |row: usize| (row * self.width).saturating_sub(self.lead);
        start(rows.start)..start(rows.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_has_one_place_and_a_row_starts_where_it_was_asked_to() {
        for (width, start) in [(1, 0), (10, 16517), (16, 0), (33, 65535), (256, 1)] {
            let rows = Rows::new(width, start);
            assert_eq!(rows.address(rows.row_of(start), 0), Some(start));
            let places =
                (0..rows.count()).flat_map(|row| (0..width).map(move |place| (row, place)));
            assert!(
                places
                    .filter_map(|(row, place)| rows.address(row, place))
                    .eq(0..=u16::MAX)
            );
        }
    }
}
