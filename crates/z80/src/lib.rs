//! A Zilog Z80 (NMOS) whose bus shows every machine cycle.
//!
//! The [`Cpu`] keeps no time. It makes one call on its [`Bus`] for each machine cycle, in order, and
//! the bus counts the T-states and adds any wait states. Every undocumented opcode and flag is
//! there, with MEMPTR and Q. [`Instruction`] is the disassembler.
//!
//! ```
//! use zeddy_z80::{Bus, Cpu};
//!
//! struct Board {
//!     memory: Vec<u8>,
//!     clock: u32,
//! }
//!
//! impl Bus for Board {
//!     fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
//!         self.clock += 1;
//!         self.read(address)
//!     }
//!     fn read(&mut self, address: u16) -> u8 {
//!         self.clock += 3;
//!         self.memory[usize::from(address)]
//!     }
//!     fn write(&mut self, address: u16, value: u8) {
//!         self.clock += 3;
//!         self.memory[usize::from(address)] = value;
//!     }
//!     fn input(&mut self, _port: u16) -> u8 {
//!         self.clock += 4;
//!         0xFF
//!     }
//!     fn output(&mut self, _port: u16, _value: u8) {
//!         self.clock += 4;
//!     }
//!     fn idle(&mut self, t_states: u32) {
//!         self.clock += t_states;
//!     }
//! }
//!
//! let mut board = Board { memory: vec![0x3E, 42], clock: 0 }; // LD A,42
//! let mut cpu = Cpu::new();
//! cpu.step(&mut board);
//! assert_eq!((cpu.a, board.clock), (42, 7));
//! ```

// It has no files, threads, clock or environment of its own: see clippy.toml.
#![cfg_attr(
    not(test),
    deny(clippy::disallowed_methods, clippy::print_stdout, clippy::print_stderr)
)]

mod alu;
mod bus;
mod control;
mod cycles;
mod disassembler;
mod opcodes;
mod registers;
mod running;

pub use bus::{Bus, Interrupt, Order};
pub use disassembler::Instruction;
pub use registers::{Aftermath, Cpu};
use running::Running;
