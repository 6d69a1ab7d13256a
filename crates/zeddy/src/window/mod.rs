//! The window.

#[derive(clap::Args)]
pub(crate) struct WindowArgs {}

pub(crate) fn open(_: WindowArgs) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}
