//! Says whether the whole copies of a program agree. With no checksum, that is the only proof.

use std::collections::HashMap;

use super::{Entry, Item, Tape};
use crate::damage::are_named_alike;
use crate::phrases::listed;
use crate::{Program, header};

/// The earlier programs of its size that each is compared with.
const MOST_COMPARED: usize = 8;
/// One fault that nobody heard changes no more bytes than this.
const MOST_IN_A_SLIP: usize = 2;

pub(super) const TWO_VERSIONS: &str = "one is misread, or they are two versions";

impl Tape {
    /// Returns whether it has changed any item.
    pub(super) fn compare_copies(&mut self, items: &mut [Item]) -> bool {
        let wholes = items.iter_mut().filter_map(|item| match item {
            Item::Whole(whole) if !whole.origin.is_borrowed => Some(whole),
            _ => None,
        });
        let mut wholes: Vec<&mut Entry> = wholes.collect();
        let mut votes: HashMap<Vec<u8>, usize> = HashMap::new();
        for whole in &wholes {
            *votes.entry(saved(&whole.program).to_vec()).or_default() += 1;
        }
        let evidence = |it: &Entry| (votes[saved(&it.program)], it.origin.warning.is_none());
        let (mut by_size, mut has_changed) = (HashMap::<usize, Vec<usize>>::new(), false);
        for index in 0..wholes.len() {
            let size = wholes[index].program.image().len();
            let earlier = by_size.entry(size).or_default();
            let near = earlier.iter().rev().take(MOST_COMPARED);
            let copies = near.filter_map(|&it| Some((it, differences(wholes[it], wholes[index])?)));
            let closest = copies.min_by_key(|(it, addresses)| (addresses.len(), *it));
            earlier.push(index);
            if let Some((other, addresses)) = closest
                && let Ok([first, second]) = wholes.get_disjoint_mut([other, index])
            {
                // Copies in one file get no votes, since the author may just have saved one version twice.
                let is_better = if first.origin.file == second.origin.file {
                    evidence(second).1 && !evidence(first).1
                } else {
                    evidence(second) > evidence(first)
                };
                has_changed |= self.compare(first, second, &addresses, is_better);
            }
        }
        has_changed
    }

    fn compare(
        &mut self,
        first: &mut Entry,
        second: &mut Entry,
        addresses: &[u16],
        is_second_better: bool,
    ) -> bool {
        let subject = first.program.subject();
        let copies = format!("{subject}: {} and {}", first.copy(), second.copy());
        if addresses.is_empty() {
            let agreement = if first.program.image() == second.program.image() {
                "agree in every byte"
            } else {
                "agree, but for system variables, which change between two SAVEs"
            };
            self.findings.push(format!("{copies} {agreement}"));
            return false;
        }
        let places = addresses.iter().map(|&it| first.program.place(it));
        let plural = if addresses.len() == 1 { "" } else { "es" };
        let differ = format!("{copies} differ at address{plural} {}", listed(places));
        let is_slip = |it: &Entry, other: &Entry| {
            it.recorded_at.is_some()
                && addresses.len() <= MOST_IN_A_SLIP
                && oddity(&it.program) > oddity(&other.program)
        };
        let (worse, better) = match (is_slip(first, second), is_slip(second, first)) {
            (true, _) => (first, second),
            (_, true) => (second, first),
            _ if is_second_better => {
                self.warnings.push(format!(
                    "{differ}; {} has the better evidence, and is put first",
                    second.copy()
                ));
                std::mem::swap(first, second);
                return true;
            }
            _ => {
                self.warnings.push(format!("{differ}; {TWO_VERSIONS}"));
                return false;
            }
        };
        if let Some(warning) = &worse.origin.warning {
            self.warnings.withdraw(warning);
        }
        let how = format!(
            "{differ}; only {} keeps BASIC's rules there, and is taken",
            better.copy()
        );
        self.warnings.push(how.clone());
        worse.origin = worse.origin.borrowed(how);
        worse.program = worse.program.with_image(better.program.image());
        true
    }
}

/// An image without its system variables.
fn saved(program: &Program) -> &[u8] {
    let system = header::system_size(program.memory().basic());
    let rest = program.image().get(system..);
    rest.filter(|it| !it.is_empty()).unwrap_or(program.image())
}

/// The addresses at which two programs of one size differ, if they are copies and one was recorded.
fn differences(first: &Entry, second: &Entry) -> Option<Vec<u16>> {
    first.recorded_at.or(second.recorded_at)?;
    let (ours, theirs) = (saved(&first.program), saved(&second.program));
    let is_one_file = first.origin.file == second.origin.file;
    let both = || [first, second].into_iter();
    if is_one_file && first.recorded_at == second.recorded_at {
        return None;
    }
    let are_named = both().all(|it| it.program.has_own_name());
    let are_likely_copies = if are_named {
        are_named_alike(first.program.name(), second.program.name())
    } else {
        // With no name to go by, the same size is enough if either may have been misread.
        both().any(|it| it.origin.warning.is_some())
    };
    if are_named && is_one_file && !are_likely_copies {
        return None;
    }
    let most = if are_likely_copies {
        ours.len()
    } else {
        ours.len() / 50
    };
    let start = usize::from(first.program.address()) + first.program.image().len() - ours.len();
    let pairs = (start..).zip(ours.iter().zip(theirs));
    let addresses = pairs
        .filter(|(_, (a, b))| a != b)
        .map(|(address, _)| address as u16);
    Some(Vec::from_iter(addresses)).filter(|it| it.len() <= most.max(MOST_IN_A_SLIP))
}

fn oddity(program: &Program) -> (bool, usize) {
    (program.flaw().is_some(), program.odd_lines().count())
}
