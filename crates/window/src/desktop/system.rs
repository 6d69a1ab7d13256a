//! The three kinds of desktop. Code that only decides things asks this, and so runs in any of their tests.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum System {
    X11,
    Windows,
    MacOs,
}

impl System {
    pub(crate) const THIS: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::X11
    };
}
