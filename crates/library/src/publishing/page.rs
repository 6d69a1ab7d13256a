//! A web page that plays a bundle, and needs nothing else.

use zeddy_basic::text::printable;

use super::Bundled;

/// The script that defines `<zeddy-player>`. `scripts/build-player` makes it, and it is committed so
/// that building Zeddy needs no WebAssembly tools.
pub const PLAYER: &str = include_str!("../../player/player.js");
const HEAD: &str = include_str!("page.html");

impl Bundled {
    /// One HTML file. `player` is [`PLAYER`], which a host may have from elsewhere.
    pub fn page(&self, player: &str) -> String {
        let title = printable(&self.bundle.title);
        let (title, program) = (html_escape::encode_text(&title), self.bundle.to_text());
        format!(
            "{HEAD}<title>{title}</title>\n<main>\n<h1>{title}</h1>\n\
             <zeddy-player autofocus program=\"{program}\">\
             This game needs JavaScript.</zeddy-player>\n</main>\n<script>\n{player}</script>\n"
        )
    }
}
