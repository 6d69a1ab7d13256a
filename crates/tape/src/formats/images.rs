//! The files that hold programs as bytes: `.p`, `.o`, `.p81` and `.t81`.

use crate::header::{image_size, name_size};
use crate::signal::{MAX_LENGTH, MILLISECOND};
use crate::{Entry, Error, Format, Program, Tape, header};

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

pub(crate) fn read_p81(mut bytes: &[u8]) -> Result<Tape, Error> {
    let (mut programs, mut warning) = (Vec::new(), None);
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
                let number = programs.len() + 1;
                warning = Some(format!("program {number} is left out: {error}"));
                break;
            }
        }
    }
    let rest = bytes.len();
    if warning.is_none() && rest > MOST_PADDING {
        warning = Some(format!(
            "the last {rest} bytes are not a program, and are left out"
        ));
    }
    let mut tape = Tape::of_programs(programs);
    tape.warnings.extend(warning);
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
    let heading = rest.split_off(..TITLE_SIZE + LENGTH_SIZE);
    let heading = heading
        .ok_or_else(|| Error::invalid("truncated: the file ends inside an entry's heading"))?;
    let [title, length] = [&heading[..TITLE_SIZE], &heading[TITLE_SIZE..]].map(|field| {
        let text = field.split(|&byte| byte == 0).next().unwrap_or_default();
        String::from_utf8_lossy(text).trim().to_owned()
    });
    let Ok(length) = length.parse::<u32>() else {
        return Err(Error::invalid("an entry's length is not a number"));
    };
    if title == "<Silence>" {
        let room = MAX_LENGTH.saturating_sub(tape.length());
        tape.push_silence((u64::from(length) * MILLISECOND).min(room));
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
    tape.push_entry(Entry::of(program));
    Ok(())
}
