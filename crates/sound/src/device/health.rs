//! Tells a device that has stumbled from one that has stopped.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use cpal::ErrorKind;

/// A device that takes or gives nothing for this long is given up on.
const PATIENCE: Duration = Duration::from_secs(5);
/// cpal tries again at once after an error, which would take a whole core.
const BACK_OFF: Duration = Duration::from_millis(1);

/// A stream has failed because the system's devices have changed. A new one may well work.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Changed(pub(super) String);

/// Shared between a device's thread and the stream's owner.
#[derive(Default)]
pub(super) struct Health {
    gaps: AtomicU32,
    /// How long the owner has waited since the last block.
    idle_milliseconds: AtomicU64,
    failure: OnceLock<cpal::Error>,
}

impl Health {
    pub(super) fn note_block(&self) {
        self.idle_milliseconds.store(0, Relaxed);
    }

    pub(super) fn error_handler(self: &Arc<Self>) -> impl FnMut(cpal::Error) + use<> {
        let health = Arc::clone(self);
        move |error| match error.kind() {
            ErrorKind::Xrun => {
                health.gaps.fetch_add(1, Relaxed);
            }
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => {
                health.failure.get_or_init(|| error);
            }
            // These pass, or else the blocks stop. PulseAudio gives some at most starts.
            _ => thread::sleep(BACK_OFF),
        }
    }

    pub(super) fn gaps(&self) -> u32 {
        self.gaps.load(Relaxed)
    }

    /// Adds up waits, and reads no clock, so that a suspended program does not blame the device.
    pub(super) fn check(&self, waited: Duration) -> Result<()> {
        if let Some(error) = self.failure.get() {
            bail!(Changed(cause(error)));
        }
        let waited = waited.as_millis() as u64;
        let idle = Duration::from_millis(self.idle_milliseconds.fetch_add(waited, Relaxed));
        ensure!(idle < PATIENCE, "it does not respond");
        Ok(())
    }
}

/// The end of a sentence, where cpal gives several whole ones.
pub(super) fn cause(error: &cpal::Error) -> String {
    match error.kind() {
        ErrorKind::DeviceNotAvailable => "no such device is connected".to_owned(),
        ErrorKind::DeviceBusy => "another program is using it".to_owned(),
        ErrorKind::PermissionDenied => "permission denied".to_owned(),
        ErrorKind::UnsupportedConfig => "it offers no usable sample format".to_owned(),
        _ => error.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_do_not_matter_while_blocks_come() {
        let health = Arc::new(Health::default());
        let mut on_error = health.error_handler();
        for kind in [
            ErrorKind::BackendError,
            ErrorKind::Xrun,
            ErrorKind::DeviceChanged,
        ] {
            on_error(kind.into());
            health.note_block();
            assert!(health.check(PATIENCE).is_ok());
        }
        assert_eq!(health.gaps(), 1);
        assert!(health.check(PATIENCE).is_err());
    }

    #[test]
    fn an_unplugged_or_replaced_device_fails_at_once() {
        for kind in [ErrorKind::DeviceNotAvailable, ErrorKind::StreamInvalidated] {
            let health = Arc::new(Health::default());
            health.error_handler()(kind.into());
            let error = health.check(Duration::ZERO).unwrap_err();
            assert!(error.context("it has stopped").is::<Changed>());
        }
    }
}
