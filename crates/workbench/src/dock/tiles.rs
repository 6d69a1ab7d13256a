//! Turns an arrangement into egui_tiles' tree, and back once the user has changed that.

use egui::{Vec2, vec2};
use egui_tiles::{Container, Linear, LinearDir, Tabs, Tile, TileId, Tiles, Tree};

use super::arrangement::{Part, WHOLE};
use crate::ids::PaneId;

pub(super) const TAB_HEIGHT: f32 = 26.0;
pub(super) const GAP: f32 = 2.0;

/// Builds a tree afresh for each frame. The same arrangement always gives the same tile ids.
pub(super) struct Builder<'a> {
    pub(super) is_offered: &'a dyn Fn(PaneId) -> bool,
    pub(super) least_size: &'a dyn Fn(PaneId) -> Vec2,
    pub(super) has_tabs: bool,
}

impl Builder<'_> {
    pub(super) fn build(&self, root: &Part, room: Vec2) -> Tree<PaneId> {
        let mut tiles = Tiles::default();
        let root = self.insert(&mut tiles, root, room);
        Tree::new("workbench", root, tiles)
    }

    fn insert(&self, tiles: &mut Tiles<PaneId>, part: &Part, room: Vec2) -> TileId {
        let tile = match part.panes[..] {
            [] => self.insert_split(tiles, part, room),
            [only] if !self.has_tabs => tiles.insert_pane(only),
            _ => self.insert_tabs(tiles, part),
        };
        tiles.set_visible(tile, self.least(part).is_some());
        tile
    }

    fn insert_tabs(&self, tiles: &mut Tiles<PaneId>, group: &Part) -> TileId {
        let mut tabs = Tabs::new(Vec::new());
        for &pane in &group.panes {
            let tile = tiles.insert_pane(pane);
            tiles.set_visible(tile, (self.is_offered)(pane));
            tabs.add_child(tile);
            if group.shown(self.is_offered) == Some(pane) {
                tabs.set_active(tile);
            }
        }
        tiles.insert_container(tabs)
    }

    fn insert_split(&self, tiles: &mut Tiles<PaneId>, split: &Part, room: Vec2) -> TileId {
        let axis = usize::from(split.down);
        let wanted = |part: &Part| Some((f32::from(part.share), self.least(part)?[axis]));
        let shown: Vec<_> = split.parts.iter().filter_map(wanted).collect();
        let length = (room[axis] - GAP * (shown.len() as f32 - 1.0)).max(1.0);
        let shares_in_sight: f32 = shown.iter().map(|(share, _)| share).sum();
        let mut lengths = divide(length, &shown).into_iter();

        let direction = if split.down {
            LinearDir::Vertical
        } else {
            LinearDir::Horizontal
        };
        let mut linear = Linear::new(direction, Vec::new());
        for part in &split.parts {
            let (mut its_room, mut share) = (room, f32::from(part.share));
            if let Some(its_length) = self.least(part).and_then(|_| lengths.next()) {
                (its_room[axis], share) = (its_length, shares_in_sight * its_length / length);
            }
            let tile = self.insert(tiles, part, its_room);
            linear.add_child(tile);
            // egui_tiles gives a newcomer a share of 1, so that must be about the average.
            let share = share * split.parts.len() as f32 / f32::from(WHOLE);
            linear.shares.set_share(tile, share);
        }
        tiles.insert_container(linear)
    }

    /// The room that a part needs, unless it has nothing to show.
    fn least(&self, part: &Part) -> Option<Vec2> {
        if !part.panes.is_empty() {
            let bar = if self.has_tabs { TAB_HEIGHT } else { 0.0 };
            return Some((self.least_size)(part.shown(self.is_offered)?) + vec2(0.0, bar));
        }
        let axis = usize::from(part.down);
        let sizes = part.parts.iter().filter_map(|part| self.least(part));
        sizes.reduce(|one, other| {
            let mut both = one.max(other);
            both[axis] = one[axis] + GAP + other[axis];
            both
        })
    }
}

/// Divides a length among parts that each have a share and a least length. Those with room to
/// spare give it to those that lack it.
fn divide(length: f32, parts: &[(f32, f32)]) -> Vec<f32> {
    let shares: f32 = parts.iter().map(|(share, _)| share).sum();
    let needed: f32 = parts.iter().map(|(_, least)| least).sum();
    let spare = |share: f32, least: f32| (length * share / shares - least).max(0.0);
    let all_spare: f32 = parts.iter().map(|part| spare(part.0, part.1)).sum();
    let left = length - needed;
    let length_of = |&(share, least): &(f32, f32)| {
        if left > 0.0 && all_spare > 0.0 {
            least + left * spare(share, least) / all_spare
        } else {
            length * least / needed
        }
    };
    parts.iter().map(length_of).collect()
}

/// The arrangement that a tree has. `dropped` is the pane that has just been moved, if one has.
pub(super) fn read(tree: &Tree<PaneId>, dropped: Option<PaneId>) -> Part {
    let root = tree.root().map(|it| read_tile(&tree.tiles, it, dropped));
    let mut root = root.unwrap_or_default();
    root.share = WHOLE;
    root.tidy();
    root
}

fn read_tile(tiles: &Tiles<PaneId>, tile: TileId, dropped: Option<PaneId>) -> Part {
    match tiles.get(tile) {
        Some(&Tile::Pane(pane)) => Part::tabs(0, &[pane]),
        Some(Tile::Container(Container::Linear(linear))) => {
            let shares = || linear.children.iter().map(|&child| linear.shares[child]);
            let total: f32 = shares().sum();
            let read_part = |(&child, share): (&TileId, f32)| Part {
                share: (f32::from(WHOLE) * share / total).round() as u16,
                ..read_tile(tiles, child, dropped)
            };
            let parts = Vec::from_iter(linear.children.iter().zip(shares()).map(read_part));
            Part {
                down: linear.dir == LinearDir::Vertical,
                ..Part::across(0, parts)
            }
        }
        Some(Tile::Container(Container::Tabs(tabs))) => read_tabs(tiles, tabs, dropped),
        _ => Part::default(),
    }
}

/// A drop on a pane splits that pane inside its tab. The whole group is split in its place.
fn read_tabs(tiles: &Tiles<PaneId>, tabs: &Tabs, dropped: Option<PaneId>) -> Part {
    let read = |&child: &TileId| read_tile(tiles, child, dropped);
    let children = tabs.children.iter().map(read);
    let (splits, groups): (Vec<_>, Vec<_>) = children.partition(|part| part.panes.is_empty());
    let panes: Vec<_> = groups.into_iter().flat_map(|group| group.panes).collect();
    if let Some(mut split) = splits.into_iter().find(|split| !split.groups().is_empty()) {
        let mut groups = split.groups_mut();
        groups.sort_by_key(|group| group.front == dropped);
        groups[0].panes.extend(panes);
        return split;
    }
    let active = tabs.active.and_then(|it| tiles.get_pane(&it)).copied();
    let front = dropped.filter(|pane| panes.contains(pane)).or(active);
    Part {
        front,
        panes,
        ..Part::default()
    }
}

#[cfg(test)]
mod tests {
    use super::super::layouts;
    use super::*;
    use crate::ids::LayoutId;

    #[test]
    fn every_layout_reads_back_as_it_was_built() {
        let builder = Builder {
            is_offered: &|_| true,
            least_size: &|_| Vec2::splat(10.0),
            has_tabs: true,
        };
        for layout in [
            LayoutId::Play,
            LayoutId::Peek,
            LayoutId::Basic,
            LayoutId::Z80,
        ] {
            let part = layouts::arrangement(layout, true, Default::default());
            assert_eq!(read(&builder.build(&part, vec2(1200.0, 800.0)), None), part);
        }
    }

    #[test]
    fn a_part_that_lacks_room_gets_it_from_those_with_some_to_spare() {
        assert_eq!(divide(400.0, &[(3.0, 50.0), (1.0, 50.0)]), [300.0, 100.0]);
        assert_eq!(divide(400.0, &[(3.0, 50.0), (1.0, 180.0)]), [220.0, 180.0]);
        assert_eq!(divide(100.0, &[(3.0, 50.0), (1.0, 150.0)]), [25.0, 75.0]);
    }
}
