//! `.p`, `.p81`, `.t81` and zip files, and files that are not what they are called.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zeddy_tape::{Decoder, SECOND};

use super::*;

fn t81(entries: &[(&str, usize, &[u8])]) -> Vec<u8> {
    let entry = |&(title, length, data): &(&str, usize, &[u8])| {
        [format!("{title:\0<32}{length:\0<16}").as_bytes(), data].concat()
    };
    b"EO81"
        .iter()
        .copied()
        .chain(entries.iter().flat_map(entry))
        .collect()
}

#[test]
fn every_written_format_reads_back_under_any_name() {
    let tape = Tape::of_programs([hello(), second()]);
    for format in [Format::P81, Format::Tzx, Format::Wav] {
        let bytes = written(format, &tape);
        for name in ["tape", "tape.p", "tape.bas", "tape.WAV"] {
            let back = read(name, &bytes);
            assert_eq!(
                (programs(&back), back.format()),
                (programs(&tape), Some(format)),
                "{name}"
            );
            assert!(
                back.warnings().is_empty() && back.other_signals().is_empty(),
                "{format}"
            );
        }
    }
    for format in [Format::P, Format::Listing(listing::Dialect::B81)] {
        for name in ["tape", "tape.p81", "tape.tzx"] {
            assert_eq!(
                programs(&read(name, &written(format, &tape)))[0].image(),
                hello().image()
            );
        }
    }
}

#[test]
fn a_p_file_takes_its_name_from_the_file_and_answers_to_any() {
    let program = programs(&read("games/maze 3d.p", hello().image())).remove(0);
    assert_eq!(program.title(), "MAZE 3D");
    assert!(program.answers_to(hello().name()));
    assert!(hello().answers_to(&[]) && !hello().answers_to(second().name()));
}

#[test]
fn what_a_real_machine_would_load_is_loaded() {
    let image = hello().image().to_vec();
    let altered = |offset: usize, bytes: &[u8]| {
        let mut image = image.clone();
        image[offset..offset + bytes.len()].copy_from_slice(bytes);
        image
    };
    let odd_versn = altered(0, &[0x26]);
    let code_in_the_system_variables =
        altered(0, &[0x26, 0x42, 0x18, 0x14, 0xEC, 0xD4, 0x1C, 0x7E]);
    let next_line_anywhere = altered(0x20, &[0x00, 0x00]);
    let no_end_marker = altered(image.len() - 1, &[0x76]);
    for image in [
        odd_versn,
        code_in_the_system_variables,
        next_line_anywhere,
        no_end_marker,
    ] {
        let padded = [&image[..], &[0x1A; 100]].concat();
        let tape = read("odd.p", &padded);
        assert_eq!(programs(&tape)[0].image(), image);
        for format in [Format::P81, Format::Tzx, Format::Wav] {
            assert_eq!(
                programs(&read("odd", &written(format, &tape)))[0].image(),
                image,
                "{format}"
            );
        }
    }
}

#[test]
fn bad_files_are_refused_with_their_cause() {
    let image = hello().image().to_vec();
    let cases: [(&str, &[u8], &str); 13] = [
        ("a.p", b"", "empty"),
        ("a.p", &image[..5], "truncated"),
        ("a.p", &image[..150], "truncated: it has 150 bytes"),
        ("a.p81", &hello().tape_bytes()[..150], "truncated"),
        (
            "a.p",
            &[&image[..], &[0; 70_000]].concat(),
            "too large: the limit for a .p file is 64 KB",
        ),
        ("a.p", &[0; 3000], "not a ZX81 program"),
        ("a.o", &zx80_program()[..50], "truncated: it has 50 bytes"),
        ("a.p", b"\x13\0\0\0loader    ", "Spectrum"),
        ("a.sna", &[0x3F, 0x01, 0x02], "Spectrum"),
        ("a.wav", b"ID3\x04\0\0", "MP3"),
        ("a.wav", &[0x9D, 0x01, 0x02], "not a WAV recording"),
        ("a.p", b"<html>Not found</html>", "a web page"),
        ("a.zip", b"PK\x03\x04 and no more", "damaged"),
    ];
    for (name, bytes, cause) in cases {
        let refusal = refusal(name, bytes);
        assert!(
            refusal.contains(cause) && !refusal.contains('\n'),
            "{refusal}, for {cause}"
        );
    }
}

#[test]
fn what_a_failed_download_leaves_is_named() {
    let nginx = "<html>\r\n<head><title>403 Forbidden</title></head>\r\n<body>\r\n<h1>403 Forbidden</h1></body></html>";
    let huge = format!("<!DOCTYPE html>{}", " ".repeat(2 << 20));
    for (text, what) in [
        (nginx, "a web page"),
        ("\u{FEFF}\n<!doctype html><p>Sign in", "a web page"),
        (&huge, "a web page"),
        ("{\n  \"message\": \"Not Found\"\n}", "JSON"),
        ("<?xml version=\"1.0\"?>\n<Error>NoSuchKey</Error>", "XML"),
        (
            "version https://git-lfs.github.com/spec/v1\noid sha256:4d\nsize 562\n",
            "a Git LFS pointer",
        ),
        ("404: Not Found", "text that begins \"404: Not Found\""),
        ("403 Forbidden\n", "text that begins \"403 Forbidden\""),
        ("Access denied", "text that begins \"Access denied\""),
    ] {
        for name in ["a.p", "a.tzx", "a.zip", "a.wav", "a.mp3"] {
            let refusal = refusal(name, text.as_bytes());
            assert!(
                refusal.starts_with(&format!("this is {what}, not ")),
                "{name}: {refusal}"
            );
        }
    }
    let page = format!("<!DOCTYPE html><body><pre>{LINES}</pre></body>");
    assert_eq!(
        lines(&programs(&read("a.p", page.as_bytes()))[0]),
        lines(&hello())
    );
    assert!(refusal("a.p", page.replace("HELLO", "€").as_bytes()).contains("line 1, column"));
    assert_eq!(titles(&read("a.p", b"404 PRINT 1")), ["A"]);
}

#[test]
fn a_tape_in_hex_text_opens() {
    let tape = read("web-tape.tzx.hex", &fault("web-tape.tzx.hex"));
    assert!(lines(&programs(&tape)[0])[0].contains("FROM HEX"));

    let program = hello();
    let pairs: Vec<String> = program
        .image()
        .iter()
        .map(|it| format!("{it:02x}"))
        .collect();
    let rows: Vec<String> = pairs.chunks(16).map(|row| row.join(" ")).collect();
    let plain = pairs.concat();
    let marked = format!("\u{FEFF}{}\r\n", rows.join("\r\n").to_uppercase());
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [plain.as_bytes(), marked.as_bytes(), &wide] {
        for name in ["maze.p.hex", "MAZE.HEX", "maze.p", "maze.txt"] {
            let tape = read(name, bytes);
            assert_eq!(titles(&tape), ["MAZE"]);
            assert_eq!(programs(&tape)[0].image(), program.image());
        }
        assert_eq!(
            titles(&read("a.zip", &zip(&[("maze.p.hex", bytes)]))),
            ["MAZE"]
        );
    }
    for (text, cause) in [
        (format!("{plain}0"), "an odd number of digits"),
        (format!("{plain}\n0g"), "line 2 has 'g'"),
        (plain[..280].to_owned(), "truncated"),
        (
            plain.repeat(4000),
            "the limit for a tape in hex text is 1 MB",
        ),
    ] {
        let refusal = refusal("a.p.hex", text.as_bytes());
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_listing_is_not_taken_for_hex_text() {
    let text = format!("10 REM {}\n20 FAST", "00C9".repeat(200));
    for name in ["a.p.hex", "a.p", "a.bas"] {
        let tape = read(name, text.as_bytes());
        assert!(matches!(tape.format(), Some(Format::Listing(_))));
    }
    assert!(!refusal("a.bas", b"10 ADD\n20 BEEF").contains("hex"));
}

#[test]
fn huge_files_are_refused_without_being_read() {
    let folder = tempfile::tempdir().unwrap();
    for (name, head) in [
        ("a.p", &b""[..]),
        ("a.bas", b"10 REM"),
        ("a.tzx", b"ZXTape!\x1A"),
        ("a.wav", b"RIFF\0\0\0\0WAVE"),
        ("a.zip", b"PK\x03\x04"),
    ] {
        let path = folder.path().join(name);
        let mut file = std::fs::File::create(&path).unwrap();
        file.write_all(head).unwrap();
        file.set_len(5 << 30).unwrap();
        let error = zeddy_tape::open(&zeddy_disk::Disk::default(), &path, &Options::default())
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(name) && error.contains("too large"),
            "{error}"
        );
    }
}

#[test]
fn a_p81_keeps_the_programs_before_a_truncated_one() {
    let tape = read(
        "two.p81",
        &[&hello().tape_bytes(), &second().tape_bytes()[..130]].concat(),
    );
    assert_eq!(programs(&tape), [hello()]);
    assert!(tape.warnings()[0].contains("program 2 is left out: truncated"));
}

#[test]
fn a_t81_has_programs_with_and_without_names_and_pauses() {
    let (named, bare) = (hello().tape_bytes(), second().image().to_vec());
    let bytes = t81(&[
        ("X", named.len(), &named),
        ("<Silence>", 3000, b""),
        ("<Notes>", 2, b"hi"),
        ("Part 2", bare.len(), &bare),
    ]);
    let tape = read("side.t81", &bytes);
    assert_eq!(programs(&tape), [hello(), second()]);
    assert_eq!(tape.entries()[1].start - tape.entries()[0].end, 2 * SECOND);
    assert!(refusal("side.t81", &bytes[..100]).contains("truncated"));
}

#[test]
fn a_zip_gives_its_tapes_in_their_best_form() {
    let tzx = written(Format::Tzx, &Tape::of_programs([hello(), second()]));
    let readme: (&str, &[u8]) = ("README.txt", b"Press 5 to go left.");
    let (hello_p, second_p) = (hello().image().to_vec(), second().image().to_vec());
    let titles = |files: &[(&str, &[u8])]| titles(&read("a.zip", &zip(files)));
    assert_eq!(
        titles(&[readme, ("game.p", &hello_p), ("game/Game.TZX", &tzx)]),
        ["HELLO", "PART 2"]
    );
    assert_eq!(
        titles(&[
            ("b.p", &second_p),
            ("__MACOSX/._a.p", b"\0\x05"),
            ("../A.P", &hello_p)
        ]),
        ["A", "B"]
    );
    assert_eq!(
        titles(&[readme, ("listing.txt", LINES.as_bytes())]),
        ["LISTING"]
    );
    assert_eq!(
        titles(&[
            readme,
            (
                "side.wav",
                &written(Format::Wav, &Tape::of_programs([second()]))
            )
        ]),
        ["PART 2"]
    );
    assert!(refusal("a.zip", &zip(&[readme])).contains("holds no ZX81 tape"));
    assert!(
        refusal("a.zip", &zip(&[readme, ("cut.p", &hello_p[..99])])).contains("cut.p: truncated")
    );
    assert!(refusal("a.zip", &zip(&[("bomb.p", &vec![0; 2 << 20])])).contains("too large"));
}

#[test]
fn the_signal_has_each_program_where_its_entry_says() {
    let tape = Tape::of_programs([hello(), second()]);
    let (mut decoder, mut now, mut heard) = (Decoder::new(), 0, Vec::new());
    // The picture's sync comes before and after an emulated SAVE.
    let frames = [(false, 1232), (true, 62_938)].repeat(20);
    frames
        .iter()
        .for_each(|&(high, duration)| decoder.push(high, duration));
    for (index, &duration) in tape.pulses().iter().enumerate() {
        decoder.push(index % 2 == 1, duration.into());
        now += u64::from(duration);
        heard.extend(
            decoder
                .take_programs()
                .into_iter()
                .map(|program| (program, now)),
        );
    }
    assert_eq!(now, tape.length());
    assert_eq!(
        heard,
        tape.entries()
            .iter()
            .map(|entry| (entry.program.clone(), entry.end + SECOND))
            .collect::<Vec<_>>()
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Default::default() })]

    #[test]
    fn corrupt_files_open_or_are_refused_in_one_line(kind in 0..4usize, changes in prop::collection::vec(any::<(u16, u8)>(), 1..6), cut: u16) {
        let tape = Tape::of_programs([hello(), second()]);
        let image = hello().image().to_vec();
        let mut bytes = match kind {
            0 => written(Format::P81, &tape),
            1 => written(Format::Tzx, &tape),
            2 => t81(&[("A", image.len(), &image)]),
            _ => zip(&[("a.p", &image)]),
        };
        for (place, byte) in changes {
            let place = usize::from(place) % bytes.len();
            bytes[place] = byte;
        }
        bytes.truncate(usize::from(cut) % (2 * bytes.len()));
        match zeddy_tape::read(Path::new("a"), &bytes, &Options::default()) {
            Ok(tape) => prop_assert_eq!(tape.pulses().iter().copied().map(u64::from).sum::<u64>(), tape.length()),
            Err(error) => prop_assert!(!error.to_string().contains('\n')),
        }
    }
}
