//! A television picture, small enough to keep by the thousand.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};
use zeddy_machine::{Picture, Standard, View};

use crate::SessionState;

/// The text and its border, compressed to a few kilobytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Thumbnail {
    /// As `0x00RRGGBB`. The machine has no more than 16.
    palette: Vec<u32>,
    /// A place in the palette for each pixel, deflated.
    #[serde(with = "serde_bytes")]
    places: Vec<u8>,
}

impl Thumbnail {
    /// The width and the height, in pixels.
    pub const SIZE: [usize; 2] = [320, 240];
    const PIXELS: usize = Self::SIZE[0] * Self::SIZE[1];

    /// What a machine's television shows.
    pub fn of(state: &SessionState) -> Self {
        let standard = state.machine.config().standard;
        Self::of_picture(&state.settled_picture(), standard)
    }

    /// A picture from a television of some standard.
    pub fn of_picture(picture: &Picture, standard: Standard) -> Self {
        let mut pixels = vec![0; Self::PIXELS];
        picture.render(View::bordered(standard), &mut pixels);
        let mut palette = Vec::new();
        let place = |pixel: u32| {
            let known = palette.iter().position(|&colour| colour == pixel);
            known.unwrap_or_else(|| {
                palette.push(pixel);
                palette.len() - 1
            }) as u8
        };
        let places: Vec<u8> = pixels.into_iter().map(place).collect();
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(3));
        let deflated = encoder.write_all(&places).and_then(|()| encoder.finish());
        let mut places = deflated.expect("memory takes any write");
        places.shrink_to_fit();
        Self { palette, places }
    }

    /// Its pixels as `0x00RRGGBB`, row by row. Any that were stored wrongly are black.
    pub fn pixels(&self) -> Vec<u32> {
        let mut places = vec![u8::MAX; Self::PIXELS];
        let _ = DeflateDecoder::new(&self.places[..]).read_exact(&mut places);
        let colour = |place: u8| *self.palette.get(usize::from(place)).unwrap_or(&0);
        places.into_iter().map(colour).collect()
    }
}
