//! Works out which keys steer a game, from what they do and from the habits of the period.

use serde::{Deserialize, Serialize};
use zeddy_machine::{Key, Keys};

use crate::responses::{Heading, Response};

/// The usual pairs of keys, likeliest first: left and right, and then down and up.
const USUAL_ACROSS: &str =
    "5+8 O+P A+D Z+X N+M H+J J+L 6+7 Z+M K+L J+K Z+. M+. Q+P A+L Q+W A+S 9+0 1+0";
const USUAL_UPRIGHT: &str = "6+7 A+Q S+W Z+A K+I M+K M+I 8+9 L+P Z+Q X+S X+W Q+1";
/// The keys that most often fire, and that most often start a game.
const USUAL_FIRE: &str = "0+SPACE+M+NEWLINE+F+9+1";
const USUAL_START: &str = "NEWLINE+S+P+1+0+SPACE+G+Y";

/// The keys that a game reads, and what they seem to be for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    /// The keys that move left and right.
    pub across: Option<[Keys; 2]>,
    /// The keys that move down and up.
    pub upright: Option<[Keys; 2]>,
    /// A key that does something else during play.
    pub fire: Option<Keys>,
    /// A key that leads from the title to the game.
    pub start: Option<Keys>,
    /// All that it was seen to read.
    pub read: Keys,
}

impl Controls {
    /// For a game that is known to read just these keys.
    pub fn of_keys(read: Keys) -> Self {
        Self::from_looks(&[], read)
    }

    pub(crate) fn from_looks(looks: &[Vec<Response>], named: Keys) -> Self {
        let all: Vec<Response> = looks.concat();
        let read = all.iter().fold(named, |keys, it| keys.with(it.key));
        let cursor_keys = pairs(USUAL_ACROSS).next();
        let cursor_keys = cursor_keys.filter(|it| it.iter().all(|&key| read.contains(key)));
        let moved = |usual, headings| moved_pair(usual, headings, &all);
        let unused = |taken: Option<[Key; 2]>| {
            move |key: &Key| read.contains(*key) && !taken.is_some_and(|it| it.contains(key))
        };
        let mut across =
            cursor_keys.or_else(|| moved(USUAL_ACROSS, [Heading::Left, Heading::Right]));
        // 6 and 7 go down and up far more often than left and right, so this axis guesses first.
        let candidates = moved(USUAL_UPRIGHT, [Heading::Down, Heading::Up]).into_iter();
        let upright = candidates
            .chain(pairs(USUAL_UPRIGHT))
            .find(|it| it.iter().all(unused(across)));
        across = across.or_else(|| pairs(USUAL_ACROSS).find(|it| it.iter().all(unused(upright))));
        let steering: Vec<Key> = across.into_iter().chain(upright).flatten().collect();
        let fire = fire(looks, named, &steering);
        Self {
            across: across.map(|pair| pair.map(Keys::from)),
            upright: upright.map(|pair| pair.map(Keys::from)),
            fire: fire.map(Keys::from),
            start: None,
            read,
        }
    }
}

fn keys(names: &str) -> impl Iterator<Item = Key> {
    names.split('+').filter_map(|name| name.parse().ok())
}

fn pairs(names: &str) -> impl Iterator<Item = [Key; 2]> {
    let pair = |names| keys(names).collect::<Vec<_>>().try_into().ok();
    names.split(' ').filter_map(pair)
}

/// Whether some keys include a pair that games often steer with.
pub(crate) fn has_usual_pair(keys: Keys) -> bool {
    let mut usual = pairs(USUAL_ACROSS).chain(pairs(USUAL_UPRIGHT));
    usual.any(|pair| pair.iter().all(|&key| keys.contains(key)))
}

pub(crate) fn is_steering(look: &[Response]) -> bool {
    let has = |heading| look.iter().any(|it| it.heading == Some(heading));
    has(Heading::Left) && has(Heading::Right) || has(Heading::Down) && has(Heading::Up)
}

/// The first of the usual keys that was answered, or else the one that changed most.
pub(crate) fn likeliest_start(look: &[Response]) -> Option<Key> {
    let boldest = || look.iter().max_by_key(|it| it.effect).map(|it| it.key);
    let is_answered = |key: &Key| look.iter().any(|it| it.key == *key);
    keys(USUAL_START).find(is_answered).or_else(boldest)
}

/// Two keys that moved something opposite ways. A usual pair keeps its order, as it may be the
/// scenery that moved.
fn moved_pair(usual: &str, headings: [Heading; 2], all: &[Response]) -> Option<[Key; 2]> {
    let movers = |heading| all.iter().filter(move |it| it.heading == Some(heading));
    let moves = |key, heading| movers(heading).any(|it| it.key == key);
    let are_opposed = |first, second| moves(first, headings[0]) && moves(second, headings[1]);
    let any = || {
        let first = movers(headings[0]).next_back()?.key;
        let second = movers(headings[1]).rfind(|it| it.key != first)?.key;
        Some([first, second])
    };
    pairs(usual)
        .find(|&[first, second]| are_opposed(first, second) || are_opposed(second, first))
        .or_else(any)
}

/// A key that was answered along with those that steer, and did something else.
fn fire(looks: &[Vec<Response>], named: Keys, steering: &[Key]) -> Option<Key> {
    let mut others = Vec::new();
    for look in looks {
        let steers = |it: &&Response| steering.contains(&it.key);
        let effects: Vec<_> = look.iter().filter(steers).map(|it| it.effect).collect();
        let is_other = |it: &&Response| !effects.is_empty() && !effects.contains(&it.effect);
        others.extend(look.iter().filter(is_other).map(|it| it.key));
    }
    let is_free = |key: &Key| !steering.is_empty() && !steering.contains(key);
    others.retain(is_free);
    let is_read = |key: &Key| others.contains(key) || named.contains(*key) && is_free(key);
    keys(USUAL_FIRE).find(is_read).or(others.first().copied())
}
