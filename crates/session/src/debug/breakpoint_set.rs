//! A session's breakpoints, indexed so that their number slows neither setting one nor running.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use zeddy_basic::sysvar;
use zeddy_machine::{Machine, Traps};

use super::diagnosis::is_error;
use super::memory::Mirrors;
use super::values::Scope;
use super::watched::{Kind, Watched};
use super::{Breakpoint, Rule, VariableName};
use crate::Notice;
use crate::hit::{Access, BreakpointId, Cause, Hit};

/// Set in ERR_NR for as long as there is no report.
const NO_REPORT: u8 = 0x80;

/// What a breakpoint is on, without its condition.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    Line(u16),
    AnyLine,
    Variable,
    Instruction(u16),
    Read(RangeInclusive<u16>),
    Write(RangeInclusive<u16>),
    Port(u16),
    Error,
}

impl Place {
    fn of(breakpoint: &Breakpoint) -> Self {
        match breakpoint {
            Breakpoint::Line { number, .. } => Self::Line(*number),
            Breakpoint::AnyLine(_) => Self::AnyLine,
            Breakpoint::Variable(_) => Self::Variable,
            Breakpoint::Execute { address, .. } => Self::Instruction(*address),
            Breakpoint::Read(range) => Self::Read(range.clone()),
            Breakpoint::Write(range) => Self::Write(range.clone()),
            Breakpoint::Port(port) => Self::Port(*port),
            Breakpoint::Error => Self::Error,
        }
    }
}

/// How many ranges hold each address. It is empty until there is one.
#[derive(Clone, Default)]
struct Coverage(Vec<u32>);

impl Coverage {
    fn change(&mut self, range: RangeInclusive<u16>, by: i32) {
        self.0.resize(usize::from(u16::MAX) + 1, 0);
        for address in range {
            let count = &mut self.0[usize::from(address)];
            *count = count.wrapping_add_signed(by);
        }
    }

    fn has(&self, address: u16) -> bool {
        self.0.get(usize::from(address)).is_some_and(|&it| it > 0)
    }
}

/// The place of a breakpoint as it was typed, with a label or a line of source in it.
#[derive(Clone)]
struct Anchor {
    text: String,
    /// Which of its addresses, as a line of a macro has several.
    nth: usize,
    /// The label has gone, so the breakpoint sleeps until it is back.
    is_lost: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Breakpoints {
    /// In order of number.
    pub(super) all: Vec<(BreakpointId, Breakpoint)>,
    last_id: u32,
    anchors: BTreeMap<BreakpointId, Anchor>,
    pub(super) rules: BTreeMap<BreakpointId, Rule>,
    /// This index, and the three counts below, leave out those that sleep.
    by_place: HashMap<Place, Vec<BreakpointId>>,
    reads: Coverage,
    writes: Coverage,
    bus_watchers: u32,
    /// Made from the index when it is needed.
    pub(super) watched: Option<Watched>,
}

impl Breakpoints {
    pub(crate) fn get(&self, id: BreakpointId) -> Option<&Breakpoint> {
        Some(&self.all[self.position(id)?].1)
    }

    /// One with no rule is not set twice.
    pub(crate) fn add(&mut self, breakpoint: Breakpoint, rule: Option<Rule>) -> BreakpointId {
        let is_same =
            |(id, other): &(_, &Breakpoint)| **other == breakpoint && !self.rules.contains_key(id);
        if rule.is_none()
            && let Some((id, _)) = self.at(&Place::of(&breakpoint)).find(is_same)
        {
            return id;
        }
        self.last_id += 1;
        let id = BreakpointId(self.last_id);
        self.all.push((id, breakpoint));
        self.rules.extend(rule.map(|rule| (id, rule)));
        self.set_awake(id, true);
        id
    }

    /// It goes on following its label only if it stays where it is.
    pub(crate) fn replace(&mut self, id: BreakpointId, breakpoint: Breakpoint) {
        if self.get(id).map(Place::of) != Some(Place::of(&breakpoint)) {
            self.anchors.remove(&id);
        }
        self.set(id, breakpoint);
    }

    fn set(&mut self, id: BreakpointId, breakpoint: Breakpoint) {
        if let Some(position) = self.position(id) {
            self.set_awake(id, false);
            self.all[position].1 = breakpoint;
            self.set_awake(id, self.is_awake(id));
        }
    }

    pub(crate) fn remove(&mut self, id: BreakpointId) -> bool {
        self.set_awake(id, false);
        self.anchors.remove(&id);
        self.rules.remove(&id);
        self.position(id).map(|it| self.all.remove(it)).is_some()
    }

    pub(crate) fn clear(&mut self) {
        *self = Self {
            last_id: self.last_id,
            ..Self::default()
        };
    }

    pub(crate) fn anchor(&mut self, id: BreakpointId, text: &str, nth: usize) {
        if self.position(id).is_some() {
            let (text, is_lost) = (text.to_owned(), false);
            self.anchors
                .entry(id)
                .or_insert(Anchor { text, nth, is_lost });
        }
    }

    /// The label that a breakpoint follows, and whether it exists.
    pub(crate) fn label(&self, id: BreakpointId) -> Option<(&str, bool)> {
        self.anchors.get(&id).map(|it| (&*it.text, !it.is_lost))
    }

    fn is_awake(&self, id: BreakpointId) -> bool {
        self.anchors.get(&id).is_none_or(|it| !it.is_lost)
    }

    /// Moves each breakpoint to where its label now is, and warns of each label that has just gone.
    pub(crate) fn follow(
        &mut self,
        find: impl Fn(&Breakpoint, &str, usize) -> Option<u16>,
    ) -> Vec<Notice> {
        let mut warnings = Vec::new();
        for (id, mut anchor) in std::mem::take(&mut self.anchors) {
            let Some(old) = self.get(id) else {
                continue;
            };
            let address = find(old, &anchor.text, anchor.nth);
            let moved = address.map_or_else(|| old.clone(), |address| old.moved_to(address));
            if address.is_none() && !anchor.is_lost {
                warnings.push(Notice::debug_warning(format!(
                    "There is no longer {} `{}`, so breakpoint {id} stops nothing until it is back",
                    if anchor.text.contains(':') {
                        "code at"
                    } else {
                        "a label"
                    },
                    anchor.text
                )));
            }
            anchor.is_lost = address.is_none();
            self.anchors.insert(id, anchor);
            self.set(id, moved);
        }
        warnings
    }

    fn set_awake(&mut self, id: BreakpointId, is_awake: bool) {
        let Some(place) = self.get(id).map(Place::of) else {
            return;
        };
        let ids = self.by_place.entry(place.clone()).or_default();
        let change = match ids.binary_search(&id) {
            Err(position) if is_awake => {
                ids.insert(position, id);
                1
            }
            Ok(position) if !is_awake => {
                ids.remove(position);
                -1
            }
            _ => 0,
        };
        if ids.is_empty() {
            self.by_place.remove(&place);
        }
        match place {
            Place::Line(_) | Place::AnyLine | Place::Variable | Place::Instruction(_) => return,
            Place::Read(range) => self.reads.change(range, change),
            Place::Write(range) => self.writes.change(range, change),
            Place::Port(_) | Place::Error => {}
        }
        self.bus_watchers = self.bus_watchers.wrapping_add_signed(change);
        self.watched = None;
    }

    pub(crate) fn set_traps(&self, traps: &mut Traps) {
        for place in self.by_place.keys() {
            if let Place::Instruction(address) = place {
                traps.insert(*address);
            }
        }
    }

    pub(super) fn watches_bus(&self) -> bool {
        self.bus_watchers > 0
    }

    /// The hits before an instruction, and before the BASIC line that starts there.
    pub(super) fn before(&self, address: u16, line: Option<u16>, scope: Scope) -> Vec<Hit> {
        let mut hits = Vec::new();
        let mut add = |place, cause: Cause| {
            let met = self
                .at(&place)
                .filter(|(_, it)| it.condition().is_none_or(|it| it.holds(scope)));
            hits.extend(met.map(|(id, _)| Hit {
                id,
                cause: cause.clone(),
            }));
        };
        add(Place::Instruction(address), Cause::Execute(address));
        if let Some(line) = line {
            add(Place::Line(line), Cause::Line(line));
            add(Place::AnyLine, Cause::Line(line));
        }
        hits
    }

    /// The variables that are watched.
    pub(super) fn variables(&self) -> impl Iterator<Item = (BreakpointId, &VariableName)> {
        self.at(&Place::Variable)
            .filter_map(|(id, breakpoint)| match breakpoint {
                Breakpoint::Variable(name) => Some((id, name)),
                _ => None,
            })
    }

    /// Lends the table of all that [`Self::catching`] may catch.
    pub(super) fn take_watched(&mut self, machine: &Machine) -> Watched {
        let mirrors = Mirrors::of(machine);
        if let Some(watched) = self.watched.take().filter(|it| it.mirrors == mirrors) {
            return watched;
        }
        let mut watched = Watched::new(mirrors.clone());
        for (kind, coverage) in [(Kind::Read, &self.reads), (Kind::Write, &self.writes)] {
            let is_covered = |&it: &u16| coverage.has(it) || coverage.has(mirrors.cell(it));
            watched.add(kind, (0..=u16::MAX).filter(is_covered));
        }
        for place in self.by_place.keys() {
            match *place {
                Place::Error => watched.add(Kind::Write, [sysvar::ERR_NR]),
                Place::Port(low @ ..0x100) => {
                    watched.add(Kind::Port, (low..=u16::MAX).step_by(0x100))
                }
                Place::Port(port) => watched.add(Kind::Port, [port]),
                _ => {}
            }
        }
        watched
    }

    /// An error is caught as the write of its code, which every firmware makes.
    pub(super) fn catching(&self, access: &Access, mirrors: &Mirrors) -> Option<BreakpointId> {
        if !self.watches_bus() {
            return None;
        }
        let first_at = |place| self.at(&place).next().map(|(id, _)| id);
        match *access {
            Access::Read { address, .. } => self.covering(address, mirrors, false),
            Access::Write { address, old, new } => {
                let is_report = address == sysvar::ERR_NR && old & !new & NO_REPORT != 0;
                match self.covering(address, mirrors, true) {
                    None if is_report && is_error(new + 1) => first_at(Place::Error),
                    watch => watch,
                }
            }
            Access::In { port, .. } | Access::Out { port, .. } => {
                let ports = [port, port & 0xFF].map(Place::Port);
                ports.into_iter().filter_map(first_at).min()
            }
        }
    }

    fn covering(&self, address: u16, mirrors: &Mirrors, is_write: bool) -> Option<BreakpointId> {
        let coverage = if is_write { &self.writes } else { &self.reads };
        let cell = mirrors.cell(address);
        if !coverage.has(address) && !coverage.has(cell) {
            return None;
        }
        let covers = |breakpoint: &Breakpoint| match (breakpoint, is_write) {
            (Breakpoint::Read(range), false) | (Breakpoint::Write(range), true) => {
                range.contains(&address) || range.contains(&cell)
            }
            _ => false,
        };
        let mut all = self.all.iter();
        all.find(|(id, breakpoint)| covers(breakpoint) && self.is_awake(*id))
            .map(|(id, _)| *id)
    }

    /// Those that are awake at a place, oldest first.
    fn at<'a>(
        &'a self,
        place: &Place,
    ) -> impl Iterator<Item = (BreakpointId, &'a Breakpoint)> + use<'a> {
        let ids = self.by_place.get(place).into_iter().flatten();
        ids.filter_map(|&id| Some((id, self.get(id)?)))
    }

    fn position(&self, id: BreakpointId) -> Option<usize> {
        self.all.binary_search_by_key(&id, |(id, _)| *id).ok()
    }
}
