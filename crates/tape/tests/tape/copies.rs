//! The best evidence wins, and a damaged file can be mended another day.

use zeddy_tape::Selection;

use super::mending::{Signal, bits_of, only_damage, sums, zx80};
use super::wear::{Noise, random_program};
use super::*;

fn together(files: &[(&str, Vec<u8>)]) -> Tape {
    let folder = tempfile::tempdir().unwrap();
    let write = |(name, contents): &(&str, Vec<u8>)| {
        std::fs::write(folder.path().join(name), contents).unwrap();
        folder.path().join(name)
    };
    zeddy_tape::open_all(
        &zeddy_disk::Disk::default(),
        &Vec::from_iter(files.iter().map(write)),
        &Options::default(),
    )
    .unwrap()
}

fn recorded(signal: Signal) -> Vec<u8> {
    Signal::recording(&[signal])
}

fn clean() -> Signal {
    Signal::of(&sums())
}

/// The last bit of the S that a line's string begins with. It is a 0, and a 1 would make a T.
fn in_string(line: u16) -> usize {
    bits_of(&sums(), line).0 + 8 * 6 + 7
}

#[track_caller]
fn assert_says(lines: &[String], words: &str) {
    assert!(lines.iter().any(|line| line.contains(words)), "{lines:#?}");
}

#[test]
fn a_clean_copy_wins_over_a_doubtful_or_damaged_one() {
    for faulty in [
        clean().blurred(in_string(20), true),
        clean().dropout(in_string(20), 90),
    ] {
        let tape = read("side.wav", &Signal::recording(&[faulty, clean()]));
        assert!(tape.programs().all(|it| *it == sums()) && tape.damage().is_empty());
        assert_says(tape.warnings(), "is taken from the copy at 0:");
    }
}

#[test]
fn copies_that_are_doubtful_in_different_places_are_merged() {
    let copies = [20, 50].map(|line| clean().blurred(in_string(line), true));
    assert_ne!(programs(&copies[0].clone().heard()), [sums()]);
    let tape = read("side.wav", &Signal::recording(&copies));
    assert_eq!(programs(&tape), [sums(), sums()]);
    assert_says(tape.warnings(), "is whole, joined");
}

#[test]
fn two_copies_are_said_to_agree_or_where_they_differ() {
    let same = read("side.wav", &Signal::recording(&[clean(), clean()]));
    assert_says(same.findings(), "agree in every byte");
    let frames = 8 * 0x2B;
    let later = read(
        "side.wav",
        &Signal::recording(&[clean(), clean().flipped(frames)]),
    );
    assert_says(later.findings(), "agree, but for system variables");
    assert!(same.warnings().is_empty() && later.warnings().is_empty());

    let other = || clean().flipped(in_string(30));
    let differing = read("side.wav", &Signal::recording(&[other(), clean()]));
    assert_says(
        differing.warnings(),
        "(line 30); one is misread, or they are two versions",
    );
    assert_ne!(programs(&differing)[0], programs(&differing)[1]);

    let damaged = other().dropout(in_string(50), 90);
    for second in [clean(), clean().dropout(in_string(10), 90)] {
        let tape = read("side.wav", &Signal::recording(&[damaged.clone(), second]));
        assert_says(tape.warnings(), "(line 30); one is misread");
        assert!(!tape.damage().is_empty());
    }
}

#[test]
fn a_fault_that_nobody_heard_loses_to_the_rules_or_to_two_other_copies() {
    let odd = clean().flipped(bits_of(&sums(), 30).1 + 9);
    let tape = read("side.wav", &Signal::recording(&[odd, clean()]));
    assert_eq!(programs(&tape), [sums(), sums()]);

    let signals = [clean().flipped(in_string(30)), clean(), clean()].map(recorded);
    let tape = together(&Vec::from_iter(
        ["a.wav", "b.wav", "c.wav"].into_iter().zip(signals),
    ));
    assert_eq!(programs(&tape)[0], sums());
    assert_says(tape.warnings(), "has the better evidence");
}

#[test]
fn a_copy_with_no_doubts_comes_before_one_that_differs_and_has_some() {
    let worn = clean().flipped(in_string(30)).blurred(in_string(50), true);
    let tape = read("side.wav", &Signal::recording(&[worn, clean()]));
    assert_eq!((programs(&tape).len(), &programs(&tape)[0]), (2, &sums()));
}

#[test]
fn a_damaged_file_is_mended_by_another_playing() {
    let code = random_program(400, &mut Noise(2));
    let zx80 = zx80();
    let end = 8 * zx80.image().len();
    // In place, rebuilt from its lines, with no start, with no whole line, and a ZX80's.
    for (program, first, second) in [
        (&sums(), (in_string(20), 30), (in_string(50), 200)),
        (&sums(), (in_string(20), 300), (in_string(50), 30)),
        (&sums(), (40, 200), (in_string(50), 30)),
        (&code, (8 * 116, 8 * 450), (8 * 60, 100)),
        (&zx80, (end - 100, 30), (end - 200, 30)),
    ] {
        let [first, second] =
            [first, second].map(|(bit, count)| Signal::of(program).dropout(bit, count));
        let stored = only_damage(&first.clone().heard()).file_contents();
        let name = format!("renamed.{}", Format::image_extension(program));
        assert!(read(&name, &stored).without_salvage().entries().is_empty());
        let tape = together(&[(&name, stored.clone()), ("new.wav", recorded(second))]);
        let images: Vec<&[u8]> = tape.programs().map(Program::image).collect();
        assert!(
            images.iter().all(|it| *it == program.image()) && !images.is_empty(),
            "{:#?}",
            tape.warnings()
        );

        let tape = together(&[(&name, stored), ("same.wav", recorded(first))]);
        assert!(tape.without_salvage().entries().is_empty());
    }
}

#[test]
fn a_damaged_file_is_little_larger_than_its_program() {
    let code = random_program(1000, &mut Noise(2));
    let tape = Signal::of(&code).dropout(4000, 50).heard();
    assert!(only_damage(&tape).file_contents().len() < code.image().len() + 300);
}

#[test]
fn a_damaged_file_without_a_sound_record_is_still_damaged() {
    let tape = clean().dropout(in_string(20), 30).heard();
    let stored = only_damage(&tape).file_contents();
    let mut zeros = sums().image().to_vec();
    zeros[in_string(20) / 8..][..4].fill(0);
    let mut edited = stored.clone();
    edited[in_string(50) / 8] ^= 1;
    let cut = stored[..stored.len() - 9].to_vec();
    for (name, contents) in [
        ("old.damaged-2.p", &zeros),
        ("edited.p", &edited),
        ("cut.p", &cut),
    ] {
        let tape = read(name, contents);
        assert!(tape.entries()[0].damage.is_some());
        assert_says(tape.warnings(), "its file does not say where");
    }
    let tape = together(&[("old.damaged.p", zeros), ("new.wav", recorded(clean()))]);
    assert_eq!(programs(&tape), [sums()]);
}

#[test]
fn a_damaged_program_is_counted_and_can_be_chosen() {
    let side = Signal::recording(&[
        Signal::of(&hello()),
        clean().dropout(in_string(20), 90),
        Signal::of(&second()),
    ]);
    let chosen = |wanted| {
        let options = Options {
            selection: Selection::Only(wanted),
            ..Options::default()
        };
        zeddy_tape::read(Path::new("side.wav"), &side, &options).unwrap()
    };
    for wanted in ["2", "sums"] {
        assert_eq!(only_damage(&chosen(wanted)).title, "SUMS");
    }
    assert_eq!(
        (programs(&chosen("3")), chosen("3").damage().len()),
        (vec![second()], 0)
    );
    let tape = read("side.wav", &side);
    assert_eq!(
        (
            tape.number_of_entry(0),
            tape.number_of_damage(0),
            tape.number_of_entry(1)
        ),
        (1, 2, 3)
    );
}

#[test]
fn only_a_recording_with_nothing_new_is_left_out() {
    let side = |last: &Program| Signal::recording(&[Signal::of(&hello()), Signal::of(last)]);
    let again = together(&[("a.wav", side(&sums())), ("b.wav", side(&sums()))]);
    assert_eq!(titles(&again), ["HELLO", "SUMS"]);
    assert_says(again.findings(), "b.wav is in an earlier file too");

    let two_games = together(&[("a.wav", side(&sums())), ("b.wav", side(&second()))]);
    assert_eq!(titles(&two_games), ["HELLO", "SUMS", "HELLO", "PART 2"]);
    let file = ("a.p", hello().image().to_vec());
    assert_eq!(titles(&together(&[file.clone(), file])), ["A", "A"]);
}
