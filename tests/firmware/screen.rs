//! The display file in the notation of the recorded cases.

use zeddy_basic::charset;

use crate::rig::Rig;

fn notation(code: u8) -> String {
    match code & 0x7F {
        1..=10 | 64.. => format!("\\{{{code}}}"),
        plain if plain == code => charset::to_text(&[plain]),
        plain => format!("%{}", charset::to_text(&[plain])),
    }
}

/// The 24 rows without trailing spaces. `%X` is an inverse X, and `\{n}` is code n.
pub(crate) fn rows(rig: &Rig) -> Vec<String> {
    let memory = rig.machine().memory();
    let start = usize::from(rig.machine().peek_word(zeddy_basic::sysvar::D_FILE)) + 1;
    let text = |row: &[u8]| {
        let length = row
            .iter()
            .rposition(|&code| code != 0)
            .map_or(0, |last| last + 1);
        row[..length].iter().copied().map(notation).collect()
    };
    memory[start..]
        .split(|&code| code == 0x76)
        .take(24)
        .map(text)
        .collect()
}

/// Whether two rows are the same but for the last printed digit of each number.
pub(crate) fn nearly_equal(ours: &str, theirs: &str) -> bool {
    let close = |(a, b): (&str, &str)| match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(a), Ok(b)) => (a - b).abs() <= (2e-7 * a.abs().max(b.abs())).max(1e-8),
        _ => a == b,
    };
    let (ours, theirs) = (ours.split_whitespace(), theirs.split_whitespace());
    ours.clone().count() == theirs.clone().count() && ours.zip(theirs).all(close)
}
