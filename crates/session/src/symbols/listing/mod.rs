//! Assemblers' listings, which give labels and source lines.

mod places;
mod row;

use super::contents::{Contents, bare_hex, marked_hex};
use places::Placed;
use row::Row;

/// `None` if the text is no listing.
pub(super) fn read(text: &str) -> Option<Contents> {
    if let Some(contents) = pasmo(text) {
        return Some(contents);
    }
    let rows = match text.lines().any(|line| line.starts_with("# End of file ")) {
        true => places::unnumbered(text),
        false if text.contains("ASxxxx Assembler") => places::numbered(text, Row::sdcc),
        false => places::numbered(text, Row::numbered),
    };
    if !rows.iter().any(|placed| placed.row.is_instruction()) {
        return None;
    } else if is_unlinked(&rows) {
        return Some(Contents::unlinked());
    }
    let (mut contents, mut scope) = (Contents::default(), Scope::default());
    let mut labels = Vec::new();
    for Placed { row, file, line } in &rows {
        let name = row.label.map(|label| scope.full_name(label));
        if row.is(&["equ"]) && row.operand != "$" {
            if let Some((name, value)) = name.zip(literal(row.operand)) {
                contents.define(&name, value, true);
            }
        } else if row.has_bytes || !row.is(&["macro", "defl", "set", "struct"]) {
            labels.extend(name);
        }
        scope.follow(row);
        let Some(address) = row.address else { continue };
        for label in labels.drain(..) {
            contents.define(&label, address, false);
        }
        if row.is_instruction() && *line > 0 {
            contents.add_code(address, file, *line);
        }
    }
    Some(contents)
}

/// Whether the bytes begin at 0 though no ORG asked for that.
fn is_unlinked(rows: &[Placed]) -> bool {
    let mut origin = None;
    for Placed { row, .. } in rows {
        if row.is(&["org"]) {
            origin = literal(row.operand);
        } else if row.has_bytes {
            return row.address == Some(0) && origin != Some(0);
        }
    }
    false
}

fn literal(operand: &str) -> Option<u16> {
    let value = marked_hex(operand).or_else(|| operand.parse().ok())?;
    value.try_into().ok()
}

/// What sjasmplus puts before a label to make its whole name.
#[derive(Default)]
struct Scope<'a> {
    modules: Vec<&'a str>,
    parent: &'a str,
}

impl<'a> Scope<'a> {
    /// Deeper modules, and longer names of them or of parents, are not from any real program.
    const MOST: usize = 100;

    fn full_name(&mut self, label: &'a str) -> String {
        if let Some(global) = label.strip_prefix('@') {
            return global.to_owned();
        }
        let modules: String = self.modules.iter().map(|it| format!("{it}.")).collect();
        if label.starts_with('.') {
            return format!("{modules}{}{label}", self.parent);
        }
        if label.len() <= Self::MOST {
            self.parent = label;
        }
        modules + label
    }

    fn follow(&mut self, row: &Row<'a>) {
        if row.is(&["module"]) && !row.is_dotted() {
            let length: usize = self.modules.iter().map(|it| it.len() + 1).sum();
            let fits = length + row.operand.len() <= Self::MOST;
            self.modules.extend(fits.then_some(row.operand));
        } else if row.is(&["endmodule", "endmod"]) {
            self.modules.pop();
        }
    }
}

/// What `pasmo -d` prints has labels, but no line numbers.
fn pasmo(text: &str) -> Option<Contents> {
    let (mut contents, mut has_labels) = (Contents::default(), false);
    let value = |digits| u16::try_from(bare_hex(digits)?).ok();
    for line in text.lines() {
        match line.split_whitespace().take(4).collect::<Vec<_>>()[..] {
            [address, "label", name]
                if let Some(at) = address.strip_suffix(':').and_then(value) =>
            {
                has_labels = true;
                contents.define(name, at, false);
            }
            [name, "EQU", digits] if let Some(value) = value(digits) => {
                contents.define(name, value, true);
            }
            _ => {}
        }
    }
    has_labels.then_some(contents)
}
