//! What an editor may add to a breakpoint: a condition, a count of hits, and a message in place of stopping.

use std::collections::VecDeque;

use super::Condition;
use super::expression::{evaluate, parse};
use super::values::Scope;
use crate::state::SessionState;
use crate::words::{excerpt, integer};
use crate::{CommandError, DebugView, Symbols};

/// The times of so many hits are kept, so that those which are replayed are not counted twice.
const MOST_TIMES: usize = 100_000;

/// Which of a breakpoint's hits count, from 1.
#[derive(Clone, Copy, Debug, Default)]
enum Wanted {
    #[default]
    All,
    Between(u64, u64),
    Every(u64),
}

impl Wanted {
    fn parse(text: &str) -> Option<Self> {
        let (sign, number) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let number = integer(number)?;
        Some(match sign.trim() {
            "" | "=" | "==" if number > 0 => Self::Between(number, number),
            ">=" => Self::Between(number, u64::MAX),
            ">" => Self::Between(number.checked_add(1)?, u64::MAX),
            "<=" => Self::Between(0, number),
            "<" => Self::Between(0, number.checked_sub(1)?),
            "%" if number > 0 => Self::Every(number),
            _ => return None,
        })
    }

    fn has(self, hit: u64) -> bool {
        match self {
            Self::All => true,
            Self::Between(first, last) => (first..=last).contains(&hit),
            Self::Every(step) => hit.is_multiple_of(step),
        }
    }
}

/// When a breakpoint that has been reached acts, and how. By default it stops every time.
#[derive(Clone, Debug, Default)]
pub struct Rule {
    condition: Option<Condition>,
    wanted: Wanted,
    message: Option<String>,
    times: VecDeque<u64>,
    /// The hits before those times.
    earlier: u64,
}

/// What a breakpoint does about a hit.
pub(super) enum Outcome {
    Pass,
    Log(String),
    Stop,
}

impl DebugView<'_> {
    /// A rule from any of a condition, a count such as `5`, `>=5` or `%5`, and a message with
    /// `{EXPRESSION}`s in it. Those that are empty are left out.
    pub fn parse_rule(
        self,
        condition: &str,
        hits: &str,
        message: &str,
    ) -> Result<Rule, CommandError> {
        let (mut rule, hits) = (Rule::default(), hits.trim());
        if !condition.trim().is_empty() {
            rule.condition = Some(self.parse_condition(condition)?);
        }
        if !hits.is_empty() {
            let why = || {
                format!(
                    "`{}` is not a count of hits, such as 5, >=5 or %5",
                    excerpt(hits)
                )
            };
            rule.wanted = Wanted::parse(hits).ok_or_else(|| CommandError::Failed(why()))?;
        }
        for (_, expression) in parts(message) {
            expression.map(|it| parse(it, self.symbols())).transpose()?;
        }
        rule.message = Some(message.to_owned()).filter(|it| !it.is_empty());
        Ok(rule)
    }
}

/// Each stretch of a message's text, and the expression that follows it.
fn parts(message: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    message.split_inclusive('}').map(|part| {
        let split = part.strip_suffix('}').and_then(|it| it.rsplit_once('{'));
        split.map_or((part, None), |(text, expression)| (text, Some(expression)))
    })
}

impl Rule {
    pub(super) fn apply(&mut self, state: &SessionState, symbols: &Symbols) -> Outcome {
        let scope = Scope::new(&state.machine, Some(symbols));
        if self.condition.as_ref().is_some_and(|it| !it.holds(scope)) || !self.count(state.clock())
        {
            return Outcome::Pass;
        }
        let value =
            |text| evaluate(text, &state.machine, symbols).unwrap_or_else(|why| format!("({why})"));
        let filled = |(text, expression): (&str, Option<_>)| {
            text.to_owned() + &expression.map(value).unwrap_or_default()
        };
        let message = self.message.as_deref();
        message.map_or(Outcome::Stop, |it| {
            Outcome::Log(parts(it).map(filled).collect())
        })
    }

    /// Counts a hit, and says whether it is a wanted one.
    fn count(&mut self, clock: u64) -> bool {
        if let Wanted::All = self.wanted {
            return true;
        }
        self.times
            .truncate(self.times.partition_point(|&it| it < clock));
        self.times.push_back(clock);
        if self.times.len() > MOST_TIMES {
            self.times.pop_front();
            self.earlier += 1;
        }
        self.wanted.has(self.earlier + self.times.len() as u64)
    }
}
