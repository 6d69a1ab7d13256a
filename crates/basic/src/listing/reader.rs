//! Builds a tape image from a listing.

use super::directives::Directives;
use super::lexer::{self, Atom, Labels};
use super::numbering::{self, Numbered};
use super::rows::{self, Row};
use super::tokeniser::{Rules, tokenise};
use super::words::Names;
use super::{Dialect, Remark};
use crate::charset::NUMBER_MARK;
use crate::{Number, image, program, sysvar};

/// A program of more bytes than this is not meant for a 1K or 2K machine.
const SMALL_PROGRAM: usize = 2048;

/// How to read a listing.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The dialect, whatever the text suggests.
    pub dialect: Option<Dialect>,
    /// The dialect to assume of a text with no sign of another, such as its file name suggests.
    pub likely_dialect: Option<Dialect>,
    /// Whether the image is going to be made to start itself.
    pub will_autostart: bool,
}

/// What a listing builds to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The contents of a `.p` file, or of a `.o` file if the dialect is [`Dialect::B80`].
    pub image: Vec<u8>,
    /// The dialect in which it was read.
    pub dialect: Dialect,
    /// What was left out, moved or assumed.
    pub warnings: Vec<Remark>,
}

/// A line, or a run of bytes from a directive, as it is stored.
struct Piece {
    text_line: usize,
    bytes: Vec<u8>,
}

/// Builds a listing, or says where it first goes wrong.
pub fn parse(text: &str, options: &Options) -> Result<Parsed, Remark> {
    if super::zx80::is_meant(text, options) {
        return super::zx80::parse(text);
    }
    let (directives, rows): (Vec<Row>, Vec<Row>) =
        rows::split(text).into_iter().partition(Row::is_directive);
    let directives = Directives::read(&directives)?;
    let mut warnings = Vec::new();
    let unnumbered = numbering::is_unnumbered(&rows);
    let rows = numbering::trim_prose(&rows, unnumbered, &mut warnings);
    let dialect = options
        .dialect
        .or(directives.dialect)
        .unwrap_or_else(|| guess_dialect(rows, options, &mut warnings));

    let (mut lines, labels) = numbering::assign(rows, unnumbered, dialect)?;
    if lines.is_empty() && directives.bytes.is_empty() {
        return Err(Row::default().remark(0, "there are no BASIC lines in this text"));
    }
    let keep_order = directives.keep_order || !directives.bytes.is_empty();
    if !keep_order {
        put_in_order(&mut lines, &mut warnings);
    }
    let mut pieces = store(&lines, dialect, &labels)?;
    if keep_order {
        pieces.extend(
            directives
                .bytes
                .iter()
                .cloned()
                .map(|(text_line, bytes)| Piece { text_line, bytes }),
        );
        pieces.sort_by_key(|piece| piece.text_line);
    }
    let image = assemble(&pieces, directives, options)?;
    Ok(Parsed {
        image,
        dialect,
        warnings,
    })
}

fn guess_dialect(rows: &[Row], options: &Options, warnings: &mut Vec<Remark>) -> Dialect {
    match (Dialect::detect(rows.iter()), options.likely_dialect) {
        (Some(Dialect::Percent | Dialect::Zxtext2p) | None, Some(likely)) => likely,
        (Some(detected), _) => detected,
        (None, None) => {
            warnings.extend(rows.iter().find_map(doubt_about_case));
            Dialect::default()
        }
    }
}

/// Lower case in a string of a line that is otherwise in capitals may be zmakebas's inverse video.
fn doubt_about_case(row: &Row) -> Option<Remark> {
    let statement = row.without_comment();
    let lower = statement.iter().position(char::is_ascii_lowercase)?;
    let is_in_string = statement[..lower].iter().filter(|&&c| c == '"').count() % 2 == 1;
    is_in_string.then(|| {
        row.remark(
            row.start + lower,
            "lower case is read as capitals; in the zmakebas dialect it is inverse video",
        )
    })
}

/// Does what typing the lines would: sorts them, and lets a line replace an earlier one of its number.
pub(super) fn put_in_order(lines: &mut Vec<Numbered>, warnings: &mut Vec<Remark>) {
    let early = lines
        .windows(2)
        .find(|pair| pair[1].0 < pair[0].0)
        .map(|pair| pair[1]);
    warnings.extend(early.map(|(number, row)| {
        row.remark(
            0,
            format!("line {number} is out of order, so the lines are sorted"),
        )
    }));
    lines.sort_by_key(|line| line.0);
    // Line 0 cannot be typed. Programs often have several, with machine code in them.
    lines.dedup_by(|later, earlier| {
        let replaces = later.0 == earlier.0 && later.0 != 0;
        if replaces {
            warnings.push(later.1.remark(
                0,
                format!("this line {} replaces the one before it", later.0),
            ));
            *earlier = *later;
        }
        replaces
    });
}

/// Tokenises twice: first to learn the variables' names, then to tell them from keywords.
fn store(lines: &[Numbered], dialect: Dialect, labels: &Labels) -> Result<Vec<Piece>, Remark> {
    let (mut names, no_names) = (Names::default(), Names::default());
    let statement = |row: &Row, names: &Names| {
        let tokenised = |atoms: Vec<Atom>| tokenise(&atoms, &Rules::Listing { dialect, names });
        lexer::listed(row.statement(), dialect, labels)
            .and_then(tokenised)
            .map_err(|error| row.locate(error))
    };
    for codes in lines
        .iter()
        .filter_map(|(_, row)| statement(row, &no_names).ok())
    {
        names.learn(&codes);
    }
    let piece = |&(number, row): &Numbered| {
        let bytes = program::stored(number, &statement(row, &names)?);
        Ok(Piece {
            text_line: row.line(),
            bytes,
        })
    };
    lines.iter().map(piece).collect()
}

fn assemble(
    pieces: &[Piece],
    directives: Directives,
    options: &Options,
) -> Result<Vec<u8>, Remark> {
    let program: Vec<u8> = pieces
        .iter()
        .flat_map(|piece| &piece.bytes)
        .copied()
        .collect();
    // A typed RUN expands the screen if there is room, so only a program that starts itself can miss it.
    let starts_itself = options.will_autostart || directives.start.is_some();
    let full_screen =
        program.len() > SMALL_PROGRAM || starts_itself && mentions_display_file(&program);
    let build = |full_screen| image::build(&program, &directives.variables, full_screen);
    let image = build(full_screen)
        .or_else(|| build(false))
        .ok_or_else(|| Remark {
            line: pieces.last().map_or(1, |piece| piece.text_line),
            column: 1,
            message: format!(
                "the program has {} bytes, which is more than any ZX81 holds",
                program.len()
            ),
        })?;
    match directives.start {
        Some((line, if_missing)) => image::starting_at(&image, line).ok_or(if_missing),
        None => Ok(image),
    }
}

fn mentions_display_file(program: &[u8]) -> bool {
    let pointers = [sysvar::D_FILE, sysvar::DF_CC].map(f64::from);
    program
        .array_windows()
        .any(|&[mark, number @ ..]: &[u8; 1 + Number::SIZE]| {
            mark == NUMBER_MARK && pointers.contains(&Number(number).to_f64())
        })
}
