//! What a ZX81's image repeats, which is the nearest thing that it has to a checksum.

use std::ops::Range;

use zeddy_basic::Basic;
use zeddy_basic::charset::{self, NEWLINE};
use zeddy_basic::image::END_MARK;
use zeddy_basic::syntax::is_as_typed;
use zeddy_basic::{DisplayFile, Line, Memory, Variables, sysvar};

use crate::header::{self, SYSTEM_SIZE};

/// Where an image's parts lie, in bytes from its start.
#[derive(Clone, Debug)]
pub(super) struct Areas {
    pub(super) lines: Range<usize>,
    pub(super) screen: Range<usize>,
    /// With the end marker.
    pub(super) variables: Range<usize>,
}

/// The numbers of the lines before and after some others.
pub(super) type Neighbours = [Option<u16>; 2];

impl Areas {
    /// As its system variables give them. Any other computer's image is one part with no rules.
    pub(super) fn of(start: &[u8], size: usize, basic: Basic) -> Self {
        let memory = Memory::of_image(start);
        let [screen, variables] =
            [sysvar::D_FILE, sysvar::VARS].map(|it| header::offset(memory.word(it)));
        let is_zx81 = basic == Basic::Zx81 && memory.byte(sysvar::VERSN) != header::LAMBDA_VERSN;
        let starts = [SYSTEM_SIZE, screen, variables];
        let is_usual = is_zx81 && starts.is_sorted() && variables < size;
        let [lines, screen, variables] = if is_usual { starts } else { [size; 3] };
        Self {
            lines: lines..screen,
            screen: screen..variables,
            variables: variables..size,
        }
    }

    pub(super) fn size(&self) -> usize {
        self.variables.end
    }

    /// Whether some bytes could be those from a place on. They begin and end with a line or an area.
    pub(super) fn allow(&self, place: usize, bytes: &[u8], neighbours: Neighbours) -> bool {
        let part = |area: &Range<usize>| {
            let [start, end] =
                [area.start, area.end].map(|it| it.saturating_sub(place).min(bytes.len()));
            Some(&bytes[start..end]).filter(|part| !part.is_empty())
        };
        (place + bytes.len() < self.size() || bytes.last() == Some(&END_MARK))
            && part(&self.screen).is_none_or(|it| is_screen(it.iter().copied()))
            && part(&self.lines).is_none_or(|it| are_lines(it, neighbours))
            && part(&self.variables).is_none_or(are_variables)
    }
}

/// The number and the whole size that a line's first bytes give.
pub(super) fn line_head(mut bytes: impl Iterator<Item = u8>) -> Option<(u16, usize)> {
    let number = u16::from_be_bytes([bytes.next()?, bytes.next()?]);
    let length = u16::from_le_bytes([bytes.next()?, bytes.next()?]);
    (number <= Line::MAX_NUMBER && length > 0)
        .then_some((number, Line::HEADER_SIZE + usize::from(length)))
}

/// Whether one line may come after another. Programs protect several lines by numbering them 0.
pub(super) fn rises(earlier: Option<u16>, later: u16) -> bool {
    earlier.is_none_or(|earlier| earlier < later || earlier == 0)
}

fn are_lines(mut bytes: &[u8], [mut earlier, later]: Neighbours) -> bool {
    while let Some((number, size)) = line_head(bytes.iter().copied())
        && let Some(line) = bytes.split_off(..size)
    {
        if !rises(earlier, number) || !is_as_typed(&line[Line::HEADER_SIZE..]) {
            return false;
        }
        earlier = Some(number);
    }
    bytes.is_empty() && later.is_none_or(|later| rises(earlier, later))
}

/// Whether some bytes are a NEWLINE and then 24 rows of characters, each with its own.
pub(super) fn is_screen(bytes: impl Iterator<Item = u8>) -> bool {
    // No character may come before the first NEWLINE.
    let (mut newlines, mut room) = (0, 0);
    for code in bytes {
        if code == NEWLINE && newlines <= DisplayFile::ROWS {
            newlines += 1;
            room = DisplayFile::COLUMNS * usize::from(newlines <= DisplayFile::ROWS);
        } else if room > 0 && charset::glyph(code).is_some() {
            room -= 1;
        } else {
            return false;
        }
    }
    newlines > DisplayFile::ROWS
}

fn are_variables(bytes: &[u8]) -> bool {
    let sizes = Variables::new(0, bytes).map(|it| usize::from(it.size));
    bytes[sizes.sum()..] == [END_MARK]
}
