//! Zip archives. The tapes in one are spliced into a single tape, in the order of their names.

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use zeddy_basic::listing::Dialect;
use zip::ZipArchive;

use crate::source::Source;
use crate::{Error, Format, Options, Tape, open, signal};

const MAX_TAPES: usize = 256;

/// Archives often hold one tape in several forms, so only the files of the best kind are read.
const BEST_FIRST: [&[Format]; 4] = [
    &[Format::Tzx, Format::T81],
    &[Format::P81, Format::P],
    &[Format::Wav, Format::Flac],
    &[
        Format::Listing(Dialect::Unicode),
        Format::Listing(Dialect::B81),
    ],
];

struct Member {
    index: usize,
    name: PathBuf,
    size: u64,
}

struct MemberSource<'a, R> {
    archive: &'a mut ZipArchive<R>,
    member: &'a Member,
}

impl<R: Read + Seek> Source for MemberSource<'_, R> {
    fn size(&self) -> u64 {
        self.member.size
    }

    fn reader(&mut self) -> io::Result<Box<dyn Read + '_>> {
        // Reading one byte past the end is what makes the library test the checksum.
        Ok(Box::new(
            self.archive
                .by_index(self.member.index)?
                .take(self.member.size.saturating_add(1)),
        ))
    }
}

pub(crate) fn read(input: impl Read + Seek, options: &Options) -> Result<Tape, Error> {
    let mut archive = ZipArchive::new(input)
        .map_err(|error| Error::invalid(format!("the zip archive is damaged ({error})")))?;
    let members = members(&mut archive);
    let rank = |member: &Member| {
        let format = Format::of_path(&member.name);
        BEST_FIRST
            .iter()
            .position(|kinds| format.is_some_and(|format| kinds.contains(&format)))
            .unwrap_or(BEST_FIRST.len())
    };
    let mut first_failure = None;
    for wanted in 0..=BEST_FIRST.len() {
        let candidates: Vec<&Member> = members
            .iter()
            .filter(|member| rank(member) == wanted)
            .collect();
        let (tape, failures) = splice(&mut archive, &candidates, options)?;
        if let Some(mut tape) = tape {
            // A text or unknown file that is no tape is most likely the instructions.
            let were_tapes = wanted < BEST_FIRST.len() - 1;
            tape.warnings
                .extend(failures.into_iter().filter(|_| were_tapes));
            return Ok(tape);
        }
        first_failure = first_failure.or(failures.into_iter().next());
    }
    let cause = first_failure
        .map(|failure| format!(": {failure}"))
        .unwrap_or_default();
    Err(Error::invalid(format!(
        "the zip archive holds no ZX81 tape that opens{cause}"
    )))
}

fn members(archive: &mut ZipArchive<impl Read + Seek>) -> Vec<Member> {
    let count = archive.len();
    let member = |index| {
        let file = archive
            .by_index_raw(index)
            .ok()
            .filter(|file| file.is_file())?;
        let name = String::from_utf8_lossy(file.name_raw())
            .replace('\\', "/")
            .replace(char::is_control, "?");
        let is_hidden = Path::new(&name)
            .file_name()?
            .as_encoded_bytes()
            .starts_with(b".");
        (!is_hidden).then(|| Member {
            index,
            name: name.into(),
            size: file.size(),
        })
    };
    let mut members: Vec<Member> = (0..count).filter_map(member).collect();
    members.sort_by_key(|member| member.name.as_os_str().to_ascii_lowercase());
    members
}

/// The tape of the members that open, and a line on each that does not.
fn splice(
    archive: &mut ZipArchive<impl Read + Seek>,
    members: &[&Member],
    options: &Options,
) -> Result<(Option<Tape>, Vec<String>), Error> {
    if members.len() > MAX_TAPES {
        return Err(Error::invalid(format!(
            "the zip archive has more than {MAX_TAPES} files of one kind; unpack the one you want"
        )));
    }
    Format::Wav.check_size(
        members
            .iter()
            .fold(0, |total, member| member.size.saturating_add(total)),
    )?;
    let (mut spliced, mut failures) = (None::<Tape>, Vec::new());
    for member in members {
        let name = member.name.display();
        match open::read_source(&member.name, &mut MemberSource { archive, member }, options) {
            Ok(mut tape) => {
                tape.notes.insert(0, format!("holds {name}"));
                tape.warnings
                    .iter_mut()
                    .for_each(|warning| *warning = format!("{name}: {warning}"));
                let spliced = spliced.get_or_insert_default();
                spliced.append(tape);
                signal::check_length(spliced.length())?;
            }
            Err(error) => failures.push(format!("{name}: {error}")),
        }
    }
    Ok((spliced, failures))
}
