//! `zeddy rom`.

#[derive(clap::Args)]
pub(crate) struct RomArgs {}

pub(crate) fn run(_: RomArgs) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}
