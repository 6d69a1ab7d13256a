//! Reads a listing's text into BASIC lines, and goes on past every mistake.

use super::binaries::Binaries;
use super::comments::{self, DOUBT, Objection};
use super::directives::Directives;
use super::lexer::{self, Known, Labels};
use super::rows::Row;
use super::source_line::SourceLine;
use super::tokeniser::{Rules, Tokens, tokenise};
use super::words::Names;
use super::{
    Dialect, Options, ParseError, Remark, Remarks, TextError, b80, detection, document, inference,
    numbering, prose, repair, syntax_errors,
};
use crate::charset::EQUALS;
use crate::keyword;

pub(super) struct Reading {
    /// In the order in which they are stored.
    pub(super) lines: Vec<SourceLine>,
    /// Those that a later line of the same number replaces.
    pub(super) replaced: Vec<SourceLine>,
    pub(super) directives: Directives,
    pub(super) dialect: Dialect,
    pub(super) labels: Labels,
    pub(super) binaries: Binaries,
    /// The errors here are those that belong to no single statement.
    pub(super) remarks: Remarks,
}

impl Reading {
    pub(super) fn of(text: &str, options: &Options) -> Result<Self, ParseError> {
        let mut remarks = Remarks::default();
        let (directives, rows): (Vec<Row>, Vec<Row>) = document::rows(text, &mut remarks.warnings)?
            .into_iter()
            .partition(Row::is_directive);
        let directives = Directives::read(&directives, &mut remarks);
        let chosen = options
            .dialect
            .or(directives.dialect)
            .or_else(|| detection::zx80(&rows, options, &mut remarks.notes));
        let dialect_of = |rows: &[Row]| chosen.or_else(|| detection::guess(rows, options));
        let is_zx80 = chosen == Some(Dialect::B80);
        // Every repair relies on the ZX81's grammar.
        let may_infer = !directives.as_written && !is_zx80;

        let mut rows = prose::keep_blocks(rows, &mut remarks);
        let unnumbered = !is_zx80 && numbering::is_unnumbered(&rows);
        if !unnumbered && may_infer {
            let dialect = dialect_of(&rows).unwrap_or_default();
            rows = repair::line_breaks(rows, dialect, &mut remarks);
        }
        rows.retain(|row| !row.is_comment());
        let rows = prose::trim(rows, unnumbered, &mut remarks);
        let dialect = dialect_of(&rows);
        remarks
            .notes
            .extend(detection::doubt_about_case(&rows, dialect));
        let dialect = dialect.unwrap_or_default();

        let (rows, labels) = numbering::assign(rows, unnumbered, dialect, &mut remarks);
        if rows.is_empty() && directives.bytes.is_empty() && remarks.errors.is_empty() {
            return Err(ParseError::NoLines);
        }
        let statements = rows.iter().map(|(_, row)| row.without_comment());
        let binaries = Binaries::read(statements, options.read_binary);
        let known = Known {
            labels: &labels,
            binaries: Some(&binaries),
        };
        let (mut lines, names) = tokenised(rows, dialect, known, &mut remarks.warnings);
        let mut replaced = Vec::new();
        if !directives.keeps_order() {
            (lines, replaced) = put_in_order(lines, &mut remarks);
        }
        if may_infer {
            inference::keywords(&mut lines, &names, &directives, &mut remarks.notes);
        }
        Ok(Self {
            lines,
            replaced,
            directives,
            dialect,
            labels,
            binaries,
            remarks,
        })
    }

    /// The first mistake in a line. A ZX80's grammar is not checked.
    pub(super) fn error_in(&self, line: &SourceLine) -> Option<Remark> {
        match self.dialect {
            Dialect::B80 => Some(line.row.locate(line.tokens.error.as_ref()?)),
            _ => syntax_errors::first_in(line),
        }
    }

    /// Whether it is a program with mistakes, and not some other text with numbers in it.
    pub(super) fn is_mostly_basic(&self) -> bool {
        let is_basic = |line: &&SourceLine| {
            let first = line.codes().first().copied();
            first.is_some_and(keyword::is_statement) || line.codes().contains(&EQUALS)
        };
        2 * self.lines.iter().filter(is_basic).count() >= self.lines.len()
    }
}

/// Tokenises twice: first to learn the variables' names, then to tell them from keywords.
fn tokenised(
    rows: Vec<(u16, Row)>,
    dialect: Dialect,
    known: Known,
    warnings: &mut Vec<Remark>,
) -> (Vec<SourceLine>, Names) {
    let (mut names, no_names) = (Names::default(), Names::default());
    let statement = |row: &Row, names: &Names| {
        if dialect == Dialect::B80 {
            return Ok((b80::tokens(row.statement())?, None));
        }
        let (atoms, comment) = lexer::listed(row.statement(), dialect, known)?;
        Ok((tokenise(&atoms, Rules::Listing(dialect), names), comment))
    };
    for (_, row) in &rows {
        if let Ok((tokens, _)) = statement(row, &no_names) {
            names.learn(&tokens.codes);
        }
    }
    let line = |(number, row): (u16, Row)| {
        let tokens = statement(&row, &names).and_then(|(tokens, comment)| {
            let Some(at) = comment else { return Ok(tokens) };
            let (before, after) = (&row.statement()[..at], &row.statement()[at + 1..]);
            match comments::objection(before, after, &tokens.codes, &names) {
                Some(Objection::Error(message)) => return Err(TextError::new(at, message)),
                Some(Objection::Doubt) => warnings.push(row.remark(row.start + at, DOUBT)),
                None => {}
            }
            Ok(tokens)
        });
        SourceLine {
            number,
            row,
            is_storable: tokens.is_ok(),
            tokens: tokens.unwrap_or_else(Tokens::failed),
        }
    };
    (rows.into_iter().map(line).collect(), names)
}

/// Does what typing the lines would: sorts them, and lets a line replace an earlier one of its number.
fn put_in_order(
    mut lines: Vec<SourceLine>,
    remarks: &mut Remarks,
) -> (Vec<SourceLine>, Vec<SourceLine>) {
    if let Some([_, early]) = lines.array_windows().find(|[a, b]| b.number < a.number) {
        let number = early.number;
        let message = format!("line {number} is out of order, so the lines are sorted");
        remarks.notes.push(early.row.remark(0, message));
    }
    lines.sort_by_key(|line| line.number);
    let (mut kept, mut replaced) = (Vec::<SourceLine>::new(), Vec::new());
    for line in lines {
        // Line 0 cannot be typed. Programs often have several, with machine code in them.
        if let Some(earlier) = kept.pop_if(|last| last.number == line.number && line.number != 0) {
            let message = format!(
                "this line {} replaces the one before it, on line {} of the text",
                line.number,
                earlier.row.line()
            );
            remarks.warnings.push(line.row.remark(0, message));
            replaced.push(earlier);
        }
        kept.push(line);
    }
    (kept, replaced)
}
