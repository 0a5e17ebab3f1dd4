//! The list of lessons, with those that are done.

use super::key_bar::{self, Button};
use super::{Target, Targets, centred, cut_top, window};
use crate::abi::layout::LESSON_COUNT;
use crate::app::training::Lesson;
use crate::frontends::tui::Palette;
use crate::frontends::tui::lessons::Lessons;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

const WIDTH: u16 = 40;
const BUTTONS: [Button; 4] = [
    Button::key("Arrows", "choose", KeyCode::Down),
    Button::key("Enter", "start", KeyCode::Enter),
    Button::letter("d", "terms"),
    Button::key("Esc", "back", KeyCode::Esc),
];

pub fn draw(
    frame: &mut Frame,
    screen: Rect,
    lessons: &Lessons,
    palette: &Palette,
    previous: &Targets,
) -> Targets {
    let mut area: Rect =
        centred(Rect { height: screen.height - 1, ..screen }, WIDTH, 2 + LESSON_COUNT as u16);
    let heading: String = match &lessons.progress {
        Some(progress) => format!("Lessons: {} of {LESSON_COUNT} done", progress.lessons_done()),
        None => "Lessons".into(),
    };
    frame.render_widget(Line::from(heading).bold().centered(), cut_top(&mut area, 2));
    let shown = window(previous.scroll.1, lessons.selected(), area.height.into(), LESSON_COUNT as usize);
    let mut targets = Targets { scroll: (0, shown.start), ..Targets::default() };
    for ((index, lesson), line) in Lesson::all().enumerate().skip(shown.start).zip(area.rows()) {
        let (pointer, style): (&str, Style) = match index == lessons.selected() {
            true => (palette.symbol("▶", ">"), palette.highlight()),
            false => (" ", Style::new()),
        };
        let is_done: bool = lessons.progress.as_ref().is_some_and(|progress| progress.has_done(lesson));
        let text: String = format!(
            " {pointer} {:>2}  {:<28}{}",
            lesson.number(),
            lesson.title(),
            if is_done { "done" } else { "" }
        );
        frame.render_widget(Line::styled(text, style), line);
        targets.areas.push((line, Target::Item(index)));
    }
    key_bar::draw(frame, &BUTTONS, &mut targets);
    targets
}
