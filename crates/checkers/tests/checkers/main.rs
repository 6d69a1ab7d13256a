//! The rules, the modern opponent, and the referee against the real program.

mod board;
mod changing;
mod commands;
mod faults;
mod following;
mod games;
mod levels;
mod meddling;
mod notation;
mod opponent;
mod recognition;
mod reviewing;
mod rules;
mod selection;
mod support;
mod thoughts;
mod whole_games;
