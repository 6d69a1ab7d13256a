//! A whole cassette.

mod comparing;
mod items;
mod joining;
mod playing;
mod splicing;
mod tracks;

use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use zeddy_basic::listing::SourceMap;

pub(crate) use self::items::{Item, Origin};
pub(crate) use self::playing::Part;
pub use self::tracks::{State, Track};
use crate::damage::stored_damage;
use crate::format::stem;
use crate::signal::SECOND;
use crate::warnings::Warnings;
use crate::{Computer, Damage, Error, Format, Program};

/// The silence before a program, where the file does not say.
const PAUSE: u64 = SECOND;
/// The least silence before a program, which gives the one before it time to call LOAD.
const SHORTEST_PAUSE: u64 = SECOND / 5;

const NO_PROGRAM: &str =
    "it holds no ZX81 program, only a signal in some other format, such as a custom loader's";

/// A program, and where it is on its tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The program.
    pub program: Program,
    /// A position in the silence before it, from which LOAD finds it.
    pub start: u64,
    /// The position just after its last bit.
    pub end: u64,
    /// Where its first bit is in the recording that it was read from, if there was one.
    pub recorded_at: Option<u64>,
    /// The damaged program of which it is only what survives, if its file says so.
    pub damage: Option<Arc<Damage>>,
    pub(crate) origin: Origin,
}

impl Entry {
    /// An entry that has no place on a tape yet.
    pub(crate) fn of(program: Program) -> Self {
        Self {
            program,
            start: 0,
            end: 0,
            recorded_at: None,
            damage: None,
            origin: Origin::default(),
        }
    }

    /// What a message calls this copy of its program.
    fn copy(&self) -> String {
        self.origin.copy(self.recorded_at)
    }
}

/// The programs on a cassette, and its signal. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    /// Each with the position at which it starts.
    parts: Arc<Vec<(u64, Part)>>,
    entries: Arc<Vec<Entry>>,
    length: u64,
    pulses: Arc<OnceLock<Arc<[u32]>>>,
    damage: Arc<Vec<Damage>>,
    /// Bits that are not a program by themselves, but may complete one.
    pub(crate) unframed: Vec<Origin>,
    findings: Vec<String>,
    pub(crate) warnings: Warnings,
    pub(crate) notes: Vec<String>,
    pub(crate) format: Option<Format>,
    pub(crate) source_map: Option<SourceMap>,
}

impl Tape {
    /// A tape on which programs were saved one after another.
    pub fn of_programs(programs: impl IntoIterator<Item = Program>) -> Self {
        let mut tape = Self::default();
        for program in programs {
            tape.push_silence(PAUSE);
            tape.push_entry(Entry::of(program));
        }
        tape.with_final_pause()
    }

    /// The tape of a `.p` or `.o` file, whose program may be only what survives of a damaged one.
    /// It is named after its file.
    pub(crate) fn of_image_file(
        path: &Path,
        contents: &[u8],
        read: fn(&str, &[u8]) -> Result<Program, Error>,
    ) -> Result<Self, Error> {
        let program = read(&stem(path), contents)?;
        let Some(damage) = stored_damage(path, contents, &program) else {
            return Ok(Self::of_programs([program]));
        };
        let mut tape = Self::default();
        tape.warnings.push(damage.description.clone());
        Ok(tape.with_items([Item::Salvage(damage)]))
    }

    /// A tape from its signal and its programs, each with the start and end of its [`Entry`].
    pub fn of_signal(pulses: Arc<[u32]>, programs: Vec<(Program, u64, u64)>) -> Self {
        let entry = |(program, start, end)| Entry {
            start,
            end,
            ..Entry::of(program)
        };
        let mut tape = Self {
            entries: Arc::new(programs.into_iter().map(entry).collect()),
            pulses: Arc::new(Arc::clone(&pulses).into()),
            ..Self::default()
        };
        tape.push(Part::Signal(pulses));
        tape
    }

    /// The tape that had these entries, [`other_pulses`](Self::other_pulses) and length, without
    /// making its signal. Each program comes with the end of its [`Entry`].
    pub fn of_places(
        programs: impl IntoIterator<Item = (Program, u64)>,
        other_pulses: impl IntoIterator<Item = (u64, Arc<[u32]>)>,
        length: u64,
    ) -> Self {
        /// A stored position is cut down to this, which is years of tape, so that sums cannot overflow.
        const FARTHEST: u64 = 1 << 50;
        let programs = programs.into_iter().map(|(program, end)| {
            let part = Part::Program(program);
            (end.saturating_sub(part.length()), part)
        });
        let signals = other_pulses.into_iter();
        let signals = signals.map(|(start, pulses)| (start, Part::Signal(pulses)));
        let mut parts: Vec<(u64, Part)> = programs.chain(signals).collect();
        parts.sort_by_key(|&(start, _)| start);
        let mut tape = Self::default();
        for (start, part) in parts.into_iter().chain([(length, Part::Silence(0))]) {
            tape.push_silence(start.min(FARTHEST).saturating_sub(tape.length));
            tape.push(part);
        }
        tape
    }

    /// Whether two tapes are clones of one. It takes no time, unlike comparing what is on them.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.parts, &other.parts)
    }

    /// The programs in order, with their positions. A tape for a custom loader may have none.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The programs in order.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.entries.iter().map(|entry| &entry.program)
    }

    /// The programs that could not be read whole. They are not among the entries.
    pub fn damage(&self) -> &[Damage] {
        &self.damage
    }

    /// The stretches that hold something other than a whole program, such as a custom loader's data.
    pub fn other_signals(&self) -> Vec<Range<u64>> {
        let span = |(start, pulses)| start..start + Part::Signal(pulses).length();
        self.other_pulses().map(span).collect()
    }

    /// Where each of those stretches starts, and its durations of low, high, low and so on.
    pub fn other_pulses(&self) -> impl Iterator<Item = (u64, Arc<[u32]>)> {
        self.parts.iter().filter_map(|(start, part)| match part {
            Part::Signal(pulses) => Some((*start, Arc::clone(pulses))),
            _ => None,
        })
    }

    /// The time that it takes to play.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// What the user should be told about the file, its damage included, one line each.
    pub fn warnings(&self) -> &[String] {
        self.warnings.lines()
    }

    /// What has come of comparing its copies of a program, where that is nothing to warn of.
    pub fn findings(&self) -> &[String] {
        &self.findings
    }

    /// What the file says about itself, such as its publisher or its sample rate.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The format that the file turned out to have.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Where its lines are in the listing that it was built from, if it was.
    pub fn source_map(&self) -> Option<&SourceMap> {
        self.source_map.as_ref()
    }

    /// The first program, or why there is none.
    pub fn first_program(&self) -> Result<&Program, Error> {
        let warning = self.warnings().first();
        let why = self.damage.first().map(|it| &it.description).or(warning);
        let why = why.map_or(NO_PROGRAM, String::as_str);
        self.programs().next().ok_or_else(|| Error::invalid(why))
    }

    /// The same tape from one of its entries on.
    pub fn from_entry(&self, index: usize) -> Self {
        self.only_entries(index..usize::MAX)
    }

    /// The stretch of it from one of its entries up to a later one.
    pub fn only_entries(&self, indexes: Range<usize>) -> Self {
        let counted = self.items().scan(0, |passed, item| {
            *passed += usize::from(item.program().is_some());
            (*passed <= indexes.end).then_some((*passed, item))
        });
        let wanted = counted.skip_while(|&(passed, _)| passed <= indexes.start);
        self.remade(wanted.map(|(_, item)| item))
    }

    /// The same tape, with these in place of its warnings.
    #[must_use]
    pub fn with_warnings(mut self, warnings: Vec<String>) -> Self {
        self.warnings = Warnings::default();
        self.warnings.extend(warnings);
        self
    }

    /// The same tape with another program in place of its first.
    pub fn with_first_program(&self, program: Program) -> Self {
        let mut items: Vec<Item> = self.items().collect();
        match items.iter_mut().find(|it| it.program().is_some()) {
            Some(Item::Whole(whole)) => whole.program = program,
            Some(Item::Salvage(damage)) => damage.salvage = program,
            _ => {}
        }
        self.remade(items)
    }

    /// The same tape, with any salvaged program moved from its entries to its damage.
    pub fn without_salvage(&self) -> Self {
        if self.entries.iter().all(|entry| entry.damage.is_none()) {
            return self.clone();
        }
        self.clone().with_items(self.items().map(|item| match item {
            Item::Salvage(damage) => Item::Damaged(damage),
            other => other,
        }))
    }

    /// A tape from the same file that holds other things.
    pub(crate) fn remade(&self, items: impl IntoIterator<Item = Item>) -> Self {
        let mut tape = Self {
            warnings: self.warnings.clone(),
            findings: self.findings.clone(),
            format: self.format,
            source_map: self.source_map.clone(),
            ..Self::default()
        };
        items.into_iter().for_each(|item| tape.push_item(item));
        tape
    }

    pub(crate) fn parts(&self) -> impl DoubleEndedIterator<Item = &Part> {
        self.parts.iter().map(|(_, part)| part)
    }

    pub(crate) fn push(&mut self, part: Part) {
        match part {
            Part::Silence(duration) => self.push_silence(duration),
            Part::Program(program) => self.push_entry(Entry::of(program)),
            Part::Signal(_) => self.push_as_it_is(part),
        }
    }

    fn push_as_it_is(&mut self, part: Part) {
        let start = self.length;
        self.length += part.length();
        Arc::make_mut(&mut self.parts).push((start, part));
    }

    pub(crate) fn push_silence(&mut self, duration: u64) {
        match Arc::make_mut(&mut self.parts).last_mut() {
            Some((_, Part::Silence(earlier))) => {
                *earlier += duration;
                self.length += duration;
            }
            _ if duration > 0 => self.push_as_it_is(Part::Silence(duration)),
            _ => {}
        }
    }

    pub(crate) fn push_damage(&mut self, damage: Damage) {
        let position = self.length;
        Arc::make_mut(&mut self.damage).push(Damage { position, ..damage });
    }

    /// Puts a program on the tape, and gives its entry the start and end that it gets there.
    pub(crate) fn push_entry(&mut self, mut entry: Entry) {
        let is_first = matches!(self.parts[..], [] | [(_, Part::Silence(_))]);
        // A ZX80 wants half a second of silence before it listens.
        let wants_pause = is_first || entry.program.computer() == Computer::Zx80;
        let silence = self.pause_for(if wants_pause { PAUSE } else { SHORTEST_PAUSE });
        entry.start = self.length - silence.min(PAUSE);
        self.push_as_it_is(Part::Program(entry.program.clone()));
        entry.end = self.length;
        Arc::make_mut(&mut self.entries).push(entry);
    }

    /// Makes the tape end in at least so much silence, and returns how much it ends in.
    fn pause_for(&mut self, least: u64) -> u64 {
        let silence = match self.parts.last() {
            Some(&(_, Part::Silence(silence))) => silence,
            _ => 0,
        };
        self.push_silence(least.saturating_sub(silence));
        silence.max(least)
    }

    /// The tape with a second of silence at its end, at least.
    pub(crate) fn with_final_pause(mut self) -> Self {
        self.pause_for(PAUSE);
        self
    }

    /// Gives the programs that came without any name a title, such as their file's.
    pub(crate) fn title_unnamed_programs(&mut self, title: &str) {
        let entries = Arc::make_mut(&mut self.entries).iter_mut();
        let parts = Arc::make_mut(&mut self.parts).iter_mut();
        let played = parts.filter_map(|(_, part)| match part {
            Part::Program(program) => Some(program),
            _ => None,
        });
        for program in entries.map(|entry| &mut entry.program).chain(played) {
            if !program.has_own_name() && program.title().trim().is_empty() {
                *program = program.clone().titled(title);
            }
        }
    }

    /// The tape, unless it has nothing on it.
    pub(crate) fn unless_blank(mut self, why: &str) -> Result<Self, Error> {
        if self.damage.is_empty() && self.parts().all(|part| matches!(part, Part::Silence(_))) {
            return Err(Error::invalid(why));
        }
        if self.entries.is_empty() && self.warnings().is_empty() {
            self.warnings.push(NO_PROGRAM.to_owned());
        }
        Ok(self.with_final_pause())
    }
}
