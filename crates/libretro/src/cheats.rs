//! The machine's memory at an address that never moves, for the front end to search and change.

use zeddy_session::Session;

pub(crate) const MEMORY_SIZE: usize = 0x1_0000;

pub(crate) struct Cheats {
    /// A copy, since the machine's own moves when a state is loaded.
    pub(crate) memory: Box<[u8]>,
    /// The addresses and bytes of the codes that are switched on.
    pub(crate) pokes: Vec<(u16, u8)>,
}

impl Default for Cheats {
    fn default() -> Self {
        Self {
            memory: vec![0; MEMORY_SIZE].into(),
            pokes: Vec::new(),
        }
    }
}

impl Cheats {
    pub(crate) fn copy_from(&mut self, session: &Session) {
        self.memory.copy_from_slice(session.machine().memory());
    }

    /// Pokes what the front end has changed since the copy was made, and then the codes.
    pub(crate) fn apply(&self, session: &mut Session) {
        let (copy, memory) = (&self.memory[..], session.machine().memory());
        let mut changes = Vec::new();
        if copy != memory {
            let bytes = (0..=u16::MAX).zip(copy.iter().copied());
            changes.extend(bytes.filter(|&(address, byte)| memory[usize::from(address)] != byte));
        }
        for &(address, byte) in changes.iter().chain(&self.pokes) {
            if session.machine().is_ram(address) && session.machine().peek(address) != byte {
                session.poke(address, &[byte]);
            }
        }
    }
}

/// The pokes of a code such as `16516,0` or `POKE 16516,0 + POKE 16517,9`.
pub fn parse_cheat(code: &str) -> Option<Vec<(u16, u8)>> {
    let poke = |poke: &str| {
        let (address, byte) = poke.trim().trim_start_matches("POKE").split_once(',')?;
        Some((address.trim().parse().ok()?, byte.trim().parse().ok()?))
    };
    code.to_uppercase().split('+').map(poke).collect()
}
