//! `zeddy convert`.

#[derive(clap::Args)]
pub(crate) struct ConvertArgs {}

pub(crate) fn run(_: ConvertArgs) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}
