//! Presses queued keys, each when the firmware is ready for it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use zeddy_basic::charset::NEWLINE;
use zeddy_machine::{Key, Keys, Machine};

use super::activity::{Activity, Status};
use crate::basic::{self, Context, LineStore};
use crate::hooks::Hooks;
use crate::{HAS_DEBUGGER, Notice};

/// Long enough for any firmware or program to see that a key is down.
pub const KEY_FRAMES: u32 = 4;
/// BASIC ignores a key that goes down within five frames of the last one's release.
const REST_FRAMES: u32 = 6;
/// After this long, a waiting editor is taken to be ready whatever its variables say.
const SETTLE_FRAMES: u32 = 6;
/// A key that a known editor has not taken in this long is let go.
const GIVE_UP_FRAMES: u32 = 10;
/// How long a held key waits for an editor that is busy.
const BUSY_EDITOR_FRAMES: u32 = 500;
/// How long the user's type-ahead waits for the next INPUT before the program gets it.
const TYPE_AHEAD_FRAMES: u32 = 50;

/// Something to type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Item {
    /// Part of a line, with its keywords spelled out.
    Text(String),
    /// A pasted line and its NEWLINE.
    Pasted(String),
    /// Stops the typing if the editor has refused the line before.
    Confirm,
    /// One character or keyword.
    Code(u8),
    /// A chord for the editor, pressed until it is taken.
    Stroke(Keys),
    /// A chord that the user pressed: for the editor if it is there, else for the program.
    Tap(Keys),
    /// A chord held for some frames, whoever is looking.
    Hold { keys: Keys, frames: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Release {
    /// When the frames are over.
    OnTime,
    /// As soon as the editor takes it.
    WhenTaken,
    /// The same, and it is pressed again if the frames are over first.
    OnlyWhenTaken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Press {
    keys: Keys,
    frames_left: u32,
    release: Release,
}

/// What the typist can see.
pub(crate) struct View<'a> {
    pub(crate) machine: &'a Machine,
    pub(crate) status: &'a Status,
    /// A firmware that has them tells when it takes a key.
    pub(crate) hooks: Option<&'a Hooks>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Typist {
    queue: VecDeque<Item>,
    press: Option<Press>,
    /// The frames that have yet to pass before the last key is surely seen to be up.
    rest_frames: u32,
}

impl Typist {
    pub(crate) fn push(&mut self, items: &[Item]) {
        self.queue.extend(items.iter().cloned());
    }

    pub(crate) fn push_first(
        &mut self,
        items: impl IntoIterator<Item = Item, IntoIter: DoubleEndedIterator>,
    ) {
        for item in items.into_iter().rev() {
            self.queue.push_front(item);
        }
    }

    pub(crate) fn cancel(&mut self) {
        self.queue.clear();
        self.let_go();
    }

    pub(crate) fn keys(&self) -> Keys {
        self.press.map_or(Keys::NONE, |press| press.keys)
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.press.is_some() || !self.queue.is_empty()
    }

    pub(crate) fn backlog(&self) -> usize {
        self.queue.len()
    }

    /// Whether the user's own keys are next, so that any more must follow them.
    pub(crate) fn has_type_ahead(&self) -> bool {
        matches!(self.queue.front(), Some(Item::Tap(_)))
    }

    pub(crate) fn has_text(&self) -> bool {
        let is_text = |item: &Item| !matches!(item, Item::Tap(_) | Item::Hold { .. });
        self.queue.front().is_some_and(is_text)
    }

    pub(crate) fn has_pasted_line(&self) -> bool {
        matches!(self.queue.front(), Some(Item::Pasted(_)))
    }

    pub(crate) fn key_was_taken(
        &mut self,
        machine: &mut Machine,
        hooks: Option<&Hooks>,
        notices: &mut Vec<Notice>,
    ) {
        let Some(press) = self.press.filter(|it| it.release != Release::OnTime) else {
            return;
        };
        self.let_go();
        if press.keys == Key::NEWLINE.into()
            && self.has_pasted_line()
            && let Some(store) = syntax_check(hooks).and_then(|it| LineStore::open(machine, it))
        {
            self.store_pasted(store, machine, notices);
        }
    }

    /// Stores pasted lines until one has to be typed. The editor has just taken NEWLINE on an empty
    /// line, so the display is not drawing, and the program is about to be listed afresh.
    fn store_pasted(
        &mut self,
        mut store: LineStore,
        machine: &mut Machine,
        notices: &mut Vec<Notice>,
    ) {
        while let Some(Item::Pasted(text)) =
            self.queue.pop_front_if(|it| matches!(it, Item::Pasted(_)))
        {
            match pasted_codes(text, machine) {
                Ok(codes) if store.enter(machine, &codes).is_some() => {}
                Ok(codes) => {
                    self.push_line(codes);
                    break;
                }
                Err(notice) => notices.extend(notice),
            }
        }
        store.close(machine);
        // This types nothing, but keeps the paste from ending before the listing is drawn.
        self.queue.push_front(Item::Text(String::new()));
    }

    pub(crate) fn count_frame(&mut self) {
        self.rest_frames = self.rest_frames.saturating_sub(1);
        let Some(press) = &mut self.press else {
            return;
        };
        press.frames_left = press.frames_left.saturating_sub(1);
        if press.frames_left == 0 {
            if press.release == Release::OnlyWhenTaken {
                self.queue.push_front(Item::Stroke(press.keys));
            }
            self.let_go();
        }
    }

    fn let_go(&mut self) {
        if self.press.take().is_some() {
            self.rest_frames = REST_FRAMES;
        }
    }

    /// Works through the queue until a key is down or the next has to wait.
    pub(crate) fn proceed(&mut self, view: &View, notices: &mut Vec<Notice>) {
        while self.press.is_none()
            && self.queue.front().is_some_and(|it| self.is_due(it, view))
            && let Some(item) = self.queue.pop_front()
        {
            notices.extend(self.start(item, view));
        }
    }

    fn is_due(&self, item: &Item, view: &View) -> bool {
        let (activity, frames) = (view.status.activity, view.status.frames);
        let has_rested = self.rest_frames == 0;
        match item {
            Item::Confirm => activity != Activity::Editing,
            _ if view.status.awaits_key() && view.hooks.is_some() => {
                (basic::editor(view.machine).is_debounced)(view.machine, frames)
                    || has_rested && frames >= SETTLE_FRAMES
            }
            _ if view.status.awaits_key() => has_rested,
            Item::Hold { .. } => {
                has_rested && (!activity.is_editor() || frames >= BUSY_EDITOR_FRAMES)
            }
            Item::Tap(_) => has_rested && !activity.is_editor() && frames >= TYPE_AHEAD_FRAMES,
            _ => false,
        }
    }

    fn start(&mut self, item: Item, view: &View) -> Option<Notice> {
        let is_paced = view.hooks.is_some() && view.status.awaits_key();
        let (context, editor) = (basic::context(view.machine), basic::editor(view.machine));
        match item {
            Item::Text(_) | Item::Pasted(_) | Item::Code(_)
                if editor.report_takes_a_key
                    && is_paced
                    && basic::shown_report(view.machine).is_some() =>
            {
                self.push_first([Item::Stroke(Key::NEWLINE.into()), item])
            }
            Item::Text(text) => self.push_codes(codes_of(&text, view.machine)),
            Item::Pasted(text) => return self.start_pasted(text, view),
            Item::Confirm
                if view.status.awaits_key() && basic::has_unfinished_line(view.machine) =>
            {
                self.cancel();
                let codes: Vec<u8> = basic::typed(view.machine).collect();
                let text = basic::of(view.machine).text(&codes);
                return Some(Notice::LineRefused(text));
            }
            Item::Confirm => {}
            Item::Code(code) => {
                self.push_first((editor.chords)(code, context).into_iter().map(Item::Stroke))
            }
            Item::Stroke(keys) if is_paced => {
                self.press(keys, GIVE_UP_FRAMES, Release::OnlyWhenTaken)
            }
            Item::Tap(keys) if is_paced => self.press(keys, GIVE_UP_FRAMES, Release::WhenTaken),
            Item::Stroke(keys) | Item::Tap(keys) => self.press(keys, KEY_FRAMES, Release::OnTime),
            Item::Hold { keys, frames } => self.press(keys, frames, Release::OnTime),
        }
        None
    }

    fn start_pasted(&mut self, text: String, view: &View) -> Option<Notice> {
        match pasted_codes(text.clone(), view.machine) {
            Ok(codes)
                if syntax_check(view.hooks).is_some()
                    && LineStore::may_take(view.machine, &codes) =>
            {
                self.push_first([Item::Stroke(Key::NEWLINE.into()), Item::Pasted(text)]);
            }
            Ok(codes) => self.push_line(codes),
            Err(notice) => return notice,
        }
        None
    }

    fn push_line(&mut self, codes: Vec<u8>) {
        self.push_first([Item::Code(NEWLINE), Item::Confirm]);
        self.push_codes(codes);
    }

    fn push_codes(&mut self, codes: Vec<u8>) {
        self.push_first(codes.into_iter().map(Item::Code));
    }

    fn press(&mut self, keys: Keys, frames_left: u32, release: Release) {
        self.press = Some(Press {
            keys,
            frames_left,
            release,
        });
    }
}

/// The firmware's routine by which lines can be stored with no typing. The player pastes nothing,
/// and goes without.
fn syntax_check(hooks: Option<&Hooks>) -> Option<u16> {
    hooks.filter(|_| HAS_DEBUGGER)?.check_statement
}

/// The codes of a pasted line, or what to say if it is left out. At the K cursor the letters of a
/// title would be statements, and its A would be NEW.
fn pasted_codes(text: String, machine: &Machine) -> Result<Vec<u8>, Option<Notice>> {
    let codes = codes_of(&text, machine);
    match basic::without_line_number(&codes).first() {
        _ if basic::context(machine) != Context::Statement => Ok(codes),
        _ if text.trim().is_empty() && !basic::has_unfinished_line(machine) => Err(None),
        Some(&first) if !basic::of(machine).is_statement(first) => {
            Err(Some(Notice::LineSkipped(text)))
        }
        _ => Ok(codes),
    }
}

/// The codes that the machine's editor should get for some text.
fn codes_of(text: &str, machine: &Machine) -> Vec<u8> {
    let codes = (basic::editor(machine).codes)(text, basic::context(machine));
    codes.unwrap_or_default()
}
