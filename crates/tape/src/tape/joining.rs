//! Splices tapes, and makes one whole program of the damaged copies on them.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::{Damage, Entry, PAUSE, Part, Tape};
use crate::decode::{Joined, Joiner, Remains};
use crate::{Computer, Program, Time, header};

/// The copies of a program that are tried together.
const MOST_COPIES: usize = 8;
/// The faulty programs on each side that are looked at for a copy.
const REACH: usize = 256;
/// The runs of addresses that are named for each copy.
const MOST_RUNS_NAMED: usize = 20;

/// A program with a fault, and what was heard of it.
#[derive(Clone, Debug)]
pub(crate) struct Faulty {
    remains: Arc<Remains>,
    fault: Fault,
    /// Its own part if it has one, or else the part before which it belongs.
    part: usize,
    warning: Option<String>,
    file: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// It is among the entries, but some of its bits may be wrong.
    Doubtful,
    /// It is among the damage.
    Damaged,
    /// It is not known to be a program.
    Unframed,
}

impl Tape {
    pub(crate) const MOST_NOTES: usize = 100;

    /// Notes a fault in the program that has just been pushed, or in one that is left out here.
    pub(crate) fn push_fault(
        &mut self,
        fault: Fault,
        remains: Arc<Remains>,
        warning: Option<String>,
    ) {
        self.warnings.extend(warning.clone());
        self.faulty.push(Faulty {
            remains,
            fault,
            part: self.parts.len() - usize::from(fault == Fault::Doubtful),
            warning,
            file: None,
        });
    }

    pub(crate) fn push_damage(&mut self, damage: Damage, remains: Arc<Remains>) {
        self.push_fault(Fault::Damaged, remains, Some(damage.description.clone()));
        Arc::make_mut(&mut self.damage).push(damage);
    }

    /// Splices another tape on. Its warnings then begin with the name of its file, if one is given.
    pub(crate) fn append(&mut self, other: Self, file: Option<&Path>) {
        let file = file.map(|file| file.display().to_string());
        let prefix = file
            .as_ref()
            .map_or(String::new(), |file| format!("{file}: "));
        self.faulty
            .extend(other.faulty.into_iter().map(|it| Faulty {
                part: it.part + self.parts.len(),
                warning: it.warning.map(|warning| format!("{prefix}{warning}")),
                file: it.file.or(file.clone()),
                ..it
            }));
        Arc::make_mut(&mut self.damage).extend(other.damage.iter().map(|it| Damage {
            description: format!("{prefix}{}", it.description),
            ..it.clone()
        }));
        Arc::make_mut(&mut self.entries).extend(other.entries.iter().map(|it| Entry {
            start: it.start + self.length,
            end: it.end + self.length,
            ..it.clone()
        }));
        let parts = other.parts.iter().cloned();
        Arc::make_mut(&mut self.parts).extend(parts.map(|(start, it)| (start + self.length, it)));
        self.length += other.length;
        self.warnings.append(other.warnings, &prefix);
        let room = (Self::MOST_NOTES + 1).saturating_sub(self.notes.len());
        self.notes.extend(other.notes.into_iter().take(room));
        self.format = self.format.or(other.format);
    }

    /// The tape as users get it, once there is nothing more to splice on.
    pub(crate) fn completed(mut self) -> Self {
        let faulty = std::mem::take(&mut self.faulty);
        let mut tape = self.with_copies_joined(&faulty);
        let is_lambda = |program: &&Program| program.computer() == Computer::Lambda;
        let lambdas = tape.programs().filter(is_lambda).map(|program| {
            let (title, computer) = (program.title(), program.computer());
            format!("\"{title}\" is a program for the {computer}, a clone with a BASIC of its own")
        });
        let lambdas: Vec<String> = lambdas.collect();
        tape.warnings.extend(lambdas);
        tape.warnings.close();
        if tape.notes.len() > Self::MOST_NOTES {
            tape.notes.truncate(Self::MOST_NOTES);
            tape.notes.push("and more".to_owned());
        }
        tape
    }

    /// The tape with each program only once, as two recordings of one cassette have them all twice.
    pub(crate) fn without_repeats(self) -> Self {
        let mut seen = HashSet::new();
        self.rebuilt(|_, part| match part {
            Part::Program(program) if !seen.insert(program.tape_bytes()) => Vec::new(),
            _ => vec![(part.clone(), None)],
        })
    }

    /// The tape with each part replaced by any number. A program without a time keeps that of the part.
    fn rebuilt(self, mut replace: impl FnMut(usize, &Part) -> Vec<(Part, Option<u64>)>) -> Self {
        let (parts, entries) = (Arc::clone(&self.parts), Arc::clone(&self.entries));
        let mut tape = Self {
            parts: Arc::default(),
            entries: Arc::default(),
            length: 0,
            ..self
        };
        let mut entries = entries.iter();
        let parts = parts.iter().map(|(_, part)| part);
        for (index, part) in parts.chain([&Part::Silence(0)]).enumerate() {
            let is_program = matches!(part, Part::Program(_));
            let entry = is_program.then(|| entries.next()).flatten();
            for (part, recorded_at) in replace(index, part) {
                tape.push(part, recorded_at.or(entry.and_then(|it| it.recorded_at)));
            }
        }
        tape.finished()
    }

    fn with_copies_joined(mut self, faulty: &[Faulty]) -> Self {
        let doubtful = faulty.iter().filter(|it| it.fault == Fault::Doubtful);
        let doubtful: HashSet<usize> = doubtful.map(|it| it.part).collect();
        let sound = self
            .parts()
            .enumerate()
            .filter_map(|(index, part)| match part {
                Part::Program(it) if !doubtful.contains(&index) => {
                    Some((it.title(), it.image().len()))
                }
                _ => None,
            });
        let sound: HashSet<(String, usize)> = sound.collect();

        let (mut joiner, mut is_used) = (Joiner::default(), vec![false; faulty.len()]);
        let (mut replaced, mut inserted) = (HashMap::new(), HashMap::<usize, Vec<_>>::new());
        for (first, seed) in faulty.iter().enumerate() {
            let size = seed.remains.size();
            if is_used[first]
                || size.is_none_or(|size| sound.contains(&(seed.remains.title(), size)))
            {
                continue;
            }
            let near = (first + 1..faulty.len().min(first + REACH))
                .chain(first.saturating_sub(REACH)..first);
            let like = near.filter(|&it| !is_used[it] && seed.remains.is_like(&faulty[it].remains));
            let group: Vec<usize> = [first].into_iter().chain(like).take(MOST_COPIES).collect();
            let remains: Vec<&Remains> = group.iter().map(|&it| &*faulty[it].remains).collect();
            let Some(joined) = joiner.join(&remains) else {
                continue;
            };
            let copies: Vec<&Faulty> = joined
                .copies
                .iter()
                .map(|it| &faulty[group[it.index]])
                .collect();
            joined
                .copies
                .iter()
                .for_each(|it| is_used[group[it.index]] = true);
            self.withdraw(&copies);
            self.warnings.push(account(&joined, &copies));
            let whole = copies.iter().filter(|it| it.fault == Fault::Doubtful);
            replaced.extend(whole.clone().map(|it| (it.part, joined.program.clone())));
            if whole.count() == 0 {
                let program = (
                    Part::Program(joined.program),
                    Some(seed.remains.recorded_at()),
                );
                inserted
                    .entry(seed.part)
                    .or_default()
                    .extend([program, (Part::Silence(PAUSE), None)]);
            }
        }
        if replaced.is_empty() && inserted.is_empty() {
            return self;
        }
        self.rebuilt(|index, part| {
            let mut parts = inserted.remove(&index).unwrap_or_default();
            parts.push((
                replaced.remove(&index).map_or(part.clone(), Part::Program),
                None,
            ));
            parts
        })
    }

    /// Takes back what was said of the copies of a program that is now whole.
    fn withdraw(&mut self, copies: &[&Faulty]) {
        for warning in copies.iter().filter_map(|copy| copy.warning.as_ref()) {
            self.warnings.withdraw(warning);
            Arc::make_mut(&mut self.damage).retain(|damage| damage.description != *warning);
        }
    }
}

/// Which bytes of a joined program came from where.
fn account(joined: &Joined, copies: &[&Faulty]) -> String {
    let base = usize::from(joined.program.address());
    let used = joined
        .copies
        .iter()
        .zip(copies)
        .filter(|(it, _)| !it.bytes.is_empty());
    let sources = used.map(|(share, copy)| {
        let runs = share.bytes.iter().take(MOST_RUNS_NAMED);
        let runs = runs.map(|run| format!("{} to {}", base + run.start, base + run.end - 1));
        let more = share.bytes.len().checked_sub(MOST_RUNS_NAMED + 1);
        let more = more.map(|count| format!("and {} more runs", count + 1));
        let file = copy.file.as_ref().map(|file| format!(" in {file}"));
        format!(
            "addresses {} from the copy at {}{}",
            runs.chain(more).collect::<Vec<_>>().join(", "),
            Time(copy.remains.recorded_at()),
            file.unwrap_or_default()
        )
    });
    let flaw = header::flaw(&joined.program).map(|flaw| format!("; but {flaw}"));
    format!(
        "\"{}\" is whole, joined from the bytes of {} faulty copies: {}{}",
        joined.program.title(),
        copies.len(),
        sources.collect::<Vec<_>>().join("; "),
        flaw.unwrap_or_default()
    )
}
