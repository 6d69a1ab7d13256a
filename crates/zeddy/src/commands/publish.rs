//! `zeddy publish`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use zeddy_library::{Bundler, PLAYER};
use zeddy_machine::Keys;
use zeddy_session::Source;

use crate::flags::{self, MachineArgs, OpenArgs};
use crate::messages::{cannot_write, plainly, tell, tell_of, tell_of_backup};

const EXAMPLES: &str = "\
Examples:
  zeddy publish game.p game.html
  zeddy publish maze.bas maze.html --title \"The Maze\" --keys 5,8,6,7,0";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct PublishArgs {
    /// A tape, recording, listing or snapshot
    file: PathBuf,
    /// The page to write
    #[arg(value_name = "OUT.html")]
    out: PathBuf,
    /// The page's title [default: the file's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The keys to show on a phone, such as 5,8,SPACE [default: those that the game is seen to read]
    #[arg(long, value_name = "KEY,KEY...", value_delimiter = ',', value_parser = |name: &str| name.trim().parse::<Keys>())]
    keys: Vec<Keys>,
    #[command(flatten)]
    reading: OpenArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

pub(crate) fn run(args: PublishArgs) -> Result<()> {
    let (file, out) = (&args.file, &args.out);
    let extension = out.extension().unwrap_or_default().to_ascii_lowercase();
    let is_page = extension == "html" || extension == "htm";
    ensure!(
        is_page,
        "{}: a page's name must end in .html",
        out.display()
    );
    let mut setup = args.machine.setup()?;
    let files = setup.files.clone();
    let is_input = files.exists(out) && files.real_path(out).ok() == files.real_path(file).ok();
    ensure!(
        !is_input,
        "{}: this is the file to be published, and writing over it would destroy it",
        out.display()
    );

    let is_rom_chosen = args.machine.names_rom() && !setup.firmware.is_builtin();
    let source = args.reading.source(file)?;
    if let (Source::Tape { tape, .. }, None) = (&source, &args.reading.program) {
        flags::mention_other_programs(file, tape);
    }
    setup.source = Some(source);
    let mut bundler = Bundler::new(setup)?;
    if !args.keys.is_empty() {
        bundler.use_keys(&args.keys);
    }
    let mut made = bundler.finish()?;
    made.bundle.needs_sinclair_rom |= is_rom_chosen;
    if let Some(title) = args.title {
        made.bundle.title = title;
    }
    let written = files.write_with_backup(out, made.page(PLAYER).as_bytes());
    tell_of_backup(
        out,
        written
            .map_err(plainly)
            .with_context(|| cannot_write(out))?,
    );
    made.notes.iter().for_each(tell);
    for remark in made.remarks() {
        tell_of(out, remark);
    }
    if args.keys.is_empty() {
        let keys = match made.bundle.buttons.join(", ").as_str() {
            "" => "the whole keyboard".to_owned(),
            keys => format!("the keys {keys}"),
        };
        tell_of(
            out,
            format_args!("a phone gets {keys}; --keys chooses others"),
        );
    }
    Ok(())
}
