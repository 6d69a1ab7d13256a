//! What the CPU is wired to.

/// The world outside the CPU. Each call is one machine cycle, or two for a word.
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

    /// Two reads, of a low byte and the high byte after it.
    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    /// Two writes, of a low byte and the high byte after it.
    #[inline(always)]
    fn write_word(&mut self, address: u16, value: u16, order: Order) {
        let [first, second] = order.writes(address, value);
        self.write(first.0, first.1);
        self.write(second.0, second.1);
    }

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

/// Which byte of a word is written first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// As in a store.
    LowFirst,
    /// As in a push.
    HighFirst,
}

impl Order {
    /// The address and the byte of each write, in turn.
    #[inline(always)]
    pub fn writes(self, address: u16, value: u16) -> [(u16, u8); 2] {
        let [low, high] = value.to_le_bytes();
        let (low, high) = ((address, low), (address.wrapping_add(1), high));
        match self {
            Self::LowFirst => [low, high],
            Self::HighFirst => [high, low],
        }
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
