//! The index of a site: a card for each program, and a box that searches them.

use std::collections::BTreeSet;

use maud::{Markup, PreEscaped, html};
use zeddy_basic::Line;
use zeddy_basic::text::printable;
use zeddy_session::Thumbnail;
use zeddy_tape::{Computer, Program, State, Time};

use super::Item;
use super::pages::{badge, needs, style};
use super::record::Record;
use crate::readable::{document, holds_bytes};

/// The words of a program's own text by which it can be found.
const MOST_WORDS: usize = 200;
const WORD_LENGTHS: std::ops::RangeInclusive<usize> = 3..=20;

pub(super) fn page(title: &str, states: &[State], cards: &[Markup]) -> String {
    let body = html! {
        header {
            h1 { (printable(title)) }
            p { (super::Tally::counted(states)) }
            input #search type="search" autofocus aria-label="Search" placeholder="Search names, facts and the programs' own text";
            p #found role="status" {}
        }
        main { ol.cards { @for card in cards { "\n" (card) } } }
        script { (PreEscaped(include_str!("search.js"))) }
    };
    document(title, style(), body)
}

pub(super) fn card(item: Item, record: &Record, is_at_work: bool) -> Markup {
    let (stem, track, [width, height]) = (item.stem(), item.track, Thumbnail::SIZE);
    let (computer, source) = (track.program.computer(), item.side.source_of(&track));
    let mut facts = vec![record.smallest_ram.to_string().to_uppercase()];
    facts.extend((computer != Computer::Zx81).then(|| computer.to_string()));
    facts.extend((!record.machine_code.is_empty()).then(|| "machine code".to_owned()));
    facts.extend(needs(record).into_iter().map(str::to_owned));
    html! {
        li data-words=(words_in(track.program)) {
            a href={ (stem) ".html" } {
                img.listed[!is_at_work] src={ (stem) ".png" } width=(width) height=(height) loading="lazy"
                    alt=(if is_at_work { "Its screen" } else { "Its listing, as it showed nothing" });
                h2 { span.number { (record.number) } " " (item.title()) }
            }
            " " p {
                (facts.join(", ")) " " (badge(track.state))
                @if !is_at_work { " " span.badge { "no picture" } }
                @if !record.same_as.is_empty() { " " span.badge { "repeat" } }
                @else if !record.near.is_empty() { " " span.badge { "near another" } }
            }
            " " p.source {
                (printable(&item.side.shortened(&source).to_string_lossy()))
                @if let Some(time) = track.recorded_at { ", at " (Time(time).counter()) }
            }
        }
    }
}

/// A name on tape is often only a number, so the words in its strings and REMs are searched too.
fn words_in(program: &Program) -> String {
    let texts = |line: Line| match line.remark() {
        Some(_) if holds_bytes(&line) => Vec::new(),
        Some(codes) => vec![program.memory().basic().text(codes)],
        None => Vec::from_iter(line.text().split('"').skip(1).step_by(2).map(str::to_owned)),
    };
    let text = Vec::from_iter(program.memory().lines().flat_map(texts)).join(" ");
    let mut seen = BTreeSet::new();
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    let words = words.filter(|&word| WORD_LENGTHS.contains(&word.len()) && seen.insert(word));
    Vec::from_iter(words.take(MOST_WORDS)).join(" ")
}
