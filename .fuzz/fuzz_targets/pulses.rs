//! The finding of programs among bursts, which raw samples seldom get as far as.
//!
//! The input is bytes as SAVE writes them, with an escape for a burst and a gap of any length.

#![no_main]

const ESCAPE: u8 = 0xE5;
const PULSE: [u16; 2] = [530, 520];
const GAP: u16 = 4700;
const TZX_PULSE_BLOCK: u8 = 0x13;

fn burst(pulses: usize, gap: u16) -> impl Iterator<Item = u16> {
    PULSE.into_iter().cycle().take(2 * pulses + 1).chain([gap])
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.iter().copied();
    let mut ticks = Vec::new();
    while let Some(byte) = bytes.next() {
        if byte == ESCAPE {
            let [pulses, gap] = [(); 2].map(|()| bytes.next().unwrap_or(0));
            ticks.extend(burst(usize::from(pulses % 16), u16::from(gap) << 8));
        } else {
            ticks.extend(
                (0..8)
                    .rev()
                    .flat_map(|place| burst(3 + 5 * usize::from(byte >> place & 1), GAP)),
            );
        }
    }
    let mut file = Vec::new();
    for block in ticks.chunks(u8::MAX.into()) {
        file.extend([TZX_PULSE_BLOCK, block.len() as u8]);
        file.extend(block.iter().flat_map(|ticks| ticks.to_le_bytes()));
    }
    zeddy_fuzz::open("a.tzx", b"ZXTape!\x1A\x01\x14", &file);
});
