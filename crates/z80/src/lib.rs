//! A Z80 whose bus shows every machine cycle, and its disassembler.
