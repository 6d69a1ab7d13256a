//! ZX81 tape files and recordings, and the pulses they stand for.
