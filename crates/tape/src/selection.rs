//! Finds the program that a user asks for, by its number or by some of its name.

use crate::tape::Item;
use crate::{Error, Tape};

/// Which of a file's programs are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Selection<'a> {
    /// All of them. The games in an archive are put on one tape, one after another.
    #[default]
    Everything,
    /// A whole tape, or the first game in an archive.
    FirstGame,
    /// A tape from the program with this number or name on, or that game in an archive.
    From(&'a str),
    /// Just the program with this number or name, or that game in an archive.
    Only(&'a str),
}

impl Selection<'_> {
    /// What is wanted of a single tape.
    pub fn apply(self, tape: Tape) -> Result<Tape, Error> {
        let (Self::From(wanted) | Self::Only(wanted)) = self else {
            return Ok(tape);
        };
        let programs: Vec<Item> = tape.items().filter(|it| it.title().is_some()).collect();
        let titles: Vec<String> = programs.iter().filter_map(Item::title).collect();
        let mut found = matches(wanted, &titles);
        // If all the matches are copies of one program, a whole one is taken without asking.
        if found.iter().all(|&index| titles[index] == titles[found[0]]) {
            found.sort_by_key(|&index| programs[index].program().is_none());
            found.truncate(1);
        }
        let index = the_one(wanted, &found, &titles, "tape")?;
        let entry = programs[..index].iter().filter_map(Item::program).count();
        Ok(match (self, &programs[index]) {
            (Self::From(_), item) if item.program().is_some() => tape.from_entry(entry),
            (_, item) => tape.remade([item.clone()]).with_final_pause(),
        })
    }
}

impl Tape {
    /// Its programs, by number and name, as a phrase for a message.
    pub fn contents(&self) -> String {
        contents(&Vec::from_iter(self.items().filter_map(|it| it.title())))
    }
}

/// The indexes of the titles that match best: by number, or else by name.
pub(crate) fn matches(wanted: &str, titles: &[String]) -> Vec<usize> {
    match wanted.parse::<usize>() {
        Ok(number) if (1..=titles.len()).contains(&number) => vec![number - 1],
        // A number past the last is more likely a slip than part of a longer word.
        Ok(_) => matches_within(wanted, titles, 3),
        Err(_) => matches_by_name(wanted, titles),
    }
}

/// Those that match in the first of these ways: exactly, but for punctuation, in whole words, anywhere.
pub(crate) fn matches_by_name(wanted: &str, titles: &[String]) -> Vec<usize> {
    matches_within(wanted, titles, usize::MAX)
}

fn matches_within(wanted: &str, titles: &[String], most_ways: usize) -> Vec<usize> {
    let spaced = |text: &str| format!(" {} ", words(text).join(" "));
    let (in_words, run_together) = (spaced(wanted), words(wanted).concat());
    let has_words = !run_together.is_empty();
    let ways: [&dyn Fn(&str) -> bool; 4] = [
        &|title| title.trim().eq_ignore_ascii_case(wanted.trim()),
        &|title| has_words && words(title).concat() == run_together,
        &|title| has_words && spaced(title).contains(&in_words),
        &|title| has_words && words(title).concat().contains(&run_together),
    ];
    let mut found = ways.into_iter().take(most_ways).map(|is_match| {
        let indexes = (0..titles.len()).filter(|&index| is_match(&titles[index]));
        indexes.collect::<Vec<usize>>()
    });
    found.find(|found| !found.is_empty()).unwrap_or_default()
}

/// The runs of letters and digits in a name, in lower case.
pub(crate) fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// The only match, or an error that lists the choices.
pub(crate) fn the_one(
    wanted: &str,
    found: &[usize],
    titles: &[String],
    holder: &str,
) -> Result<usize, Error> {
    const MOST_LISTED: usize = 40;
    match found {
        [index] => Ok(*index),
        [] => Err(Error::Invalid(format!(
            "there is no program {wanted}; the {holder} holds {}",
            contents(titles)
        ))),
        _ => Err(Error::Invalid(format!(
            "{} programs match {wanted} ({}); choose one by its number",
            found.len(),
            numbered(found.iter().copied(), titles, MOST_LISTED)
        ))),
    }
}

pub(crate) fn contents(titles: &[String]) -> String {
    const MOST_LISTED: usize = 8;
    let list = numbered(0..titles.len(), titles, MOST_LISTED);
    match titles.len() {
        0 => "none".to_owned(),
        1 => format!("only {list}"),
        count => format!("{count} programs ({list})"),
    }
}

fn numbered(
    indexes: impl ExactSizeIterator<Item = usize>,
    titles: &[String],
    most: usize,
) -> String {
    let more = (indexes.len() > most).then(|| "...".to_owned());
    let name = |index: usize| format!("{} \"{}\"", index + 1, titles[index]);
    let names: Vec<String> = indexes.take(most).map(name).chain(more).collect();
    names.join(", ")
}
