//! `zeddy catalog`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use zeddy_disk::Threads;
use zeddy_library::{Catalog, Record, Site, Tally};
use zeddy_tape::State;

use crate::desktop;
use crate::flags::with_stages;
use crate::messages::{counted, tell, tell_of};

const EXAMPLES: &str = "\
Examples:
  zeddy catalog side-a.wav side-b.wav site/
  zeddy catalog tapes/ site/ --against ~/zx81

The status is 1 if a program is damaged, a file does not open, or another's file is in the way.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CatalogArgs {
    /// Recordings, tapes, listings, zips and folders
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<PathBuf>,
    /// Where to write the site. Files there that it did not write are never changed
    folder: PathBuf,
    /// A folder or a zip of programs that you have already; give as many as you like
    #[arg(long, value_name = "FOLDER")]
    against: Vec<PathBuf>,
}

pub(crate) fn run(args: CatalogArgs) -> Result<ExitCode> {
    let (setup, folder) = (desktop::setup(), &args.folder);
    let site = Site::at(folder, &setup)?;
    let (unopened, tally) = with_stages(|progress, aside| {
        let (sources, against, runner) = (&args.sources, &args.against, Arc::new(Threads));
        let catalog = Catalog::read(sources, against, Some(&site), &setup, runner, progress)?;
        aside(&|| {
            catalog
                .failures()
                .iter()
                .chain(catalog.warnings())
                .for_each(tell)
        });
        let name = folder.display();
        ensure!(
            !catalog.is_empty(),
            "{name}: no program was found, so nothing was written"
        );
        Ok((catalog.failures().len(), site.write(catalog, to_json)?))
    })?;
    tally.warnings.iter().for_each(tell);
    for path in &tally.in_the_way {
        let why = "this is left as it is, since the catalogue did not write it or it has been \
            edited since; move it away to get the catalogue's own";
        tell_of(path, why);
    }
    tell_of(&folder.join("index.html"), summary(&tally, unopened));
    let is_damaged = tally.states.contains(&State::Damaged);
    let has_failed = is_damaged || unopened > 0 || !tally.in_the_way.is_empty();
    Ok(ExitCode::from(u8::from(has_failed)))
}

pub(super) fn to_json(record: &Record) -> String {
    serde_json::to_string(record).expect("a record has only text and numbers")
}

fn summary(tally: &Tally, unopened: usize) -> String {
    let some = |counts: &[(usize, &str)]| {
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        Vec::from_iter(counts.map(|(count, what)| format!("{count} {what}"))).join(", ")
    };
    let alike = [
        (tally.same, "the same as another"),
        (tally.near, "near another"),
    ];
    let others = [
        (tally.unchanged, "unchanged"),
        (tally.removed, "removed"),
        (tally.in_the_way.len(), "in the way"),
    ];
    let files = [
        format!("{} written", counted(tally.written, "file")),
        some(&others),
    ];
    let parts = [
        Tally::counted(&tally.states),
        some(&alike),
        some(&[(unopened, "of the source files did not open")]),
        files.join(", ").trim_end_matches(", ").to_owned(),
    ];
    Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join("; ")
}
