//! A debug adapter: the Debug Adapter Protocol, spoken for a [`Session`](zeddy_session::Session).
//!
//! An [`Adapter`] waits for the editor's launch request. After that, whoever runs the machine calls
//! [`Adapter::serve`] often: a window does so once a frame, and [`Adapter::run_alone`] needs none.
//!
//! `launch` and `requests` call the modules that answer each kind of request. Those use `adapter`,
//! which holds `state`, `breakpoints` and the `client`.

mod adapter;
mod breakpoints;
mod client;
mod data;
mod evaluate;
mod execution;
mod framing;
mod launch;
mod memory;
mod places;
mod requests;
mod reverse;
mod sources;
mod stack;
mod state;
mod stepping;
mod variables;

pub use adapter::Adapter;
pub use launch::{ChooseMachine, Launch};
