//! A debug adapter: the Debug Adapter Protocol, spoken for a [`Session`](zeddy_session::Session).
//!
//! An [`Adapter`] waits for the editor's launch request. After that, whoever runs the machine calls
//! [`Adapter::serve`] often: a window does so once a frame, and [`Adapter::run_alone`] needs none.

mod adapter;
mod breakpoints;
mod client;
mod evaluate;
mod execution;
mod framing;
mod launch;
mod memory;
mod places;
mod reverse;
mod sources;
mod stack;
mod stepping;
mod variables;

pub use adapter::Adapter;
pub use launch::Launch;
