//! Zeddy's own ZX81 firmware: Z80 source and assembled image.
