//! The lessons, the glossary, and what a player could do next.

use super::layout::{self, SUGGESTIONS, Standing, Suggestion, Text};
use super::words::written;
use super::{Move, Theme, constant_text};
use std::ffi::{CString, c_char};
use std::{fmt, ptr};

procedures! {
    pub safe fn lesson_numbered(number: u32) -> *const layout::Lesson;
    pub fn lesson_on(theme: u32) -> u32;
    pub fn write_definitions(text: *mut Text, passage: *const c_char) -> u32;
    pub fn suggest_steps(standing: *const Standing, suggestions: *mut Suggestion);
    pub fn write_suggestion(text: *mut Text, suggestion: *const Suggestion);
    pub fn write_next_step(text: *mut Text, suggestion: *const Suggestion);
    pub fn write_rating_change(text: *mut Text, before: i32, after: i32);
    pub fn write_not_counted(text: *mut Text, marks: *const c_char);
}

/// One of those in `asm/words/lessons.asm`.
#[derive(Clone, Copy)]
pub struct Lesson(pub(super) &'static layout::Lesson);

// SAFETY: it points only at constant data.
unsafe impl Send for Lesson {}
// SAFETY: the same.
unsafe impl Sync for Lesson {}

impl Lesson {
    /// From 1.
    pub fn numbered(number: u32) -> Option<Self> {
        // SAFETY: it is null, or points at constant data.
        unsafe { lesson_numbered(number).as_ref() }.map(Self)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (1..).map_while(Self::numbered)
    }

    /// The one that teaches a theme or, for none, the opening.
    pub fn on(theme: Option<Theme>) -> Self {
        // SAFETY: every theme is below THEME_COUNT.
        let number: u32 = unsafe { lesson_on(theme.map_or(layout::THEME_NONE, |theme| theme.0)) };
        Self::numbered(number).expect("each theme has a lesson")
    }

    pub fn number(self) -> u32 {
        self.0.number
    }

    pub fn name(self) -> &'static str {
        // SAFETY: a lesson's texts are constant.
        unsafe { constant_text(self.0.name) }
    }

    pub fn title(self) -> &'static str {
        // SAFETY: as for `name`.
        unsafe { constant_text(self.0.title) }
    }

    /// The moves to the position of its last exercise.
    pub fn last_exercise(self) -> Vec<Move> {
        // SAFETY: as for `name`.
        let digits: &str = unsafe { constant_text(self.0.stages[self.0.exercises as usize].moves) };
        digits.bytes().map(|digit| (digit - b'1').into()).collect()
    }
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// Each term that a passage mentions, or else every term, with its definition.
pub fn definitions(passage: Option<&str>) -> Vec<(String, String)> {
    let passage: Option<CString> = passage.map(c_string);
    let start: *const c_char = passage.as_ref().map_or(ptr::null(), |passage| passage.as_ptr());
    // SAFETY: the passage is null or terminated.
    let text: String = written(|text| _ = unsafe { write_definitions(text, start) });
    let parted = text.lines().filter_map(|line| line.split_once(": "));
    parted.map(|(term, definition)| (term.into(), definition.into())).collect()
}

pub fn rating_change(before: i32, after: i32) -> String {
    // SAFETY: it touches only the text.
    written(|text| unsafe { write_rating_change(text, before, after) })
}

/// That a game with these marks does not count.
pub fn not_counted(marks: &str) -> String {
    let marks: CString = c_string(marks);
    // SAFETY: the marks are terminated.
    written(|text| unsafe { write_not_counted(text, marks.as_ptr()) })
}

impl Standing {
    /// A lesson, a drill and a game, with the one next step first.
    pub fn suggestions(&self) -> [Suggestion; SUGGESTIONS] {
        let mut suggestions: [Suggestion; SUGGESTIONS] = Default::default();
        // SAFETY: there is room for them all.
        unsafe { suggest_steps(self, suggestions.as_mut_ptr()) };
        suggestions
    }
}

impl Suggestion {
    /// As the next step, with its command.
    pub fn sentence(&self) -> String {
        // SAFETY: any mode and figure have words.
        written(|text| unsafe { write_next_step(text, self) })
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: any mode and figure have words.
        f.pad(&written(|text| unsafe { write_suggestion(text, self) }))
    }
}
