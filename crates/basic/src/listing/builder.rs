//! Builds a tape image from a listing.

use super::reader::Reading;
use super::source_line::SourceLine;
use super::{Dialect, Options, ParseError, Remark, SourceMap, layout};
use crate::charset::NEWLINE;
use crate::{Memory, image, sysvar, zx80};

/// A line's number and its length come before its codes.
const HEADING: usize = 4;

/// What a listing builds to.
#[derive(Clone, Debug)]
pub struct Parsed {
    /// The contents of a `.p` file, or of a `.o` file if the dialect is [`Dialect::B80`].
    pub image: Vec<u8>,
    /// The dialect in which it was read.
    pub dialect: Dialect,
    /// What was left out, moved or assumed.
    pub warnings: Vec<Remark>,
    /// The lines that the editor would refuse. They are stored as they stand.
    pub syntax_errors: Vec<Remark>,
    /// Where each line is in the text.
    pub source_map: SourceMap,
}

/// Builds a listing, or says where it first goes wrong.
///
/// A line that the editor would refuse is stored as it stands, and is listed in
/// [`Parsed::syntax_errors`]. It stops the build only if the ZX81 has no codes for it, or if most
/// of the text is not BASIC.
pub fn parse(text: &str, options: &Options) -> Result<Parsed, ParseError> {
    Ok(build(Reading::of(text, options)?, options)?)
}

pub(super) fn build(mut reading: Reading, options: &Options) -> Result<Parsed, Remark> {
    let is_program = reading.is_mostly_basic();
    let is_fatal =
        |line: &&SourceLine| !line.is_storable || !is_program && line.tokens.error.is_some();
    let mut fatal = reading.lines.iter().filter(is_fatal);
    let in_a_line = || fatal.find_map(|line| reading.error_in(line));
    if let Some(error) = reading.remarks.errors.first().cloned().or_else(in_a_line) {
        return Err(error);
    }
    let image = assemble(&mut reading, options)?;
    let lines = reading.lines.iter();
    let syntax_errors: Vec<Remark> = lines.filter_map(|line| reading.error_in(line)).collect();
    let source_map = SourceMap::new(&reading, !syntax_errors.is_empty());
    let mut warnings = [reading.remarks.warnings, reading.remarks.notes].concat();
    warnings.sort_by_key(|it| (it.line, it.column));
    Ok(Parsed {
        image,
        dialect: reading.dialect,
        warnings,
        source_map,
        syntax_errors,
    })
}

/// A line, or the bytes of a directive.
struct Piece<'a> {
    text_line: usize,
    bytes: Vec<u8>,
    line: Option<&'a SourceLine>,
}

fn pieces(reading: &Reading) -> Vec<Piece<'_>> {
    let lines = reading.lines.iter().map(|line| Piece {
        text_line: line.row.line(),
        bytes: match reading.dialect {
            Dialect::B80 => [&line.number.to_be_bytes(), line.codes(), &[NEWLINE]].concat(),
            _ => line.stored(),
        },
        line: Some(line),
    });
    let others = reading
        .directives
        .bytes
        .iter()
        .cloned()
        .map(|(text_line, bytes)| Piece {
            text_line,
            bytes,
            line: None,
        });
    let mut pieces: Vec<_> = lines.chain(others).collect();
    if reading.directives.keeps_order() {
        pieces.sort_by_key(|piece| piece.text_line);
    }
    pieces
}

/// Warns of each binary that lands at an address which it does not seem to be made for.
fn misplaced(pieces: &[Piece], reading: &Reading) -> Vec<Remark> {
    let (mut warnings, mut address) = (Vec::new(), usize::from(sysvar::PROGRAM));
    for piece in pieces {
        for (line, (name, last)) in piece
            .line
            .iter()
            .flat_map(|&line| line.files().map(move |it| (line, it)))
        {
            if let Ok(binary) = reading.binaries.file(&name)
                && let Some(origin) = binary.origins.first()
                && let Some(start) = (address + HEADING + last + 1).checked_sub(binary.bytes.len())
                && !binary.origins.iter().any(|&it| usize::from(it) == start)
            {
                let message = format!(
                    "{name} lands at {start} (${start:04X}), but seems to be assembled for \
                     {origin} (${origin:04X}); unless the program moves it there, change its ORG"
                );
                warnings.push(line.remark(last, message));
            }
        }
        address += piece.bytes.len();
    }
    warnings
}

pub(super) fn assemble(reading: &mut Reading, options: &Options) -> Result<Vec<u8>, Remark> {
    let pieces = pieces(reading);
    let last_line = pieces.last().map_or(1, |it| it.text_line) as u32;
    let at_the_end = |message| Remark::new((last_line, 1), message);
    let mut program: Vec<u8> = pieces
        .iter()
        .flat_map(|piece| &piece.bytes)
        .copied()
        .collect();
    let misplaced = misplaced(&pieces, reading);
    reading.remarks.warnings.extend(misplaced);
    let directives = &reading.directives;
    let too_big = |size: usize, computer: &str| {
        at_the_end(format!(
            "the program has {size} bytes, which is more than any {computer} holds"
        ))
    };
    if reading.dialect == Dialect::B80 {
        let start = directives.start.as_ref();
        let start = start.map(|(_, row)| row.remark(0, "a ZX80 program cannot start itself"));
        reading.remarks.warnings.extend(start);
        return zx80::image::build(&program, &directives.variables)
            .ok_or_else(|| too_big(program.len(), "ZX80"));
    }
    let padding = layout::padding_after(&program);
    if !padding.is_empty() && !directives.as_written {
        // Machine code may make a display of its own, and a listing of it must build to the same bytes.
        let mut statements = reading.lines.iter().flat_map(SourceLine::statements);
        let has_machine_code = statements.any(|it| it.calls_machine_code());
        let mut message = format!(
            "the display file would lie across 32768, where no ZX81 can show it, \
             so {} spare bytes follow the last line",
            padding.len()
        );
        if has_machine_code {
            message += " when Zeddy runs it";
            if !options.ram_option.is_empty() {
                message += &format!(", or converts it with {}", options.ram_option);
            }
        } else {
            program.extend(padding);
        }
        reading.remarks.notes.push(at_the_end(message));
    }
    let starts_itself = options.will_autostart || directives.start.is_some();
    let image = layout::for_any_ram(&program, &directives.variables, starts_itself)
        .ok_or_else(|| too_big(program.len(), "ZX81"))?;
    let Some((line, row)) = directives.starting_line(&reading.labels)? else {
        return Ok(image);
    };
    let missing = format!("the program has no line {line} to start at");
    let image = image::starting_at(&image, line).ok_or_else(|| row.remark(0, &missing))?;
    let start = Memory::of_image(&image).autostart_line();
    if !reading.lines.iter().any(|it| it.number == line)
        && let Some(next) = start.filter(|&it| it != line)
    {
        let message = format!("{missing}, so it starts at line {next}");
        reading.remarks.warnings.push(row.remark(0, message));
    }
    Ok(image)
}
