//! The ZX81's hardware: memory, ULA, television, keyboard, cassette port and add-ons.
