//! Finds the programs that have the same lines as another, or most of them.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use sha1::{Digest, Sha1};
use zeddy_tape::Program;

/// A long line counts as one line for each so many codes, so that a REM of machine code outweighs
/// the few lines that call it.
const PIECE: usize = 64;
/// The most programs that are named as the same as one, and as near it.
const MOST_NAMED: usize = 1000;

pub(crate) fn sha1(bytes: &[u8]) -> String {
    zeddy_session::words::hex(&Sha1::digest(bytes))
}

/// All that is kept of a program to compare it with others.
pub(crate) struct Outline {
    /// A hash of its lines or, if it has none, of its image.
    identity: String,
    /// A sorted hash for each line, without its number or its hidden numbers.
    pieces: Vec<u32>,
}

impl Outline {
    pub(crate) fn of(program: &Program) -> Self {
        let (memory, mut pieces) = (program.memory(), Vec::new());
        let mut seen: HashMap<Vec<u8>, u32> = HashMap::new();
        for line in memory.lines() {
            let codes = Vec::from_iter(line.visible_codes());
            // Spare room that is filled with zeros says nothing, so it counts once.
            for piece in BTreeSet::from_iter(codes.chunks(PIECE)) {
                let repeats = seen.entry(piece.to_vec()).or_default();
                *repeats += 1;
                let mut hasher = DefaultHasher::new();
                (piece, *repeats).hash(&mut hasher);
                pieces.push(hasher.finish() as u32);
            }
        }
        pieces.sort_unstable();
        pieces.shrink_to_fit();
        let identity = sha1(match memory.program_area() {
            [] => program.image(),
            lines => lines,
        });
        Self { identity, pieces }
    }

    fn shared_with(&self, other: &Self) -> usize {
        let mut theirs = other.pieces.iter().peekable();
        let is_shared = |ours: &&u32| {
            while theirs.next_if(|it| it < ours).is_some() {}
            theirs.next_if_eq(ours).is_some()
        };
        self.pieces.iter().filter(is_shared).count()
    }

    fn is_near(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.pieces.len(), other.pieces.len());
        let half = ours.max(theirs) / 2;
        ours.min(theirs) > half && self.shared_with(other) > half
    }
}

/// The place of the first of some programs that is most like one.
pub fn likest<'a>(wanted: &Program, among: impl Iterator<Item = &'a Program>) -> Option<usize> {
    let ours = Outline::of(wanted);
    let unlikeness = |(_, program): &(usize, &Program)| {
        let theirs = Outline::of(program);
        let shared = std::cmp::Reverse(ours.shared_with(&theirs));
        (
            theirs.identity != ours.identity,
            shared,
            program.image() != wanted.image(),
        )
    };
    among.enumerate().min_by_key(unlikeness).map(|it| it.0)
}

/// An index of programs, which are known by their places in the list that it was made from.
pub(crate) struct Likeness {
    /// Each set of lines, and the programs that have just those.
    groups: Vec<(Outline, Vec<usize>)>,
    group_of: Vec<usize>,
    /// Each piece with each group that has it, sorted.
    holders: Vec<(u32, u32)>,
}

impl Likeness {
    pub(crate) fn of(outlines: impl Iterator<Item = Outline>) -> Self {
        let (mut groups, mut group_of) = (Vec::<(Outline, Vec<usize>)>::new(), Vec::new());
        let mut by_identity = HashMap::new();
        for (place, outline) in outlines.enumerate() {
            let known = by_identity.entry(outline.identity.clone());
            let group = *known.or_insert_with(|| {
                groups.push((outline, Vec::new()));
                groups.len() - 1
            });
            groups[group].1.push(place);
            group_of.push(group);
        }
        let mut holders = Vec::with_capacity(groups.iter().map(|it| it.0.pieces.len()).sum());
        for (group, (outline, _)) in (0..).zip(&groups) {
            holders.extend(outline.pieces.iter().map(|&piece| (piece, group)));
        }
        holders.sort_unstable();
        Self {
            groups,
            group_of,
            holders,
        }
    }

    /// The others that have the same lines as one.
    pub(crate) fn same_as(&self, place: usize) -> Vec<usize> {
        let all = self.groups[self.group_of[place]].1.iter().copied();
        all.filter(|&it| it != place).take(MOST_NAMED).collect()
    }

    /// Those with other lines, where more than half of the longer program's are in both.
    pub(crate) fn near(&self, place: usize) -> Vec<usize> {
        let own = self.group_of[place];
        let ours = &self.groups[own].0;
        let holders_of = |&piece: &u32| {
            let from = &self.holders[self.holders.partition_point(|it| it.0 < piece)..];
            &from[..from.partition_point(|it| it.0 == piece)]
        };
        // A near program must have one of any half of the lines, and the rarer half has few holders.
        let mut holders: Vec<&[(u32, u32)]> = ours.pieces.iter().map(holders_of).collect();
        holders.sort_by_key(|it| it.len());
        holders.truncate(holders.len().div_ceil(2));
        let mut is_candidate = vec![false; self.groups.len()];
        for &(_, group) in holders.into_iter().flatten() {
            is_candidate[group as usize] = group as usize != own;
        }
        let candidates = self.groups.iter().zip(is_candidate).filter(|it| it.1);
        let near = candidates.filter(|((theirs, _), _)| ours.is_near(theirs));
        let places = near.flat_map(|((_, places), _)| places).take(MOST_NAMED);
        Vec::from_iter(BTreeSet::from_iter(places.copied()))
    }
}
