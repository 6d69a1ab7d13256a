//! Sorts an archive's files into games, by their names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::Format;
use crate::format::stem;
use crate::selection::words;

/// The words before a number or letter that mark one part of several.
const PART_WORDS: [&str; 6] = ["side", "part", "teil", "parte", "cara", "lado"];
/// These mark a part only after a title. By themselves they number the cassettes of a collection.
const VOLUME_WORDS: [&str; 2] = ["tape", "cassette"];

/// One program in an archive, with all its parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// Its files' name, without the extension or a mark such as "Side A".
    pub title: String,
    /// The files that are read for it, in order.
    pub members: Vec<PathBuf>,
    /// Files of the same name in a lesser format. Most often they hold the same.
    pub other_forms: Vec<PathBuf>,
    /// The format that its first file seems to have.
    pub format: Format,
    /// The bytes in its files, unpacked.
    pub size: u64,
    /// A number that changes when its files' contents do.
    pub checksum: u64,
}

/// A file in an archive that seems to be a tape.
pub(super) struct Candidate<'a> {
    pub(super) name: &'a Path,
    pub(super) format: Format,
    pub(super) size: u64,
    pub(super) checksum: u32,
}

impl Game {
    /// Its members, and then its other forms.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        let files = self.members.iter().chain(&self.other_forms);
        files.map(PathBuf::as_path)
    }

    pub(super) fn folder(&self) -> &Path {
        folder(&self.members[0])
    }
}

impl Candidate<'_> {
    /// Lower for a format that keeps more of a cassette, or is more surely exact.
    fn rank(&self) -> u8 {
        match self.format {
            Format::Tzx => 0,
            Format::T81 => 1,
            Format::P81 => 2,
            Format::P | Format::O => 3,
            Format::Wav | Format::Flac | Format::Aiff | Format::Caf => 4,
            Format::Listing(_) => 6,
            Format::Zip => 7,
            _ => 5,
        }
    }

    /// A key that the files of one tape share in any format. A ZX80's program is a different tape.
    fn identity(&self) -> (String, bool) {
        (stem(self.name).to_lowercase(), self.format == Format::O)
    }
}

/// The games that some files make up, in the order of the files.
pub(super) fn sort_out(files: &[Candidate]) -> Vec<Game> {
    let better = better_forms(files);
    let (mut games, mut game_of) = (Vec::<Game>::new(), HashMap::new());
    let mut with_parts = HashMap::new();
    let (best, mut lesser): (Vec<_>, Vec<_>) = (0..files.len()).partition(|&it| better[it] == it);
    for index in best {
        let file = &files[index];
        let marked = without_part_mark(file.name);
        let place = marked.as_ref().map_or(games.len(), |title| {
            let key = (folder(file.name), title.to_lowercase());
            *with_parts.entry(key).or_insert(games.len())
        });
        if place == games.len() {
            games.push(Game {
                title: marked.unwrap_or_else(|| stem(file.name)),
                members: Vec::new(),
                other_forms: Vec::new(),
                format: file.format,
                size: 0,
                checksum: 0,
            });
        }
        let game = &mut games[place];
        game.members.push(file.name.to_owned());
        game.size = game.size.saturating_add(file.size);
        game.checksum = game.checksum.rotate_left(13) ^ u64::from(file.checksum);
        game_of.insert(index, place);
    }
    lesser.sort_by_key(|&index| files[index].rank());
    for index in lesser {
        let game = &mut games[game_of[&better[index]]];
        game.other_forms.push(files[index].name.to_owned());
    }
    games
}

/// For each file, the one that holds its tape in the best form: most often itself.
fn better_forms(files: &[Candidate]) -> Vec<usize> {
    let mut by_rank: Vec<usize> = (0..files.len()).collect();
    by_rank.sort_by_key(|&index| files[index].rank());
    let (mut in_folder, mut anywhere) = (HashMap::new(), HashMap::new());
    let mut better = vec![0; files.len()];
    for index in by_rank {
        let file = &files[index];
        let mut best = *anywhere.entry(file.identity()).or_insert(index);
        // In another folder, a file of the same kind is another game.
        if files[best].rank() == file.rank() {
            best = index;
        }
        let key = (folder(file.name), file.identity());
        better[index] = *in_folder.entry(key).or_insert(best);
    }
    better
}

/// The title in a name such as `Maze (Side A).tzx` or `maze/part1.p`, if it has such a mark.
fn without_part_mark(name: &Path) -> Option<String> {
    let stem = stem(name);
    let lower = stem.to_ascii_lowercase();
    let mark = |word: &'static &str| {
        lower.rmatch_indices(*word).find_map(|(start, _)| {
            let is_word = !lower[..start].ends_with(char::is_alphabetic);
            let label = words(&lower[start + word.len()..]).into_iter().next()?;
            let is_joined = lower[start + word.len()..].starts_with(&label);
            let is_number = label.len() <= 2 && label.parse::<u8>().is_ok();
            // "Party" and "Sides" are no parts.
            let is_letter = label.len() == 1 && (!is_joined || ["a", "b"].contains(&&*label));
            (is_word && (is_number || is_letter)).then_some(start)
        })
    };
    let title_before = |start: usize| {
        let is_filler = |c: char| c.is_whitespace() || "-_.,([".contains(c);
        stem[..start].trim_end_matches(is_filler).to_owned()
    };
    let volume = VOLUME_WORDS.iter().filter_map(mark).min();
    let volume = volume.filter(|&start| !title_before(start).is_empty());
    let title = title_before(PART_WORDS.iter().filter_map(mark).chain(volume).min()?);
    Some(match folder(name).file_name() {
        _ if !title.is_empty() => title,
        Some(folder) => folder.to_string_lossy().into_owned(),
        None => "tape".to_owned(),
    })
}

fn folder(name: &Path) -> &Path {
    name.parent().unwrap_or(name)
}

/// A key by which `part 2` comes before `Part 10`.
pub fn in_natural_order(name: &Path) -> Vec<u8> {
    const WIDTH: usize = 6;
    let name = name.to_string_lossy().to_lowercase();
    let is_one_run = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(is_one_run) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + WIDTH.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}
