//! The layouts on offer.

use egui::Vec2;

use super::arrangement::{Part, WHOLE};
use crate::ids::LayoutId;
use crate::ids::PaneId::{
    self, Basic, Board, BoardMemory, Console, Deck, DisplayFile, Keyboard, Machine, Memory,
    Printer, Screen, Television, TypeBasic, Z80,
};

/// At the window's usual size these leave room for a picture of twice the size.
const TELEVISION_WIDTH: u16 = 584;
const TELEVISION_HEIGHT: u16 = 725;
/// On a phone, the television's share of the longer side.
const PHONES_TELEVISION: u16 = 295;
/// In points. A window with a shorter side than this is laid out as a phone.
const SHORTEST_SIDE: f32 = 480.0;

/// What the window is like.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Shape {
    #[default]
    Desktop,
    UprightPhone,
    SidewaysPhone,
}

impl Shape {
    /// The width is asked first, since a phone's own keyboard takes height away.
    pub(super) fn of(size: Vec2) -> Self {
        match size {
            _ if size.x < SHORTEST_SIDE => Self::UprightPhone,
            _ if size.y < SHORTEST_SIDE => Self::SidewaysPhone,
            _ => Self::Desktop,
        }
    }

    pub(crate) fn is_phone(self) -> bool {
        self != Self::Desktop
    }
}

/// A phone has room for the television and one group of a few tabs.
fn for_phone(layout: LayoutId, has_board: bool, shape: Shape) -> Part {
    let tabs: &[PaneId] = match layout {
        LayoutId::Default if has_board => return for_phone(LayoutId::Peek, has_board, shape),
        LayoutId::Default | LayoutId::Play => &[Keyboard, Board, Deck, TypeBasic],
        LayoutId::Peek => &[Board, BoardMemory, DisplayFile, Keyboard],
        LayoutId::Basic => &[Basic, TypeBasic, Keyboard],
        LayoutId::Z80 => &[Z80, Memory, Console, Keyboard],
    };
    let parts = [
        Part::tabs(PHONES_TELEVISION, &[Television]),
        Part::tabs(WHOLE - PHONES_TELEVISION, tabs),
    ];
    Part {
        down: shape == Shape::UprightPhone,
        ..Part::across(WHOLE, parts)
    }
}

pub(super) fn arrangement(layout: LayoutId, has_board: bool, shape: Shape) -> Part {
    if shape.is_phone() {
        return for_phone(layout, has_board, shape);
    }
    let beside_television = |under: &[PaneId], side: &[PaneId]| {
        let left = television_over(TELEVISION_WIDTH, under);
        Part::across(WHOLE, [left, Part::tabs(WHOLE - TELEVISION_WIDTH, side)])
    };
    match layout {
        LayoutId::Default if has_board => arrangement(LayoutId::Peek, has_board, shape),
        LayoutId::Default | LayoutId::Play => {
            beside_television(&[Keyboard], &[Board, Deck, TypeBasic, Printer, Machine])
        }
        LayoutId::Basic => {
            beside_television(&[Keyboard, Console], &[Basic, TypeBasic, Memory, Board])
        }
        LayoutId::Peek => {
            // At the window's usual size, the picture is twice the size, with a thin border.
            let television = Part::tabs(675, &[Television]);
            let top = Part::across(634, [television, Part::tabs(325, &[BoardMemory])]);
            let left = Part::down(700, [top, Part::tabs(366, &[DisplayFile, Keyboard])]);
            Part::across(WHOLE, [left, Part::tabs(300, &[Board, Memory, Deck])])
        }
        LayoutId::Z80 => {
            let under = Part::tabs(550, &[Console, DisplayFile, Screen]);
            let left = Part::down(275, [Part::tabs(450, &[Television]), under]);
            let [middle, right] = [Part::tabs(380, &[Z80]), Part::tabs(345, &[Memory])];
            Part::across(WHOLE, [left, middle, right])
        }
    }
}

/// What is left when the panes are hidden.
pub(super) fn television_alone() -> Part {
    television_over(WHOLE, &[Keyboard])
}

fn television_over(share: u16, under: &[PaneId]) -> Part {
    let lower = Part::tabs(WHOLE - TELEVISION_HEIGHT, under);
    Part::down(share, [Part::tabs(TELEVISION_HEIGHT, &[Television]), lower])
}
