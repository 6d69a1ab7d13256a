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
        let tape = zeddy_tape::open(path.as_ref(), &Options::default()).unwrap();
        assert_exact(&tape, &[second()], "");
        writing.join().unwrap().unwrap();
    }
}
