//! A listing as a web page, with inverse video, graphics and links.

use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use zeddy_basic::charset::{self, Glyph};
use zeddy_basic::text::printable;
use zeddy_basic::{Line, References};

use super::disassembly::Block;
use super::{Readable, summary};

/// For any page that has a listing.
pub(crate) const STYLE: &str = include_str!("listing.css");

/// A whole page. Its title stays text, whatever is in it.
pub(crate) fn document(title: &str, head: Markup, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (printable(title)) }
                (head)
            }
            body { (body) }
        }
        "\n"
    };
    page.into_string()
}

/// The id of the label at an address.
pub(crate) fn anchor(address: u16) -> String {
    format!("at-{address}")
}

impl Readable<'_> {
    /// As a web page that needs nothing else.
    pub fn page(&self, title: &str) -> String {
        let body = html! { h1 { (printable(title)) } (self.html()) };
        document(title, html! { style { (PreEscaped(STYLE)) } }, body)
    }

    /// Whether its page has a label at an address.
    pub(crate) fn has_label(&self, address: u16) -> bool {
        let mut rows = self.code.blocks().iter().flat_map(|block| &block.rows);
        rows.any(|row| row.address == address && row.label.is_some())
    }

    pub(crate) fn html(&self) -> Markup {
        let memory = self.program.memory();
        let references = References::of(memory);
        // A jump finds the first line that has its number or a higher one, so no other is ever found.
        let mut reachable = BTreeMap::new();
        for line in memory.lines() {
            if reachable.range(line.number..).next().is_none() {
                reachable.insert(line.number, line.address);
            }
        }
        let mut marks = self.damage.map(|it| it.marks()).unwrap_or_default();
        html! {
            pre.listing {
                @for line in memory.lines() {
                    @if let Some(text) = marks.remove(&Some(line.number)) { em.lost { (text) } }
                    @let is_reachable = reachable.get(&line.number) == Some(&line.address);
                    @let block = self.code.in_line(&line);
                    span id=[is_reachable.then(|| format!("line-{}", line.number))] {
                        @match block {
                            Some(_) => (summary(&line)),
                            None => (statement(&line, &references, &reachable)),
                        }
                    }
                    "\n"
                    @if let Some(block) = block { (code(block)) }
                }
                @for block in self.code.elsewhere() { em { "# " (block.heading) "\n" } (code(block)) }
                @for note in self.code.notes() { em { "# " (note) "\n" } }
                @for text in marks.values() { em.lost { (text) } }
            }
        }
    }
}

fn statement(line: &Line, references: &References, reachable: &BTreeMap<u16, u16>) -> Markup {
    let glyphs = line.glyphs();
    let link = references.jump(line).and_then(|jump| {
        let (&number, _) = reachable.range(jump.to?..).next()?;
        let is_word = |it: &[Glyph]| it.iter().map(|it| it.character).eq(jump.word.chars());
        Some((glyphs.windows(jump.word.len()).rposition(is_word)?, number))
    });
    let (before, linked) = glyphs.split_at(link.map_or(glyphs.len(), |(start, _)| start));
    html! {
        (line.number) " " (shapes(before))
        @if let Some((_, number)) = link { a href={ "#line-" (number) } { (shapes(linked)) } }
    }
}

/// Few fonts have all the graphics, so the style draws each. Its character is there to be copied.
fn shapes(glyphs: &[Glyph]) -> Markup {
    let graphic = |glyph: &Glyph| match glyph.character {
        '£' | ' '..='~' => None,
        other => charset::from_char(other),
    };
    let is_one_run =
        |a: &Glyph, b: &Glyph| a.inverse == b.inverse && graphic(a).or(graphic(b)).is_none();
    html! {
        @for run in glyphs.chunk_by(is_one_run) {
            @let text = String::from_iter(run.iter().map(|glyph| glyph.character));
            @match graphic(&run[0]) {
                Some(code) => span class={ "graphic g" (code) } { (text) },
                None if run[0].inverse => span.inverse { (text) },
                None => (text),
            }
        }
    }
}

fn code(block: &Block) -> Markup {
    html! {
        code {
            @for row in &block.rows {
                @if let Some(label) = &row.label { "  " b id=(anchor(row.address)) { (label) ":" } "\n" }
                (row.margin)
                @match row.refers_to {
                    Some(address) => a href={ "#" (anchor(address)) } { (row.text) },
                    None => (row.text),
                }
                (row.comment) "\n"
            }
        }
    }
}
