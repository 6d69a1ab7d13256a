//! The readers and writers of single files, recordings apart, and how to tell which a file needs.

pub(crate) mod hex;
mod identify;
pub(crate) mod images;
mod page;
pub(crate) mod signature;
pub(crate) mod split_zip;
pub(crate) mod text;
pub(crate) mod tzx;
pub(crate) mod wav;
pub(crate) mod z81;

pub(crate) use identify::identify;
