//! Writes a catalogue's files.

use std::path::Path;
use std::sync::Arc;

use zeddy_basic::listing::{self, Dialect};
use zeddy_basic::text::printable;
use zeddy_basic::{References, keyword};
use zeddy_session::{Notice, Setup, Source, file_stem};
use zeddy_tape::{Computer, Format, Tape};

use super::facts::Facts;
use super::folder::{Folder, failure};
use super::pages::{Page, STYLE_FILE};
use super::record::{self, Record, ToJson};
use super::{Catalog, CatalogError, Item, Tally, about, faults, index, picture, sounds};
use crate::{Bundler, Controls, PLAYER, readable};

/// The folder that a catalogue is to be written in, with what earlier runs have put there.
pub struct Site(Arc<Folder>);

/// What the index needs of a program whose own files have been written.
struct Done {
    record: Record,
    card: maud::Markup,
    warnings: Vec<String>,
}

impl Site {
    /// Looks at a folder, which need not exist yet. It changes nothing.
    pub fn at(folder: &Path, setup: &Setup) -> Result<Self, CatalogError> {
        Ok(Self(Arc::new(Folder::open(setup.files.clone(), folder)?)))
    }

    pub(super) fn has_written(&self, path: &Path) -> bool {
        self.0.has_written(path)
    }

    /// Tries each program, and writes the files that are missing or have changed.
    pub fn write(self, catalog: Catalog, to_json: ToJson) -> Result<Tally, CatalogError> {
        let (catalog, folder) = (Arc::new(catalog), self.0.clone());
        folder.begin()?;
        let done =
            catalog.for_each_item(move |catalog, item| write_item(catalog, item, &folder))?;
        let (mut records, mut cards, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        for it in done {
            records.push(it.record);
            cards.push(it.card);
            warnings.extend(it.warnings);
        }
        let tracks = catalog.sides.iter().flat_map(|side| side.tape.tracks());
        let states: Vec<_> = tracks.map(|track| track.state).collect();

        let (folder, style) = (
            &self.0,
            [readable::STYLE, include_str!("site.css")].concat(),
        );
        let real = catalog
            .setup
            .files
            .real_path(&folder.path)
            .unwrap_or_default();
        let title = real
            .file_name()
            .unwrap_or("Catalogue".as_ref())
            .to_string_lossy();
        folder.put("player.js", PLAYER.as_bytes())?;
        folder.put(STYLE_FILE, style.as_bytes())?;
        folder.put("index.json", record::to_json(&records, to_json).as_bytes())?;
        folder.put(
            "index.html",
            index::page(&title, &states, &cards).as_bytes(),
        )?;
        let is_only_near = |it: &&Record| it.same_as.is_empty() && !it.near.is_empty();
        Ok(Tally {
            same: records.iter().filter(|it| !it.same_as.is_empty()).count(),
            near: records.iter().filter(is_only_near).count(),
            states,
            warnings,
            ..folder.finish()?
        })
    }
}

impl Item<'_> {
    /// What a page calls it. A name on tape may be blank, and so may one made of a file's.
    pub(super) fn title(&self) -> String {
        let (program, source) = (self.track.program, self.side.source_of(&self.track));
        match program.title().trim() {
            _ if !program.has_own_name() && self.track.recorded_at.is_none() => {
                printable(&source.file_stem().unwrap_or_default().to_string_lossy())
            }
            "" => "(no name)".to_owned(),
            name => name.to_owned(),
        }
    }

    /// The name of its files, without their extensions. What has holes never gets a good name.
    pub(super) fn stem(&self) -> String {
        let (number, name) = (self.place + 1, file_stem(&self.track.program.title()));
        let mark = self.track.damage.map_or("", |_| ".damaged");
        format!("{number:03}-{name}{mark}")
    }
}

fn write_item(catalog: &Catalog, item: Item, folder: &Folder) -> Result<Done, CatalogError> {
    let (stem, track, source) = (item.stem(), item.track, item.side.source_of(&item.track));
    let mut facts = Facts::of(item, &catalog.setup);
    let record = Record::of(catalog, item, &facts);
    let mut downloads = Vec::new();
    for (extension, contents) in downloads_of(item, &facts) {
        let name = format!("{stem}.{extension}");
        let contents = contents.map_err(failure(&folder.path.join(&name)))?;
        folder.put(&name, &contents)?;
        downloads.push(name);
    }
    let png = picture::png(facts.picture.as_ref(), track.program);
    folder.put(&format!("{stem}.png"), &png)?;

    let mut figures = Vec::new();
    for (number, fault) in (1..).zip(track.faults.worst()) {
        let name = format!("{stem}-fault-{number}.wav");
        let kept = catalog.sounds.as_ref();
        let sound = kept.map_or(Ok(None), |it| {
            it.get(item.side.place, &source, fault.span.start)
        });
        let sound = sound.map_err(failure(&folder.path.join(&name)))?;
        if let Some(sound) = &sound {
            folder.put(&name, &sounds::wav(sound))?;
        }
        figures.push(faults::figure(fault, &track, sound.as_ref(), &name));
    }

    let mut warnings = Vec::new();
    let bundle = bundle(item, &mut facts, &mut warnings);
    if let Err(cause) = &bundle {
        let number = record.number;
        warnings.push(about(
            &source,
            format_args!("warning: number {number} does not play: {cause}"),
        ));
    }
    let page = Page {
        catalog,
        item,
        facts: &facts,
        record: &record,
        bundle,
        downloads,
        figures,
    };
    folder.put(&format!("{stem}.html"), page.html().as_bytes())?;
    Ok(Done {
        card: index::card(item, &record, facts.picture.is_some()),
        record,
        warnings,
    })
}

/// Its image, its listing, and any data that its own loader reads, each with its extension.
fn downloads_of(item: Item, facts: &Facts) -> Vec<(&'static str, std::io::Result<Vec<u8>>)> {
    let (program, damage) = (item.track.program, item.track.damage);
    let image = damage.map_or_else(|| program.image().to_vec(), |it| it.file_contents());
    let mut files = vec![(Format::image_extension(program), Ok(image))];
    if program.computer() != Computer::Lambda {
        let text = listing::write_with_state(program.memory(), Dialect::default());
        files.push((
            "bas",
            Ok(damage.map(|it| it.marked(&text)).unwrap_or(text).into()),
        ));
    }
    if let Some(Source::Tape { tape, .. }) = &facts.setup.source
        && let Some(with_data) = tape.only_entries(0..1).loaders().first()
    {
        let mut file = Vec::new();
        files.push((
            "tzx",
            Format::Tzx.write(with_data, &mut file).map(|()| file),
        ));
    }
    files
}

/// What its player is given, or why it cannot be played.
fn bundle(item: Item, facts: &mut Facts, warnings: &mut Vec<String>) -> Result<String, String> {
    let findings = facts.findings.as_ref().map_err(String::clone)?;
    let mut setup = facts.setup.clone();
    // A search of its folder is slow, and could only put on a public page what has no place there.
    let reads_card = findings.needs.iter().any(|need| need == "zxpand");
    if let Some(Source::Tape { tape, path }) = &mut setup.source {
        *tape = setup.hardware.fit_listing(tape);
        let loads = |tape: &Tape| {
            tape.programs()
                .any(|it| References::of(it.memory()).has(keyword::LOAD))
        };
        path.take_if(|_| !reads_card && !loads(tape));
    }
    let controls = Controls::of_program(item.track.program.memory());
    let mut made =
        Bundler::after(facts.trial.take(), setup, &controls).map_err(|error| error.to_string())?;
    made.bundle.title = item.title();
    made.bundle.needs_sinclair_rom = findings.needs_sinclair_rom;
    let about_files = made
        .notes
        .iter()
        .filter(|it| matches!(it, Notice::InFile { .. }));
    warnings.extend(about_files.map(Notice::to_string));
    if let added @ [_, ..] = &Vec::from_iter(made.bundle.added())[..] {
        let (stem, added) = (item.stem(), added.join(", "));
        warnings.push(format!(
            "{stem}.html carries {added}, which its program may load"
        ));
    }
    Ok(made.bundle.to_text())
}
