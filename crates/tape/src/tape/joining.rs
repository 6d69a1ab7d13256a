//! Puts a whole program in place of each faulty copy: a clean copy if there is one, or else what
//! the faulty ones make together.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use super::comparing::TWO_VERSIONS;
use super::{Entry, Item, Origin, PAUSE, Part, Tape};
use crate::Program;
use crate::damage::{ClearBits, Failure, Joined, Joiner, are_named_alike};
use crate::phrases::listed;
use crate::program::subject;

/// The copies of a program that are tried together.
const MOST_COPIES: usize = 8;
/// The programs on each side that are looked at for a copy.
const REACH: usize = 256;

/// A copy with a fault.
struct Faulty {
    /// Its index among the items. Bits that are not known to be a program have none.
    item: Option<usize>,
    clear_bits: Arc<ClearBits>,
    origin: Origin,
    /// What it turned out to be a copy of, and the line that says how that is known.
    whole: Option<(Program, String)>,
    /// Why it is still damaged, although there is another copy.
    why_not: Option<String>,
}

impl Faulty {
    /// The copy from an origin, if it has a fault.
    fn new(item: Option<usize>, origin: Origin) -> Option<Self> {
        Some(Self {
            item,
            clear_bits: origin.clear_bits.clone()?,
            origin,
            whole: None,
            why_not: None,
        })
    }

    fn copy(&self) -> String {
        // A damaged file with no record has no time.
        let time = Some(self.clear_bits.recorded_at).filter(|&time| time > 0);
        self.origin.copy(time)
    }

    fn differs_from(&self, other: &str, spot: &str) -> String {
        let (subject, copy) = (self.clear_bits.subject(), self.copy());
        format!("{subject}: {copy} and {other} first differ at {spot}; {TWO_VERSIONS}")
    }
}

impl Tape {
    /// Returns whether it has changed any item.
    pub(super) fn join_copies(&mut self, items: &mut Vec<Item>) -> bool {
        let (mut faulty, mut joiner) = (Vec::new(), Joiner::default());
        for (index, item) in items.iter().enumerate() {
            faulty.extend(match item {
                Item::Whole(whole) => Faulty::new(Some(index), whole.origin.clone()),
                Item::Damaged(it) | Item::Salvage(it) => {
                    Faulty::new(Some(index), Origin::of_damage(it))
                }
                Item::Other(_) => None,
            });
        }
        let unframed = self.unframed.drain(..);
        faulty.extend(unframed.filter_map(|origin| Faulty::new(None, origin)));
        let wholes = items.iter().filter_map(Item::whole);
        let (clean, doubtful): (Vec<_>, Vec<_>) =
            wholes.partition(|it| it.origin.clear_bits.is_none());

        self.match_with_whole(faulty.iter_mut(), &clean, &mut joiner);
        self.join_faulty(&mut faulty, &mut joiner);
        let is_damaged = |it: &&mut Faulty| {
            it.item
                .is_some_and(|it| !matches!(items[it], Item::Whole(_)))
        };
        self.match_with_whole(faulty.iter_mut().filter(is_damaged), &doubtful, &mut joiner);

        for copy in faulty.iter_mut().filter(is_damaged) {
            if copy.whole.is_none() {
                self.warnings.extend(copy.why_not.take());
            }
        }
        faulty.retain(|it| it.whole.is_some());
        for warning in faulty.iter().filter_map(|it| it.origin.warning.as_ref()) {
            self.warnings.withdraw(warning);
        }
        replace(items, &faulty);
        !faulty.is_empty()
    }

    /// Finds the faulty copies that are of one of some whole programs.
    fn match_with_whole<'a>(
        &mut self,
        faulty: impl Iterator<Item = &'a mut Faulty>,
        wholes: &[&Entry],
        joiner: &mut Joiner,
    ) {
        let mut by_size: HashMap<usize, Vec<&Entry>> = HashMap::new();
        for &whole in wholes {
            let size = whole.program.image().len();
            by_size.entry(size).or_default().push(whole);
        }
        for copy in faulty.filter(|it| it.whole.is_none()) {
            let like = match copy.clear_bits.size() {
                Some(size) => by_size.get(&size).map_or(&[][..], Vec::as_slice),
                None => wholes,
            };
            let is_its_whole = |it: &&&Entry| {
                let outcome = joiner.check_copy(&it.program, &copy.clear_bits);
                if let Err(Failure::Differs(_, spot)) = &outcome
                    && copy.clear_bits.size().is_some()
                    && are_named_alike(&copy.clear_bits.name, it.program.name())
                {
                    copy.why_not = Some(copy.differs_from(&it.copy(), spot));
                }
                outcome.is_ok()
            };
            let Some(whole) = like.iter().take(REACH).find(is_its_whole) else {
                continue;
            };
            let (name, program) = (&copy.clear_bits.name, &whole.program);
            let is_named = program.has_own_name() && are_named_alike(name, program.name());
            let renamed = if is_named || name.is_empty() {
                None
            } else {
                copy.clear_bits.program(program.image())
            };
            let program = renamed.unwrap_or_else(|| program.clone());
            let how = format!(
                "{} is taken from {}, as {} is faulty; they agree wherever both are clear",
                subject(&program.title(), copy.clear_bits.basic),
                whole.copy(),
                copy.copy()
            );
            self.warnings.push(how.clone());
            copy.whole = Some((program, how));
        }
    }

    fn join_faulty(&mut self, faulty: &mut [Faulty], joiner: &mut Joiner) {
        for first in 0..faulty.len() {
            let seed = &faulty[first];
            if seed.whole.is_some() || seed.clear_bits.size().is_none() {
                continue;
            }
            let near = (first + 1..faulty.len().min(first + REACH))
                .chain(first.saturating_sub(REACH)..first);
            let like = near.filter(|&it| {
                faulty[it].whole.is_none() && seed.clear_bits.is_like(&faulty[it].clear_bits)
            });
            let group: Vec<usize> = [first].into_iter().chain(like).take(MOST_COPIES).collect();
            let clear_bits: Vec<&ClearBits> =
                group.iter().map(|&it| &*faulty[it].clear_bits).collect();
            let joined = match joiner.join(&clear_bits) {
                Ok(joined) => joined,
                // One explanation is enough for all the copies.
                Err(_) if group.iter().any(|&it| faulty[it].why_not.is_some()) => continue,
                Err(failure) => {
                    faulty[first].why_not = match failure {
                        Failure::Differs(index, spot) => {
                            let other = &faulty[group[index.max(1)]];
                            let has_start = other.clear_bits.size().is_some();
                            has_start.then(|| seed.differs_from(&other.copy(), &spot))
                        }
                        Failure::Lacks(spot) => Some(format!(
                            "{}: its copies agree as far as {spot}, which none of them has",
                            seed.clear_bits.subject()
                        )),
                        Failure::Unproven => None,
                    };
                    continue;
                }
            };
            let used = || joined.copies.iter().map(|it| group[it.index]);
            let copies: Vec<&Faulty> = used().map(|it| &faulty[it]).collect();
            let how = join_report(&joined, &copies);
            used().for_each(|it| faulty[it].whole = Some((joined.program.clone(), how.clone())));
            self.warnings.push(how);
        }
    }
}

/// Puts each faulty copy's whole program in its place, unless it was damaged and its file has that.
fn replace(items: &mut Vec<Item>, faulty: &[Faulty]) {
    let mut damaged = HashMap::new();
    for copy in faulty {
        let (Some(index), Some((program, how))) = (copy.item, copy.whole.clone()) else {
            continue;
        };
        let mut whole = Entry::of(program);
        whole.origin = copy.origin.borrowed(how);
        if let Item::Whole(doubtful) = &mut items[index] {
            whole.recorded_at = doubtful.recorded_at;
            *doubtful = whole;
        } else {
            whole.recorded_at = Some(copy.clear_bits.recorded_at);
            damaged.insert(index, whole);
        }
    }
    let key = |it: &Entry| (it.origin.file.clone(), it.program.tape_bytes());
    let mut there: HashSet<_> = items.iter().filter_map(Item::whole).map(key).collect();
    let all = std::mem::take(items).into_iter().enumerate();
    *items = Vec::from_iter(all.flat_map(|(index, item)| match damaged.remove(&index) {
        None => vec![item],
        Some(whole) if there.insert(key(&whole)) => {
            vec![Item::Whole(whole), Item::Other(Part::Silence(PAUSE))]
        }
        Some(_) => Vec::new(),
    }));
}

/// Which bytes of a joined program came from where.
fn join_report(joined: &Joined, copies: &[&Faulty]) -> String {
    let program = &joined.program;
    let addresses = |run: &Range<usize>| {
        let [first, last] = [run.start, run.end - 1].map(|it| program.address() + it as u16);
        match program.part_at(last) {
            Some(part) if run.end < program.image().len() => {
                format!("{first} to {last} (in {part})")
            }
            _ => format!("{first} to {last}"),
        }
    };
    let mut sources = Vec::new();
    for (share, copy) in joined.copies.iter().zip(copies) {
        if !share.bytes.is_empty() {
            let runs = listed(share.bytes.iter().map(addresses));
            sources.push(format!("addresses {runs} from {}", copy.copy()));
        }
    }
    let flaw = program.flaw().map(|flaw| format!("; but {flaw}"));
    format!(
        "{} is whole, joined from {} faulty copies that agree wherever they overlap: {}{}",
        program.subject(),
        copies.len(),
        sources.join("; "),
        flaw.unwrap_or_default()
    )
}
