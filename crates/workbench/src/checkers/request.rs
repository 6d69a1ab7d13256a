//! What the buttons around the board ask for, and the keys that stand for them.

use egui::Key;

/// Something that the player asks for, other than a move.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Request {
    SwitchOpponent,
    NewGame,
    Undo,
    Redo,
    Hint,
    Watch,
    Export,
    Help,
    FixCrowning,
    KeepFault,
    EndTurn,
    CarryOn,
    Resume,
}

/// Each request's label, and the key that makes it while the board has the keyboard. They are in the
/// order of the variants.
const REQUESTS: [(Request, &str, Key); 13] = [
    (Request::SwitchOpponent, "Modern opponent", Key::M),
    (Request::NewGame, "New game", Key::N),
    (Request::Undo, "Undo", Key::U),
    (Request::Redo, "Redo", Key::Y),
    (Request::Hint, "Hint", Key::I),
    (Request::Watch, "Watch it think", Key::W),
    (Request::Export, "Export…", Key::P),
    (Request::Help, "Rules", Key::H),
    (Request::FixCrowning, "Fix it and crown my man", Key::F),
    (Request::KeepFault, "Keep the fault", Key::K),
    (Request::EndTurn, "End my turn", Key::E),
    (Request::CarryOn, "Carry on", Key::C),
    (Request::Resume, "Resume", Key::R),
];

impl Request {
    /// The request that a key makes, unless only a note offers it and this one does not.
    pub(super) fn for_key(key: Key, in_note: &[Self]) -> Option<Self> {
        let (request, ..) = REQUESTS.into_iter().find(|&(.., its)| its == key)?;
        let needs_note = matches!(
            request,
            Self::FixCrowning | Self::KeepFault | Self::EndTurn | Self::CarryOn | Self::Resume
        );
        (!needs_note || in_note.contains(&request)).then_some(request)
    }

    pub(super) fn label(self) -> &'static str {
        REQUESTS[self as usize].1
    }

    pub(super) fn key(self) -> Key {
        REQUESTS[self as usize].2
    }
}
