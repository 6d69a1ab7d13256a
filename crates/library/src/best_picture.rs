//! Chooses the picture that tells most about a program.

use zeddy_basic::DisplayFile;
use zeddy_machine::{Picture, View};
use zeddy_session::{Activity, SessionState};

/// A picture with less detail than this is worth waiting to better.
const LEAST_DETAIL: usize = 20;
/// A title tells most about a game, so a later screen must have this many times its detail.
const LATER_HANDICAP: f32 = 1.5;
/// A picture that keeps this share of an earlier one is the same screen.
const SHARE_KEPT: f32 = 0.9;
/// The rows above those of reports and INPUT.
pub(crate) const UPPER_ROWS: usize = 22;
pub(crate) const CELL: usize = 8;

#[derive(Default)]
pub(crate) struct BestPicture {
    picture: Option<Picture>,
    cells: Vec<u16>,
    /// Whether what is added to it is still the program's own drawing, and not the echo of a key.
    is_open: bool,
}

impl BestPicture {
    pub(crate) fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }

    /// How many characters' places have something in them.
    pub(crate) fn detail(&self) -> usize {
        detail(&self.cells)
    }

    pub(crate) fn is_poor(&self) -> bool {
        self.detail() < LEAST_DETAIL
    }

    /// From now on, only a much fuller screen takes its place.
    pub(crate) fn close(&mut self) {
        self.is_open = false;
    }

    /// Takes what the television shows, if that is better. The stripes of a tape never are.
    pub(crate) fn consider(&mut self, now: &SessionState) -> bool {
        if matches!(now.activity(), Activity::Loading | Activity::Saving) {
            return false;
        }
        let picture = now.settled_picture();
        let cells = cells(&picture, View::text(now.machine().config().standard));
        let (old, new) = (self.detail() as f32, detail(&cells) as f32);
        let pairs = self.cells.iter().zip(&cells);
        let kept = pairs.filter(|&(old, new)| *old != 0 && old == new).count();
        let has_grown = self.is_open && new > old && kept as f32 >= old * SHARE_KEPT;
        // A report or a cursor is better than nothing, but any drawing is better than that.
        let is_better = match (has_drawing(&self.cells), has_drawing(&cells)) {
            (false, true) => true,
            (true, false) => false,
            _ => has_grown || new > old * LATER_HANDICAP,
        };
        if is_better {
            (self.picture, self.cells, self.is_open) = (Some(picture), cells, true);
        }
        is_better
    }
}

fn detail(cells: &[u16]) -> usize {
    cells.iter().filter(|&&cell| cell != 0).count()
}

fn has_drawing(cells: &[u16]) -> bool {
    let mut upper = cells.iter().take(UPPER_ROWS * DisplayFile::COLUMNS);
    upper.any(|&cell| cell != 0)
}

/// For each character's place, the pixels along two of its lines that differ from the one beside it.
fn cells(picture: &Picture, view: View) -> Vec<u16> {
    let cell = |(x, y): (usize, usize)| {
        let beside = picture.pixel(x - 1, y);
        let line = |line| (x..x + CELL).map(move |x| picture.pixel(x, y + line) != beside);
        let pixels = line(2).chain(line(5));
        pixels.fold(0, |bits, differs| bits << 1 | u16::from(differs))
    };
    let columns = (view.left..view.left + view.width).step_by(CELL);
    let rows = (view.top..view.top + view.height).step_by(CELL);
    let places = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    places.map(cell).collect()
}
