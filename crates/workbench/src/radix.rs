//! Decimal or hex: the one way in which every pane writes addresses and bytes.

use serde::{Deserialize, Serialize};
use zeddy_session::{CommandError, Session};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Radix {
    #[default]
    Decimal,
    Hex,
}

impl Radix {
    pub(crate) fn base(self) -> u32 {
        match self {
            Self::Decimal => 10,
            Self::Hex => 16,
        }
    }

    /// The most digits that a byte takes.
    pub(crate) fn byte_digits(self) -> usize {
        self.bare_byte(u8::MAX).len()
    }

    pub(crate) fn word_digits(self) -> usize {
        self.bare_word(u16::MAX).len()
    }

    /// For a table, where the columns say what the numbers are.
    pub(crate) fn bare_byte(self, byte: u8) -> String {
        match self {
            Self::Decimal => byte.to_string(),
            Self::Hex => format!("{byte:02X}"),
        }
    }

    pub(crate) fn bare_word(self, word: u16) -> String {
        match self {
            Self::Decimal => word.to_string(),
            Self::Hex => format!("{word:04X}"),
        }
    }

    /// For a sentence: `61` or `$3D`.
    pub(crate) fn byte(self, byte: u8) -> String {
        self.sign().to_owned() + &self.bare_byte(byte)
    }

    /// For a sentence: `16516` or `$4084`.
    pub(crate) fn address(self, address: u16) -> String {
        self.sign().to_owned() + &self.bare_word(address)
    }

    /// Text from the disassembler or the monitor, with each `$` number in this radix.
    pub(crate) fn rewrite(self, text: &str) -> String {
        if self == Self::Hex {
            return text.to_owned();
        }
        let mut pieces = text.split('$');
        let mut written = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let rest = piece.trim_start_matches(|it: char| it.is_ascii_hexdigit());
            let digits = &piece[..piece.len() - rest.len()];
            // As in A$, or in CHR$ 5 without its space.
            let ends_a_name = written.ends_with(|it: char| it.is_ascii_alphanumeric());
            match u16::from_str_radix(digits, 16) {
                Ok(number) if !ends_a_name => written += &format!("{number}{rest}"),
                _ => written += &format!("${piece}"),
            }
        }
        written
    }

    /// A number typed as the panes show it, or else anything that the monitor takes for an address.
    pub(crate) fn parse(self, text: &str, session: &Session) -> Result<u16, CommandError> {
        u16::from_str_radix(text, self.base()).or_else(|_| session.debugger().parse_address(text))
    }

    fn sign(self) -> &'static str {
        match self {
            Self::Decimal => "",
            Self::Hex => "$",
        }
    }
}

#[cfg(test)]
mod tests {
    use zeddy_session::Setup;

    use super::*;

    #[test]
    fn only_hex_numbers_are_rewritten() {
        for (text, decimal) in [
            ("LD HL,($4084)", "LD HL,(16516)"),
            ("LD (IX-$0A),$3D", "LD (IX-10),61"),
            ("line 10 if A$=CHR$61", "line 10 if A$=CHR$61"),
        ] {
            assert_eq!(Radix::Decimal.rewrite(text), decimal);
            assert_eq!(Radix::Hex.rewrite(text), text);
        }
    }

    #[test]
    fn a_number_is_typed_as_it_is_shown_or_spelled_out() {
        let session = Session::new(Setup::default());
        let parse = |radix: Radix, text| radix.parse(text, &session).unwrap();
        assert_eq!(parse(Radix::Decimal, "4084"), 4084);
        assert_eq!(parse(Radix::Hex, "4084"), 16516);
        for radix in [Radix::Decimal, Radix::Hex] {
            assert_eq!(
                ["16516", "$4084"].map(|text| parse(radix, text)),
                [16516; 2]
            );
            assert_eq!(parse(radix, "D_FILE"), 16396);
        }
    }
}
