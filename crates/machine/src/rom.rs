//! A ROM image.

use std::fmt;
use std::sync::Arc;

const ZX80_SIZE: usize = 0x1000;
const SMALLEST: usize = 0x2000;
const LARGEST: usize = 0x4000;

/// A ROM image of 4K, or of 8K to 16K, mapped from address 0. It is cheap to clone.
#[derive(Clone, PartialEq, Eq)]
pub struct Rom(Arc<[u8]>);

/// An image whose size no ZX81 or ZX80 ROM has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it has {size} bytes, and a ZX81 ROM has {SMALLEST} to {LARGEST}")]
pub struct RomError {
    size: usize,
}

impl Rom {
    /// Copies an image.
    pub fn new(image: &[u8]) -> Result<Self, RomError> {
        match image.len() {
            ZX80_SIZE | SMALLEST..=LARGEST => Ok(Self(image.into())),
            size => Err(RomError { size }),
        }
    }

    /// Whether it has the 4K of a ZX80's.
    pub fn is_4k(&self) -> bool {
        self.0.len() == ZX80_SIZE
    }

    /// The image.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for Rom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rom({} bytes)", self.0.len())
    }
}
