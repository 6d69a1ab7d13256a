//! `zeddy tape`.

#[derive(clap::Args)]
pub(crate) struct TapeArgs {}

pub(crate) fn run(_: TapeArgs) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}
