//! A ROM image.

use std::fmt;
use std::sync::Arc;

use crate::Annex;

const ZX80_SIZE: usize = 0x1000;
const SMALLEST: usize = 0x2000;
const LARGEST: usize = 0x4000;

/// A ROM image of 4K, or of 8K to 16K, mapped from address 0. It is cheap to clone.
#[derive(Clone, PartialEq, Eq)]
pub struct Rom {
    image: Arc<[u8]>,
    annex: Option<Arc<Annex>>,
}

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
            ZX80_SIZE | SMALLEST..=LARGEST => Ok(Self {
                image: image.into(),
                annex: None,
            }),
            size => Err(RomError { size }),
        }
    }

    /// The same image with an annex.
    #[must_use]
    pub fn with_annex(self, annex: Annex) -> Self {
        let annex = Some(Arc::new(annex));
        Self { annex, ..self }
    }

    /// Its annex, if it has one.
    #[inline(always)]
    pub fn annex(&self) -> Option<&Annex> {
        self.annex.as_deref()
    }

    /// Whether it has the 4K of a ZX80's.
    pub fn is_4k(&self) -> bool {
        self.image.len() == ZX80_SIZE
    }

    /// The image.
    pub fn bytes(&self) -> &[u8] {
        &self.image
    }
}

impl fmt::Debug for Rom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rom({} bytes)", self.image.len())
    }
}
