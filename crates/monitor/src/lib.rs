//! Drives an emulated ZX81: typing, loading, breakpoints, rewind and the command language.
