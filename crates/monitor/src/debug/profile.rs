//! What each BASIC line has cost.

use std::collections::BTreeMap;

use zeddy_machine::{Executed, Interrupt};

/// A step that ends in an NMI includes the response, which is the display's time.
const SHORTEST_NMI_RESPONSE: u64 = 11;

/// What one line has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineCost {
    /// The times that it has started.
    pub count: u64,
    /// The time spent on the line itself. An INPUT's wait for its answer is left out.
    pub t_states: u64,
    /// The further time that SLOW's display took meanwhile.
    pub display_t_states: u64,
}

impl LineCost {
    pub(super) fn charge(&mut self, step: &Executed, is_display: bool) {
        let time = step.end - step.start;
        let display_time = match step.interrupt {
            _ if is_display => time,
            Some(Interrupt::Nmi) => SHORTEST_NMI_RESPONSE.min(time),
            _ => 0,
        };
        self.t_states += time - display_time;
        self.display_t_states += display_time;
    }
}

/// The cost of each BASIC line that has run while profiling was on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile(BTreeMap<u16, LineCost>);

impl Profile {
    /// Each line's number and cost, in order of number.
    pub fn lines(&self) -> impl Iterator<Item = (u16, LineCost)> {
        self.0.iter().map(|(&number, &cost)| (number, cost))
    }

    pub(super) fn line(&mut self, number: u16) -> &mut LineCost {
        self.0.entry(number).or_default()
    }
}
