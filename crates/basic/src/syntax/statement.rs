//! What each statement takes.

use super::parser::{Parsed, Parser};
use super::{Expression, Form, Function, Kind, Subscript, SyntaxError};
use crate::Number;
use crate::charset::{COMMA, EQUALS, NEWLINE, SEMICOLON};
use crate::keyword::{self, *};

/// A keyword and what follows it. An IF ends at its THEN, and the next statement is what it guards.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// The keyword's code.
    pub keyword: u8,
    /// Where the keyword lies among the codes.
    pub at: usize,
    /// The variable that LET, FOR, NEXT, DIM or INPUT names.
    pub target: Option<Expression>,
    /// Its other expressions, from left to right.
    pub operands: Vec<Expression>,
}

impl Statement {
    /// Reads a line after its number, with or without the final NEWLINE: any IFs, then one more statement.
    pub fn parse_line(codes: &[u8]) -> Result<Vec<Self>, SyntaxError> {
        let mut parser = Parser::new(codes.strip_suffix(&[NEWLINE]).unwrap_or(codes));
        let mut statements = Vec::new();
        // The editor lets THEN end a line.
        while parser.peek().is_some() {
            let statement = parser.statement()?;
            let keyword = statement.keyword;
            statements.push(statement);
            match keyword {
                // The editor never looks past a tape's name, and some programs keep machine code there.
                REM | LOAD | SAVE => break,
                IF => {}
                _ if parser.peek().is_none() => {}
                PRINT | LPRINT => return Err(parser.missing("a semicolon or a comma")),
                _ => return Err(parser.missing("the end of the line")),
            }
        }
        Ok(statements)
    }

    /// Whether it has USR in it.
    pub fn calls_machine_code(&self) -> bool {
        self.walk()
            .any(|part| matches!(part.form, Form::Function(Function::Usr, _)))
    }

    /// The name and bytes of the array that a DIM makes, if its sizes are constants.
    pub(crate) fn array(&self) -> Option<(String, f64)> {
        if self.keyword != DIM {
            return None;
        }
        let array = self.target.as_ref()?;
        let (name, subscripts) = array.variable()?;
        let size = |subscript: &Subscript| match subscript {
            Subscript::Index(size) => size.constant(),
            Subscript::Range(..) => None,
        };
        let elements: f64 = subscripts.iter().map(size).product::<Option<f64>>()?;
        let element = if array.is_string() { 1 } else { Number::SIZE };
        // The name, the length and the count of dimensions, then each dimension.
        let heading = 4 + 2 * subscripts.len();
        let bytes = elements.round() * element as f64 + heading as f64;
        Some((name.to_owned(), bytes))
    }

    /// Every expression in it, and every part of those.
    pub fn walk(&self) -> impl Iterator<Item = &Expression> {
        let all = self.target.iter().chain(&self.operands);
        all.flat_map(Expression::walk)
    }
}

impl Parser<'_> {
    fn statement(&mut self) -> Parsed<Statement> {
        let at = self.at();
        let keyword = self
            .take_if(keyword::is_statement)
            .ok_or_else(|| self.missing("a keyword such as LET or PRINT"))?;
        let target = match keyword {
            LET | INPUT => Some(self.variable()?),
            FOR | NEXT | DIM => Some(self.declared(keyword)?),
            _ => None,
        };
        let operands = match (keyword, &target) {
            (LET, Some(target)) => {
                self.require(EQUALS, "=")?;
                vec![self.of_kind(target.kind(), 0, "this variable")?]
            }
            (FOR, _) => self.loop_bounds()?,
            (IF, _) => {
                let condition = self.number_for(IF)?;
                self.require(THEN, "THEN")?;
                vec![condition]
            }
            (PRINT | LPRINT, _) => self.print_items()?,
            (POKE | PLOT | UNPLOT, _) => self.pair_for(keyword)?.into(),
            (LOAD | SAVE, _) => vec![self.of_kind(Kind::String, 0, &word(keyword))?],
            (RUN | LIST | LLIST | RAND, _) if self.peek().is_none() => Vec::new(),
            (RUN | LIST | LLIST | RAND | GOTO | GOSUB | PAUSE, _) => {
                vec![self.number_for(keyword)?]
            }
            _ => Vec::new(),
        };
        Ok(Statement {
            keyword,
            at,
            target,
            operands,
        })
    }

    fn number_for(&mut self, keyword: u8) -> Parsed<Expression> {
        self.of_kind(Kind::Number, 0, &word(keyword))
    }

    fn pair_for(&mut self, keyword: u8) -> Parsed<[Expression; 2]> {
        let first = self.number_for(keyword)?;
        let wanted = format!("a comma before {}'s second number", word(keyword));
        self.require(COMMA, &wanted)?;
        Ok([first, self.number_for(keyword)?])
    }

    fn loop_bounds(&mut self) -> Parsed<Vec<Expression>> {
        self.require(EQUALS, "=")?;
        let first = self.number_for(FOR)?;
        self.require(TO, "TO")?;
        let mut bounds = vec![first, self.number_for(TO)?];
        if self.take(STEP) {
            bounds.push(self.number_for(STEP)?);
        }
        Ok(bounds)
    }

    fn print_items(&mut self) -> Parsed<Vec<Expression>> {
        let is_separator = |code| code == COMMA || code == SEMICOLON;
        let mut items = Vec::new();
        loop {
            if self.take(AT) {
                items.extend(self.pair_for(AT)?);
            } else if self.take(TAB) {
                items.push(self.number_for(TAB)?);
            } else if self.peek().is_some_and(|code| !is_separator(code)) {
                items.push(self.expression(0)?);
            }
            if self.take_if(is_separator).is_none() {
                return Ok(items);
            }
        }
    }
}
