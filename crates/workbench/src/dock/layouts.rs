//! The layouts on offer.

use super::arrangement::{Part, WHOLE};
use crate::ids::LayoutId;
use crate::ids::PaneId::{
    Basic, Board, BoardMemory, Console, Deck, DisplayFile, Keyboard, Machine, Memory, Printer,
    Screen, Television, TypeBasic, Z80,
};

/// At the window's usual size these leave room for a picture of twice the size.
const TELEVISION_WIDTH: u16 = 584;
const TELEVISION_HEIGHT: u16 = 725;

pub(super) fn arrangement(layout: LayoutId, has_board: bool) -> Part {
    match layout {
        LayoutId::Default if has_board => arrangement(LayoutId::Peek, has_board),
        LayoutId::Default | LayoutId::Play => Part::across(
            WHOLE,
            [
                television_over(TELEVISION_WIDTH, Part::tabs(0, &[Keyboard])),
                Part::tabs(
                    WHOLE - TELEVISION_WIDTH,
                    &[Board, Deck, TypeBasic, Printer, Machine],
                ),
            ],
        ),
        LayoutId::Peek => {
            let top = [
                Part::tabs(590, &[Television]),
                Part::tabs(410, &[BoardMemory]),
            ];
            let left = [
                Part::across(475, top),
                Part::tabs(525, &[DisplayFile, Keyboard]),
            ];
            Part::across(
                WHOLE,
                [
                    Part::down(620, left),
                    Part::tabs(380, &[Board, Memory, Deck]),
                ],
            )
        }
        LayoutId::Basic => Part::across(
            WHOLE,
            [
                television_over(TELEVISION_WIDTH, Part::tabs(0, &[Keyboard, Console])),
                Part::tabs(WHOLE - TELEVISION_WIDTH, &[Basic, TypeBasic, Memory, Board]),
            ],
        ),
        LayoutId::Z80 => {
            let left = [
                Part::tabs(450, &[Television]),
                Part::tabs(550, &[Console, DisplayFile, Screen]),
            ];
            Part::across(
                WHOLE,
                [
                    Part::down(290, left),
                    Part::tabs(355, &[Z80]),
                    Part::tabs(355, &[Memory]),
                ],
            )
        }
    }
}

/// What is left when the panes are hidden.
pub(super) fn television_alone() -> Part {
    television_over(WHOLE, Part::tabs(0, &[Keyboard]))
}

fn television_over(share: u16, lower: Part) -> Part {
    let lower = Part {
        share: WHOLE - TELEVISION_HEIGHT,
        ..lower
    };
    Part::down(share, [Part::tabs(TELEVISION_HEIGHT, &[Television]), lower])
}
