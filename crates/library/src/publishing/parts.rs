//! Finds a game's later parts and data files.
//!
//! A trial sees only the start of a game, so its bytes are searched for names too. Nothing else in
//! its folder is taken, since a page is public.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use zeddy_basic::charset::{self, INVERSE, QUOTE};
use zeddy_basic::{Line, Memory, keyword};
use zeddy_host::{Files, describe_io_error, is_hidden};
use zeddy_session::{Bundle, Firmware, Notice, SaveFolder, Setup, is_zx81_file};
use zeddy_tape::{Format, Program, Tape};

use super::PublishError;

/// The bytes of all the files that one game may carry.
const MOST_BYTES: u64 = 16 * 1024 * 1024;

/// What a LOAD statement asks for.
#[derive(Debug, PartialEq)]
enum Wanted {
    /// This name. With none, the next program on the tape.
    Name(String),
    /// A name that begins with this, as in `LOAD "LEVEL"+STR$ N`.
    Beginning(String),
    /// A name that the line with this number works out.
    Unknown(u16),
}

/// A tape's first program, those that it may go on to load, and any that a trial has wound past.
pub(crate) fn of_first_game(tape: &Tape, position: u64) -> Tape {
    let entries = tape.entries();
    let mut count = entries
        .iter()
        .filter(|it| it.start < position)
        .count()
        .max(1);
    let mut place = 0;
    while let Some(entry) = entries[..count.min(entries.len())].get(place) {
        place += 1;
        for wanted in loads_in(entry.program.memory()) {
            let first_that = |name: &str| {
                let mut titles = entries
                    .iter()
                    .map(|it| (it.program.has_own_name(), it.program.title()));
                titles.position(|title| title == (true, name.to_owned()))
            };
            count = count.max(match wanted {
                Wanted::Name(name) => 1 + first_that(&name).unwrap_or(place),
                _ => entries.len(),
            });
        }
    }
    // All that is read from a zip belongs to its one game.
    tape.first_programs(if tape.format() == Some(Format::Zip) {
        entries.len()
    } else {
        count
    })
}

/// Adds the files that a trial has `opened`, and those that the game or its other files name.
pub(super) fn add_files(
    tape: &Tape,
    tape_file: &Path,
    opened: BTreeSet<PathBuf>,
    setup: &Setup,
    bundle: &mut Bundle,
    notes: &mut Vec<Notice>,
) -> Result<(), PublishError> {
    let files = &*setup.files;
    let beside = tape_file.with_file_name("");
    let folders = setup.card_folder.iter().chain([&beside]);
    let folders: Vec<PathBuf> = folders.flat_map(|it| files.real_path(it)).collect();
    let mut search = Search::new(files, &folders);
    // A card that the user has named may hold data of any kind.
    let is_on_card = |path: &Path| setup.card_folder.is_some() && path.starts_with(&folders[0]);
    search
        .candidates
        .retain(|path| is_zx81_file(path) || is_on_card(path));
    for path in opened {
        let folder = files
            .real_path(&path.with_file_name(""))
            .unwrap_or_default();
        search
            .found
            .push(folder.join(path.file_name().unwrap_or_default()));
    }
    for program in tape.programs() {
        search.look_in(program.image(), Some(program.memory()));
    }

    let own_file = files.real_path(tape_file).ok();
    let (mut taken, mut room) = (BTreeSet::from_iter(own_file), MOST_BYTES);
    while let Some(path) = search.found.pop() {
        let name = folders.iter().find_map(|it| path.strip_prefix(it).ok());
        let Some(name) = name.filter(|_| taken.insert(path.clone())) else {
            continue;
        };
        let refusal = |cause| PublishError::File(path.clone(), cause);
        if files.info(&path).is_ok_and(|it| it.size > room) {
            let most = MOST_BYTES >> 20;
            return Err(refusal(format!(
                "too large: a game's files may come to {most} MB"
            )));
        }
        let bytes = files
            .read(&path, room)
            .map_err(|error| refusal(describe_io_error(&error)))?;
        if Firmware::from_image(&bytes).is_ok_and(|it| it.is_known() && !it.is_builtin()) {
            let warning = "this ROM is not Zeddy's to pass on, and is left out".to_owned();
            notes.push(Notice::InFile {
                file: path,
                warning,
            });
            continue;
        }
        room -= bytes.len() as u64;
        let is_program = Format::of_path(&path) == Some(Format::P);
        let program = Program::untitled("", &bytes).ok().filter(|_| is_program);
        search.look_in(&bytes, program.as_ref().map(Program::memory));
        let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
        bundle.add(&parts.join("/"), bytes);
    }
    notes.extend(search.unknown_in.map(|line| Notice::InFile {
        file: tape_file.to_owned(),
        warning: format!("line {line} works out the name that it loads, so a file may be missing"),
    }));
    Ok(())
}

struct Search<'a> {
    folders: Vec<SaveFolder<'a>>,
    /// The files that a name may stand for.
    candidates: Vec<PathBuf>,
    found: Vec<PathBuf>,
    /// The first line whose LOAD gives no clue.
    unknown_in: Option<u16>,
}

impl<'a> Search<'a> {
    fn new(files: &'a dyn Files, folders: &[PathBuf]) -> Self {
        let listed = folders
            .iter()
            .flat_map(|it| files.list(it).unwrap_or_default());
        Self {
            folders: folders
                .iter()
                .map(|it| SaveFolder::read(files, it))
                .collect(),
            candidates: listed
                .filter(|it| files.is_file(it) && !is_hidden(it))
                .collect(),
            found: Vec::new(),
            unknown_in: None,
        }
    }

    /// Looks for whole names anywhere in a file, and for what its LOADs ask for if it is a program.
    fn look_in(&mut self, bytes: &[u8], program: Option<Memory>) {
        let in_codes = bytes.iter().map(|&code| charset::to_char(code & !INVERSE));
        let in_ascii = bytes
            .iter()
            .map(|&byte| char::from(byte).to_ascii_uppercase());
        let texts: [String; 2] = [in_codes.collect(), in_ascii.collect()];
        self.find(|name| name.contains('.') && texts.iter().any(|text| has_word(text, name)));
        let Some(program) = program else { return };
        for wanted in loads_in(program) {
            match wanted {
                Wanted::Name(name) => self.find_program(&name),
                Wanted::Beginning(start) => self.find(|name| name.starts_with(&start)),
                Wanted::Unknown(line) => {
                    self.unknown_in.get_or_insert(line);
                    let texts = program.lines().flat_map(|line| quoted_in(&line));
                    texts.for_each(|text| self.find_program(&text));
                }
            }
        }
    }

    fn find(&mut self, is_named: impl Fn(&str) -> bool) {
        let name = |path: &Path| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_uppercase()
        };
        let found = self.candidates.extract_if(.., |path| is_named(&name(path)));
        self.found.extend(found);
    }

    /// A ZXpand's name may go on with an address, after a semicolon.
    fn find_program(&mut self, text: &str) {
        let name = text.split(';').next().filter(|name| !name.is_empty());
        let found = self.folders.iter().find_map(|it| it.file_for(name?));
        self.found.extend(found);
    }
}

fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        let neighbours = [
            text[..at].chars().next_back(),
            text[at + word.len()..].chars().next(),
        ];
        !neighbours.iter().flatten().any(char::is_ascii_alphanumeric)
    })
}

fn loads_in(program: Memory) -> Vec<Wanted> {
    let wanted = |line: Line| {
        let codes = statement(&line);
        let last = codes.rsplit(|&code| code == keyword::THEN).next()?;
        Some(
            match last
                .strip_prefix(&[keyword::LOAD])?
                .split(|&code| code == QUOTE)
                .collect::<Vec<_>>()[..]
            {
                [[], name, []] => Wanted::Name(charset::to_text(name)),
                [[], start @ [_, ..], [_, ..], ..] => Wanted::Beginning(charset::to_text(start)),
                _ => Wanted::Unknown(line.number),
            },
        )
    };
    // A ZX80's LOAD takes no name.
    let lines = program.lines().filter(|_| !program.is_zx80());
    lines.filter_map(wanted).collect()
}

fn quoted_in(line: &Line) -> Vec<String> {
    let codes = statement(line);
    let quoted = codes.split(|&code| code == QUOTE).skip(1).step_by(2);
    quoted.map(charset::to_text).collect()
}

/// A line's codes, unless it is a REM.
fn statement(line: &Line) -> Vec<u8> {
    let is_remark = line.body.first() == Some(&keyword::REM);
    line.visible_codes().filter(|_| !is_remark).collect()
}
