//! What each BASIC line, and each stretch of machine code, has cost.

use std::collections::BTreeMap;

use zeddy_machine::{Executed, Interrupt};

use crate::symbols::{LOWEST_RAM, Symbols};

/// A step that ends in an NMI includes the response, which is the display's time.
const NMI_RESPONSE: u64 = 11;

/// What one line, or the code after one label, has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineCost {
    /// The times that it has started.
    pub count: u64,
    /// The time spent on the line itself. An INPUT's wait for its answer is left out.
    pub t_states: u64,
    /// The further time that SLOW's display took meanwhile.
    pub display_t_states: u64,
}

impl LineCost {
    /// `waits` are the T-states for which an NMI held the CPU during the step.
    pub(super) fn charge(&mut self, step: &Executed, waits: u64, is_display: bool) {
        let time = step.end - step.start;
        let display_time = match step.interrupt {
            _ if is_display => time,
            Some(Interrupt::Nmi) => (waits + NMI_RESPONSE).min(time),
            _ => waits.min(time),
        };
        self.t_states += time - display_time;
        self.display_t_states += display_time;
    }

    pub(super) fn add_time(&mut self, other: Self) {
        self.t_states += other.t_states;
        self.display_t_states += other.display_t_states;
    }
}

/// The cost of all that has run while profiling was on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    lines: BTreeMap<u16, LineCost>,
    /// By address, or empty.
    instructions: Vec<LineCost>,
    /// The program's last instruction, which is charged for the display that interrupts it.
    last_address: u16,
}

impl Profile {
    /// Each BASIC line's number and cost, in order of number.
    pub fn lines(&self) -> impl Iterator<Item = (u16, LineCost)> {
        self.lines.iter().map(|(&number, &cost)| (number, cost))
    }

    /// The cost of the code from each label to the next, dearest first, without what it calls.
    /// `None` stands for all that has no label, such as the firmware.
    pub fn labels<'a>(&self, symbols: &'a Symbols) -> Vec<(Option<&'a str>, LineCost)> {
        let mut totals: BTreeMap<Option<&str>, LineCost> = BTreeMap::new();
        let costs = self.instructions.iter().zip(0..=u16::MAX);
        for (&cost, address) in costs.filter(|(cost, _)| cost.t_states > 0) {
            // In the ROM a name is an entry point, and says nothing of the code after it.
            let is_in_ram = address >= LOWEST_RAM;
            let label = is_in_ram.then(|| symbols.label_before(address)).flatten();
            let total = totals.entry(label.map(|it| it.name)).or_default();
            total.add_time(cost);
            if label.is_some_and(|it| it.offset == 0) {
                total.count = cost.count;
            }
        }
        let mut totals: Vec<_> = totals.into_iter().collect();
        totals.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.t_states));
        totals
    }

    /// Whether nothing has been measured.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.instructions.is_empty()
    }

    pub(super) fn line(&mut self, number: u16) -> &mut LineCost {
        self.lines.entry(number).or_default()
    }

    /// With no address, the step was no instruction of the program's.
    pub(super) fn charge_instruction(&mut self, address: Option<u16>, cost: LineCost) {
        self.instructions
            .resize(usize::from(u16::MAX) + 1, LineCost::default());
        self.last_address = address.unwrap_or(self.last_address);
        let total = &mut self.instructions[usize::from(self.last_address)];
        total.count += u64::from(address.is_some());
        total.add_time(cost);
    }
}
