//! `zeddy info`.

#[derive(clap::Args)]
pub(crate) struct InfoArgs {}

pub(crate) fn run(_: InfoArgs) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}
