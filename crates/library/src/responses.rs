//! Finds the keys that a running program answers, by holding each on a copy of the machine.

use std::collections::BTreeMap;

use zeddy_machine::{Key, Keys, Machine, Picture, Traps, View};

use zeddy_session::memory_of;

/// A key is held for this many samples of the picture, which a slow BASIC game needs for a turn.
const SAMPLES: usize = 12;
const FRAMES_PER_SAMPLE: usize = 4;
/// A key changes the timing a little, so the machine that is left alone is watched for longer.
const EXTRA_FRAMES: usize = 12;
/// If more keys than this do the same, the program asks for any key.
const MOST_ALIKE: usize = 20;
/// If keys do more different things than this, the program takes text, or draws at random.
const MOST_EFFECTS: usize = 14;
/// Something has moved along an axis if it went this many times as far along it as across.
const STRAIGHTNESS: f32 = 2.0;
/// More new pixels than this are another screen, and no figure that has moved.
const LARGEST_FIGURE: usize = 1500;
const BREAK_REPORT: u8 = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Left,
    Down,
    Up,
    Right,
}

/// What holding a key did to the picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Response {
    pub(crate) key: Key,
    /// How many pixels it changed, and the sum of their places. Keys that do the same agree in it.
    pub(crate) effect: (usize, usize),
    /// The way that it moved something, if it did.
    pub(crate) heading: Option<Heading>,
}

/// One try of every key, as a machine stands.
pub(crate) struct Look {
    machine: Machine,
    idle: Option<Idle>,
    keys_tried: usize,
    responses: Vec<Response>,
}

impl Look {
    pub(crate) fn at(machine: &Machine) -> Self {
        Self {
            machine: machine.clone(),
            idle: None,
            keys_tried: 0,
            responses: Vec::new(),
        }
    }

    /// Tries the next key. After the last, it gives those that do something of their own.
    pub(crate) fn step(&mut self) -> Option<Vec<Response>> {
        let idle = self.idle.get_or_insert_with(|| Idle::watch(&self.machine));
        if let Some(&key) = Key::ALL.get(self.keys_tried) {
            self.keys_tried += 1;
            self.responses.extend(idle.response(&self.machine, key));
            return None;
        }
        let mut responses = std::mem::take(&mut self.responses);
        let mut counts = BTreeMap::new();
        for response in &responses {
            *counts.entry(response.effect).or_insert(0) += 1;
        }
        responses.retain(|it| counts[&it.effect] <= MOST_ALIKE && counts.len() <= MOST_EFFECTS);
        Some(responses)
    }
}

/// What the picture does with no key down.
struct Idle {
    view: View,
    samples: Vec<Picture>,
    /// For each pixel, whether it was ever light and whether it was ever dark.
    seen: Vec<[bool; 2]>,
}

impl Idle {
    fn watch(machine: &Machine) -> Self {
        let view = View::text(machine.config().standard);
        let mut seen = vec![[false; 2]; view.width * view.height];
        let mut machine = holding(machine, Keys::NONE);
        let pictures: Vec<Picture> = std::iter::repeat_with(|| next_frame(&mut machine))
            .take(SAMPLES * FRAMES_PER_SAMPLE + EXTRA_FRAMES)
            .collect();
        for alike in pictures.chunk_by(|this, next| this == next) {
            for (seen, is_dark) in seen.iter_mut().zip(darkness(&alike[0], view)) {
                seen[usize::from(is_dark)] = true;
            }
        }
        let samples = pictures.into_iter().step_by(FRAMES_PER_SAMPLE).collect();
        Self {
            view,
            samples,
            seen,
        }
    }

    fn response(&self, machine: &Machine, key: Key) -> Option<Response> {
        let mut machine = holding(machine, key.into());
        let mut is_new = vec![false; self.seen.len()];
        let (mut heading, mut last) = (None, None);
        for idle in &self.samples[..SAMPLES] {
            let picture = next_frame(&mut machine);
            (1..FRAMES_PER_SAMPLE).for_each(|_| run_frame(&mut machine));
            if picture == *idle || last.as_ref() == Some(&picture) {
                continue;
            }
            let now = darkness(&picture, self.view);
            let is_unseen = |place: &usize| !self.seen[*place][usize::from(now[*place])];
            let unseen: Vec<usize> = (0..now.len()).filter(is_unseen).collect();
            heading = heading.or_else(|| self.heading(&darkness(idle, self.view), &now, &unseen));
            unseen.into_iter().for_each(|place| is_new[place] = true);
            last = Some(picture);
        }
        let places = (0..is_new.len()).filter(|&place| is_new[place]);
        let effect = (places.clone().count(), places.sum());
        let is_break = key == Key::SPACE && memory_of(&machine).report().code == BREAK_REPORT;
        (effect.0 > 0 && !is_break).then_some(Response {
            key,
            effect,
            heading,
        })
    }

    /// From where a figure has gone to where one has come that would not have come by itself.
    fn heading(&self, idle: &[bool], now: &[bool], unseen: &[usize]) -> Option<Heading> {
        if unseen.len() > LARGEST_FIGURE {
            return None;
        }
        let figure = idle.iter().filter(|&&is_dark| is_dark).count() < idle.len() / 2;
        let gone = (0..now.len()).filter(|&it| idle[it] == figure && now[it] != figure);
        let come = unseen.iter().copied().filter(|&it| now[it] == figure);
        let (from, to) = (self.centre(gone)?, self.centre(come)?);
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        [
            (Heading::Left, -across, down),
            (Heading::Down, down, across),
            (Heading::Up, -down, across),
            (Heading::Right, across, down),
        ]
        .into_iter()
        .find(|&(_, along, aside)| along > STRAIGHTNESS * aside.abs())
        .map(|(heading, ..)| heading)
    }

    fn centre(&self, places: impl Iterator<Item = usize>) -> Option<(f32, f32)> {
        let width = self.view.width;
        let (count, x, y) = places.fold((0, 0, 0), |(count, x, y), place| {
            (count + 1, x + place % width, y + place / width)
        });
        (count > 0).then(|| (x as f32 / count as f32, y as f32 / count as f32))
    }
}

fn holding(machine: &Machine, keys: Keys) -> Machine {
    let mut copy = machine.clone();
    copy.set_listening(false);
    copy.set_keys(keys);
    copy
}

fn run_frame(machine: &mut Machine) {
    let (frame, traps) = (machine.frames(), Traps::new());
    while machine.frames() == frame {
        machine.run(u64::MAX, &traps);
    }
}

fn next_frame(machine: &mut Machine) -> Picture {
    run_frame(machine);
    machine.picture().clone()
}

fn darkness(picture: &Picture, view: View) -> Vec<bool> {
    /// Green is most of a colour's brightness.
    const BRIGHT_GREEN: u32 = 0x8000;
    let mut pixels = vec![0; view.width * view.height];
    picture.render(view, &mut pixels);
    pixels.iter().map(|it| it & BRIGHT_GREEN == 0).collect()
}
