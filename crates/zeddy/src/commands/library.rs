//! `zeddy library`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use serde_json::{Value, json};
use zeddy_basic::text::printable;
use zeddy_disk::Threads;
use zeddy_host::Priority;
use zeddy_library::{Game, Library};

use crate::flags::with_progress_bar;
use crate::messages::tell_of;

/// Longer titles push their line's other columns along.
const WIDEST_TITLE: usize = 40;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeddy library ~/zx81")]
pub(crate) struct LibraryArgs {
    /// Folders, which are searched with their sub-folders and zips; or zips, tapes, recordings and listings
    #[arg(value_name = "SOURCE", required = true)]
    roots: Vec<PathBuf>,
    /// Print one array of {path, title, model, needs, sinclair_rom, error}
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(LibraryArgs { roots, json }: LibraryArgs) -> Result<()> {
    let setup = crate::desktop::setup();
    let (mut games, mut out) = (Vec::new(), BufWriter::new(io::stdout().lock()));
    for root in &roots {
        let mut library = Library::scan(root, &setup, Arc::new(Threads), Priority::Normal)?;
        with_progress_bar(root, |progress| library.finish(progress))?;
        if library.games().is_empty() {
            tell_of(root, "there are no programs here");
        }
        games.extend_from_slice(library.games());
    }
    if json {
        writeln!(out, "{:#}", games.iter().map(as_json).collect::<Value>())?;
    } else {
        let widths = games.iter().map(|game| game.title.chars().count());
        let width = widths.max().unwrap_or(0).min(WIDEST_TITLE);
        let root = if let [root] = &roots[..] {
            root
        } else {
            Path::new("")
        };
        for game in &games {
            writeln!(out, "{}", printable(&line(game, width, root)))?;
        }
    }
    Ok(out.flush()?)
}

fn as_json(game: &Game) -> Value {
    let findings = game.findings();
    json!({
        "path": game.path.to_string_lossy(),
        "title": game.title,
        "model": findings.map(|it| it.model),
        "needs": findings.map_or(&[][..], |it| &it.needs),
        "sinclair_rom": findings.is_some_and(|it| it.needs_sinclair_rom),
        "error": game.error(),
    })
}

fn line(game: &Game, width: usize, root: &Path) -> String {
    let file = match game.path.strip_prefix(root) {
        Ok(within) if within != Path::new("") => within,
        _ => &game.path,
    };
    let facts = match game.findings() {
        Some(findings) => {
            let mut words = vec![findings.model.to_string()];
            words.extend_from_slice(&findings.needs);
            words.extend(findings.needs_sinclair_rom.then(|| "Sinclair ROM".into()));
            words.join(", ")
        }
        None => format!("does not open: {}", game.error().unwrap_or_default()),
    };
    let mut line = format!("{:width$}  {facts:28}  {}", game.title, file.display());
    line.extend(game.program.map(|number| format!(" (program {number})")));
    line
}
