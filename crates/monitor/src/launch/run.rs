//! Takes a program as far as a few keys take it, and keeps its best picture.

use zeddy_machine::{CLOCK_HZ, Picture, View};

use super::{LaunchError, Rehearsal, Setup};
use crate::{Activity, Session, Thumbnail};

/// The wait before each key, in a run that is to miss little.
const THOROUGH_WAIT: u64 = 5 * CLOCK_HZ;
/// In a brief one: the waits for the title, and then the wait before each key.
const TITLE_WAITS: [u64; 2] = [2 * CLOCK_HZ, CLOCK_HZ];
const BRIEF_WAIT: u64 = CLOCK_HZ;
/// A brief run goes through the keys a second time if its picture has less detail than this.
const LEAST_DETAIL: f32 = 20.0;
/// A title tells most about a game, so a later screen must have this many times its detail.
const LATER_HANDICAP: f32 = 1.5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    /// About a minute of the program's time.
    Thorough,
    /// A quarter of that, for one of hundreds.
    Brief,
}

pub(super) struct Run {
    pub(super) rehearsal: Rehearsal,
    picture: Option<Picture>,
    detail: f32,
}

impl Run {
    pub(super) fn of(setup: Setup, length: Length) -> Result<Self, LaunchError> {
        let mut run = Self {
            rehearsal: Rehearsal::start(setup)?,
            picture: None,
            detail: 0.0,
        };
        run.rehearsal.load();
        if length == Length::Thorough {
            run.try_keys(THOROUGH_WAIT);
        } else if TITLE_WAITS.into_iter().all(|wait| run.watch(wait))
            && run.try_keys(BRIEF_WAIT)
            && run.detail < LEAST_DETAIL
        {
            run.try_keys(BRIEF_WAIT);
        }
        Ok(run)
    }

    pub(super) fn thumbnail(&self) -> Option<Thumbnail> {
        let standard = self.rehearsal.session().machine().config().standard;
        Some(Thumbnail::of_picture(self.picture.as_ref()?, standard))
    }

    /// These two return whether the program still runs.
    fn try_keys(&mut self, wait: u64) -> bool {
        (0..Rehearsal::KEY_COUNT).all(|_| {
            let is_running = self.watch(wait);
            if is_running {
                self.rehearsal.press_next();
            }
            is_running
        })
    }

    fn watch(&mut self, time: u64) -> bool {
        let is_running = self.rehearsal.wait(time);
        let session = self.rehearsal.session();
        let picture = session.settled_picture();
        let detail = detail(&picture, session);
        if detail > self.detail * LATER_HANDICAP {
            (self.picture, self.detail) = (Some(picture), detail);
        }
        is_running
    }
}

/// How many characters' places have both ink and paper along two of their lines. The stripes of a
/// tape count for nothing.
fn detail(picture: &Picture, session: &Session) -> f32 {
    const CELL: usize = 8;
    if matches!(session.activity(), Activity::Loading | Activity::Saving) {
        return 0.0;
    }
    let view = View::text(session.machine().config().standard);
    let has_detail = |&(x, y): &(usize, usize)| {
        let first = picture.pixel(x - 1, y);
        (x..x + CELL).any(|x| {
            [2, 5]
                .iter()
                .any(|line| picture.pixel(x, y + line) != first)
        })
    };
    let columns = (view.left..view.left + view.width).step_by(CELL);
    let rows = (view.top..view.top + view.height).step_by(CELL);
    let cells = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    cells.filter(has_detail).count() as f32
}
