//! From the bytes of a text file to plain characters.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// CP/M and DOS end a text file with Ctrl-Z, and may pad it.
const END_OF_FILE: [char; 2] = ['\x1A', '\0'];
/// The longer come first. The one with NUL is CR LF in UTF-16 that has no byte order mark.
const LINE_ENDS: [&str; 7] = [
    "\r\r\n", "\r\0\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}",
];

/// The text of a file in any usual encoding, with no byte order mark and with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Without the hint, a lone £ is taken for a letter of some other alphabet.
    let encoding = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let (text, ..) = encoding.decode(bytes);
    with_line_feeds(text.trim_end_matches(END_OF_FILE))
}

/// Undoes what word processors and web pages do to BASIC: curly quotes, dashes, odd spaces and line ends.
pub fn tidy(text: &str) -> String {
    let text = with_line_feeds(text).replace('\t', " ");
    text.chars().filter_map(plain).collect()
}

/// Text with its control characters escaped, so that a name cannot steer a terminal, forge a line
/// or turn the text after it round.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let is_layout = matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || is_layout {
            shown.extend(character.escape_default())
        } else {
            shown.push(character)
        }
    }
    shown
}

pub(crate) fn with_line_feeds(text: &str) -> String {
    let replace = |text: String, end: &&str| text.replace(end, "\n");
    LINE_ENDS.iter().fold(text.to_owned(), replace)
}

/// The same for one character. `None` for an invisible one.
pub(crate) fn plain(character: char) -> Option<char> {
    Some(match character {
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' => '"',
        '‘' | '’' | '′' => '\'',
        '‐'..='―' | '−' => '-',
        '×' => '*',
        '÷' => '/',
        'Ø' => '0',
        '░' => '▒',
        // The pound sign of DOS, as Windows shows it.
        'œ' => '£',
        '\t' | '\n' => character,
        '\0'
        | '\u{AD}'
        | '\u{200B}'..='\u{200F}'
        | '\u{2060}'
        | '\u{FE0E}'
        | '\u{FE0F}'
        | '\u{FEFF}' => return None,
        // The full-width forms repeat ASCII in order.
        '！'..='～' => char::from_u32(character as u32 - '！' as u32 + '!' as u32)?,
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        const TEXT: &str = "A £5\n\nB\n";
        let marked = format!("\u{FEFF}{TEXT}");
        let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
        for bytes in [
            marked.clone().into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            b"A \xA35\r\n\r\nB\r\n\x1A".to_vec(),
            b"A \xA35\r\rB\r".to_vec(),
        ] {
            assert_eq!(decode(&bytes), TEXT, "{bytes:?}");
        }
    }
}
