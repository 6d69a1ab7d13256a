//! Symbol files that give one name and its value on each line.
//!
//! One line cannot always say which word is the name (`face 4082`, `4082 face`), or what base a bare
//! number has, so the whole file decides.

use super::LOWEST_RAM;
use super::contents::{Contents, bare_hex, is_name, marked_hex};

/// The widths to which assemblers pad bare hex.
const HEX_WIDTHS: [usize; 3] = [4, 6, 8];

enum Row<'a> {
    /// Nothing, a comment, or a symbol that is not wanted.
    Blank,
    /// `name EQU value` or `name = value`, from pasmo, sjasmplus, z80asm and z88dk.
    Equation([&'a str; 2]),
    /// `name value` from TASM, or `value name` from EightyOne.
    Pair([&'a str; 2]),
    /// A name and its value, whatever the other lines are like.
    Certain(&'a str, u64),
    Unread,
}

impl<'a> Row<'a> {
    fn of(line: &'a str) -> Self {
        let (code, comment) = line.split_once(';').unwrap_or((line, ""));
        let is_equ = |word: &str| word.trim_start_matches('.').eq_ignore_ascii_case("equ");
        let mut words: Vec<&str> = code
            .split(|c: char| c.is_whitespace() || ":=,".contains(c))
            .filter(|word| !word.is_empty())
            .collect();
        let is_equation =
            words.extract_if(.., |word| is_equ(word)).count() > 0 || code.contains('=');
        let certain = |name, digits| match bare_hex(digits) {
            Some(value) if is_name(name) => Self::Certain(name, value),
            _ => Self::Unread,
        };
        match words[..] {
            [] => Self::Blank,
            [first, ..] if first == "#" || first.starts_with("//") => Self::Blank,
            // z88dk's constants and marks for debuggers, and the labels in sjasmplus's macros.
            _ if is_equation && comment.trim_start().starts_with("const,") => Self::Blank,
            [name, ..] if name.starts_with("__") && name.contains("_LINE_") => Self::Blank,
            [name, _] if name.contains('>') => Self::Blank,
            // pasmo gives each local label a serial number for a name.
            [name, _]
                if is_equation && name.len() == 8 && !is_name(name) && bare_hex(name).is_some() =>
            {
                Self::Blank
            }
            [name, value] if is_equation => Self::Equation([name, value]),
            // Older versions of z88dk: `name = 4082, G: module`.
            [name, digits, "G" | "L", ..] if is_equation => certain(name, digits),
            _ if is_equation => Self::Unread,
            [first, second] => Self::Pair([first, second]),
            // Brass: `page:address name`.
            [page, digits, name] if code.contains(':') && bare_hex(page).is_some() => {
                certain(name, digits)
            }
            // GNU nm: `address kind name`.
            [digits, "t" | "T" | "d" | "D" | "b" | "B", name] if name.starts_with('.') => {
                bare_hex(digits).map_or(Self::Unread, |_| Self::Blank)
            }
            [digits, "t" | "T" | "d" | "D" | "b" | "B", name] => certain(name, digits),
            _ => Self::Unread,
        }
    }
}

/// Whether it is the table that z88dk's assembler writes, whose addresses count from each section's start.
///
/// The linker's map has the same form, but names each label's module, and has a `__head`.
fn is_unlinked(text: &str) -> bool {
    let (mut lacks_module, mut highest) = (false, None);
    for (code, comment) in text.lines().filter_map(|line| line.split_once(';')) {
        let fields: Vec<&str> = comment.split(',').map(str::trim).take(5).collect();
        match (code.split_once('='), &fields[..]) {
            (Some((name, _)), _) if name.trim() == "__head" => return false,
            (Some((_, value)), ["addr", rest @ ..]) => {
                lacks_module |= matches!(rest, [_, "", "", _]);
                highest = highest.max(marked_hex(value.trim()));
            }
            _ => {}
        }
    }
    lacks_module || highest.is_some_and(|it| it < LOWEST_RAM.into())
}

pub(super) fn read(text: &str) -> Contents {
    if is_unlinked(text) {
        return Contents::unlinked();
    }
    let rows = || text.lines().map(Row::of);
    let pairs = || {
        rows().filter_map(|row| match row {
            Row::Pair(words) => Some(words),
            _ => None,
        })
    };
    let turned = |[first, second]: [_; 2]| [second, first];
    let is_value_first = pairs().map(turned).filter(fits).count() > pairs().filter(fits).count();
    let in_order = |words| if is_value_first { turned(words) } else { words };
    let pair_values = || pairs().map(in_order).filter(fits).map(|[_, value]| value);
    let pairs_are_hex = is_value_first
        || pair_values().any(must_be_hex)
        || pair_values().all(|value| HEX_WIDTHS.contains(&value.len()));
    let equations_are_hex =
        rows().any(|row| matches!(row, Row::Equation([_, value]) if must_be_hex(value)));

    let mut contents = Contents::default();
    for (row, number) in rows().zip(1..) {
        let definition = match row {
            Row::Blank => continue,
            Row::Equation(words) => definition(words, equations_are_hex),
            Row::Pair(words) => definition(in_order(words), pairs_are_hex),
            Row::Certain(name, value) => Some((name, value)),
            Row::Unread => None,
        };
        match definition.map(|(name, value)| (name, u16::try_from(value))) {
            Some((name, Ok(address))) => contents.define(name, address, false),
            // It is too big to be an address.
            Some(_) => {}
            None => contents.unread.push(number),
        }
    }
    contents
}

fn fits(&[name, value]: &[&str; 2]) -> bool {
    is_name(name) && marked_hex(value).or(bare_hex(value)).is_some()
}

/// Whether a bare number is padded to four places or has a letter in it.
fn must_be_hex(word: &str) -> bool {
    let is_padded = word.starts_with('0') || word.contains(|c: char| c.is_ascii_alphabetic());
    HEX_WIDTHS.contains(&word.len()) && is_padded && bare_hex(word).is_some()
}

fn definition([name, value]: [&str; 2], is_hex: bool) -> Option<(&str, u64)> {
    let value = match marked_hex(value) {
        Some(value) => value,
        None if is_hex => bare_hex(value)?,
        None => value.parse().ok()?,
    };
    is_name(name).then_some((name, value))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<String> {
        let definitions = read(text).definitions.into_iter();
        definitions
            .map(|it| format!("{} {:X}", it.name, it.value))
            .collect()
    }

    #[test]
    fn equations_are_understood() {
        let text = "start\t\tEQU 04082H\nloop: EQU 0x00004085\n_main = $4090 ; addr, public\n\
                    ; a comment\nscore .equ 16600\nnot a symbol at all\nbig EQU 0x12345678\n";
        assert_eq!(
            found(text),
            ["start 4082", "loop 4085", "_main 4090", "score 40D8"]
        );
        assert_eq!(read(text).unread, [6]);
    }

    #[test]
    fn the_whole_file_decides_the_order_and_the_base() {
        for (text, expected) in [
            ("start 4082\nmain 4087", ["start 4082", "main 4087"]),
            ("start 16514\nWIDTH 32", ["start 4082", "WIDTH 20"]),
            ("face beef\nmain 4087", ["face BEEF", "main 4087"]),
            ("face beef\n4087 main", ["beef FACE", "main 4087"]),
            ("a = 4082\nb = 4087", ["a FF2", "b FF7"]),
            ("a = 4082\nb = 40BE", ["a 4082", "b 40BE"]),
            ("a = 4082, G: m\nb = 4087, L: m", ["a 4082", "b 4087"]),
            ("0000:C000 each\n00004082 t b", ["each C000", "b 4082"]),
        ] {
            assert_eq!(found(text), expected, "{text}");
        }
    }
}
