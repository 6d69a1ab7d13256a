//! What a user can do about a problem. Each front end has its own words for these.

use std::path::Path;

/// A way out of a problem. [`Setup::advice`](crate::Setup::advice) turns it into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy<'a> {
    /// Install a Sinclair ROM, on which a program that is going wrong may run.
    InstallRom,
    /// Supply the ROM that a snapshot cannot run without.
    GiveRom,
    /// Supply the ZX80's ROM.
    GiveZx80Rom,
    /// Let the program use all of this folder as a ZXpand's card.
    AllowWholeCard(&'a Path),
    /// Open the program with a RAMTOP of 49152.
    RaiseRamtop,
    /// The same, in the few words that a list of needs has room for.
    TryRamtop,
    /// Save what there is of a damaged program.
    ConvertDamaged,
    /// Name a configuration folder.
    NameConfigFolder,
}
