/// The addresses that a program may call or jump to.
pub const ENTRY_POINTS: &[u16] = &[0x0000];
