//! Splits text into tags, moves and results. Comments, variations and remarks are passed over.

/// Older files end a game with one of these, where PDN 3.0 has only `*`.
const RESULTS: [&str; 8] = ["*", "1/2-1/2", "1-0", "0-1", "2-0", "0-2", "1-1", "0-0"];
/// What may stand between the squares of a move.
const SIGNS: [char; 5] = ['-', 'x', 'X', '×', ':'];

/// A king could jump only 18 pieces, since none on an edge can be taken.
const MOST_SQUARES: usize = 19;

pub(super) enum Token<'a> {
    /// A name and its value.
    Tag(&'a str, &'a str),
    /// A position in the middle of a game.
    Setup(&'a str),
    /// The numbers of its squares.
    Move(Vec<usize>),
    /// The game's end, with its result.
    End(&'a str),
}

pub(super) struct Tokens<'a> {
    /// What has yet to be read. After an error, it starts at the fault.
    pub(super) rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub(super) fn next(&mut self) -> Result<Option<Token<'a>>, String> {
        let mut variations = 0_usize;
        loop {
            self.rest = self
                .rest
                .trim_start_matches(|it: char| it.is_whitespace() || "!?.…".contains(it));
            let Some(first) = self.rest.chars().next() else {
                return if variations > 0 {
                    Err("a ( has no )".to_owned())
                } else {
                    Ok(None)
                };
            };
            match first {
                '%' | ';' => self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest),
                '{' => _ = self.take_to('}')?,
                '$' => {
                    self.rest = self.rest[1..].trim_start_matches(|it: char| it.is_ascii_digit())
                }
                '(' => (self.rest, variations) = (&self.rest[1..], variations + 1),
                _ if variations > 0 => {
                    self.rest = &self.rest[first.len_utf8()..];
                    variations -= usize::from(first == ')');
                }
                '[' => {
                    return self
                        .take_tag(']')
                        .map(|(name, text)| Some(Token::Tag(name, text)));
                }
                '/' => return self.take_tag('/').map(|(_, fen)| Some(Token::Setup(fen))),
                _ if let Some(result) = self.take_result() => return Ok(Some(Token::End(result))),
                _ => match self.take_number()? {
                    _ if self.rest.starts_with(['.', '…']) => {}
                    from => return self.take_move(from).map(Some),
                },
            }
        }
    }

    /// What lies between the first character and the next `end`.
    fn take_to(&mut self, end: char) -> Result<&'a str, String> {
        let missing = || format!("a {} has no {end} to end it", &self.rest[..1]);
        let (inside, rest) = self.rest[1..].split_once(end).ok_or_else(missing)?;
        self.rest = rest;
        Ok(inside)
    }

    /// A value may hold quotes and brackets, so it ends at a quote that has `end` after it.
    fn take_tag(&mut self, end: char) -> Result<(&'a str, &'a str), String> {
        let fault = || "a tag should be like [Event \"A match\"]".to_owned();
        let (name, text) = self.rest[1..].split_once('"').ok_or_else(fault)?;
        let closing = |(at, _)| Some((&text[..at], text[at + 1..].trim_start().strip_prefix(end)?));
        let found = text.match_indices('"').find_map(closing);
        let is_word = name
            .trim()
            .chars()
            .all(|it| it.is_alphanumeric() || it == '_');
        let (value, rest) = found
            .filter(|(value, _)| is_word && !value.contains("\n["))
            .ok_or_else(fault)?;
        self.rest = rest;
        Ok((name.trim(), value))
    }

    fn take_result(&mut self) -> Option<&'a str> {
        let after = |result: &str| {
            let rest = self.rest.strip_prefix(result)?;
            (result == "*" || !rest.starts_with(|it: char| it.is_ascii_digit())).then_some(rest)
        };
        let (result, rest) = RESULTS.iter().find_map(|&it| Some((it, after(it)?)))?;
        self.rest = rest;
        Some(result)
    }

    fn take_number(&mut self) -> Result<usize, String> {
        let rest = self.rest.trim_start_matches(|it: char| it.is_ascii_digit());
        let number = self.rest[..self.rest.len() - rest.len()]
            .parse()
            .map_err(|_| {
                let word: String = self
                    .rest
                    .chars()
                    .take_while(|it| !it.is_whitespace())
                    .take(20)
                    .collect();
                let word = zeddy_basic::text::printable(&word);
                format!("`{word}` is no move: a move is two numbers, as 11-15 or 15x22")
            })?;
        self.rest = rest;
        Ok(number)
    }

    fn take_move(&mut self, from: usize) -> Result<Token<'a>, String> {
        let mut squares = vec![from];
        while let Some(rest) = self.rest.trim_start().strip_prefix(SIGNS) {
            if squares.len() == MOST_SQUARES {
                return Err(format!("a move may have {MOST_SQUARES} squares"));
            }
            self.rest = rest.trim_start();
            squares.push(self.take_number()?);
        }
        match squares[..] {
            [_] => Err(format!("`{from}` is no move: it has only one square")),
            _ => Ok(Token::Move(squares)),
        }
    }
}
