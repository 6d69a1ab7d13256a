//! TZX files, built block by block from the format's description.

use zeddy_tape::SECOND;

use super::*;

pub(super) fn tzx(blocks: &[Vec<u8>]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x0A".to_vec(), blocks.concat()].concat()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn with_length(id: u8, body: &[u8]) -> Vec<u8> {
    [&[id], &(body.len() as u32).to_le_bytes()[..], body].concat()
}

fn bit_pulses(bit: u8) -> Vec<u16> {
    [[530, 520].repeat(3 + 5 * usize::from(bit)), vec![530, 4689]].concat()
}

fn pulses(bytes: &[u8]) -> Vec<u16> {
    bytes
        .iter()
        .flat_map(|byte| {
            (0..8)
                .rev()
                .flat_map(move |place| bit_pulses(byte >> place & 1))
        })
        .collect()
}

/// A generalised block as EightyOne writes it, but for the flags and the pause.
pub(super) fn generalised(bytes: &[u8], flags: u8, pause: u16) -> Vec<u8> {
    let symbol = |bit| {
        [
            vec![flags],
            words(&bit_pulses(bit)),
            vec![0; 20 * usize::from(1 - bit)],
        ]
        .concat()
    };
    let count = (8 * bytes.len() as u32).to_le_bytes();
    with_length(
        0x19,
        &[
            &words(&[pause])[..],
            &[0; 6],
            &count,
            &[18, 2],
            &symbol(0),
            &symbol(1),
            bytes,
        ]
        .concat(),
    )
}

pub(super) fn pulse_blocks(pulses: &[u16]) -> Vec<u8> {
    pulses
        .chunks(255)
        .flat_map(|chunk| [vec![0x13, chunk.len() as u8], words(chunk)].concat())
        .collect()
}

#[test]
fn a_program_loads_from_any_block_that_makes_its_signal() {
    let bytes = hello().tape_bytes();
    let pulses = pulses(&bytes);
    let samples: Vec<u8> = pulses
        .iter()
        .map(|&ticks| ((ticks + 40) / 80) as u8)
        .collect();
    let levels: Vec<u8> = [1, 0]
        .into_iter()
        .cycle()
        .zip(&samples)
        .flat_map(|(level, &count)| vec![level; count.into()])
        .collect();
    let packed: Vec<u8> = levels
        .chunks_exact(8)
        .map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit))
        .collect();
    let direct = [
        &[0x15, 80, 0, 100, 0, 8],
        &(packed.len() as u32).to_le_bytes()[..3],
        &packed,
    ]
    .concat();
    let csw = |compression: u8, data: &[u8]| {
        with_length(
            0x18,
            &[&[100, 0, 0xE6, 0xAA, 0, compression, 0, 0, 0, 0], data].concat(),
        )
    };
    let mut deflated = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    deflated.write_all(&samples).unwrap();
    let padded = [&bytes[..], &[0; 3]].concat();
    let blocks = [
        generalised(&bytes, 3, 3000),
        generalised(&bytes, 0, 0),
        generalised(&padded, 3, 0),
        pulse_blocks(&pulses),
        // A stray pulse first turns the rest upside down.
        pulse_blocks(&[&[60_000], &pulses[..]].concat()),
        direct,
        csw(1, &samples),
        csw(2, &deflated.finish().unwrap()),
    ];
    for (index, block) in blocks.into_iter().enumerate() {
        let tape = read("a.tzx", &tzx(&[block]));
        assert_eq!(
            (programs(&tape), tape.warnings()),
            (vec![hello()], &[][..]),
            "block {index}"
        );
    }
}

#[test]
fn blocks_without_a_signal_are_passed_over_and_their_text_is_kept() {
    let blocks = [
        b"\x30\x05Hello".to_vec(),
        b"\x32\x09\0\x01\x01\x06Psion!".to_vec(),
        b"\x21\x01A\x22\x31\x01\x01B\x33\x01\0\x0D\0".to_vec(),
        [
            &b"\x35POKEs           \x01\0\0\0x"[..],
            b"\x5AXTape!\x1A\x01\x14",
        ]
        .concat(),
        with_length(0x4B, b"from a later version"),
        generalised(&hello().tape_bytes(), 3, 0),
        generalised(&second().tape_bytes(), 3, 0),
        vec![0x20, 0, 0, 0, 0, 0],
    ];
    let tape = read("a.tzx", &tzx(&blocks));
    assert_eq!(programs(&tape), [hello(), second()]);
    assert_eq!(tape.notes(), ["Hello", "publisher: Psion!"]);
}

#[test]
fn jumps_loops_and_calls_are_followed() {
    let [first, other] =
        [hello(), second()].map(|program| generalised(&program.tape_bytes(), 3, 500));
    let titles = |blocks: &[Vec<u8>]| titles(&read("a.tzx", &tzx(blocks)));
    assert_eq!(
        titles(&[vec![0x23, 2, 0], first.clone(), other.clone()]),
        ["PART 2"]
    );
    assert_eq!(
        titles(&[vec![0x24, 2, 0], first.clone(), vec![0x25]]),
        ["HELLO", "HELLO"]
    );
    assert_eq!(
        titles(&[
            vec![0x26, 1, 0, 3, 0],
            first,
            vec![0x23, 3, 0],
            other,
            vec![0x27]
        ]),
        ["PART 2", "HELLO"]
    );
    assert!(refusal("a.tzx", &tzx(&[vec![0x23, 0, 0]])).contains("never end"));
    assert!(
        refusal(
            "a.tzx",
            &tzx(&[vec![0x24, 0xFF, 0xFF], vec![0x20, 0xFF, 0xFF], vec![0x25]])
        )
        .contains("too long")
    );
}

#[test]
fn a_custom_loaders_signal_survives_being_written_again() {
    let custom = [[1400u16, 2800, 700, 700].repeat(300), vec![1400]].concat();
    let tape = read(
        "a.tzx",
        &tzx(&[
            generalised(&hello().tape_bytes(), 3, 2000),
            pulse_blocks(&custom),
        ]),
    );
    for tape in [read("b.tzx", &written(Format::Tzx, &tape)), tape] {
        assert_eq!(programs(&tape), [hello()]);
        let pulses = tape.pulses();
        let played = &pulses[pulses.len() - 1 - custom.len()..pulses.len() - 1];
        assert!(
            played
                .iter()
                .zip(&custom)
                .all(|(&t_states, &ticks)| t_states == u32::from(ticks) * 13 / 14)
        );
        assert!(
            (tape.other_signals()[0].start - tape.entries()[0].end).abs_diff(2 * SECOND)
                < SECOND / 100
        );
    }
}

#[test]
fn spectrum_and_truncated_files_are_named() {
    let spectrum = [&[0x10, 0xE8, 3, 19, 0][..], &[0x5A; 19]].concat();
    assert!(refusal("a.tzx", &tzx(&[spectrum])).contains("Spectrum"));
    let whole = tzx(&[hello(), second()].map(|program| generalised(&program.tape_bytes(), 3, 500)));
    assert!(refusal("a.tzx", &whole[..200]).contains("truncated"));
    let tape = read("a.tzx", &whole[..whole.len() - 10]);
    assert_eq!(programs(&tape), [hello()]);
    assert!(
        tape.warnings()
            .iter()
            .any(|warning| warning.contains("truncated: block 2"))
    );
}

#[test]
fn the_generalised_block_is_read_in_its_old_layout_too() {
    let old = data("old-tzx.tzx");
    let new = generalised(&hello().tape_bytes(), 3, 0);
    let tape = read(
        "a.tzx",
        &tzx(&[old[10..].to_vec(), new, old[10..].to_vec()]),
    );
    assert_eq!(
        (titles(&tape), tape.warnings()),
        (vec!["A".into(), "HELLO".into(), "A".into()], &[][..])
    );
    assert_eq!(lines(&programs(&tape)[0]), ["10 PRINT \"OLD\""]);
}
