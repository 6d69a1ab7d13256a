//! `zeddy list`.

#[derive(clap::Args)]
pub(crate) struct ListArgs {}

pub(crate) fn run(_: ListArgs) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}
