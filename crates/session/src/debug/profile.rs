//! What each BASIC line, and each stretch of machine code, has cost.

use std::collections::BTreeMap;

use zeddy_machine::{Executed, Fetches, Interrupt};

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
    #[inline(always)]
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

    #[inline(always)]
    pub(super) fn add_time(&mut self, other: Self) {
        self.t_states += other.t_states;
        self.display_t_states += other.display_t_states;
    }
}

/// The cost of the instruction at each address.
type Instructions = Box<[LineCost; 1 << u16::BITS]>;

/// The cost of all that has run while profiling was on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    lines: BTreeMap<u16, LineCost>,
    instructions: Option<Instructions>,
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
        let costs = self
            .instructions
            .iter()
            .flat_map(|it| it.iter())
            .zip(0..=u16::MAX);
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
        self.lines.is_empty() && self.instructions.is_none()
    }

    pub(super) fn line(&mut self, number: u16) -> &mut LineCost {
        self.lines.entry(number).or_default()
    }

    /// Starts to measure a stretch of running. The meter has the table until it is [read](Self::read).
    pub(super) fn meter(&mut self, line: Option<u16>) -> Meter {
        // Made on the heap, as it is too large for some stacks.
        let empty = || {
            vec![LineCost::default(); 1 << u16::BITS]
                .try_into()
                .expect("the size fits")
        };
        Meter {
            line,
            total: LineCost::default(),
            instructions: self.instructions.take().unwrap_or_else(empty),
            last_address: self.last_address,
            waits: 0,
        }
    }

    pub(super) fn read(&mut self, meter: Meter) {
        (self.instructions, self.last_address) = (Some(meter.instructions), meter.last_address);
        if let Some(line) = meter.line {
            self.line(line).add_time(meter.total);
        }
    }
}

/// Charges the steps of one stretch of running.
pub(super) struct Meter {
    line: Option<u16>,
    total: LineCost,
    instructions: Instructions,
    last_address: u16,
    /// The wait states of the step that is under way.
    pub(super) waits: u64,
}

impl Meter {
    #[inline(always)]
    pub(super) fn charge(&mut self, step: &Executed, is_display: bool) {
        // Each common case has its own copy, from which the compiler drops what is zero.
        if is_display {
            self.waits = 0;
            self.charge_as(step, 0, true);
        } else if self.waits == 0 {
            self.charge_as(step, 0, false);
        } else {
            let waits = std::mem::take(&mut self.waits);
            self.charge_as(step, waits, false);
        }
    }

    #[inline(always)]
    pub(super) fn charge_fetches(&mut self, fetches: Fetches, is_display: bool) {
        if is_display || fetches.is_halted {
            self.charge_as(&fetches.as_one(), 0, is_display);
        } else {
            self.charge_each(fetches);
        }
    }

    #[inline(never)]
    fn charge_each(&mut self, fetches: Fetches) {
        for (step, _) in fetches.steps() {
            self.charge_as(&step, 0, false);
        }
    }

    #[inline(always)]
    fn charge_as(&mut self, step: &Executed, waits: u64, is_display: bool) {
        let mut cost = LineCost::default();
        cost.charge(step, waits, is_display);
        self.total.add_time(cost);
        let is_instruction = !is_display && !step.is_halted;
        if is_instruction {
            self.last_address = step.pc;
        }
        let total = &mut self.instructions[usize::from(self.last_address)];
        total.count += u64::from(is_instruction);
        total.add_time(cost);
    }
}
