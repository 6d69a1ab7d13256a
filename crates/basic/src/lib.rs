//! ZX81 BASIC as data: characters, tokens, numbers, listings, variables and the display file.
