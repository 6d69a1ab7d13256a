//! The colours of memory's regions.

use std::ops::Range;

use egui::{Color32, Label, RichText, Sense, Ui, vec2};
use zeddy_session::{Region, RegionKind};

use crate::radix::Radix;
use crate::theme;

pub(super) fn colour(kind: Option<RegionKind>) -> Color32 {
    match kind {
        Some(RegionKind::SystemVariables) => Color32::from_rgb(0xC9, 0xA2, 0xFF),
        Some(RegionKind::Program) => Color32::from_rgb(0x8C, 0xC4, 0xFF),
        Some(RegionKind::DisplayFile) => Color32::from_rgb(0x86, 0xDE, 0x9F),
        Some(RegionKind::Variables) => Color32::from_rgb(0xF2, 0xE2, 0x8A),
        Some(RegionKind::EditLine) => Color32::from_rgb(0x7F, 0xE0, 0xDC),
        Some(RegionKind::CalculatorStack) => Color32::from_rgb(0xFF, 0xB0, 0x7C),
        Some(RegionKind::MachineStack) => Color32::from_rgb(0xFF, 0x8F, 0x88),
        Some(RegionKind::GosubStack) => Color32::from_rgb(0xFF, 0xA3, 0xD7),
        Some(RegionKind::Rom) => theme::TEXT,
        _ => theme::TEXT_WEAK,
    }
}

pub(super) fn kind_at(regions: &[Region], address: u16) -> Option<RegionKind> {
    let region = regions.iter().find(|it| it.range.contains(&address))?;
    Some(region.kind)
}

/// The regions that some addresses touch, each with the first of those addresses that it has.
pub(super) fn within(regions: &[Region], addresses: &Range<usize>) -> Vec<(RegionKind, u16)> {
    let entry = |region: &Region| {
        let first = addresses.start.max((*region.range.start()).into());
        (first < addresses.end && first <= (*region.range.end()).into())
            .then_some((region.kind, first as u16))
    };
    regions.iter().filter_map(entry).collect()
}

/// Names the regions in their colours. Returns the one that was clicked.
pub(super) fn show_legend(ui: &mut Ui, regions: &[Region], radix: Radix) -> Option<Region> {
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().item_spacing = vec2(10.0, 2.0);
        ui.horizontal_wrapped(|ui| {
            // Regions that come and go are named all the same, or the legend would jump about.
            for &kind in RegionKind::ALL {
                let region = regions.iter().find(|region| region.kind == kind);
                let name = RichText::new(format!("■ {kind}")).color(colour(Some(kind)));
                let response = ui.add(Label::new(name.small()).extend().sense(Sense::CLICK));
                let response = response.on_hover_ui(|ui| _ = ui.label(extent(region, radix)));
                if response.clicked() {
                    clicked = region.cloned();
                }
            }
        });
    });
    clicked
}

fn extent(region: Option<&Region>, radix: Radix) -> String {
    region.map_or("Empty at present".to_owned(), |region| {
        let start = radix.address(*region.range.start());
        format!("Go to its {} bytes, from {start}", region.range.len())
    })
}
