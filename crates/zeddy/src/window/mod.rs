//! The window: a television, with panes beside it.

mod app;
mod checkers;
mod chrome;
mod debugger;
mod desktop;
mod files;
mod glyphs;
mod host;
mod notices;
mod pane;
mod render;
mod routing;
mod settings;
mod theme;
mod widgets;

#[derive(clap::Args)]
pub(crate) struct WindowArgs {}

pub(crate) fn open(_: WindowArgs) -> anyhow::Result<()> {
    app::run(host::Host::new(settings::Settings::default()))
}
