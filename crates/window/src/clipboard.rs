//! The desktop's clipboard.

use anyhow::{Context, Result, anyhow};

/// It is opened on first use and then stays open, because on X11 what we copy lasts only as long.
#[derive(Default)]
pub(crate) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub(crate) fn copy(&mut self, text: String) -> Result<()> {
        self.open()?.set_text(text).context("cannot copy")
    }

    pub(crate) fn paste(&mut self) -> Result<String> {
        self.open()?.get_text().map_err(|error| match error {
            arboard::Error::ContentNotAvailable => anyhow!("The clipboard holds no text."),
            other => anyhow!("cannot paste: {other}"),
        })
    }

    fn open(&mut self) -> Result<&mut arboard::Clipboard> {
        let clipboard = match self.0.take() {
            Some(clipboard) => clipboard,
            None => arboard::Clipboard::new().context("cannot reach the clipboard")?,
        };
        Ok(self.0.insert(clipboard))
    }
}
