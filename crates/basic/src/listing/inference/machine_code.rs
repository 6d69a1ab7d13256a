//! Machine code in a REM, which LIST shows as characters and keywords.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use crate::charset::SPACE;
use crate::keyword::{self, QUOTE_IMAGE};
use crate::listing::source_line::SourceLine;
use crate::listing::{Remark, words};
use crate::syntax::{Expression, Form, Function, Statement};
use crate::sysvar;

/// The line's number, its length and REM.
const HEADING: usize = 5;
/// RET, RET Z, RET NC, RET C and JP (HL), which list as TAN, COS, SQR, ** and DIM.
const WAYS_OUT: [u8; 5] = [0xC9, 0xC8, 0xD0, 0xD8, 0xE9];
/// What LIST shows for each of the codes that have no shape.
const QUESTION_MARK: u8 = 0x0F;

pub(super) fn tokenise_remarks(
    lines: &mut [SourceLine],
    program: &[Vec<Statement>],
    notes: &mut Vec<Remark>,
) {
    let addresses = Addresses::in_program(program);
    // No plain character is a return, a jump or a call, so a REM of those alone cannot get back to BASIC.
    let is_whole_code = |line: &SourceLine| remark(line).is_some() && is_escaped(line);
    let has_other_code = lines.iter().any(is_whole_code);
    let mut address = usize::from(sysvar::PROGRAM);
    for line in lines {
        if let Some(plain) = remark(line)
            && !is_whole_code(line)
        {
            let codes = as_listed(plain);
            let range = address + HEADING..address + HEADING + codes.len();
            if addresses.called.range(range.clone()).next().is_some() && codes != plain {
                let may_be_filled = has_other_code || addresses.may_fill(&range);
                notes.extend(settle(line, &codes, may_be_filled));
            }
        }
        address += HEADING + line.codes().len();
    }
}

fn remark(line: &SourceLine) -> Option<&[u8]> {
    line.codes().strip_prefix(&[keyword::REM])
}

/// Whether a keyword's code is written as an escape, so that any words beside it are meant as letters.
fn is_escaped(line: &SourceLine) -> bool {
    let is_escape = |offset| "\\`[@".contains(line.row.statement()[line.index_of(offset)]);
    (1..line.codes().len()).any(|offset| line.codes()[offset] >= QUOTE_IMAGE && is_escape(offset))
}

/// Gives a REM that USR calls its keywords, unless it may be meant as it is. Says which.
fn settle(line: &mut SourceLine, codes: &[u8], may_be_filled: bool) -> Option<Remark> {
    let can_return = codes.iter().any(|code| WAYS_OUT.contains(code));
    let start = format!("USR calls the REM in line {}", line.number);
    let message = match (can_return, may_be_filled) {
        (false, true) => return None,
        (true, true) => format!(
            "{start}, which is ambiguous: other code may fill it, so its words stay letters; write \\{{TAN}} for a keyword"
        ),
        (false, false) => format!(
            "{start}, which is ambiguous: it has no RET (TAN), so its words stay letters; write \\{{TAN}} for a keyword"
        ),
        (true, false) => {
            line.replace(1..line.codes().len(), codes);
            let doubt = if codes.contains(&QUESTION_MARK) {
                "; but it is ambiguous, as LIST shows many codes as ?, so write each in hex, as in \\7E"
            } else {
                ""
            };
            format!("{start}, so its keywords are stored as machine code and not as letters{doubt}")
        }
    };
    Some(line.remark(1, message))
}

/// The codes that LIST would show as these characters, with a keyword wherever one fits.
fn as_listed(shown: &[u8]) -> Vec<u8> {
    let spelled = |code| Some((code, words::letters(keyword::spelling(code)?)));
    let keywords: Vec<(u8, Vec<u8>)> = (0..=u8::MAX).filter_map(spelled).collect();
    let (mut codes, mut rest) = (Vec::new(), shown);
    // LIST leaves out a keyword's first space if only spaces have come since another's last.
    let mut follows_keyword = true;
    while let [first, after_first @ ..] = rest {
        let after = |(code, letters): &(u8, Vec<u8>)| {
            let has_space = keyword::has_space_before(*code) && !follows_keyword;
            let after = rest
                .strip_prefix(&[SPACE][..usize::from(has_space)])?
                .strip_prefix(&letters[..])?;
            match after {
                [_, ..] if keyword::has_space_after(*code) => {
                    Some((*code, after.strip_prefix(&[SPACE])?))
                }
                _ => Some((*code, after)),
            }
        };
        let keyword = keywords.iter().find_map(after);
        let (code, after) = keyword.unwrap_or((*first, after_first));
        follows_keyword = keyword::has_space_after(code) || follows_keyword && code == SPACE;
        codes.push(code);
        rest = after;
    }
    codes
}

/// The addresses that a program names.
struct Addresses {
    called: BTreeSet<usize>,
    /// Where a POKE may put an instruction that leaves the code.
    poked: BTreeSet<usize>,
    /// Every constant but USR's, if some POKE works out its address as it runs.
    bases: BTreeSet<usize>,
}

impl Addresses {
    fn in_program(program: &[Vec<Statement>]) -> Self {
        let statements = || program.iter().flatten();
        let setting = |it: &'_ Statement| {
            if it.keyword != keyword::LET {
                return None;
            }
            let name = it.target.as_ref()?.name()?;
            Some((name.to_owned(), it.operands[0].constant()?))
        };
        let variables: HashMap<String, f64> = statements().rev().filter_map(setting).collect();
        let (mut called, mut poked, mut bases) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        let mut has_loader = false;
        for statement in statements() {
            if let (keyword::POKE, [address, value]) = (statement.keyword, &statement.operands[..])
            {
                has_loader |= address.constant().is_none();
                if value.constant().is_none_or(|it| it >= QUOTE_IMAGE.into()) {
                    poked.extend(address.constant().map(|it| it as usize));
                }
            }
            let mut usr_end = 0;
            for part in statement.walk() {
                match &part.form {
                    Form::Function(Function::Usr, address) => {
                        usr_end = part.span.end;
                        called.extend(value_of(address, &variables).map(|it| it as usize));
                    }
                    Form::Number(_) | Form::Function(Function::Val, _)
                        if part.span.start >= usr_end =>
                    {
                        bases.extend(part.constant().map(|it| it as usize));
                    }
                    _ => {}
                }
            }
        }
        if !has_loader {
            bases.clear();
        }
        Self {
            called,
            poked,
            bases,
        }
    }

    fn may_fill(&self, range: &Range<usize>) -> bool {
        // A loader often counts from 1, and so names the address before.
        let mut bases = self.bases.range(range.start - 1..range.end);
        self.poked.range(range.clone()).next().is_some() || bases.next().is_some()
    }
}

/// An address that is constant, or made of variables that are set to constants.
fn value_of(expression: &Expression, variables: &HashMap<String, f64>) -> Option<f64> {
    match (&expression.form, expression.name()) {
        (_, Some(name)) => variables.get(name).copied(),
        (Form::Operation(operator, pair), _) => Some(operator.apply(
            value_of(&pair[0], variables)?,
            value_of(&pair[1], variables)?,
        )),
        _ => expression.constant(),
    }
}
