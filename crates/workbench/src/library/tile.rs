//! One game in the library's grid.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Id, Rect, Sense, Ui, Vec2, vec2};
use zeddy_basic::text::printable;
use zeddy_library::{Game, GameStatus, need_in_words};
use zeddy_machine::Model;
use zeddy_session::{Firmware, Setup};

use super::Command;
use crate::games::Record;
use crate::thumbnails::Thumbnails;
use crate::{theme, widgets};

/// Under the picture: the title, and a line of what it needs.
pub(super) const CAPTION_HEIGHT: f32 = 42.0;
const PADDING: f32 = 6.0;
const STAR_SIDE: f32 = 24.0;
const ROM_MARK: &str = "Needs Sinclair ROM";

pub(super) struct Tile<'a> {
    pub(super) game: &'a Game,
    pub(super) record: Option<&'a Record>,
    /// Whether it needs a ROM that the user has not installed.
    pub(super) lacks_rom: bool,
    pub(super) is_chosen: bool,
    pub(super) rect: Rect,
}

impl Tile<'_> {
    /// Returns what a click asks for, besides choosing it. A click on the chosen one plays it.
    pub(super) fn show(&self, ui: &Ui, id: Id, thumbnails: &mut Thumbnails) -> Option<Command> {
        let rect = self.rect;
        let response = ui.interact(rect, id, Sense::CLICK);
        let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        ui.painter().rect_filled(caption, 0.0, theme::CARD);
        self.paint_picture(ui, picture, thumbnails);
        self.paint_caption(ui, caption.shrink2(vec2(PADDING, 3.0)));
        let is_lit = self.is_chosen || response.contains_pointer();
        if self.is_chosen {
            widgets::paint_outline(ui.painter(), rect, 2.5, theme::FOCUS);
        } else if is_lit {
            widgets::paint_outline(ui.painter(), rect, 2.5, theme::TEXT_WEAK);
        }
        let is_starred = self.show_star(ui, picture, id, is_lit);
        match (is_starred, self.is_chosen) {
            (true, _) => Some(Command::ToggleFavourite),
            _ if !response.clicked() => None,
            (_, true) => Some(Command::Play),
            _ => Some(Command::Move(0)),
        }
    }

    fn paint_picture(&self, ui: &Ui, rect: Rect, thumbnails: &mut Thumbnails) {
        let (painter, findings) = (ui.painter(), self.game.findings());
        match findings.and_then(|it| it.picture.as_ref()) {
            Some(picture) => thumbnails.paint(ui, rect, picture),
            None => {
                painter.rect_filled(rect, 0.0, theme::BACKDROP);
                let (text, colour) = match &self.game.status {
                    GameStatus::Broken(cause) => (cause.as_str(), theme::ERROR),
                    GameStatus::Tried(_) => ("No picture", theme::TEXT_WEAK),
                    _ => ("…", theme::TEXT_WEAK),
                };
                let room = rect.shrink(PADDING);
                paint_text(ui, room, Align2::CENTER_CENTER, (text, 12.0, colour));
            }
        }
        if self.lacks_rom {
            let font = FontId::proportional(11.0);
            let text = painter.layout_no_wrap(ROM_MARK.into(), font, Color32::BLACK);
            let plate =
                Align2::LEFT_BOTTOM.align_size_within_rect(text.size() + vec2(10.0, 4.0), rect);
            painter.rect_filled(plate, 0.0, theme::AMBER);
            painter.galley(plate.center() - text.size() / 2.0, text, Color32::BLACK);
        }
    }

    fn paint_caption(&self, ui: &Ui, rect: Rect) {
        let (title, needs) = rect.split_top_bottom_at_fraction(0.55);
        let mut tags = tags(self.game);
        tags.retain(|tag| tag != ROM_MARK);
        let (tags, left) = (tags.join(" · "), Align2::LEFT_CENTER);
        paint_text(ui, title, left, (&self.game.title, 14.0, theme::TEXT));
        paint_text(ui, needs, left, (&tags, 12.0, theme::TEXT_WEAK));
    }

    /// Returns whether it was clicked.
    fn show_star(&self, ui: &Ui, picture: Rect, id: Id, is_lit: bool) -> bool {
        let is_favourite = self.record.is_some_and(|it| it.favourite);
        if !(is_favourite || is_lit) || self.game.findings().is_none_or(|it| it.id.is_none()) {
            return false;
        }
        let rect =
            Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(STAR_SIDE), picture.shrink(4.0));
        let (star, colour) = if is_favourite {
            ("★", theme::AMBER)
        } else {
            ("☆", theme::TEXT)
        };
        ui.painter().rect_filled(rect, theme::CORNER, theme::CARD);
        let font = FontId::proportional(16.0);
        ui.painter()
            .text(rect.center(), Align2::CENTER_CENTER, star, font, colour);
        let response = ui.interact(rect, id.with("star"), Sense::CLICK);
        response.on_hover_text("Favourite (Ctrl+D)").clicked()
    }
}

/// Whether a game needs a Sinclair ROM that is not at hand.
pub(super) fn lacks_rom(game: &Game, setup: &Setup) -> bool {
    game.findings().is_some_and(|findings| {
        let mut at_hand = setup.spare_firmware.iter().chain([&setup.firmware]);
        let will_do =
            |it: &Firmware| !it.is_builtin() && it.is_zx80() == (findings.model == Model::Zx80);
        findings.needs_sinclair_rom && !at_hand.any(will_do)
    })
}

/// What a game needs, as the user reads it and may search for it.
pub(super) fn tags(game: &Game) -> Vec<String> {
    let Some(findings) = game.findings() else {
        return Vec::from_iter(game.error().map(|_| "Does not open".to_owned()));
    };
    let is_size = |word: &str| word.starts_with(|it: char| it.is_ascii_digit());
    let model = (findings.model != Model::Zx81).then(|| findings.model.to_string().to_uppercase());
    let has_size = findings.needs.iter().any(|word| is_size(word));
    let usual_size = (!has_size && model.is_none()).then(|| "16K".to_owned());
    let needs = findings.needs.iter().map(|word| match need_in_words(word) {
        size if is_size(size) => size.to_uppercase(),
        other => other.to_owned(),
    });
    let rom = findings.needs_sinclair_rom.then(|| ROM_MARK.to_owned());
    let machine = model.into_iter().chain(usual_size);
    machine.chain(needs).chain(rom).collect()
}

/// As many lines of a text as fit in a rectangle.
fn paint_text(ui: &Ui, rect: Rect, align: Align2, (text, size, colour): (&str, f32, Color32)) {
    const LINE_SPACING: f32 = 1.25;
    let rows = ((rect.height() / (size * LINE_SPACING)) as usize).max(1);
    let mut job = LayoutJob::simple_singleline(printable(text), FontId::proportional(size), colour);
    job.wrap = TextWrapping {
        max_rows: rows,
        break_anywhere: rows == 1,
        ..TextWrapping::wrap_at_width(rect.width())
    };
    let text = ui.painter().layout_job(job);
    let corner = align.align_size_within_rect(text.size(), rect).min;
    ui.painter().galley(corner, text, colour);
}
