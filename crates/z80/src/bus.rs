//! What the CPU is wired to.

/// The world outside the CPU. Each call is one machine cycle.
///
/// The bus owns the clock: it adds each cycle's length, and takes WAIT by adding more.
pub trait Bus {
    /// An opcode fetch (M1), 4 T: `address` is out during T1-T2, and `refresh` (I and R) during T3-T4.
    /// WAIT is sampled in T2.
    fn fetch(&mut self, address: u16, refresh: u16) -> u8;

    /// A memory read, 3 T. WAIT is sampled in T2.
    fn read(&mut self, address: u16) -> u8;

    /// A memory write, 3 T. WAIT is sampled in T2.
    fn write(&mut self, address: u16, value: u8);

    /// A port read, 4 T. WAIT is sampled in the third, the built-in wait state.
    fn input(&mut self, port: u16) -> u8;

    /// A port write, 4 T. WAIT is sampled in the third, the built-in wait state.
    fn output(&mut self, port: u16, value: u8);

    /// Work inside the CPU, during which the address lines keep their last value.
    fn idle(&mut self, t_states: u32);

    /// An M1 cycle with HALT low, 4 T. The CPU ignores the byte.
    fn halted_fetch(&mut self, address: u16, refresh: u16) {
        self.fetch(address, refresh);
    }

    /// The interrupt acknowledge (M1 with IORQ), 6 T. Returns the byte on the data bus.
    fn acknowledge(&mut self, _address: u16, _refresh: u16) -> u8 {
        self.idle(6);
        0xFF
    }

    /// Whether NMI has fallen since this last returned true. Asked at the end of an instruction.
    fn take_nmi(&mut self) -> bool {
        false
    }

    /// Whether INT is low in the last T-state of the instruction that has just ended.
    fn int(&self) -> bool {
        false
    }
}

/// An interrupt that the CPU has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    /// The non-maskable interrupt.
    Nmi,
    /// The INT line.
    Maskable,
}
