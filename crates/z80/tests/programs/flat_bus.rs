use zeddy_z80::Bus;

/// RAM, a clock, and interrupt lines that a test sets.
pub(crate) struct FlatBus {
    pub(crate) memory: Box<[u8; 0x1_0000]>,
    pub(crate) clock: u64,
    pub(crate) nmi: bool,
    pub(crate) int: bool,
    /// What an interrupt acknowledge reads.
    pub(crate) vector: u8,
}

impl FlatBus {
    pub(crate) fn new(origin: usize, program: &[u8]) -> Self {
        let mut memory = Box::new([0; 0x1_0000]);
        memory[origin..][..program.len()].copy_from_slice(program);
        Self {
            memory,
            clock: 0,
            nmi: false,
            int: false,
            vector: 0xFF,
        }
    }
}

impl Bus for FlatBus {
    fn fetch(&mut self, address: u16, _: u16) -> u8 {
        self.clock += 1;
        self.read(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.clock += 3;
        self.memory[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.clock += 3;
        self.memory[usize::from(address)] = value;
    }

    fn input(&mut self, _: u16) -> u8 {
        self.clock += 4;
        0xFF
    }

    fn output(&mut self, _: u16, _: u8) {
        self.clock += 4;
    }

    fn idle(&mut self, t_states: u32) {
        self.clock += u64::from(t_states);
    }

    fn acknowledge(&mut self, _: u16, _: u16) -> u8 {
        self.clock += 6;
        self.vector
    }

    fn take_nmi(&mut self) -> bool {
        std::mem::take(&mut self.nmi)
    }

    fn int(&self) -> bool {
        self.int
    }
}
