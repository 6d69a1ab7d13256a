//! Opens the files that users name, with progress and errors fit to show them.
