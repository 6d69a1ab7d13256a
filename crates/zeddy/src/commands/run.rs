//! `zeddy run`.

#[derive(clap::Args)]
pub(crate) struct RunArgs {}

pub(crate) fn run(_: RunArgs) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("not built yet")
}
