//! Where the open panes are: a tree of splits, with a group of tabs at each leaf.

use serde::{Deserialize, Serialize};

use crate::ids::PaneId;

/// What the shares of a split add up to, more or less.
pub(super) const WHOLE: u16 = 1000;

/// A group of tabs if it has panes, and otherwise a split.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Part {
    /// Its share of the split that holds it.
    pub(super) share: u16,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) panes: Vec<PaneId>,
    pub(super) front: Option<PaneId>,
    /// Whether the parts lie one under another, and not side by side.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) down: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) parts: Vec<Part>,
}

impl Part {
    pub(super) fn tabs(share: u16, panes: &[PaneId]) -> Self {
        Self {
            share,
            panes: panes.into(),
            front: panes.first().copied(),
            ..Self::default()
        }
    }

    pub(super) fn across(share: u16, parts: impl Into<Vec<Self>>) -> Self {
        Self {
            share,
            parts: parts.into(),
            ..Self::default()
        }
    }

    pub(super) fn down(share: u16, parts: impl Into<Vec<Self>>) -> Self {
        Self {
            down: true,
            ..Self::across(share, parts)
        }
    }

    /// Its groups of tabs, from the left and the top.
    pub(super) fn groups(&self) -> Vec<&Self> {
        if self.panes.is_empty() {
            self.parts.iter().flat_map(Self::groups).collect()
        } else {
            vec![self]
        }
    }

    pub(super) fn groups_mut(&mut self) -> Vec<&mut Self> {
        if self.panes.is_empty() {
            self.parts.iter_mut().flat_map(Self::groups_mut).collect()
        } else {
            vec![self]
        }
    }

    /// The front pane of a group, or the first on offer while that one is not.
    pub(super) fn shown(&self, is_offered: &dyn Fn(PaneId) -> bool) -> Option<PaneId> {
        let front = self.front.filter(|front| self.panes.contains(front));
        let mut panes = front.iter().chain(&self.panes).copied();
        panes.find(|&pane| is_offered(pane))
    }

    pub(super) fn all_shown(&self, is_offered: &dyn Fn(PaneId) -> bool) -> Vec<PaneId> {
        let groups = self.groups().into_iter();
        groups.filter_map(|it| it.shown(is_offered)).collect()
    }

    /// Returns whether the pane is open.
    pub(super) fn bring_forward(&mut self, pane: PaneId) -> bool {
        let Some(group) = self.group_of(pane) else {
            return false;
        };
        group.front = Some(pane);
        true
    }

    /// Moves or opens a pane as a tab in the group of another. Returns whether that one is open.
    pub(super) fn add_beside(&mut self, pane: PaneId, other: PaneId) -> bool {
        if pane != other && self.group_of(other).is_some() {
            self.retain(&mut |open| open != pane);
            if let Some(group) = self.group_of(other) {
                group.panes.push(pane);
            }
        }
        self.group_of(other).is_some() && self.bring_forward(pane)
    }

    /// Opens a pane in a group of its own, beside or under `other`'s, or else beside everything.
    pub(super) fn split_off(
        &mut self,
        pane: PaneId,
        share: u16,
        other: Option<PaneId>,
        down: bool,
    ) {
        let split = |part: &mut Self| {
            let mut rest = part.clone();
            rest.share = WHOLE - share;
            *part = Self::across(part.share, [rest, Self::tabs(share, &[pane])]);
            part.down = down;
        };
        match other.and_then(|other| self.group_of(other)) {
            Some(group) => split(group),
            None => split(self),
        }
        self.tidy();
    }

    /// Closes the panes that `keep` refuses. Their room goes to their neighbours.
    pub(super) fn retain(&mut self, keep: &mut dyn FnMut(PaneId) -> bool) {
        for group in self.groups_mut() {
            group.panes.retain(|&pane| keep(pane));
            group.front = group.shown(&|_| true);
            group.parts.clear();
        }
        self.tidy();
    }

    /// Drops what is empty, and any split with one part.
    pub(super) fn tidy(&mut self) {
        self.parts.iter_mut().for_each(Self::tidy);
        self.parts.retain(|part| !part.groups().is_empty());
        self.share = self.share.max(1);
        if self.parts.len() == 1 {
            *self = Self {
                share: self.share,
                ..self.parts.remove(0)
            };
        }
    }

    fn group_of(&mut self, pane: PaneId) -> Option<&mut Self> {
        self.groups_mut()
            .into_iter()
            .find(|group| group.panes.contains(&pane))
    }
}

#[cfg(test)]
mod tests {
    use super::PaneId::{Board, Deck, Keyboard, Memory, Television};
    use super::*;

    fn sample() -> Part {
        Part::across(
            WHOLE,
            [
                Part::tabs(600, &[Television]),
                Part::tabs(400, &[Board, Deck]),
            ],
        )
    }

    #[test]
    fn a_pane_that_is_not_on_offer_is_passed_over_until_it_is() {
        assert_eq!(
            sample().all_shown(&|pane| pane != Board),
            [Television, Deck]
        );
        assert_eq!(sample().all_shown(&|_| true), [Television, Board]);
    }

    #[test]
    fn closing_undoes_opening() {
        let mut part = sample();
        part.split_off(Keyboard, 300, Some(Television), true);
        assert!(part.add_beside(Memory, Deck));
        assert_eq!(part.all_shown(&|_| true), [Television, Keyboard, Memory]);
        part.retain(&mut |pane| pane != Keyboard && pane != Memory);
        assert_eq!(part, sample());
    }

    #[test]
    fn a_pane_is_open_once_and_any_can_open_when_none_is() {
        let mut part = sample();
        assert!(part.add_beside(Television, Deck));
        assert_eq!(part.panes, [Board, Deck, Television]);
        part.retain(&mut |_| false);
        assert!(!part.add_beside(Memory, Deck));
        part.split_off(Memory, 400, None, false);
        assert_eq!(part, Part::tabs(WHOLE, &[Memory]));
    }
}
