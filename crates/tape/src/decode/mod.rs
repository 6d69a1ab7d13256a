//! From bursts of pulses to programs. Recordings and clean signals share all of this.
//!
//! A bit is a [`burst`], short for 0 and long for 1, and then a gap. Each step uses only those before it:
//!
//! 1. [`bits`] reads the bursts by their [`timing`], and [`load`] by LOAD's simpler rule.
//! 2. [`outline`] finds a faulty program's lines by the [`rules`] of an image, and [`settle`] mends
//!    what it can between them.
//! 3. [`rebuild`] makes a program of what survives, and [`diagnosis`] says what happened to it
//!    and [`faults`] where.
//! 4. [`reading`] puts one program through those steps, and [`framing`] finds where each begins.
//! 5. [`listener`] does all that as the bursts come, and [`layout`] puts its finds on a tape.
//! 6. [`second_pass`] tries again whatever the first hearing could not read.
//! 7. [`first_pass`] takes a clean signal through both hearings.

mod bits;
mod burst;
mod diagnosis;
mod doubts;
mod faults;
mod find;
mod first_pass;
mod framing;
mod guesses;
mod heard;
mod layout;
mod listener;
mod load;
mod outline;
mod patchy;
mod pulses;
mod reading;
mod rebuild;
mod rules;
mod second_pass;
mod settle;
mod span;
mod stray_variables;
mod timing;
mod trust;
mod unframed;

pub(crate) use bits::LONGEST_GAP;
pub(crate) use burst::Burst;
pub(crate) use doubts::{Doubt, Doubts};
pub(crate) use find::{Content, Find, best, during};
pub(crate) use first_pass::FirstPass;
pub(crate) use layout::lay_out;
pub(crate) use listener::Listener;
pub(crate) use pulses::BurstFinder;
pub(crate) use second_pass::SecondPass;
