//! From the bytes of a text file to plain characters.

const BYTE_ORDER_MARK: char = '\u{FEFF}';
/// CP/M and DOS end a text file with Ctrl-Z.
const END_OF_FILE: char = '\x1A';

/// The text of a file in UTF-8, UTF-16 or Windows-1252, or `None` if it is not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let is_mostly_ascii = |text: &String| {
        2 * text.chars().filter(|c| matches!(c, ' '..='~')).count() > text.chars().count()
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] => utf16(bytes, u16::from_be_bytes)?,
        [_, 0, _, 0, ..] => utf16(bytes, u16::from_le_bytes).filter(is_mostly_ascii)?,
        [0, _, 0, _, ..] => utf16(bytes, u16::from_be_bytes).filter(is_mostly_ascii)?,
        _ => utf8_or_windows(bytes),
    };
    let text = text
        .trim_start_matches(BYTE_ORDER_MARK)
        .trim_end_matches([END_OF_FILE, '\0']);
    // A stray control character is better reported with its line than taken for a binary file.
    let controls = text
        .chars()
        .filter(|c| c.is_ascii_control() && !c.is_ascii_whitespace());
    (!text.is_empty() && controls.count() <= text.len() / 50).then(|| text.to_owned())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit))
        .collect::<Result<_, _>>()
        .ok()
}

fn utf8_or_windows(bytes: &[u8]) -> String {
    let windows = |&byte: &u8| match byte {
        0x91 | 0x92 => '\'',
        0x84 | 0x93 | 0x94 => '"',
        0x96 | 0x97 => '-',
        // The pound sign of DOS, where Windows has a ligature that no listing holds.
        0x9C => '£',
        _ => char::from(byte),
    };
    bytes
        .utf8_chunks()
        .flat_map(|chunk| {
            chunk
                .valid()
                .chars()
                .chain(chunk.invalid().iter().map(windows))
        })
        .collect()
}

/// Undoes what word processors and web pages do to a character. `None` for an invisible one.
pub(super) fn plain(character: char) -> Option<char> {
    Some(match character {
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' => '"',
        '‘' | '’' | '′' => '\'',
        '‐'..='―' | '−' => '-',
        '×' => '*',
        '÷' => '/',
        'Ø' => '0',
        '░' => '▒',
        '\t' => '\t',
        BYTE_ORDER_MARK
        | '\u{AD}'
        | '\u{200B}'..='\u{200F}'
        | '\u{2060}'
        | '\u{FE0E}'
        | '\u{FE0F}' => return None,
        // The full-width forms repeat ASCII in order.
        '！'..='～' => char::from_u32(character as u32 - '！' as u32 + '!' as u32)?,
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}
