//! Keywords in a string that VAL reads, as in `LET D$="INT (RND*6)"`.

use std::collections::{BTreeSet, HashSet};

use crate::charset::{CLOSE_BRACKET, DIGIT_0, OPEN_BRACKET};
use crate::listing::Remark;
use crate::listing::directives::Directives;
use crate::listing::lexer::Atom;
use crate::listing::source_line::SourceLine;
use crate::listing::tokeniser::{Rules, tokenise};
use crate::listing::words::Names;
use crate::syntax::{Expression, Form, Function, Operator, Statement};
use crate::{charset, keyword};

/// How a string gets to VAL.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Whole,
    /// Joined to other strings.
    Part,
}

/// The string variables whose values may yet get to VAL.
type Wanted<'a> = BTreeSet<(&'a str, Use)>;

/// How near some codes come to being an expression that VAL can work out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fitness {
    NoExpression,
    UnsetVariable,
    Works,
}

pub(super) fn tokenise_strings(
    lines: &mut [SourceLine],
    program: &[Vec<Statement>],
    names: &Names,
    directives: &Directives,
    notes: &mut Vec<Remark>,
) {
    let targets = program.iter().flatten().filter_map(|it| it.target.as_ref());
    let saved = directives.saved_variables().map(|variable| variable.name);
    let assigned = targets.filter_map(name_of).map(str::to_owned);
    let set: HashSet<String> = assigned.chain(saved).collect();
    let mut literals = literals_for_val(program);
    // From the right, so that a change moves nothing that is yet to be changed.
    literals.sort_by_key(|&(index, literal, usage)| {
        (index, std::cmp::Reverse((literal.span.start, usage)))
    });
    literals.dedup_by_key(|(index, literal, _)| (*index, literal.span.start));
    for (index, literal, usage) in literals {
        let (line, Form::String(plain)) = (&mut lines[index], &literal.form) else {
            continue;
        };
        let atom = |&code: &u8| Atom {
            code,
            exact: keyword::spelling(code).is_some(),
            index: 0,
        };
        let atoms: Vec<Atom> = plain.iter().map(atom).collect();
        let codes = tokenise(&atoms, Rules::Expression, names).codes;
        if fitness(&codes, usage, &set) > fitness(plain, usage, &set) {
            let opening = line.codes()[literal.span.clone()]
                .iter()
                .position(|&code| code == charset::QUOTE);
            let start = literal.span.start + opening.unwrap_or(0) + 1;
            notes.push(line.remark(start, format!(
                "VAL reads this string in line {}, so its keywords are stored as keywords and not as letters",
                line.number
            )));
            line.replace(start..start + plain.len(), &codes);
        }
    }
}

fn name_of(expression: &Expression) -> Option<&str> {
    Some(expression.variable()?.0)
}

fn fitness(codes: &[u8], usage: Use, set: &HashSet<String>) -> Fitness {
    const ONE: u8 = DIGIT_0 + 1;
    let before: &[&[u8]] = &[&[], &[ONE], &[OPEN_BRACKET], &[OPEN_BRACKET, ONE]];
    let after: &[&[u8]] = &[&[], &[ONE], &[CLOSE_BRACKET], &[ONE, CLOSE_BRACKET]];
    // A part is tried with stand-ins for what is joined to it.
    let ways = if usage == Use::Part { before.len() } else { 1 };
    let mut best = Fitness::NoExpression;
    for before in &before[..ways] {
        for after in &after[..ways] {
            if let Ok(whole) = Expression::parse(&[before, codes, after].concat()) {
                if whole.walk().filter_map(name_of).all(|it| set.contains(it)) {
                    return Fitness::Works;
                }
                best = Fitness::UnsetVariable;
            }
        }
    }
    best
}

/// Each string that may get to VAL, with the index of its line.
///
/// It follows values backwards through the program. A jump may go to any place that wants one.
fn literals_for_val(program: &[Vec<Statement>]) -> Vec<(usize, &Expression, Use)> {
    let mut flow = Flow::default();
    let statements = program.iter().flatten();
    for dim in statements.filter(|it| it.keyword == keyword::DIM) {
        flow.arrays.extend(dim.target.as_ref().and_then(name_of));
    }
    loop {
        let known = flow.anywhere.len();
        flow.literals.clear();
        flow.wanted.clear();
        for (index, line) in program.iter().enumerate().rev() {
            line.iter()
                .rev()
                .for_each(|statement| flow.step_back(index, statement, line.len() > 1));
        }
        if flow.anywhere.len() == known {
            return flow.literals;
        }
    }
}

#[derive(Default)]
struct Flow<'a> {
    arrays: HashSet<&'a str>,
    wanted: Wanted<'a>,
    anywhere: Wanted<'a>,
    literals: Vec<(usize, &'a Expression, Use)>,
}

impl<'a> Flow<'a> {
    fn step_back(&mut self, index: usize, statement: &'a Statement, is_conditional: bool) {
        use keyword::{FOR, GOSUB, GOTO, NEXT, RETURN};
        if matches!(statement.keyword, GOTO | GOSUB | RETURN | FOR | NEXT) {
            self.wanted.extend(&self.anywhere);
        }
        if let Some(target) = &statement.target
            && let Some(name) = name_of(target)
        {
            let is_its = |wanted: &&(&str, Use)| wanted.0 == name;
            let usage = self.wanted.iter().rfind(is_its).map(|wanted| wanted.1);
            if !is_conditional && target.name().is_some() {
                self.wanted.retain(|wanted| wanted.0 != name);
            }
            if let (Some(usage), [value]) = (usage, &statement.operands[..])
                && (target.name().is_some() || self.arrays.contains(name))
            {
                self.want(index, value, usage);
            }
        }
        for part in statement.walk() {
            if let Form::Function(Function::Val, operand) = &part.form {
                self.want(index, operand, Use::Whole);
            }
        }
    }

    fn want(&mut self, index: usize, mut string: &'a Expression, mut usage: Use) {
        while let Form::Operation(operator, pair) = &string.form {
            if *operator == Operator::Add {
                usage = Use::Part;
                self.want(index, &pair[1], usage);
            }
            string = &pair[0];
        }
        match &string.form {
            Form::String(_) => self.literals.push((index, string, usage)),
            // A slice counts characters, and keywords would move them.
            Form::Variable { name, subscripts }
                if subscripts.is_empty() || self.arrays.contains(&**name) =>
            {
                self.wanted.insert((name, usage));
                self.anywhere.insert((name, usage));
            }
            _ => {}
        }
    }
}
