//! The calls that have not returned, and the time since the last stop.

use egui::{Label, Ui};
use zeddy_machine::CLOCK_HZ;
use zeddy_session::{Frame, Session};

use crate::debugger::queries::paused_at;
use crate::debugger::text;
use crate::pane::{State, store_changed};
use crate::widgets;

/// Timing a longer stretch takes a noticeable while, so it waits to be asked for.
const LONGEST_TIMED_UNASKED: u64 = 2 * CLOCK_HZ;

/// The call stack. Finding it replays history, as timing does, so each is done once for a stop.
#[derive(Default)]
pub(super) struct Calls {
    /// The time, PC and SP that the frames are of.
    place: Option<(u64, u16, u16)>,
    frames: Vec<Frame>,
}

impl Calls {
    pub(super) fn update(&mut self, session: &Session) -> bool {
        let cpu = session.machine().cpu();
        let place = paused_at(session).map(|clock| (clock, cpu.pc, cpu.sp));
        let has_moved = store_changed(&mut self.place, place);
        if has_moved {
            self.frames = match place {
                Some(_) => session.debugger().call_stack(),
                None => Vec::new(),
            };
        }
        has_moved
    }

    /// Returns the address that was clicked.
    pub(super) fn show(&self, ui: &mut Ui, state: State, height: f32) -> Option<u16> {
        if self.frames.is_empty() {
            ui.weak("Pause to see the calls that have not returned.");
        }
        let area = widgets::scroll_area_of_height(height).hscroll(true);
        let area = area.id_salt("calls").auto_shrink([false, true]);
        let row_height = ui.spacing().interact_size.y;
        let shown = area.show_rows(ui, row_height, self.frames.len(), |ui, depths| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let clicked = depths.filter(|&depth| {
                let frame = self.frames[depth].describe(state.session.debugger().symbols());
                let text = format!("#{depth} {}", state.radix().rewrite(&frame));
                let row = ui.selectable_label(false, egui::RichText::new(text).monospace());
                row.clicked()
            });
            clicked.max().map(|depth| self.frames[depth].address)
        });
        shown.inner
    }
}

#[derive(Default)]
pub(super) struct Stopwatch {
    /// The last stop but one, and the last.
    stops: Option<(u64, u64)>,
    reading: Option<String>,
}

impl Stopwatch {
    pub(super) fn update(&mut self, session: &Session) -> bool {
        let stops = session.debugger().previous_stop().zip(paused_at(session));
        let has_moved = store_changed(&mut self.stops, stops);
        if has_moved {
            let short = stops.filter(|(start, end)| end - start <= LONGEST_TIMED_UNASKED);
            self.reading = short.map(|_| reading(session));
        }
        has_moved
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) {
        ui.horizontal(|ui| {
            ui.weak("Since the last stop:");
            match (&self.reading, self.stops) {
                (Some(reading), _) => _ = ui.add(Label::new(reading).truncate()),
                (None, Some((start, end))) => {
                    ui.label(text::seconds(end - start));
                    if ui.small_button("Count T-states").clicked() {
                        self.reading = Some(reading(session));
                    }
                }
                (None, None) => {}
            }
        });
    }
}

fn reading(session: &Session) -> String {
    match session.debugger().elapsed() {
        Ok(time) => format!("{} T, and {} T in the display", time.program, time.display),
        Err(error) => error.to_string(),
    }
}
