//! Makes 32-bit stereo FLAC fit symphonia's decoder.
//!
//! A frame may hold one channel and the difference between the two, which then has 33 bits: one more
//! than the decoder takes. One channel is enough for a tape, so the frame is relabelled to give that.

use symphonia::core::checksum::Crc8Ccitt;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_FLAC;
use symphonia::core::io::Monitor;
use symphonia::core::packet::Packet;

use crate::signal;

// How a frame's channels are arranged.
const MONO: u8 = 0;
const LEFT_AND_RIGHT: u8 = 1;
const LEFT_AND_SIDE: u8 = 8;
const SIDE_AND_RIGHT: u8 = 9;
const MID_AND_SIDE: u8 = 10;
const WIDE: usize = 33;

/// Relabels a packet if it is such a frame, and returns the only channel that is then right.
pub(super) fn narrow(packet: &mut Packet, parameters: &AudioCodecParameters) -> Option<usize> {
    let is_stereo = parameters.channels.as_ref().map(|it| it.count()) == Some(2);
    if parameters.codec != CODEC_ID_FLAC || parameters.bits_per_sample != Some(32) || !is_stereo {
        return None;
    }
    let [_, _, sizes, arrangement, number, ..] = *packet.data else {
        return None;
    };
    let block_bytes = match sizes >> 4 {
        6 => 1,
        7 => 2,
        _ => 0,
    };
    let rate_bytes = match sizes & 0xF {
        12 => 1,
        13 | 14 => 2,
        _ => 0,
    };
    let header_size = 4 + number.leading_ones().max(1) as usize + block_bytes + rate_bytes;
    let (header, [_checksum, body @ ..]) = packet.data.split_at_checked(header_size)? else {
        return None;
    };
    let block_size = packet.dur.get() as usize;
    let (label, channel, body) = match arrangement >> 4 {
        LEFT_AND_SIDE | MID_AND_SIDE => (MONO, 0, body.to_vec()),
        SIDE_AND_RIGHT => (LEFT_AND_RIGHT, 1, without_top_bits(body, block_size)?),
        _ => return None,
    };
    let mut frame = header.to_vec();
    frame[3] = label << 4 | arrangement & 0xF;
    let mut checksum = Crc8Ccitt::new(0);
    checksum.process_buf_bytes(&frame);
    packet.data = [&frame[..], &[checksum.crc()], &body].concat().into();
    Some(channel)
}

/// A frame's body with the whole samples that it begins with cut to 32 bits, unless they have fewer already.
fn without_top_bits(body: &[u8], block_size: usize) -> Option<Vec<u8>> {
    let (&kind, rest) = body.split_first().filter(|&(kind, _)| kind & 1 == 0)?;
    let whole_samples = match usize::from(kind >> 1) {
        0 => 1,
        1 => block_size,
        fixed @ ..32 => fixed & 7,
        predicted => (predicted & 31) + 1,
    };
    let is_kept = |index: usize| index >= whole_samples * WIDE || !index.is_multiple_of(WIDE);
    let bits: Vec<bool> = signal::bits(rest)
        .enumerate()
        .filter(|&(index, _)| is_kept(index))
        .map(|(_, bit)| bit)
        .collect();
    Some([kind].into_iter().chain(signal::bytes(&bits)).collect())
}
