//! Draws a fault: the waveform, the bits that were read from it, and a way to hear it.

use std::fmt::Write;
use std::ops::Range;

use maud::{Markup, html};
use zeddy_tape::{Excerpt, Fault, FaultKind, SECOND, Time, Track};

const MILLISECOND: f64 = SECOND as f64 / 1000.0;
/// The units across for each millisecond. At the most, each pulse can be told from the next.
const SCALES: Range<f64> = 4.0..8.0;
/// A longer fault is drawn at a smaller scale, as far as that goes.
const USUAL_WIDTH: f64 = 4000.0;
/// What the style fits in a page at its widest.
const WIDEST_UNSCROLLED: f64 = 1960.0;
const WAVE_HEIGHT: f64 = 100.0;
/// The row of bits is below the wave.
const HEIGHT: f64 = WAVE_HEIGHT + 22.0;

/// `file` is the name of the sound's WAV file.
pub(super) fn figure(fault: &Fault, track: &Track, sound: Option<&Excerpt>, file: &str) -> Markup {
    let shown = fault.shown();
    let length = (shown.end - shown.start) as f64 / MILLISECOND;
    let scale = (USUAL_WIDTH / length).clamp(SCALES.start, SCALES.end) / MILLISECOND;
    let x = |time: u64| ((time.min(shown.end) - shown.start) as f64 * scale).round();
    let (width, caption) = (x(shown.end), caption(fault, track));
    let (start, end) = (x(fault.span.start), x(fault.span.end));
    html! {
        figure.fault {
            figcaption { (caption) @if width > WIDEST_UNSCROLLED { small { " (scroll sideways for all of it)" } } }
            .wave {
                svg role="img" aria-label="The waveform, and the bits that were read"
                    viewBox={ "0 0 " (width) " " (HEIGHT) } style={ "--width:" (width) "px" } {
                    rect x=(start) width=((end - start).max(2.0)) height=(HEIGHT) {}
                    @if let Some(sound) = sound { polyline points=(points(sound, &shown, width as u64)) {} }
                    @for bit in &fault.bits {
                        text.doubtful[bit.is_doubtful] x=(x(bit.span.start)) y=(HEIGHT - 5.0) { (u8::from(bit.value)) }
                    }
                }
            }
            @if sound.is_some() { audio controls preload="metadata" src=(file) {} }
        }
    }
}

fn caption(fault: &Fault, track: &Track) -> String {
    let mut caption = fault.kind.to_string();
    if fault.kind == FaultKind::Dropout {
        let length = (fault.span.end - fault.span.start) as f64 / MILLISECOND;
        let _ = write!(caption, " of {} ms", length.ceil());
    }
    let _ = write!(caption, " at {}", Time(fault.span.start));
    if let Some(address) = fault.address {
        // What survives may have been moved together, and then its addresses are not the tape's.
        let is_in_place = track.size() == track.program.image().len();
        let place = is_in_place.then(|| track.program.place(address));
        let _ = write!(
            caption,
            ": address {}",
            place.unwrap_or(address.to_string())
        );
    }
    caption
}

/// The highest and lowest sample in each column, with the loudest at full height.
fn points(sound: &Excerpt, shown: &Range<u64>, width: u64) -> String {
    let sample_at = |column: u64| {
        let time = shown.start + (shown.end - shown.start) * column / width;
        let sample = time.saturating_sub(sound.start) * u64::from(sound.rate) / SECOND;
        (sample as usize).min(sound.samples.len())
    };
    let all = &sound.samples[sample_at(0)..sample_at(width)];
    let peak = all.iter().map(|it| it.unsigned_abs()).max().unwrap_or(0);
    let y = |sample: i16| (1.0 - f64::from(sample) / f64::from(peak.max(1))) * WAVE_HEIGHT / 2.0;
    let mut points = String::new();
    for column in 0..width {
        let samples = &sound.samples[sample_at(column)..sample_at(column + 1)];
        let mut ends = [samples.iter().min(), samples.iter().max()];
        if samples.first() > samples.last() {
            ends.reverse();
        }
        for &sample in ends.into_iter().flatten() {
            let _ = write!(points, "{column},{:.0} ", y(sample));
        }
    }
    points
}
