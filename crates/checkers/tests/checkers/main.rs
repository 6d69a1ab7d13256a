//! The rules, the modern opponent, and the referee against the real program.

mod commands;
mod faults;
mod following;
mod meddling;
mod opponent;
mod recognition;
mod rules;
mod selection;
mod support;
mod whole_games;
