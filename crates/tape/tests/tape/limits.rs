//! Limits on the whole of what is opened.

use super::tzx::{generalised, tzx};
use super::wear::wav;
use super::*;

#[test]
fn the_signal_made_in_stretches_is_the_whole_signal() {
    let custom = [vec![0x12], [900u16, 5001].map(u16::to_le_bytes).concat()].concat();
    let tape = read(
        "a.tzx",
        &tzx(&[generalised(&hello().tape_bytes(), 3, 700), custom]),
    );
    let edges = |start: u64, pulses: &[u32]| -> Vec<u64> {
        let ends = pulses.iter().scan(start, |now, &pulse| {
            *now += u64::from(pulse);
            Some(*now)
        });
        ends.take(pulses.len() / 2 * 2).collect()
    };
    let whole = edges(0, &tape.pulses());
    for position in (0..tape.length()).step_by(1_000_003) {
        let (start, pulses) = tape.pulses_at(position);
        let end = start + pulses.iter().copied().map(u64::from).sum::<u64>();
        assert!((start..end).contains(&position) && pulses.len() < 6000);
        assert!(
            edges(start, &pulses)
                .iter()
                .all(|edge| whole.binary_search(edge).is_ok())
        );
    }
    assert_eq!(whole.last(), Some(&tape.end_of_signal()));
    let places = tape
        .entries()
        .iter()
        .map(|entry| (entry.program.clone(), entry.end));
    let remade = Tape::of_places(places, tape.other_pulses(), tape.length());
    assert_eq!(
        (remade.entries(), remade.pulses()),
        (tape.entries(), tape.pulses())
    );
}

#[test]
fn programs_are_found_however_many_come_before_them() {
    // These have more bits than are ever kept at once.
    let large = program("LARGE", &format!("1 REM {}", " ".repeat(9000) + "."));
    let tape = Tape::of_programs(vec![large; 9]);
    assert_eq!(
        programs(&read("a.tzx", &written(Format::Tzx, &tape))),
        programs(&tape)
    );
}

#[test]
fn the_files_in_a_zip_share_the_limits() {
    let tone = [vec![0x12], [100, u16::MAX].map(u16::to_le_bytes).concat()].concat();
    let endless = tzx(&[vec![0x24, 130, 0], tone, vec![0x25]]);
    let refusal_of = |extension: &str, bytes: &[u8], count: usize| {
        let files: Vec<_> = (0..count)
            .map(|it| (format!("{it}.{extension}"), bytes))
            .collect();
        refusal("a.zip", &zip(&files))
    };
    assert!(refusal_of("tzx", &endless, 20).starts_with("1.tzx: too long"));
    assert!(refusal_of("p81", &[0; 1 << 20], 33).contains("opened together is 32 MB"));
}

#[test]
fn a_recording_that_is_too_long_is_refused_by_its_header() {
    let folder = tempfile::tempdir().unwrap();
    for (channels, hours) in [(1, 4), (4, 2)] {
        let path = folder.path().join("long.wav");
        std::fs::write(&path, wav(8000, 8, channels, [])).unwrap();
        let file = std::fs::File::options().write(true).open(&path).unwrap();
        file.set_len(hours * 3600 * 8000 * u64::from(channels))
            .unwrap();
        let error =
            zeddy_tape::open(&zeddy_disk::Disk::default(), &path, &Options::default()).unwrap_err();
        assert!(error.to_string().contains("too long"), "{error}");
    }
}

#[test]
fn repeated_warnings_are_counted() {
    let cut = hello().image()[..99].to_vec();
    let mut files: Vec<_> = (0..500)
        .map(|it| (format!("{it}.p"), cut.clone()))
        .collect();
    files.push(("whole.p".to_owned(), hello().image().to_vec()));
    let tape = read("a.zip", &zip(&files));
    assert_eq!(tape.warnings()[10..], ["and 490 more warnings like these"]);
}

#[test]
fn nothing_is_written_that_could_not_be_read() {
    let large = program("LARGE", &format!("1 REM {}", "X".repeat(14_000)));
    let games = Tape::of_programs(vec![large.clone(); 80]);
    let pulses = Tape::of_places([], [(0, vec![100; 16_000_100].into())], 0);
    for (format, tape, limit) in [
        (Format::Tzx, &games, "3 hours"),
        (Format::Wav, &games, "3 hours"),
        (Format::P81, &games, "1 MB"),
        (Format::Tzx, &pulses, "16 million pulses"),
    ] {
        let mut bytes = Vec::new();
        let error = format
            .write_with_advice(tape, &mut bytes, ADVICE)
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(limit) && error.ends_with("); instead, convert to a folder"),
            "{error}"
        );
        assert!(bytes.is_empty());
    }
    let error = Format::Wav.write(&games, &mut Vec::new()).unwrap_err();
    assert!(error.to_string().ends_with("3 hours)"), "{error}");
    let fewer = Tape::of_programs(vec![large; 70]);
    assert_eq!(
        programs(&read("a.p81", &written(Format::P81, &fewer))),
        programs(&fewer)
    );
}

#[test]
fn a_zx80_listing_is_read_back_in_its_own_dialect() {
    let zx80 = read("a.b80", b"10 PRINT \"\\##\"");
    let text = written(Format::Listing(listing::Dialect::Zmakebas), &zx80);
    assert_eq!(programs(&read("a.txt", &text)), programs(&zx80));
}
