//! Restarts, saves and restores a game.

use wasm_bindgen::prelude::*;
use zeddy_session::SessionState;

use super::{Game, Player, launch};
use crate::refusal;

#[wasm_bindgen]
impl Player {
    /// Loads the game afresh.
    pub fn restart(&mut self, game: &Game, uses_rom: bool) -> Result<(), JsError> {
        let (session, console) = launch(game, uses_rom)?;
        self.earlier = Some(self.session.now().clone());
        (self.session, self.console) = (session, console);
        (self.pace, self.waits) = Default::default();
        Ok(())
    }

    /// Whether this browser has a saved game.
    #[wasm_bindgen(js_name = hasSavedGame)]
    pub fn has_saved_game(&self, game: &Game) -> bool {
        game.setup.files.exists(&game.saved_game())
    }

    /// Saves the machine, in place of the last saved game.
    pub fn save(&self, game: &Game) -> Result<(), JsError> {
        let snapshot = self.session.now().to_snapshot();
        let files = &game.setup.files;
        let folder = files.make_folders(&game.setup.save_folder);
        folder
            .and_then(|()| files.write(&game.saved_game(), &snapshot))
            .map_err(refusal)
    }

    /// Goes on from the saved game.
    pub fn restore(&mut self, game: &Game) -> Result<(), JsError> {
        let saved = self.session.read_snapshot(&game.saved_game());
        self.go_to(&saved.map_err(|error| refusal(game.plainly(error)))?);
        Ok(())
    }

    /// Undoes the last restart or restore.
    pub fn undo(&mut self) {
        if let Some(earlier) = self.earlier.take() {
            self.go_to(&earlier);
        }
    }

    fn go_to(&mut self, state: &SessionState) {
        self.console.cancel(&mut self.session);
        self.earlier = Some(self.session.now().clone());
        self.session.restore(state);
    }
}
