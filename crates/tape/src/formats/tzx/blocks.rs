//! The layout of a TZX file, and how to split one into its blocks.

use super::id;

pub(crate) const SIGNATURE: &[u8] = b"ZXTape!\x1A";
/// The version that has the generalised data block. Files misstate theirs, so it is never checked.
pub(super) const VERSION: [u8; 2] = [1, 20];

/// TZX counts time in the Spectrum's 3.5 MHz ticks. This many make [`T_STATES`].
pub(super) const TICKS: u64 = 14;
pub(super) const T_STATES: u64 = 13;

/// The blocks in a file, and those played, since jumps and loops can make a few play for ever.
pub(super) const MAX_BLOCKS: usize = 1_000_000;

#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub(super) id: u8,
    /// All that follows the ID.
    pub(super) body: &'a [u8],
}

/// Reads a block's fields in turn. Past the end, numbers are zero and there are no bytes.
pub(super) struct Fields<'a>(pub(super) &'a [u8]);

impl<'a> Fields<'a> {
    pub(super) fn bytes(&mut self, count: usize) -> &'a [u8] {
        self.0
            .split_off(..count.min(self.0.len()))
            .unwrap_or_default()
    }

    /// A little-endian number of so many bytes.
    pub(super) fn number(&mut self, size: usize) -> u64 {
        let bytes = self.bytes(size).iter();
        bytes.rfold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    fn text(&mut self) -> String {
        let length = self.number(1) as usize;
        let characters = self.bytes(length).iter().map(|&byte| char::from(byte));
        String::from_iter(characters).replace(char::is_control, " ")
    }
}

/// The blocks, up to one more than the limit, and what to say if the last is cut short.
pub(super) fn split(bytes: &[u8]) -> (Vec<Block<'_>>, Option<String>) {
    let (mut blocks, mut fields) = (Vec::new(), Fields(bytes));
    // Padding at the end of a file is not a block.
    while let [id, rest @ ..] = fields.0
        && !matches!(id, 0x00 | 0x1A | 0xFF)
        && blocks.len() <= MAX_BLOCKS
    {
        fields.0 = rest;
        let size = body_size(*id, rest);
        blocks.push(Block {
            id: *id,
            body: fields.bytes(size),
        });
        if size > rest.len() {
            let message = format!(
                "truncated: block {} of the TZX file has {} of its {size} bytes",
                blocks.len(),
                rest.len()
            );
            return (blocks, Some(message));
        }
    }
    (blocks, None)
}

fn body_size(id: u8, body: &[u8]) -> usize {
    // The bytes before a count, the size of the count, and the size of each thing that it counts.
    let (fixed, count_size, item_size) = match id {
        id::GROUP_END | id::LOOP_END | id::RETURN => (0, 0, 0),
        id::PAUSE | id::JUMP | id::LOOP_START => (2, 0, 0),
        id::TONE => (4, 0, 0),
        id::EMULATION_INFO => (8, 0, 0),
        id::GLUE => (9, 0, 0),
        id::GROUP_START | id::TEXT => (0, 1, 1),
        id::PULSES => (0, 1, 2),
        id::HARDWARE => (0, 1, 3),
        id::MESSAGE => (1, 1, 1),
        id::SELECT | id::ARCHIVE_INFO => (0, 2, 1),
        id::CALL => (0, 2, 2),
        id::STANDARD_DATA => (2, 2, 1),
        id::SNAPSHOT => (1, 3, 1),
        id::DIRECT_RECORDING => (5, 3, 1),
        id::PURE_DATA => (7, 3, 1),
        id::TURBO_DATA => (15, 3, 1),
        id::CUSTOM_INFO => (16, 4, 1),
        // The format promises that any other block, known or not, begins with its length.
        _ => (0, 4, 1),
    };
    let count = Fields(body.get(fixed..).unwrap_or_default()).number(count_size) as usize;
    count
        .saturating_mul(item_size)
        .saturating_add(fixed + count_size)
}

impl Block<'_> {
    /// What the block has to say to a person.
    pub(super) fn texts(self) -> Vec<String> {
        const HEADINGS: [&str; 9] = [
            "title",
            "publisher",
            "author",
            "year",
            "language",
            "type",
            "price",
            "loader",
            "origin",
        ];
        let mut fields = Fields(self.body);
        match self.id {
            id::TEXT => vec![fields.text()],
            id::ARCHIVE_INFO => {
                let (_length, count) = (fields.number(2), fields.number(1));
                let entry = |_| {
                    let heading = HEADINGS
                        .get(fields.number(1) as usize)
                        .unwrap_or(&"comment");
                    (!fields.0.is_empty()).then(|| format!("{heading}: {}", fields.text()))
                };
                (0..count).map_while(entry).collect()
            }
            _ => Vec::new(),
        }
    }
}
