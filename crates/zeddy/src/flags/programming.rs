//! The flags for someone who is writing the program.

use std::path::PathBuf;

#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct ProgrammingArgs {
    /// A monitor command; give as many as you like
    #[arg(
        short = 'e',
        long = "execute",
        value_name = "COMMAND",
        allow_hyphen_values = true
    )]
    pub(crate) commands: Vec<String>,
    /// Open FILE again, and repeat the commands, whenever it or its symbols change
    #[arg(long, requires = "file")]
    pub(crate) watch: bool,
    /// An assembler's symbol file or listing, besides any beside FILE; give as many as you like
    #[arg(long, value_name = "FILE")]
    pub(crate) symbols: Vec<PathBuf>,
}
