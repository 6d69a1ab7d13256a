//! Slides pieces from square to square, since a reply comes too fast for the eye to find.

use std::collections::VecDeque;
use std::time::Duration;

use zeddy_checkers::{Position, Square};

const PLAYERS_HOP: Duration = Duration::from_millis(90);
const COMPUTERS_HOP: Duration = Duration::from_millis(200);

/// One step or jump.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub(super) before: Position,
    pub(super) from: Square,
    pub(super) to: Square,
    is_reply: bool,
    start: Duration,
}

impl Slide {
    /// How far the piece has gone, from 0 to 1.
    pub(super) fn progress(&self, now: Duration) -> f32 {
        let elapsed = now.saturating_sub(self.start);
        let time = elapsed.div_duration_f32(self.duration());
        egui::emath::easing::quadratic_in_out(time.min(1.0))
    }

    fn duration(&self) -> Duration {
        if self.is_reply {
            COMPUTERS_HOP
        } else {
            PLAYERS_HOP
        }
    }

    fn end(&self) -> Duration {
        self.start + self.duration()
    }
}

#[derive(Default)]
pub(super) struct Animation {
    slides: VecDeque<Slide>,
    /// The time of this tick. The pane sets it before any other use.
    pub(super) now: Duration,
}

impl Animation {
    /// Queues the slides along a path. They start `wait` after the earlier ones have ended.
    pub(super) fn add(
        &mut self,
        mut before: Position,
        is_reply: bool,
        path: &[Square],
        wait: Duration,
    ) {
        let last_end = self.slides.back().map(Slide::end);
        let mut start = last_end.unwrap_or_default().max(self.now) + wait;
        for hop @ &[from, to] in path.array_windows() {
            let slide = Slide {
                before,
                from,
                to,
                is_reply,
                start,
            };
            (before, start) = (before.after(hop), slide.end());
            self.slides.push_back(slide);
        }
    }

    /// The slide that is under way or about to be.
    pub(super) fn current(&mut self) -> Option<Slide> {
        self.slides.retain(|slide| slide.end() > self.now);
        self.slides.front().copied()
    }

    /// Whether any slide was left at the last look. The frame after the last one shows the result.
    pub(super) fn is_moving(&self) -> bool {
        !self.slides.is_empty()
    }

    /// Whether the computer's move has yet to be seen in full.
    pub(super) fn is_replying(&self) -> bool {
        let is_reply = |slide: &Slide| slide.is_reply && slide.end() > self.now;
        self.slides.iter().any(is_reply)
    }

    pub(super) fn finish(&mut self) {
        self.slides.clear();
    }
}
