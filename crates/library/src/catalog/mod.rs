//! Describes every program in some recordings, tapes, zips and folders, and makes a site of them.
//!
//! [`sources`] and [`strangers`] read the files. [`facts`] tries each program, with [`ram`] for the memory that it
//! needs. [`site`] writes the [`pages`], [`index`] and [`faults`] into a [`folder`].

mod facts;
mod faults;
mod folder;
mod index;
mod opening;
mod pages;
mod parallel;
mod picture;
mod ram;
mod record;
mod site;
mod sounds;
mod sources;
mod strangers;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zeddy_host::Runner;
use zeddy_session::{LaunchError, Setup};
use zeddy_tape::{State, Tape, Track};

use crate::comparing::{Likeness, Outline};
use crate::needs::plain_machine;
use crate::trial::Length;
use crate::{Findings, LibraryError};
use facts::Facts;
pub use facts::machine_code;
pub use opening::{SourceFile, files_at, read_tape};
use parallel::Workers;
pub use parallel::{Progress, Stage};
pub use record::{Record, ToJson};
pub use site::Site;
use sounds::Sounds;
use sources::Side;
use strangers::Stranger;

/// Several times as many as were ever published. All their images are kept in memory.
const MOST_PROGRAMS: usize = 10_000;

/// Why there is no catalogue. It prints as one line that names the path and the cause.
pub type CatalogError = LibraryError;

/// What a catalogue has come to.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The state of each program.
    pub states: Vec<State>,
    /// The programs that have the same lines as another.
    pub same: usize,
    /// Those of the rest that are near another.
    pub near: usize,
    /// The site's files that were written.
    pub written: usize,
    /// Those that were right already.
    pub unchanged: usize,
    /// Those from an earlier run that are no longer wanted.
    pub removed: usize,
    /// Those that could not be written, since a file that is not the catalogue's has the name.
    pub in_the_way: Vec<PathBuf>,
    /// What else the user should be told, a line each.
    pub warnings: Vec<String>,
}

impl Tally {
    /// How many programs there are, and how many in each state, as a phrase.
    pub fn counted(states: &[State]) -> String {
        let count = |state: State| {
            let count = states.iter().filter(|&&it| it == state).count();
            (count > 0).then(|| format!("{count} {state}"))
        };
        let all = [State::Whole, State::Joined, State::Doubtful, State::Damaged];
        let counts = Vec::from_iter(all.into_iter().filter_map(count)).join(", ");
        let plural = if states.len() == 1 { "" } else { "s" };
        format!("{} program{plural}: {counts}", states.len())
    }
}

/// Programs that have been read, in the order of their sources.
pub struct Catalog {
    /// The machine that they are tried on.
    setup: Setup,
    workers: Workers,
    sides: Vec<Side>,
    /// For each program, its side and its place among that side's tracks.
    places: Vec<(usize, usize)>,
    /// The programs that these are compared with, besides each other.
    strangers: Vec<Stranger>,
    likeness: Likeness,
    sounds: Option<Arc<Sounds>>,
    failures: Vec<String>,
    warnings: Vec<String>,
}

/// One of a catalogue's programs.
#[derive(Clone, Copy)]
struct Item<'a> {
    /// From 0.
    place: usize,
    side: &'a Side,
    track: Track<'a>,
}

impl Catalog {
    /// Reads files and folders, and compares their programs with each other and with those at
    /// `against`. A site that it is for has its own files passed over. The setup supplies the files,
    /// the user's ROMs and the way to read.
    pub fn read(
        sources: &[PathBuf],
        against: &[PathBuf],
        site: Option<&Site>,
        setup: &Setup,
        runner: Arc<dyn Runner>,
        progress: Progress,
    ) -> Result<Self, CatalogError> {
        let workers = Workers { runner, progress };
        let is_own = |path: &Path| site.is_some_and(|site| site.has_written(path));
        let mut files = Vec::new();
        for source in sources {
            let found = files_at(&setup.files, source)?.into_iter();
            files.extend(found.filter(|file| file.path == *source || !is_own(&file.path)));
        }
        let others = strangers::find(against, &files, &is_own, setup)?;

        let sounds = site.map(|_| Arc::new(Sounds::new(&*setup.files)));
        let (sides, failures) = sources::read_sides(files, setup, &workers, sounds.clone())?;
        let counts = sides.iter().map(|side| side.tape.tracks().count());
        let places = (0..)
            .zip(counts)
            .flat_map(|(side, count)| (0..count).map(move |it| (side, it)));
        let places: Vec<(usize, usize)> = places.collect();
        let strangers = strangers::read(others, setup, &workers)?;
        let tracks = sides.iter().flat_map(|side| side.tape.tracks());
        let own = tracks.map(|track| Outline::of(track.program));
        let warnings = sides
            .iter()
            .flat_map(Side::warnings)
            .chain(strangers.warning);
        Ok(Self {
            setup: plain_machine(setup),
            likeness: Likeness::of(own.chain(strangers.outlines)),
            warnings: warnings.collect(),
            workers,
            sides,
            places,
            strangers: strangers.programs,
            sounds,
            failures,
        })
    }

    /// Whether it has no program, not even a damaged one.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Whether it has a program that LOAD can take.
    pub fn has_program_to_load(&self) -> bool {
        self.sides.iter().any(|it| !it.tape.entries().is_empty())
    }

    /// Why each file that does not open does not, a line each.
    pub fn failures(&self) -> &[String] {
        &self.failures
    }

    /// What is doubtful or damaged in the files that do, a line each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Tries each program, and gives one JSON array of what is known of them.
    pub fn into_json(self, to_json: ToJson) -> Result<String, CatalogError> {
        let records = Arc::new(self).for_each_item(|catalog, item| {
            Ok(Record::of(catalog, item, &Facts::of(item, &catalog.setup)))
        })?;
        Ok(record::to_json(&records, to_json))
    }

    fn item(&self, place: usize) -> Item<'_> {
        let (side, track) = self.places[place];
        let side = &self.sides[side];
        let track = side.tape.tracks().nth(track).expect("it was counted");
        Item { place, side, track }
    }

    fn for_each_item<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl Fn(&Self, Item) -> Result<T, CatalogError> + Send + Sync + 'static,
    ) -> Result<Vec<T>, CatalogError> {
        let (catalog, sizes) = (self.clone(), vec![1; self.places.len()]);
        self.workers.each(Stage::Trying, sizes, move |place, _| {
            work(&catalog, catalog.item(place))
        })
    }
}

/// What each of a tape's first programs needs beyond a plain 16K machine with the built-in firmware,
/// and why, a line each. They are tried side by side. The setup supplies the files, the user's ROMs
/// and the advice.
pub fn needs_of_each(
    tape: &Tape,
    count: usize,
    setup: &Setup,
    runner: Arc<dyn Runner>,
) -> Result<Vec<Result<Vec<String>, LaunchError>>, CatalogError> {
    let (tape, plain, progress) = (tape.clone(), plain_machine(setup), Arc::new(|_, _, _| {}));
    let sizes = vec![1; count.min(tape.entries().len())];
    Workers { runner, progress }.each(Stage::Trying, sizes, move |index, _| {
        let findings = Findings::of_tape(&tape.from_entry(index), None, &plain, Length::Thorough);
        Ok(findings.map(|it| it.reasons))
    })
}

/// A line about a file.
fn about(path: &Path, text: impl Display) -> String {
    format!("{}: {text}", path.display())
}
