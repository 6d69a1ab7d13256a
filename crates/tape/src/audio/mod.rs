//! Reads programs from recordings, however worn.
//!
//! [`cutting`] divides a file into pieces, [`reader`] opens each with symphonia, and [`stream`] joins
//! their samples. In a [`recording`], each channel then goes through [`carrier`] and [`gate`] to bursts.
//! [`mod@file`] runs the passes, the later ones by [`retry`], [`slicer`] and [`excerpts`].

mod carrier;
mod crackle;
mod cutting;
mod excerpts;
mod file;
mod frames;
mod gate;
mod packets;
mod piece;
mod reader;
mod recording;
mod reshape;
mod retry;
mod riff;
mod shape;
mod slicer;
mod stream;
mod survey;
mod wide_flac;

pub(crate) use file::read;
pub use recording::Recording;
