//! EightyOne's ways to give bytes by number: `[HEX:01,2A]`, `[DEC:1,42]`, `[BIN:101010]` and `@2A`.

const BASES: [(&str, u32); 3] = [("HEX:", 16), ("DEC:", 10), ("BIN:", 2)];
const SEPARATORS: [char; 7] = [' ', '\t', ',', ';', ':', '-', '/'];

/// The base of the block, if the text after a `[` is one.
pub(super) fn base(text: &[char]) -> Option<(&'static str, u32)> {
    BASES.into_iter().find(|(name, _)| {
        let found = text.iter().take(name.len());
        found.map(char::to_ascii_uppercase).eq(name.chars())
    })
}

/// Whether there is a block anywhere in the text.
pub(super) fn is_in(text: &[char]) -> bool {
    let mut parts = text.split(|&c| c == '[').skip(1);
    parts.any(|after| base(after).is_some())
}

/// If the text after a `[` is a block: its bytes, and the characters it takes.
pub(super) fn read(text: &[char]) -> Result<Option<(Vec<u8>, usize)>, String> {
    let Some((name, base)) = base(text) else {
        return Ok(None);
    };
    let end = text.iter().position(|&c| c == ']');
    let end = end.ok_or_else(|| format!("this [{name} has no ]"))?;
    let inside = String::from_iter(&text[name.len()..end]).to_ascii_uppercase();
    let byte = |value: &str| {
        let digits = match value.strip_prefix("0X") {
            Some(digits) if base == 16 => digits,
            _ => value,
        };
        u8::from_str_radix(digits, base).map_err(|_| {
            format!(
                "{value} is not one byte in a [{name}] block, which has commas between its bytes"
            )
        })
    };
    let values = inside.split(SEPARATORS).filter(|value| !value.is_empty());
    Ok(Some((values.map(byte).collect::<Result<_, _>>()?, end + 1)))
}

/// The byte that two hex digits at the start of some text give.
pub(super) fn hex_pair(text: &[char]) -> Option<u8> {
    let [high, low] = text.first_chunk()?.map(|digit| digit.to_digit(16));
    Some((high? << 4 | low?) as u8)
}
