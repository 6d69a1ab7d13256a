//! One row of an assembler's listing: a line number, an address, bytes, and the line of source.

use crate::symbols::contents::bare_hex;

/// Where TASM and sjasmplus begin the source.
const SOURCE_COLUMN: usize = 24;
const SDCC_BYTES_COLUMN: usize = 13;
const SDCC_SOURCE_COLUMN: usize = 40;
const ADDRESS_WIDTH: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Row<'a> {
    /// The line in its source file, in a listing that gives it.
    pub(super) number: usize,
    /// How deep in included files it is, in a listing that marks that.
    pub(super) depth: usize,
    /// GNU as gives none on a row without bytes.
    pub(super) address: Option<u16>,
    pub(super) has_bytes: bool,
    pub(super) label: Option<&'a str>,
    /// The mnemonic or directive.
    operation: &'a str,
    pub(super) operand: &'a str,
}

impl<'a> Row<'a> {
    /// `0148+  412B 36 2D       source`, as TASM, sjasmplus and GNU as write it.
    pub(super) fn numbered(line: &'a str) -> Option<Self> {
        let (digits, rest) = split_run(line.trim_start(), |c| c.is_ascii_digit());
        let (marks, rest) = split_run(rest, |c| "+~".contains(c));
        let mut row = Self {
            number: digits.parse().ok()?,
            depth: marks.matches('+').count(),
            ..Self::default()
        };
        let rest = rest.trim_start_matches(' ');
        if let Some(source) = rest.strip_prefix('\t') {
            row.read_source(source, false);
        } else if let Some((address, rest)) = split_address(rest) {
            let room = SOURCE_COLUMN.saturating_sub(line.len() - rest.len());
            let (bytes, source) = rest.split_at_checked(room).unwrap_or((rest, ""));
            // A tilde marks what is not assembled.
            if !marks.contains('~') && !bytes.trim_start().starts_with('~') {
                row.address = Some(address);
                row.has_bytes = begins_with_byte(bytes);
                match rest.split_once('\t').filter(|_| bytes.contains('\t')) {
                    Some((_, source)) => row.read_source(source, false),
                    None => row.read_source(source, true),
                }
            }
        }
        Some(row)
    }

    /// `  004082 06 20   [ 7]    4 source`, as SDCC's assembler writes it.
    pub(super) fn sdcc(line: &'a str) -> Option<Self> {
        let (fields, source) = line
            .split_at_checked(SDCC_SOURCE_COLUMN)
            .unwrap_or((line, ""));
        let (code, number) = fields.trim_end().rsplit_once([' ', ']'])?;
        let (address, bytes) = code.split_at_checked(SDCC_BYTES_COLUMN)?;
        let mut row = Self {
            number: number.parse().ok()?,
            address: bare_hex(address.trim()).and_then(|it| it.try_into().ok()),
            has_bytes: bytes.starts_with(|c: char| c.is_ascii_hexdigit()),
            ..Self::default()
        };
        row.read_source(source, false);
        Some(row)
    }

    /// `4082 06 20<tabs>source`, as z80asm writes it.
    pub(super) fn unnumbered(line: &'a str) -> Option<Self> {
        let (address, rest) = split_address(line)?;
        let (bytes, source) = rest.split_once('\t').unwrap_or((rest, ""));
        let mut row = Self {
            address: Some(address),
            has_bytes: !bytes.trim().is_empty(),
            ..Self::default()
        };
        row.read_source(source, false);
        Some(row)
    }

    /// Where the source's first column is known, a word there is a label even without a colon.
    fn read_source(&mut self, source: &'a str, has_margin: bool) {
        let source = source.split(';').next().unwrap_or_default();
        let is_in_word = |c: char| !c.is_whitespace() && !":=".contains(c);
        let (first, after) = split_run(source.trim_start(), is_in_word);
        let is_at_margin = has_margin && source.starts_with(first) && !first.starts_with('#');
        let is_label = after.starts_with(':') || after.trim_start().starts_with('=');
        let rest = match is_label || is_at_margin && !is_directive(first) {
            true => after.trim_start_matches(':'),
            false => source,
        };
        self.label = Some(first).filter(|_| rest.len() < source.len() && !first.is_empty());
        let rest = rest.trim_start();
        (self.operation, self.operand) = match rest.strip_prefix('=') {
            Some(value) => ("equ", value),
            None => split_run(rest, |c| !c.is_whitespace()),
        };
        self.operand = self.operand.trim();
    }

    pub(super) fn is(&self, operations: &[&str]) -> bool {
        let operation = self.operation.trim_start_matches(['.', '#']);
        operations
            .iter()
            .any(|it| it.eq_ignore_ascii_case(operation))
    }

    /// TASM's `.MODULE` changes no label's name, unlike sjasmplus's `MODULE`.
    pub(super) fn is_dotted(&self) -> bool {
        self.operation.starts_with('.')
    }

    pub(super) fn is_instruction(&self) -> bool {
        self.has_bytes && !self.operation.is_empty() && !self.is(DIRECTIVES)
    }

    pub(super) fn included_file(&self) -> Option<&'a str> {
        let name = self.operand.trim_matches(['"', '\'', '<', '>']);
        self.is(&["include"]).then_some(name)
    }
}

/// Those that make data, and the others that TASM takes at the margin.
#[rustfmt::skip]
const DIRECTIVES: &[&str] = &[
    "db", "defb", "byte", "dw", "defw", "word", "dd", "dword", "ds", "defs", "block", "fill", "dm", "defm",
    "text", "ascii", "asciz", "dz", "dc", "dh", "dg", "abyte", "incbin", "align", "space", "org", "end",
    "module", "list", "nolist", "export",
];

fn is_directive(word: &str) -> bool {
    let name = word.strip_prefix('.');
    name.is_some_and(|name| DIRECTIVES.iter().any(|it| it.eq_ignore_ascii_case(name)))
}

fn split_run(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

fn split_address(text: &str) -> Option<(u16, &str)> {
    let (digits, rest) = split_run(text, |c| !c.is_whitespace());
    let address = bare_hex(digits).filter(|_| digits.len() == ADDRESS_WIDTH)?;
    Some((address as u16, rest))
}

fn begins_with_byte(field: &str) -> bool {
    let (digits, _) = split_run(field.trim_start_matches(' '), |c| c.is_ascii_hexdigit());
    !digits.is_empty() && digits.len() % 2 == 0
}
