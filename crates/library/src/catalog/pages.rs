//! The page of one program.

use maud::{Markup, html};
use zeddy_basic::text::printable;
use zeddy_tape::{Computer, State, Time};

use super::facts::Facts;
use super::record::Record;
use super::sources::remark_on;
use super::{Catalog, Item};
use crate::Readable;
use crate::readable::{anchor, document};

pub(super) const STYLE_FILE: &str = "catalog.css";
/// The programs that a page names as the same, and as near.
const MOST_NAMED: usize = 20;

pub(super) struct Page<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) item: Item<'a>,
    pub(super) facts: &'a Facts,
    pub(super) record: &'a Record,
    /// What the player is given, or why there is no player.
    pub(super) bundle: Result<String, String>,
    pub(super) downloads: Vec<String>,
    /// One for each fault.
    pub(super) figures: Vec<Markup>,
}

impl Page<'_> {
    pub(super) fn html(&self) -> String {
        let (title, track) = (self.item.title(), self.item.track);
        let readable =
            Readable::new(track.program, track.damage).with_code(&self.facts.machine_code);
        let body = html! {
            header {
                a href="index.html" { "← All programs" }
                h1 { span.number { (self.record.number) } " " (title) " " (badge(track.state)) }
            }
            main.program {
                @if let Some(remark) = remark_on(&track) {
                    p class={ "remark " (track.state) } {
                        (printable(remark)) "."
                        @if !self.figures.is_empty() { " " a href="#faults" { "See where." } }
                    }
                }
                section.top {
                    @match &self.bundle {
                        Ok(bundle) => zeddy-player autofocus program=(bundle) { "This program needs JavaScript." },
                        Err(cause) => p.remark { "It does not play here: " (printable(cause)) "." },
                    }
                    (self.table(&readable))
                }
                @if !self.figures.is_empty() { (self.faults()) }
                @if track.program.computer() != Computer::Lambda {
                    section { h2 { @if track.damage.is_some() { "What survives" } @else { "Listing" } } (readable.html()) }
                }
            }
            script src="player.js" {}
        };
        document(&title, style(), body)
    }

    fn table(&self, readable: &Readable) -> Markup {
        let (record, Item { side, track, .. }) = (self.record, self.item);
        let source = side.source_of(&track);
        let ram = record.smallest_ram.to_string().to_uppercase();
        html! {
            dl {
                dt { "Files" }
                dd { @for name in &self.downloads { a download href=(name) { (name) } br; } }
                dt { "From" }
                dd {
                    (printable(&side.shortened(&source).to_string_lossy()))
                    @if let Some(time) = track.recorded_at { ", at " (Time(time)) }
                }
                dt { "Computer" } dd { (track.program.computer()) }
                dt { "Size" }
                dd { (record.size) " bytes" @if track.size() != record.size { ", of " (track.size()) " on the tape" } }
                dt { "Starts" }
                dd { @match record.start_line { Some(line) => { "by itself at line " (line) }, None => "with a typed command", } }
                dt { "RAM" }
                dd { @if self.facts.is_ram_tried { (ram) ", by a trial run" } @else { "at least " (ram) } }
                @if let needs @ [_, ..] = &needs(record)[..] { dt { "Needs" } dd { (needs.join(", ")) } }
                @if !record.machine_code.is_empty() {
                    dt { "Machine code" }
                    dd.list {
                        @for &address in &record.machine_code {
                            @let label = readable.has_label(address).then(|| format!("#{}", anchor(address)));
                            span { a href=[label] { "USR " (address) } }
                        }
                    }
                }
                (self.alike("Same lines as", &record.alike[0]))
                (self.alike("Near", &record.alike[1]))
                dt { "SHA-1" } dd { code { (record.sha1) } }
                dt { "Of its lines" } dd { code { (record.lines_sha1) } }
            }
        }
    }

    fn alike(&self, heading: &str, places: &[usize]) -> Markup {
        html! {
            @if !places.is_empty() {
                dt { (heading) }
                dd.list {
                    @for &place in places.iter().take(MOST_NAMED) { span { (self.other(place)) } }
                    @if places.len() > MOST_NAMED { span { "and more" } }
                }
            }
        }
    }

    fn other(&self, place: usize) -> Markup {
        match place.checked_sub(self.catalog.places.len()) {
            Some(place) => {
                html! { (printable(&self.catalog.strangers[place].shown.to_string_lossy())) }
            }
            None => {
                let item = self.catalog.item(place);
                html! { a href={ (item.stem()) ".html" } { "#" (place + 1) " " (item.title()) } }
            }
        }
    }

    fn faults(&self) -> Markup {
        html! {
            section #faults {
                h2 { "Faults in the recording" }
                p { "A 0 is a burst of four pulses, and a 1 has nine. Under each is the bit that was read, in red if it fits badly." }
                @for figure in &self.figures { (figure) }
                @if let more @ 1.. = self.item.track.faults.left_out() {
                    p { "These are the worst. It has " (more) " more." }
                }
            }
        }
    }
}

pub(super) fn style() -> Markup {
    html! { link rel="stylesheet" href=(STYLE_FILE); }
}

/// Nothing for a whole program.
pub(super) fn badge(state: State) -> Markup {
    html! { @if state != State::Whole { span class={ "badge " (state) } { (state) } } }
}

/// What it needs besides RAM, a phrase each.
pub(super) fn needs(record: &Record) -> Vec<&str> {
    let is_ram = |need: &&str| need.parse::<zeddy_machine::Ram>().is_ok();
    let needs = record
        .needs
        .iter()
        .map(|word| crate::need_in_words(word))
        .filter(|it| !is_ram(it));
    needs
        .chain(record.sinclair_rom.then_some("Sinclair ROM"))
        .collect()
}
