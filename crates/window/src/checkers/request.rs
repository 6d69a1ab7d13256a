//! What the buttons around the board ask for, and the keys that stand for them.

use egui::Key;

/// Something that the player asks for, other than a move.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Request {
    SwitchOpponent,
    NewGame,
    Undo,
    Help,
    FixCrowning,
    KeepFault,
    EndTurn,
    CarryOn,
    Resume,
}

/// Each request's label, and the key that makes it while the board has the keyboard.
const REQUESTS: [(Request, &str, Key); 9] = [
    (Request::SwitchOpponent, "Modern opponent", Key::M),
    (Request::NewGame, "New game", Key::N),
    (Request::Undo, "Undo", Key::U),
    (Request::Help, "Rules", Key::H),
    (Request::FixCrowning, "Fix it and crown my man", Key::F),
    (Request::KeepFault, "Keep the fault", Key::K),
    (Request::EndTurn, "End my turn", Key::E),
    (Request::CarryOn, "Carry on", Key::C),
    (Request::Resume, "Resume", Key::R),
];

impl Request {
    /// The request that a key makes, if the top row or the note has a button for it.
    pub(super) fn for_key(key: Key, in_note: &[Self]) -> Option<Self> {
        let (request, ..) = REQUESTS.into_iter().find(|&(.., its)| its == key)?;
        let is_in_top_row = matches!(
            request,
            Self::SwitchOpponent | Self::NewGame | Self::Undo | Self::Help
        );
        (is_in_top_row || in_note.contains(&request)).then_some(request)
    }

    pub(super) fn label(self, with_key: bool) -> String {
        let entries = REQUESTS.iter().filter(|(request, ..)| *request == self);
        let labels = entries.map(|(_, label, key)| match with_key {
            true => format!("{label} ({})", key.name()),
            false => (*label).to_owned(),
        });
        labels.collect()
    }
}
