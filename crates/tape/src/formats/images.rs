//! The files that hold programs as bytes: `.p`, `.o`, `.p81` and `.t81`.

use std::path::Path;

use crate::header::{image_size, name_size};
use crate::signal::{MAX_LENGTH, MILLISECOND};
use crate::{Error, Format, Program, Tape, header};

pub(crate) const T81_SIGNATURE: &[u8] = b"EO81";

/// Disks and transfer programs round a file up by less than this.
const MOST_PADDING: usize = 1024;

/// Whether bytes are a `.p`, an `.o` or a `.p81` beyond reasonable doubt, and which.
pub(crate) fn recognise(bytes: &[u8]) -> Option<Format> {
    if header::is_usual(bytes) {
        return Some(Format::P);
    }
    if header::is_usual_zx80(bytes) {
        return Some(Format::O);
    }
    header::is_usual(&bytes[name_size(bytes)?..]).then_some(Format::P81)
}

/// Which of them some bytes with odd system variables could be, going first by the file's name.
pub(crate) fn guess(bytes: &[u8], named: Option<Format>) -> Option<Format> {
    if header::is_zx80(bytes) || named == Some(Format::O) && header::zx80_size(bytes).is_some() {
        return Some(Format::O);
    }
    let padding = |image: &[u8]| {
        let padding = image.len().checked_sub(image_size(image).ok()?);
        padding.filter(|&padding| padding < MOST_PADDING)
    };
    let image_of = |format| {
        if format == Format::P81 {
            bytes.get(name_size(bytes)?..)
        } else {
            Some(bytes)
        }
    };
    let named = named.filter(|format| matches!(format, Format::P | Format::P81));
    let fitting = [Format::P, Format::P81]
        .into_iter()
        .filter_map(|format| Some((format, padding(image_of(format)?)?)));
    let fitting = fitting
        .min_by_key(|&(format, padding)| (Some(format) != named, padding))
        .map(|(format, _)| format);
    // What is too short for its name goes on to be reported as truncated.
    let is_short = |image: &[u8]| !image_size(image).is_ok_and(|size| size <= image.len());
    fitting.or(named.filter(|&format| {
        image_of(format).is_none_or(|image| header::is_possible(image) || is_short(image))
    }))
}

/// Whether bytes begin with a name and an image that is too short to have the usual signs.
pub(crate) fn begins_with_tiny_program(bytes: &[u8]) -> bool {
    name_size(bytes).is_some_and(|size| header::is_tiny(&bytes[size..]))
}

/// Reads a `.p` or an `.o`, whose program is named after its file.
pub(crate) fn read_image(format: Format, path: &Path, bytes: &[u8]) -> Result<Tape, Error> {
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    let program = match format {
        Format::O => Program::zx80(&title, bytes)?,
        _ => Program::untitled(&title, bytes)?,
    };
    Ok(Tape::of_image_file(path, bytes, program))
}

pub(crate) fn read_p81(mut bytes: &[u8]) -> Result<Tape, Error> {
    let mut programs = Vec::new();
    let mut warning = None;
    while programs.is_empty()
        || guess(bytes, None) == Some(Format::P81)
        || recognise(bytes) == Some(Format::P81)
        || begins_with_tiny_program(bytes)
    {
        match Program::from_tape_bytes(bytes) {
            Ok(program) => {
                bytes = &bytes[program.name().len() + program.image().len()..];
                programs.push(program);
            }
            Err(error) if programs.is_empty() => return Err(error),
            Err(error) => {
                warning = Some(format!(
                    "program {} is left out: {error}",
                    programs.len() + 1
                ));
                break;
            }
        }
    }
    let rest = (bytes.len() > MOST_PADDING).then(|| {
        format!(
            "the last {} bytes are not a program, and are left out",
            bytes.len()
        )
    });
    let mut tape = Tape::of_programs(programs);
    tape.warnings.extend(warning.or(rest));
    Ok(tape)
}

pub(crate) fn read_t81(bytes: &[u8]) -> Result<Tape, Error> {
    let mut rest = &bytes[T81_SIGNATURE.len()..];
    let mut tape = Tape::default();
    while !rest.iter().all(|&byte| byte == 0) {
        match read_t81_entry(&mut rest, &mut tape) {
            Ok(()) => {}
            Err(error) if tape.entries().is_empty() => return Err(error),
            Err(error) => {
                tape.warnings.push(format!(
                    "the rest of the file, after program {}, is left out: {error}",
                    tape.entries().len()
                ));
                break;
            }
        }
    }
    tape.unless_blank("this .t81 file holds no program")
}

fn read_t81_entry(rest: &mut &[u8], tape: &mut Tape) -> Result<(), Error> {
    const TITLE_SIZE: usize = 32;
    const LENGTH_SIZE: usize = 16;
    let mut field = |size| {
        let field = rest
            .split_off(..size)
            .ok_or_else(|| Error::invalid("truncated: the file ends inside an entry's heading"))?;
        Ok::<_, Error>(
            String::from_utf8_lossy(field.split(|&byte| byte == 0).next().unwrap_or_default())
                .trim()
                .to_owned(),
        )
    };
    let title = field(TITLE_SIZE)?;
    let length: u32 = field(LENGTH_SIZE)?
        .parse()
        .map_err(|_| Error::invalid("an entry's length is not a number"))?;
    if title == "<Silence>" {
        tape.push_silence(
            (u64::from(length) * MILLISECOND).min(MAX_LENGTH.saturating_sub(tape.length())),
        );
        return Ok(());
    }
    let (found, needed) = (rest.len(), length as usize);
    let data = rest
        .split_off(..needed)
        .ok_or(Error::Truncated { found, needed })?;
    // Other titles in angle brackets mark an application's own data.
    if title.starts_with('<') && title.ends_with('>') {
        return Ok(());
    }
    let program = match recognise(data).or_else(|| guess(data, None)) {
        Some(Format::P81) => Program::from_tape_bytes(data)?,
        Some(Format::O) => Program::zx80(&title, data)?,
        _ => Program::new(Program::untitled(&title, data)?.name(), data)?,
    };
    tape.push_program(program, None);
    Ok(())
}
