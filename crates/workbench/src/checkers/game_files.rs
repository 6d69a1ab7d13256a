//! Opens and exports games as PDN.

use std::path::Path;

use anyhow::{Context, Result};
use zeddy_checkers::PdnGame;

use super::games::{Command, Games};
use crate::action::Actions;
use crate::host::FileRequest;
use crate::shared::{Shared, failure};

pub(crate) const GAME_EXTENSION: &str = "pdn";

/// Whether a file is a game for the board. As a [`Source::File`](zeddy_session::Source::File), the
/// workbench opens it there.
pub fn is_game_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(GAME_EXTENSION))
}

pub(super) fn choose(actions: &mut Actions) {
    let request = FileRequest::open("Open a game in PDN", &[GAME_EXTENSION]);
    actions.choose_file(request, |path, actions| actions.ask(Command::Open(path)));
}

pub(super) fn read(path: &Path, shared: &Shared) -> Result<PdnGame> {
    let bytes = shared.files().read(path, PdnGame::LARGEST_FILE);
    let bytes = bytes.map_err(|error| failure(path, &error))?;
    PdnGame::read(&bytes).with_context(|| path.display().to_string())
}

pub(super) fn export(games: &Games, actions: &mut Actions) {
    let (text, request) = (
        games.to_pdn(),
        FileRequest::save("Export the game as PDN", "checkers.pdn"),
    );
    actions.save_as(request, |_| text.into_bytes());
}
