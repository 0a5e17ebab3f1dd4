//! The picture of a reason; `asm/coach/sketches.asm` makes it.

use super::Side;
use super::layout::{self, Place, RACK_STEP, Text};
use super::words::{written, written_counting};

procedures! {
    pub fn write_sketch(text: *mut Text, sketch: *const layout::Sketch);
    pub fn write_sketch_key(text: *mut Text, sketch: *const layout::Sketch);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SketchedCell {
    pub place: Place,
    pub stone: Option<Side>,
    /// Its place in a sequence, from 1, or its digit in a map.
    pub number: Option<u8>,
    pub in_four: bool,
    pub is_special: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub is_map: bool,
    pub cells: Vec<SketchedCell>,
    /// The board in several lines, and a paragraph on how to read it; None if it only marks fours.
    pub drawing: Option<(String, String)>,
}

impl Sketch {
    /// It must be what the assembly gave.
    pub(super) fn of(raw: &layout::Sketch, zero_based: bool) -> Option<Self> {
        let cell = |place: Place| {
            let spot: usize = place.column as usize * RACK_STEP + place.row as usize;
            let has = |mark: u8| raw.marks[spot] & mark != 0;
            SketchedCell {
                place,
                stone: raw.rack.spots[spot].checked_sub(1).map(|side| Side::BOTH[usize::from(side)]),
                number: has(layout::MARKED_WITH_NUMBER).then_some(raw.marks[spot] & layout::MARKED_NUMBER),
                in_four: has(layout::MARKED_IN_FOUR),
                is_special: has(layout::MARKED_SPECIAL),
            }
        };
        let places = (1..=raw.rack.width)
            .flat_map(|column| (1..=raw.rack.height).map(move |row| Place { column, row }));
        // SAFETY: a sketch of any kind but none has a rack.
        let drawing = || unsafe {
            (
                written_counting(zero_based, |text| write_sketch(text, raw)),
                written(|text| write_sketch_key(text, raw)),
            )
        };
        (raw.kind != layout::SKETCH_NONE).then(|| Self {
            is_map: raw.kind == layout::SKETCH_MAP,
            cells: places.map(cell).collect(),
            drawing: (raw.kind >= layout::SKETCH_SEQUENCE).then(drawing),
        })
    }
}
