//! Finds the parts of the window in which one layout's shapes differ from the last's.

use egui::Rect;
use egui::epaint::ClippedShape;

/// Beyond this many rectangles, one round them all is quicker.
const MOST_RECTS: usize = 6;
/// Smoothing reaches this far beyond a shape, in points.
const FRINGE: f32 = 2.0;

/// Rectangles outside which both lists draw the same.
pub(super) fn rects(old: &[ClippedShape], new: &[ClippedShape]) -> Vec<Rect> {
    let (old, new) = (runs(old), runs(new));
    let mut rects = Vec::new();
    let mut unpaired = &old[..];
    for run in new {
        let is_its_pair = |old: &&[ClippedShape]| old[0].clip_rect == run[0].clip_rect;
        match unpaired.iter().position(is_its_pair) {
            Some(index) => {
                rects.extend(unpaired[..index].iter().map(|gone| bounds(*gone)));
                rects.push(difference(unpaired[index], run));
                unpaired = &unpaired[index + 1..];
            }
            None => rects.push(bounds(run)),
        }
    }
    rects.extend(unpaired.iter().map(|gone| bounds(*gone)));
    rects.retain(Rect::is_positive);
    if rects.len() > MOST_RECTS {
        rects = vec![rects.into_iter().fold(Rect::NOTHING, Rect::union)];
    }
    rects
}

/// Where a shape may put pixels.
pub(super) fn reach(clipped: &ClippedShape) -> Rect {
    let drawn = clipped.shape.visual_bounding_rect().expand(FRINGE);
    drawn.intersect(clipped.clip_rect.expand(FRINGE))
}

/// Each pane has its own clip rectangle, so a change in one does not shift the others' runs.
fn runs(shapes: &[ClippedShape]) -> Vec<&[ClippedShape]> {
    shapes
        .chunk_by(|one, next| one.clip_rect == next.clip_rect)
        .collect()
}

/// Where two runs differ, leaving out the shapes with which both begin and end.
fn difference(mut old: &[ClippedShape], mut new: &[ClippedShape]) -> Rect {
    while !old.is_empty() && old.first() == new.first() {
        (old, new) = (&old[1..], &new[1..]);
    }
    while !old.is_empty() && old.last() == new.last() {
        (old, new) = (&old[..old.len() - 1], &new[..new.len() - 1]);
    }
    bounds(old.iter().chain(new))
}

fn bounds<'a>(shapes: impl IntoIterator<Item = &'a ClippedShape>) -> Rect {
    let reaches = shapes.into_iter().map(reach).filter(Rect::is_positive);
    reaches.fold(Rect::NOTHING, Rect::union)
}

#[cfg(test)]
mod tests {
    use egui::{Color32, Shape, pos2, vec2};

    use super::*;

    /// A square at `x`, in the pane that ends at `edge`.
    fn square(edge: f32, x: f32) -> ClippedShape {
        ClippedShape {
            clip_rect: Rect::from_min_max(pos2(0.0, 0.0), pos2(edge, 100.0)),
            shape: Shape::rect_filled(
                Rect::from_min_size(pos2(x, 10.0), vec2(10.0, 10.0)),
                0.0,
                Color32::RED,
            ),
        }
    }

    #[test]
    fn only_shapes_that_come_or_go_are_covered() {
        let old = [
            square(100.0, 10.0),
            square(100.0, 50.0),
            square(200.0, 120.0),
            square(300.0, 220.0),
        ];
        assert_eq!(rects(&old, &old), []);
        let new = [
            square(100.0, 10.0),
            square(100.0, 30.0),
            square(100.0, 50.0),
            square(300.0, 220.0),
        ];
        assert_eq!(rects(&old, &new), [reach(&new[1]), reach(&old[2])]);
        assert_eq!(rects(&new, &old), [reach(&new[1]), reach(&old[2])]);
    }
}
