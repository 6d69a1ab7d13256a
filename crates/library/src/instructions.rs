//! Finds the instructions that lie beside a game, in its folder or its zip.

use std::path::{Path, PathBuf};

use zeddy_basic::listing;
use zeddy_host::Files;
use zeddy_tape::{Archive, Format};

/// As much of a text as is read.
const LONGEST: u64 = 32 * 1024;
const TEXTS: [&str; 4] = ["txt", "md", "nfo", "text"];
/// A text with one of these in its name is about whatever lies beside it.
const GENERAL_NAMES: [&str; 3] = ["readme", "instructions", "manual"];

/// The text that goes with the game at a path, which may lead through a zip, and that text's name.
///
/// It is named like the game, or is a README beside no other game.
pub fn instructions(files: &dyn Files, game: &Path) -> Option<(PathBuf, String)> {
    let is_zip = |it: &&Path| Format::of_path(it) == Some(Format::Zip) && files.is_file(it);
    let zip = game.ancestors().find(is_zip);
    let in_zip = zip.and_then(|zip| {
        let mut archive = Archive::open(files, zip).ok()?;
        let games = archive.games().iter().map(|it| it.members[0].clone());
        let names = Vec::from_iter(games.chain(archive.others().into_iter().map(PathBuf::from)));
        let member = game.strip_prefix(zip).ok().filter(|_| zip != game);
        let name = choose(member.or(names.first().map(PathBuf::as_path))?, &names)?;
        Some((name.to_owned(), archive.read_other(name, LONGEST).ok()?))
    });
    let in_folder = || {
        let game = zip.unwrap_or(game);
        let mut names = files.list(game.parent()?).ok()?;
        names.sort();
        let name = choose(game, &names).filter(|it| files.is_file(it))?;
        Some((name.to_owned(), files.read_start(name, LONGEST).ok()?))
    };
    let (name, bytes) = in_zip.or_else(in_folder)?;
    Some((name, listing::decode(&bytes)?))
}

fn choose<'a>(game: &Path, names: &'a [PathBuf]) -> Option<&'a Path> {
    let stem = |path: &Path| {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    };
    let is_general = |path: &Path| GENERAL_NAMES.iter().any(|word| stem(path).contains(word));
    let is_text = |path: &&Path| match path.extension() {
        Some(extension) => TEXTS.iter().any(|it| extension.eq_ignore_ascii_case(it)),
        None => is_general(path),
    };
    let beside = names
        .iter()
        .map(PathBuf::as_path)
        .filter(|&it| it != game && it.parent() == game.parent());
    let (texts, others): (Vec<&Path>, Vec<&Path>) = beside.partition(is_text);
    let own = stem(game);
    let is_alone = others
        .iter()
        .all(|it| Format::of_path(it).is_none() || stem(it) == own);
    let is_its_own = |path: &&Path| {
        let rest = stem(path)
            .strip_prefix(&own)
            .map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()).to_owned());
        rest.is_some_and(|rest| rest.is_empty() || GENERAL_NAMES.contains(&&*rest))
    };
    let general = || texts.iter().copied().find(|it| is_alone && is_general(it));
    texts.iter().copied().find(is_its_own).or_else(general)
}
