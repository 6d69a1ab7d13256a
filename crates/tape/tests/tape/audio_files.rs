//! Recordings in every kind of file.

use super::recordings::{assert_exact, side};
use super::wear::{Wear, wav};
use super::*;

const RATE: u32 = 11_025;

fn samples() -> impl Iterator<Item = f32> {
    let wear = Wear {
        rate: RATE,
        ..Wear::NONE
    };
    wear.play(side(&second()))
}

fn aiff(is_finished: bool) -> Vec<u8> {
    const RATE_AS_EXTENDED: [u8; 10] = [0x40, 0x0C, 0xAC, 0x44, 0, 0, 0, 0, 0, 0];
    let sound: Vec<u8> = samples()
        .map(|sample| (sample * 127.0) as i8 as u8)
        .collect();
    let size = |size: usize| if is_finished { size as u32 } else { 0 }.to_be_bytes();
    #[rustfmt::skip]
    let file = [
        b"FORM", &size(sound.len() + 46)[..], b"AIFFCOMM\0\0\0\x12\0\x01", &size(sound.len()), &[0, 8],
        &RATE_AS_EXTENDED, b"SSND", &size(sound.len() + 8), &[0; 8], &sound,
    ];
    file.concat()
}

#[test]
fn every_kind_is_read_under_any_name_and_from_a_zip() {
    let tagged = [b"ID3\x03\0\0\0\0\0\x10", &[0; 16][..], &data("second.flac")].concat();
    for (bytes, format) in [
        (data("second.ogg"), Format::Ogg),
        (data("second.m4a"), Format::M4a),
        (data("second.caf"), Format::Caf),
        (data("second-32-bit.flac"), Format::Flac),
        (tagged, Format::Flac),
        (aiff(true), Format::Aiff),
        (aiff(false), Format::Aiff),
    ] {
        let tape = read("side", &bytes);
        assert_exact(&tape, &[second()], format);
        assert_eq!(tape.format(), Some(format));
        assert_exact(
            &read("a.zip", &zip(&[("side", bytes)])),
            &[second()],
            format,
        );
    }
}

#[test]
fn an_mp3_is_read() {
    let tape = read("recording.mp3", &data("recording.mp3"));
    assert_eq!(titles(&tape), ["Q"]);
    assert!(!tape.warnings().concat().contains("address"));
    assert_eq!(tape.format(), Some(Format::Mp3));
}

#[test]
fn a_wav_is_read_past_too_short_a_length_but_not_into_its_tags() {
    let whole = wav(RATE, 16, 1, samples());
    for size in [2, 20_000u32] {
        let mut bytes = whole.clone();
        bytes[4..8].copy_from_slice(&(size + 36).to_le_bytes());
        bytes[40..44].copy_from_slice(&size.to_le_bytes());
        let tape = read("side.wav", &bytes);
        assert_exact(&tape, &[second()], size);
        assert!(tape.notes()[1].contains("too short a length"));
    }
    let tagged = [&whole[..], b"LIST\0\0\x01\0", &[0x55; 0x10000]].concat();
    assert_eq!(
        read("side.wav", &tagged).notes(),
        read("side.wav", &whole).notes()
    );
}

#[test]
fn a_bad_block_in_a_flac_file_is_a_dropout() {
    let mut bytes = data("second.flac");
    let middle = bytes.len() / 2;
    bytes[middle] ^= 0xFF;
    let tape = read("side.flac", &bytes);
    let warnings = tape.warnings().join("\n");
    assert!(
        warnings.contains("has a dropout") && warnings.contains("the file is damaged at"),
        "{warnings}"
    );
}

#[cfg(unix)]
#[test]
fn a_pipe_is_read() {
    use std::os::fd::AsRawFd;
    for bytes in [data("second.caf"), zip(&[("a.p81", second().tape_bytes())])] {
        let (reader, mut writer) = std::io::pipe().unwrap();
        let writing = std::thread::spawn(move || writer.write_all(&bytes));
        let path = format!("/dev/fd/{}", reader.as_raw_fd());
        let tape = zeddy_tape::open(
            &zeddy_disk::Disk::default(),
            path.as_ref(),
            &Options::default(),
        )
        .unwrap();
        assert_exact(&tape, &[second()], "");
        writing.join().unwrap().unwrap();
    }
}

fn assert_has_second(times: usize, name: &str, bytes: &[u8]) {
    assert_exact(&read(name, bytes), &vec![second(); times], name);
}

/// An ID3 tag whose contents look like frames, as those of a picture may.
fn tag() -> Vec<u8> {
    let frames = [
        &data("second.aac")[..2048],
        &data("piped-stereo.mp3")[..2048],
    ];
    [&b"ID3\x03\0\0\0\0\x20\0"[..], &frames.concat()].concat()
}

#[test]
fn an_mp3_is_read_past_the_length_that_it_seems_to_have() {
    // This has no header, and its first frames are its largest.
    let piped = data("piped-stereo.mp3");
    assert_has_second(1, "piped.mp3", &piped);

    // This has a header, which counts the frames of only the first copy.
    let whole = data("recording.mp3");
    let header = whole
        .windows(4)
        .position(|it| it == b"Info" || it == b"Xing");
    let frame = whole[..header.unwrap()].iter().rposition(|&it| it == 0xFF);
    let old_tag = [&b"TAG"[..], &[0xFF; 125]].concat();
    for between in [Vec::new(), old_tag, tag()] {
        let bytes = [&whole, &between, &whole[frame.unwrap()..]].concat();
        let tape = read("a.mp3", &bytes);
        assert_eq!(titles(&tape), ["Q", "Q"]);
        assert!(!tape.warnings().concat().contains("damaged"));
    }
}

#[test]
fn an_mp3_may_turn_to_stereo_within_a_program_and_back() {
    let bytes = data("mono-then-stereo.mp3");
    assert_has_second(2, "a.mp3", &bytes.repeat(2));
    // Only the right channel of the last has the program, and at a higher rate.
    assert_has_second(2, "a.mp3", &[bytes, data("piped-stereo.mp3")].concat());
}

#[test]
fn files_that_are_joined_end_to_end_are_all_read() {
    for name in [
        "second.ogg",
        "second.flac",
        "second.m4a",
        "second.caf",
        "second.aac",
    ] {
        assert_has_second(3, name, &data(name).repeat(3));
    }
    let right_only = Wear::NONE.play(side(&second())).flat_map(|it| [0.0, it]);
    let stereo = wav(Wear::NONE.rate, 24, 2, right_only);
    for (name, files) in [
        ("a.aiff", vec![aiff(true), aiff(false)]),
        ("a.wav", vec![wav(RATE, 8, 1, samples()), stereo]),
        (
            "a.flac",
            vec![data("second.flac"), data("second-32-bit.flac")],
        ),
        ("a.aac", vec![data("second.aac"), data("second-stereo.aac")]),
        (
            "b.aac",
            vec![data("second-stereo.aac"), tag(), data("second.aac")],
        ),
    ] {
        assert_has_second(2, name, &files.concat());
    }
}

#[test]
fn what_cannot_be_read_of_a_file_is_mentioned() {
    let (flac, mut holed) = (data("second.flac"), data("piped-stereo.mp3"));
    holed[2000..3000].fill(0);
    for (bytes, count, warning) in [
        (
            [&flac, &flac[..30], &flac].concat(),
            2,
            "a part of the file is left out at 0:04.1",
        ),
        (
            [data("second.aac"), vec![1; 9000]].concat(),
            1,
            "cannot be read past 0:04.2",
        ),
        (holed, 1, "the file is damaged at 0:00."),
    ] {
        let tape = read("side", &bytes);
        assert_eq!(programs(&tape), vec![second(); count]);
        assert!(
            tape.warnings().concat().contains(warning),
            "{:?}",
            tape.warnings()
        );
    }
}

#[test]
fn a_flac_file_is_read_whatever_length_it_gives() {
    for length in [0, 1000u32] {
        let mut bytes = data("second.flac");
        bytes[22..26].copy_from_slice(&length.to_be_bytes());
        assert_has_second(1, "a.flac", &bytes);
    }
}

#[test]
fn a_caf_is_read_whatever_length_it_gives() {
    let sound = samples().flat_map(|sample| ((sample * 30_000.0) as i16).to_be_bytes());
    let sound: Vec<u8> = sound.collect();
    #[rustfmt::skip]
    let header = |size: i64| [
        &b"caff\0\x01\0\0desc"[..], &32u64.to_be_bytes(), &f64::from(RATE).to_be_bytes(), b"lpcm",
        &[0, 2, 1, 1, 16].map(u32::to_be_bytes).concat(), b"data", &size.to_be_bytes(), &[0; 4],
    ].concat();
    for size in [-1, 0, 4, 5004, 1 << 40] {
        assert_has_second(1, "a.caf", &[header(size), sound.clone()].concat());
    }
    // Into a pipe, sox writes the header again each time that it would have corrected it.
    let last = header(sound.len() as i64 + 4);
    assert_has_second(1, "sox.caf", &[header(4), header(4), sound, last].concat());
}

#[test]
fn a_big_endian_wav_is_read() {
    for (encoding, size) in [(1, 1), (1, 2), (1, 3), (1, 4), (3, 4u16)] {
        let sound = samples().flat_map(|sample| {
            let bytes = match (encoding, size) {
                (3, _) => sample.to_be_bytes(),
                (_, 1) => [(128.0 + sample * 127.0) as u8; 4],
                _ => ((sample * 2e9) as i32).to_be_bytes(),
            };
            bytes.into_iter().take(size.into())
        });
        let sound: Vec<u8> = sound.collect();
        let format = [
            encoding,
            1,
            0,
            RATE as u16,
            0,
            RATE as u16 * size,
            size,
            8 * size,
        ];
        #[rustfmt::skip]
        let file = [
            b"RIFX", &(sound.len() as u32 + 36).to_be_bytes()[..], b"WAVEfmt \0\0\0\x10",
            &format.map(u16::to_be_bytes).concat(), b"data", &(sound.len() as u32).to_be_bytes(), &sound,
        ];
        assert_has_second(1, "a.wav", &file.concat());
    }
}

#[test]
fn an_impossible_header_is_refused() {
    for (mut bytes, at, cause) in [
        (data("second.caf"), 36, "packets are too large"),
        (aiff(true), 20, "65281 channels"),
    ] {
        bytes[at] = 0xFF;
        assert!(refusal("side", &bytes).contains(cause));
    }
}
