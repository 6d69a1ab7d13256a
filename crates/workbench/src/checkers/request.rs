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
    Skip,
    Export,
    Open,
    Help,
    Flip,
    SetUp,
    Resign,
    Earlier,
    Later,
    NextBlunder,
    Present,
    PlayOn,
    CrownMen,
    EndTurn,
    CarryOn,
    Resume,
}

/// Each request's label, and any key that makes it while the board has the keyboard. They are in the
/// order of the variants.
const REQUESTS: [(Request, &str, Option<Key>); 22] = [
    (Request::SwitchOpponent, "Modern opponent", Some(Key::M)),
    (Request::NewGame, "New game", Some(Key::N)),
    (Request::Undo, "Undo", Some(Key::U)),
    (Request::Redo, "Redo", Some(Key::Y)),
    (Request::Hint, "Hint", Some(Key::I)),
    (Request::Watch, "Watch it think", Some(Key::W)),
    (Request::Skip, "Skip to its decision", Some(Key::D)),
    (Request::Export, "Export as PDN…", Some(Key::P)),
    (Request::Open, "Open a PDN file…", Some(Key::O)),
    (Request::Help, "Rules", Some(Key::H)),
    (Request::Flip, "Flip the board", Some(Key::V)),
    (Request::SetUp, "Set up a position", Some(Key::S)),
    (Request::Resign, "Resign", None),
    (Request::Earlier, "◀", Some(Key::Comma)),
    (Request::Later, "▶", Some(Key::Period)),
    (Request::NextBlunder, "Next blunder", Some(Key::X)),
    (Request::Present, "Back to the game", Some(Key::B)),
    (Request::PlayOn, "Play on from here", Some(Key::G)),
    (Request::CrownMen, "Crown my men", Some(Key::F)),
    (Request::EndTurn, "End my turn", Some(Key::E)),
    (Request::CarryOn, "Carry on", Some(Key::C)),
    (Request::Resume, "Resume", Some(Key::R)),
];

impl Request {
    /// The request that a key makes, unless only a note offers it and this one does not.
    pub(super) fn for_key(key: Key, in_note: &[Self]) -> Option<Self> {
        let (request, ..) = REQUESTS.into_iter().find(|&(.., its)| its == Some(key))?;
        let needs_note = matches!(
            request,
            Self::CrownMen | Self::EndTurn | Self::CarryOn | Self::Resume
        );
        (!needs_note || in_note.contains(&request)).then_some(request)
    }

    pub(super) fn label(self) -> &'static str {
        REQUESTS[self as usize].1
    }

    /// The label, with the key if that can be used.
    pub(super) fn label_for(self, has_keyboard: bool) -> String {
        match REQUESTS[self as usize].2.filter(|_| has_keyboard) {
            Some(key) => format!("{} ({})", self.label(), key.name()),
            None => self.label().to_owned(),
        }
    }
}
