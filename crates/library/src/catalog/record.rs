//! What `index.json` says of a program. Scripts depend on the names here.

use serde::Serialize;
use zeddy_machine::Ram;
use zeddy_tape::{Computer, SECOND};

use super::facts::Facts;
use super::{Catalog, Item};
use crate::comparing::sha1;

/// Writes a record as a JSON object. The caller supplies this, since linking serde_json here would
/// make comparisons with `[]` ambiguous in every crate that uses the library.
pub type ToJson = fn(&Record) -> String;

/// The facts about one program, to be serialised.
#[derive(Serialize)]
pub struct Record {
    pub(super) number: usize,
    name: String,
    source: String,
    at: Option<f64>,
    state: String,
    pub(super) size: usize,
    pub(super) sha1: String,
    pub(super) lines_sha1: String,
    pub(super) start_line: Option<u16>,
    pub(super) smallest_ram: Ram,
    pub(super) needs: Vec<String>,
    pub(super) sinclair_rom: bool,
    pub(super) machine_code: Vec<u16>,
    pub(super) same_as: Vec<String>,
    pub(super) near: Vec<String>,
    /// The places of the programs in those two lists.
    #[serde(skip)]
    pub(super) alike: [Vec<usize>; 2],
}

impl Record {
    pub(super) fn of(catalog: &Catalog, item: Item, facts: &Facts) -> Self {
        let Item { place, side, track } = item;
        let (program, findings) = (track.program, facts.findings.as_ref().ok());
        let name = |&place: &usize| match place.checked_sub(catalog.places.len()) {
            None => format!("#{}", place + 1),
            Some(place) => catalog.strangers[place].path.to_string_lossy().into_owned(),
        };
        let mut alike = [
            catalog.likeness.same_as(place),
            catalog.likeness.near(place),
        ];
        // A file may hold a program twice.
        (alike.iter_mut()).for_each(|places| places.dedup_by_key(|place| name(place)));
        let is_zx81 = program.computer() == Computer::Zx81;
        Self {
            number: place + 1,
            name: program.title(),
            source: side.source_of(&track).to_string_lossy().into_owned(),
            at: (track.recorded_at)
                .map(|time| (time as f64 * 100.0 / SECOND as f64).round() / 100.0),
            state: track.state.to_string(),
            size: program.image().len(),
            sha1: sha1(program.image()),
            lines_sha1: sha1(program.memory().program_area()),
            start_line: program.memory().autostart_line().filter(|_| is_zx81),
            smallest_ram: facts.smallest_ram,
            needs: findings.map(|it| it.needs.clone()).unwrap_or_default(),
            sinclair_rom: findings.is_some_and(|it| it.needs_sinclair_rom),
            machine_code: facts.machine_code.iter().copied().collect(),
            same_as: alike[0].iter().map(name).collect(),
            near: alike[1].iter().map(name).collect(),
            alike,
        }
    }
}

/// One array, with a program to a row.
pub(super) fn to_json(records: &[Record], to_json: ToJson) -> String {
    let mut json = String::from("[");
    for (place, record) in records.iter().enumerate() {
        json += if place == 0 { "\n" } else { ",\n" };
        json += &to_json(record);
    }
    json + "\n]\n"
}
