//! Reads expressions from codes. As on the machine, spaces count for nothing outside strings.

use super::{Expression, Form, Function, Kind, Operator, Subscript, SyntaxError};
use crate::charset::{
    self, CLOSE_BRACKET, COMMA, DOLLAR, LETTER_E, MINUS, NUMBER_MARK, OPEN_BRACKET, PLUS, POINT,
    QUOTE, SPACE,
};
use crate::{Number, keyword};

/// These two keep a tree shallow enough for the host's stack. A screen holds 768 characters.
const DEEPEST: usize = 200;
const MOST_OPERANDS: usize = 2000;

/// A code that BASIC does not use, which stands for the next of the parser's symbols.
pub(super) const SYMBOL: u8 = 0x43;

pub(super) type Parsed<T> = Result<T, SyntaxError>;

pub(super) struct Parser<'a> {
    codes: &'a [u8],
    /// Just after the last code that was taken.
    end: usize,
    depth: usize,
    operands: usize,
    pub(super) symbols: &'a [&'a str],
}

impl<'a> Parser<'a> {
    pub(super) fn new(codes: &'a [u8]) -> Self {
        Self {
            codes,
            end: 0,
            depth: 0,
            operands: 0,
            symbols: &[],
        }
    }

    /// Where the next code that is no space lies.
    pub(super) fn at(&self) -> usize {
        let rest = self.codes[self.end..].iter();
        self.end + rest.take_while(|&&code| code == SPACE).count()
    }

    pub(super) fn peek(&self) -> Option<u8> {
        self.codes.get(self.at()).copied()
    }

    pub(super) fn take_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let code = self.peek().filter(|&code| is_wanted(code))?;
        self.end = self.at() + 1;
        Some(code)
    }

    pub(super) fn take(&mut self, wanted: u8) -> bool {
        self.take_if(|code| code == wanted).is_some()
    }

    fn take_run(&mut self, belongs: fn(u8) -> bool) -> String {
        std::iter::from_fn(|| self.take_if(belongs).map(charset::to_char)).collect()
    }

    /// Takes a code that must come next.
    pub(super) fn require(&mut self, code: u8, wanted: &str) -> Parsed<()> {
        if self.take(code) {
            Ok(())
        } else {
            Err(self.missing(wanted))
        }
    }

    /// The error for whatever comes next, in place of what is wanted.
    pub(super) fn missing(&self, wanted: &str) -> SyntaxError {
        let at = self.at();
        let rest = &self.codes[at..];
        let word = rest.iter().take_while(|&&c| charset::is_alphanumeric(c));
        let length = word.count().max(1).min(rest.len());
        let found = match *rest {
            [] => {
                return SyntaxError::new(at..at, format!("expected {wanted}, but the line ends"));
            }
            [QUOTE, ..] => "a string".to_owned(),
            [code, ..] if length == 1 => keyword::word(code),
            _ => charset::to_text(&rest[..length]),
        };
        SyntaxError::new(at..at + length, format!("expected {wanted}, not {found}"))
    }

    pub(super) fn whole_expression(mut self) -> Parsed<Expression> {
        let expression = self.expression(0).map_err(|error| match error.span {
            span if span.start == self.codes.len() => {
                SyntaxError::new(span, "the expression ends too soon")
            }
            _ => error,
        })?;
        match self.peek() {
            None => Ok(expression),
            Some(_) => Err(self.missing("an operator")),
        }
    }

    /// An expression of the kind that `user` needs.
    pub(super) fn of_kind(&mut self, kind: Kind, floor: u8, user: &str) -> Parsed<Expression> {
        if self.peek().is_none() {
            return Err(self.missing(&format!("{} for {user}", kind.noun())));
        }
        let expression = self.expression(floor)?;
        let found = expression.kind();
        if found != kind {
            let message = format!("{user} needs {} here, not {}", kind.noun(), found.noun());
            return Err(SyntaxError::new(expression.span, message));
        }
        Ok(expression)
    }

    /// An operand, and the operators after it whose priority is above `floor`.
    pub(super) fn expression(&mut self, floor: u8) -> Parsed<Expression> {
        self.depth += 1;
        let start = self.at();
        let mut left = self.operand()?;
        while let Some(operator) = self.peek().and_then(Operator::of)
            && operator.priority() > floor
        {
            self.take(operator as u8);
            let Some(kind) = operator.right_of(left.kind()) else {
                let message = format!("{operator} cannot take a string");
                return Err(SyntaxError::new(self.end - 1..self.end, message));
            };
            let right = self.of_kind(kind, operator.priority(), &operator.to_string())?;
            left = self.finish(start, Form::Operation(operator, Box::new([left, right])))?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn finish(&mut self, start: usize, form: Form) -> Parsed<Expression> {
        let span = start..self.end;
        self.operands += usize::from(matches!(form, Form::Operation(..) | Form::Slice(..)));
        if self.operands > MOST_OPERANDS {
            let message = format!("Zeddy reads {MOST_OPERANDS} operators in a line at most");
            return Err(SyntaxError::new(span, message));
        }
        Ok(Expression { form, span })
    }

    fn operand(&mut self) -> Parsed<Expression> {
        let start = self.at();
        if self.depth > DEEPEST {
            let message = format!("Zeddy reads {DEEPEST} levels of brackets and functions at most");
            return Err(SyntaxError::new(start..start, message));
        }
        let form = match self.peek() {
            Some(code) if charset::is_letter(code) => return self.variable(),
            Some(code) if charset::is_digit(code) || code == POINT => self.number()?,
            Some(QUOTE) => self.string()?,
            Some(OPEN_BRACKET) => {
                self.take(OPEN_BRACKET);
                let inner = self.expression(0)?;
                self.require(CLOSE_BRACKET, "a closing bracket")?;
                inner.form
            }
            Some(code) if keyword::is_constant(code) => {
                self.take(code);
                Form::Keyword(code)
            }
            Some(SYMBOL) if let [name, rest @ ..] = self.symbols => {
                self.take(SYMBOL);
                self.symbols = rest;
                Form::Symbol((*name).to_owned())
            }
            Some(code) if let Some(function) = Function::of(code) => {
                self.take(code);
                let operand =
                    self.of_kind(function.takes(), function.priority(), &function.to_string())?;
                return self.finish(start, Form::Function(function, Box::new(operand)));
            }
            _ => return Err(self.missing("a value")),
        };
        self.slices(start, form)
    }

    /// An operand with any slices after it.
    fn slices(&mut self, start: usize, form: Form) -> Parsed<Expression> {
        let mut whole = self.finish(start, form)?;
        while whole.is_string() && self.take(OPEN_BRACKET) {
            let part = self.subscript(true)?;
            self.require(CLOSE_BRACKET, "a closing bracket")?;
            whole = self.finish(start, Form::Slice(Box::new(whole), Box::new(part)))?;
        }
        Ok(whole)
    }

    fn string(&mut self) -> Parsed<Form> {
        let start = self.at();
        let rest = &self.codes[start + 1..];
        let length = rest.iter().position(|&code| code == QUOTE).ok_or_else(|| {
            SyntaxError::new(start..self.codes.len(), "a string has no closing quote")
        })?;
        self.end = start + length + 2;
        Ok(Form::String(rest[..length].to_vec()))
    }

    fn number(&mut self) -> Parsed<Form> {
        let start = self.at();
        let mut text = self.take_run(charset::is_digit);
        if self.take(POINT) {
            text = format!("{text}.{}", self.take_run(charset::is_digit));
        }
        if self.take(LETTER_E) {
            let sign = self.take_if(|code| code == PLUS || code == MINUS);
            let sign = charset::to_char(sign.unwrap_or(PLUS));
            text = format!("{text}E{sign}{}", self.take_run(charset::is_digit));
        }
        if let [NUMBER_MARK, rest @ ..] = &self.codes[self.at()..]
            && let Some(&hidden) = rest.first_chunk()
        {
            self.end = self.at() + 1 + Number::SIZE;
            return Ok(Form::Number(Number(hidden)));
        }
        let number = Number::from_numeral(&text);
        number
            .map(Form::Number)
            .ok_or_else(|| SyntaxError::new(start..self.end, "number too big"))
    }

    /// A name, with any `$`.
    pub(super) fn name(&mut self) -> Parsed<String> {
        let start = self.at();
        if !self.peek().is_some_and(charset::is_letter) {
            return Err(self.missing("a variable's name"));
        }
        let mut name = self.take_run(charset::is_alphanumeric);
        let is_long = name.len() > 1;
        name.extend(self.take(DOLLAR).then_some('$'));
        let owner = match self.peek() {
            _ if is_long && name.ends_with('$') => "a string",
            Some(OPEN_BRACKET) if is_long => "an array",
            _ => return Ok(name),
        };
        let message = format!("the name of {owner} is one letter, so {name} cannot be one");
        Err(SyntaxError::new(start..self.end, message))
    }

    pub(super) fn variable(&mut self) -> Parsed<Expression> {
        let start = self.at();
        let name = self.name()?;
        let mut subscripts = Vec::new();
        if self.take(OPEN_BRACKET) {
            subscripts = self.subscripts(name.ends_with('$'))?;
        }
        self.slices(start, Form::Variable { name, subscripts })
    }

    /// What follows an opening bracket, up to and with the closing one.
    pub(super) fn subscripts(&mut self, may_slice: bool) -> Parsed<Vec<Subscript>> {
        let mut subscripts = vec![self.subscript(may_slice)?];
        while matches!(subscripts.last(), Some(Subscript::Index(_))) && self.take(COMMA) {
            subscripts.push(self.subscript(may_slice)?);
        }
        self.require(CLOSE_BRACKET, "a closing bracket")?;
        Ok(subscripts)
    }

    fn subscript(&mut self, may_slice: bool) -> Parsed<Subscript> {
        let bound = |parser: &mut Self| parser.of_kind(Kind::Number, 0, "a subscript");
        let first = match self.peek() {
            Some(CLOSE_BRACKET) if may_slice => return Ok(Subscript::Range(None, None)),
            Some(keyword::TO) if may_slice => None,
            _ => Some(bound(self)?),
        };
        Ok(match (first, may_slice && self.take(keyword::TO)) {
            (Some(index), false) => Subscript::Index(index),
            (first, _) if self.peek() == Some(CLOSE_BRACKET) => Subscript::Range(first, None),
            (first, _) => Subscript::Range(first, Some(bound(self)?)),
        })
    }

    /// The name after FOR, NEXT or DIM, and for DIM the sizes.
    pub(super) fn declared(&mut self, statement: u8) -> Parsed<Expression> {
        let start = self.at();
        let name = self.name()?;
        let is_array = statement == keyword::DIM;
        let letters = if is_array {
            name.trim_end_matches('$')
        } else {
            &name
        };
        if letters.len() > 1 {
            let statement = keyword::word(statement);
            let message =
                format!("the name after {statement} is one letter, so it cannot be {name}");
            return Err(SyntaxError::new(start..self.end, message));
        }
        let mut subscripts = Vec::new();
        if is_array {
            self.require(OPEN_BRACKET, "the array's size in brackets")?;
            subscripts = self.subscripts(false)?;
        }
        self.finish(start, Form::Variable { name, subscripts })
    }
}
