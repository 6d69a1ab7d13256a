//! The committed image and addresses are what pasmo makes of the source.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use zeddy_roms::{ANNEX, ENTRY_POINTS, IMAGE, RARE_ENTRY_POINTS, hooks};

const STALE: &str = "out of date: run roms/build";

/// The image and its symbols.
fn assemble(options: &[&str]) -> (Vec<u8>, BTreeMap<String, u16>) {
    let folder = tempfile::tempdir().unwrap();
    let (image, symbols) = (folder.path().join("image"), folder.path().join("symbols"));
    let status = Command::new("pasmo")
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("asm"))
        .args(options)
        .args(["--alocal", "zeddy.asm"])
        .args([&image, &symbols])
        .status()
        .expect("pasmo is needed; scripts/test installs it");
    assert!(status.success(), "pasmo failed");
    let symbol = |line: &str| {
        let (name, value) = line.rsplit_once("EQU").unwrap();
        let value = u16::from_str_radix(value.trim().trim_end_matches('H'), 16).unwrap();
        (name.trim().to_owned(), value)
    };
    let symbols = fs::read_to_string(symbols).unwrap();
    (
        fs::read(image).unwrap(),
        symbols.lines().map(symbol).collect(),
    )
}

#[test]
fn the_image_rebuilds_byte_for_byte_and_fits_in_8k() {
    assert!(assemble(&[]).0 == IMAGE, "zeddy.rom is {STALE}");
    assert_eq!(IMAGE.len(), 8192);
}

#[test]
fn the_entry_points_are_those_of_the_source() {
    let symbols = assemble(&[]).1.into_iter();
    let entries = symbols.filter_map(|(name, at)| name.starts_with("entry_").then_some(at));
    let mut entries: Vec<u16> = entries.collect();
    entries.sort_unstable();
    assert_eq!(entries, ENTRY_POINTS, "entry_points.rs is {STALE}");
}

#[test]
fn the_annex_and_its_entry_points_are_those_of_the_source() {
    let (image, symbols) = assemble(&["--equ", "WITH_ANNEX=1"]);
    let annex = &image[symbols["FONT_ADDRESS"].into()..];
    assert!(annex == ANNEX, "annex.bin is {STALE}");
    let entry = |(name, &address): (&String, &u16)| {
        let routine = format!("routine_{}", name.strip_prefix("rare_")?);
        Some((address, symbols[&routine]))
    };
    let mut entries: Vec<_> = symbols.iter().filter_map(entry).collect();
    entries.sort_unstable();
    assert_eq!(entries, RARE_ENTRY_POINTS, "entry_points.rs is {STALE}");
    let mut addresses = entries.iter().map(|entry| entry.0);
    assert_eq!(addresses.find(|it| ENTRY_POINTS.contains(it)), None);
}

#[test]
fn the_hooks_are_those_of_the_source() {
    let symbols = assemble(&[]).1;
    for (name, address) in [
        ("EDITOR_WAIT", hooks::EDITOR_WAIT),
        ("KEY_TAKEN", hooks::KEY_TAKEN),
        ("LINE_START", hooks::LINE_START),
        ("USR_CALL", hooks::USR_CALL),
        ("INKEY_SCANNED", hooks::INKEY_SCANNED),
        ("LOAD_START", hooks::LOAD_START),
        ("LOAD_DONE", hooks::LOAD_DONE),
        ("SAVE_START", hooks::SAVE_START),
        ("SAVE_DONE", hooks::SAVE_DONE),
    ] {
        assert_eq!(
            symbols[&format!("hook_{name}")],
            address,
            "{name} is {STALE}"
        );
    }
}
