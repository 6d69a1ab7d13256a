//! Works out the source file and line of each row of a listing.

use super::row::Row;

pub(super) struct Placed<'a> {
    pub(super) row: Row<'a>,
    /// Empty for the main file, if the listing does not name it.
    pub(super) file: &'a str,
    pub(super) line: usize,
}

#[derive(Default)]
struct OpenFile<'a> {
    name: &'a str,
    last_line: usize,
    /// Its rows' mark of depth, or 0 in a listing without such marks.
    depth: usize,
}

/// The rows of a listing that numbers each file's lines from 1.
pub(super) fn numbered<'a>(text: &'a str, read: fn(&'a str) -> Option<Row<'a>>) -> Vec<Placed<'a>> {
    let (mut rows, mut file, mut outer) = (Vec::new(), OpenFile::default(), Vec::new());
    let (mut included, mut names_files) = (None, false);
    for line in text.lines() {
        // sjasmplus says which file it is in. For the others, the numbers have to tell.
        if let Some(name) = line.strip_prefix("# file opened: ") {
            names_files = true;
            outer.push(std::mem::take(&mut file));
            file.name = name.trim();
        } else if line.starts_with("# file closed: ") {
            file = outer.pop().unwrap_or_default();
        } else if let Some(row) = read(line) {
            if let Some(name) = included.filter(|_| row.number == 1) {
                outer.push(std::mem::take(&mut file));
                (file.name, file.depth) = (name, row.depth);
            }
            while let Some(parent) = outer.pop_if(|_| !names_files && has_left(&file, &row)) {
                file = parent;
            }
            file.last_line = row.number;
            included = row.included_file().filter(|_| !names_files);
            rows.push(Placed {
                file: file.name,
                line: row.number,
                row,
            });
        }
    }
    rows
}

fn has_left(file: &OpenFile, row: &Row) -> bool {
    match file.depth {
        0 => row.number.wrapping_sub(file.last_line) > 1,
        depth => row.depth < depth,
    }
}

/// The rows of z80asm's listing, which marks only the end of a file or a macro.
pub(super) fn unnumbered(text: &str) -> Vec<Placed<'_>> {
    let mut rows: Vec<Placed> = Vec::new();
    // The rows whose file has not ended, and those of macros with the row that called them.
    let (mut open, mut expanded) = (Vec::<usize>::new(), Vec::new());
    for line in text.lines() {
        if let Some(file) = line.strip_prefix("# End of file ").map(str::trim) {
            let opener = open
                .iter()
                .rposition(|&place| rows[place].row.included_file() == Some(file));
            for (place, line) in open.drain(opener.map_or(0, |at| at + 1)..).zip(1..) {
                (rows[place].file, rows[place].line) = (file, line);
            }
        } else if let Some(name) = line.strip_prefix("# End of macro ") {
            let is_caller = |&place: &usize| rows[place].row.is(&[name.trim()]);
            let body = open.split_off(open.iter().rposition(is_caller).map_or(0, |at| at + 1));
            expanded.extend(open.last().map(|&caller| (caller, body)));
        } else if let Some(row) = Row::unnumbered(line) {
            open.push(rows.len());
            let (file, line) = ("", 0);
            rows.push(Placed { row, file, line });
        }
    }
    for (caller, body) in expanded.into_iter().rev() {
        for place in body {
            (rows[place].file, rows[place].line) = (rows[caller].file, rows[caller].line);
        }
    }
    rows
}
