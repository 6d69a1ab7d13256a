//! Makes one tape of several files.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::{Entry, Item, Origin, Part, Tape};
use crate::{Computer, Damage, Program};

impl Tape {
    pub(crate) const MOST_NOTES: usize = 100;

    /// Splices another tape on. Its warnings then begin with the name of its file, if one is given.
    pub(crate) fn append(&mut self, other: Self, file: Option<&Path>) {
        let file: Option<Arc<str>> = file.map(|file| file.display().to_string().into());
        let prefix = file.as_ref().map_or(String::new(), |it| format!("{it}: "));
        let origin = |it: &Origin| Origin {
            warning: it.warning.as_ref().map(|it| format!("{prefix}{it}")),
            file: it.file.clone().or(file.clone()),
            ..it.clone()
        };
        let damage = |it: &Damage| Damage {
            description: format!("{prefix}{}", it.description),
            file: it.file.clone().or(file.clone()),
            position: it.position + self.length,
            ..it.clone()
        };
        self.unframed.extend(other.unframed.iter().map(origin));
        Arc::make_mut(&mut self.damage).extend(other.damage.iter().map(damage));
        Arc::make_mut(&mut self.entries).extend(other.entries.iter().map(|it| Entry {
            start: it.start + self.length,
            end: it.end + self.length,
            damage: it.damage.as_deref().map(damage).map(Arc::new),
            origin: origin(&it.origin),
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
    pub(crate) fn completed(self) -> Self {
        let mut tape = self.with_best_copies();
        let is_lambda = |program: &&Program| program.computer() == Computer::Lambda;
        let lambdas = tape.programs().filter(is_lambda).map(|program| {
            let (title, computer) = (program.title(), program.computer());
            format!("\"{title}\" is a program for the {computer}, a clone with a BASIC of its own")
        });
        let lambdas: Vec<String> = lambdas.collect();
        tape.warnings.extend(lambdas);
        tape.warnings.close();
        for lines in [&mut tape.notes, &mut tape.findings] {
            if lines.len() > Self::MOST_NOTES {
                lines.truncate(Self::MOST_NOTES);
                lines.push("and more".to_owned());
            }
        }
        tape
    }

    /// Makes each faulty program on some files' tapes whole, where their copies of it allow.
    /// Unlike splicing, it leaves each program on its own tape and in its own place.
    pub fn mend_together(tapes: &mut [(&Path, &mut Self)]) {
        let is_faulty = |tape: &Self| {
            let mut entries = tape.entries.iter();
            !tape.damage.is_empty() || entries.any(|it| it.origin.clear_bits.is_some())
        };
        if tapes.len() < 2 || !tapes.iter().any(|(_, tape)| is_faulty(tape)) {
            return;
        }
        // No tape has a silence of no length, so that can mark where each ends.
        let mut items = Vec::new();
        for (path, tape) in tapes.iter() {
            let mut named = Self::default();
            named.append((*tape).clone(), Some(path));
            items.extend(named.items().chain([Item::Other(Part::Silence(0))]));
        }
        Self::default().join_copies(&mut items);
        let shares = items.split(|item| matches!(item, Item::Other(Part::Silence(0))));
        for ((_, tape), items) in tapes.iter_mut().zip(shares) {
            if is_faulty(tape) {
                **tape = tape.clone().with_items(items.to_vec());
            }
        }
    }

    fn with_best_copies(mut self) -> Self {
        let is_heard = |it: &Entry| it.recorded_at.is_some() || it.origin.clear_bits.is_some();
        if self.damage.is_empty() && !self.entries.iter().any(is_heard) {
            return self;
        }
        let mut items: Vec<Item> = self.items().collect();
        let is_joined = self.join_copies(&mut items);
        if self.compare_copies(&mut items) || is_joined {
            self.with_items(items)
        } else {
            self
        }
    }

    /// Drops the programs of a recording if earlier files have all of them, as when a cassette was
    /// played twice. Other repeats are kept, since two games may share a loader.
    pub(crate) fn without_repeats(mut self) -> Self {
        let (mut seen, mut repeats) = (HashSet::new(), Vec::new());
        for entries in self.entries.chunk_by(|a, b| a.origin.file == b.origin.file) {
            let bytes = || entries.iter().map(|it| it.program.tape_bytes());
            let is_recorded = entries.iter().all(|it| it.recorded_at.is_some());
            let is_repeat = is_recorded && bytes().all(|it| seen.contains(&it));
            let file = match &entries[0].origin.file {
                Some(file) if is_repeat => Arc::clone(file),
                _ => {
                    seen.extend(bytes());
                    continue;
                }
            };
            // A copy that was joined or replaced has been reported already.
            if !entries.iter().all(|it| it.origin.is_borrowed) {
                self.findings.push(format!(
                    "each program in {file} is in an earlier file too, and is kept only once"
                ));
            }
            repeats.push(file);
        }
        if repeats.is_empty() {
            return self;
        }
        // A file may be named twice, and then its programs are kept the first time.
        let mut kept = HashSet::new();
        let is_kept = |item: &Item| match item {
            Item::Whole(it) => {
                let file = it.origin.file.as_ref();
                let is_repeat = file.is_some_and(|file| repeats.contains(file));
                kept.insert(it.program.tape_bytes()) || !is_repeat
            }
            _ => true,
        };
        let items: Vec<Item> = self.items().filter(is_kept).collect();
        self.with_items(items)
    }
}
