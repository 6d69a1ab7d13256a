//! Which of a library's games are shown, and which of them is chosen.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use zeddy_library::Game;
use zeddy_session::GameId;
use zeddy_tape::Format;

use crate::games::{Record, Records};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Filter {
    #[default]
    All,
    Favourites,
    Recent,
}

impl Filter {
    pub(super) const ALL: [(Self, &str); 3] = [
        (Self::All, "All"),
        (Self::Favourites, "★ Favourites"),
        (Self::Recent, "Recently played"),
    ];

    pub(super) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()].0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Order {
    #[default]
    Title,
    Folder,
    LastPlayed,
}

impl Order {
    pub(super) const ALL: [(Self, &str); 3] = [
        (Self::Title, "Title"),
        (Self::Folder, "Folder"),
        (Self::LastPlayed, "Last played"),
    ];

    pub(super) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()].0
    }
}

#[derive(Default)]
pub(super) struct Shelf {
    pub(super) query: String,
    pub(super) filter: Filter,
    pub(super) order: Order,
    pub(super) records: Records,
    /// The places in the library of the games that are shown. Of identical copies, only the first is.
    pub(super) shown: Vec<usize>,
    /// A place among those.
    pub(super) chosen: usize,
    /// The game that the user chose, so that it stays chosen when the scan changes the order.
    pub(super) anchor: Option<(PathBuf, Option<usize>)>,
}

impl Shelf {
    pub(super) fn record(&self, game: &Game) -> Option<&Record> {
        self.records.of(game.findings()?.id?)
    }

    pub(super) fn arrange(&mut self, games: &[Game], root: &Path) {
        let query = self.query.to_lowercase();
        let is_shown = |&place: &usize| {
            let record = || self.record(&games[place]);
            let is_on_shelf = match self.filter {
                Filter::All => true,
                Filter::Favourites => record().is_some_and(|it| it.favourite),
                Filter::Recent => record().and_then(Record::played).is_some(),
            };
            is_on_shelf
                && (query.is_empty() || has_words(&description(&games[place], root), &query))
        };
        let mut shown: Vec<usize> = (0..games.len()).filter(is_shown).collect();
        if self.filter == Filter::Recent || self.order == Order::LastPlayed {
            shown.sort_by_cached_key(|&it| {
                Reverse(self.record(&games[it]).and_then(Record::played))
            });
        } else if self.order == Order::Folder {
            shown.sort_by_key(|&it| games[it].path.parent());
        } else if !query.is_empty() {
            // A match in the title comes before one in a folder's name.
            shown.sort_by_cached_key(|&it| !has_words(&games[it].title, &query));
        }
        let mut seen = HashSet::new();
        shown.retain(|&it| content(&games[it]).is_none_or(|id| seen.insert(id)));
        let anchored = self.anchor.as_ref().and_then(|(path, program)| {
            let game = games
                .iter()
                .find(|it| it.path == *path && it.program == *program)?;
            shown.iter().position(|&it| is_same(&games[it], game))
        });
        self.chosen = anchored.unwrap_or(self.chosen.min(shown.len().saturating_sub(1)));
        self.shown = shown;
    }

    pub(super) fn choose(&mut self, place: usize, games: &[Game]) {
        self.chosen = place.min(self.shown.len().saturating_sub(1));
        self.anchor = self.game(games).map(|it| (it.path.clone(), it.program));
    }

    pub(super) fn game<'a>(&self, games: &'a [Game]) -> Option<&'a Game> {
        games.get(*self.shown.get(self.chosen)?)
    }
}

/// What identical copies share. Two snapshots of one game are not copies.
fn content(game: &Game) -> Option<GameId> {
    Format::of_path(&game.path).filter(|&it| it != Format::Z81)?;
    game.findings()?.id
}

pub(super) fn is_same(one: &Game, other: &Game) -> bool {
    let id = |game: &Game| game.findings().map(|it| it.id);
    std::ptr::eq(one, other) || id(one) == id(other) && content(one).and(content(other)).is_some()
}

/// All that a search looks in.
fn description(game: &Game, root: &Path) -> String {
    let file = game.path.strip_prefix(root).unwrap_or(&game.path).display();
    let tags = super::tile::tags(game).join(" ");
    let name = game.name_on_tape.as_deref().unwrap_or_default();
    // The needs can be found by the command line's words too.
    let needs = game
        .findings()
        .map(|it| it.needs.join(" "))
        .unwrap_or_default();
    format!("{} {name} {file} {tags} {needs}", game.title)
}

fn has_words(text: &str, query: &str) -> bool {
    let text = text.to_lowercase();
    query.split_whitespace().all(|word| text.contains(word))
}
