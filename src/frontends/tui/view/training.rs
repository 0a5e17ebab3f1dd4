//! The training screen: the position, the task and the progress beside it, and the coach beneath.

use super::key_bar::{self, Button};
use super::scene::{Cursor, Scene};
use super::{Targets, cut_top, draw_prose, panel, stage, wrapped};
use crate::abi::{Move, Side};
use crate::app::training::{Mode, Step};
use crate::frontends::tui::Palette;
use crate::frontends::tui::palette::Tone;
use crate::frontends::tui::training::Training;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

/// A lower panel leaves out the players, and its blank lines.
const ROOMY_PANEL: u16 = 12;
/// Beside a bar of the mastery.
const LABELS_WIDTH: usize = "Move 4  343 of 343".len();

pub fn draw(
    frame: &mut Frame,
    screen: Rect,
    training: &Training,
    palette: &Palette,
    previous: &Targets,
) -> Targets {
    let (top, text): (Rect, Rect) = stage::above_text(screen);
    let (mode, chosen) = (training.course.mode.title(), training.course.theme);
    let heading: &str = chosen.map_or(mode, |chosen| chosen.name());
    let (mut targets, side) = stage::draw(frame, top, &scene(training), heading, palette, previous);
    draw_panel(frame, side, training, palette);
    let mut sentences: Vec<String> = sentences(training);
    let is_cut: bool = draw_prose(frame, text, &sentences.remove(0), &sentences, palette);
    key_bar::draw(frame, &buttons(training, is_cut), &mut targets);
    targets
}

fn has_position(training: &Training) -> bool {
    !matches!(training.trainer.next(), Step::Find | Step::Empty)
}

fn scene(training: &Training) -> Scene<'_> {
    let (trainer, is_done): (_, bool) = (&training.trainer, training.trainer.next() == Step::Done);
    // A right try has been played, and so needs no pointer.
    let is_answered: bool = is_done && trainer.session().is_computer(training.board().turn());
    let columns: Vec<Move> = if is_answered { Vec::new() } else { trainer.marked_columns() };
    let named = columns.into_iter().map(|column| (column, if is_done { "!" } else { "?" }));
    Scene {
        cursor: if trainer.next() == Step::Try { Cursor::Move } else { Cursor::Hidden },
        animation: training.animation.as_ref(),
        pointers: named.chain(training.wrong_try.map(|column| (column, "??"))).collect(),
        mentioned: trainer.marked_cells(),
        sketched: trainer.sketch().map(|sketch| sketch.cells).unwrap_or_default(),
        numbers_rows: true,
        ..Scene::of(training.board(), training.selection)
    }
}

/// What stands beneath the board. The first is the headline, and there is always one.
fn sentences(training: &Training) -> Vec<String> {
    let trainer = &training.trainer;
    let headline: Option<String> = match trainer.next() {
        Step::Find if training.course.mode == Mode::Mistakes => Some("Going through your games...".into()),
        Step::Find => Some("Looking for a position...".into()),
        _ if training.is_busy() => Some("Working that out...".into()),
        Step::Reply => Some("The computer is thinking...".into()),
        Step::Try | Step::Empty => Some(trainer.task()),
        Step::Done => None,
    };
    let feedback = trainer.feedback().into_iter().skip(training.first_sentence);
    headline.into_iter().chain(feedback).chain([training.message.clone()]).collect()
}

fn draw_panel(frame: &mut Frame, mut area: Rect, training: &Training, palette: &Palette) {
    let (width, gap): (usize, u16) = (area.width.into(), u16::from(area.height >= ROOMY_PANEL));
    cut_top(&mut area, gap);
    if has_position(training) && gap > 0 {
        for side in Side::BOTH {
            let name: String =
                if training.trainer.session().is_computer(side) { "Computer" } else { "You" }.into();
            let line: Line = panel::player(training.board(), side, name, "", width, palette);
            frame.render_widget(line, cut_top(&mut area, 1));
        }
        cut_top(&mut area, gap);
    }
    let prose = |text: &str| wrapped(text, area.width).into_iter().map(Line::from);
    let mut lines: Vec<Line> = vec![panel::heading("Progress", width, palette)];
    if training.course.mode == Mode::Perfect {
        // The bars say what the rest of the status does.
        lines.extend(prose(training.status.split_inclusive('.').next().unwrap_or_default()));
        lines.extend(
            training.mastery.iter().zip(1..).map(|(&share, number)| bar(number, share, width, palette)),
        );
    } else {
        lines.extend(prose(&training.status));
    }
    if has_position(training) {
        lines.extend((gap > 0).then(Line::default));
        lines.push(panel::heading("Moves", width, palette));
        let moves: String = training.trainer.session().move_list();
        lines.extend(
            moves.as_bytes().chunks(width).map(|part| Line::from(String::from_utf8_lossy(part).into_owned())),
        );
    }
    frame.render_widget(Paragraph::new(lines), area);
}

/// The share of the positions before one of X's moves that is known. Any at all shows.
fn bar(number: usize, (known, all): (u32, u32), width: usize, palette: &Palette) -> Line<'static> {
    let room: usize = width - LABELS_WIDTH;
    let filled: usize = (room * known as usize).div_ceil(all as usize);
    let bar: String =
        palette.symbol("█", "#").repeat(filled) + &palette.symbol("·", ".").repeat(room - filled);
    Line::from(vec![
        format!("Move {number} ").into(),
        Span::styled(bar, palette.style(Tone::FrameLit, Tone::Square(false))),
        format!(" {known:>3} of {all}").into(),
    ])
}

fn buttons(training: &Training, is_cut: bool) -> Vec<Button> {
    let enter = |action: &'static str| Button::key("Enter", action, KeyCode::Enter);
    let scroll: Option<Button> = match is_cut {
        true => Some(Button::key("Down", "read on", KeyCode::Down)),
        false => (training.first_sentence > 0).then_some(Button::key("Up", "read back", KeyCode::Up)),
    };
    let keys: Vec<Button> = match training.trainer.next() {
        Step::Find | Step::Empty => Vec::new(),
        Step::Try | Step::Reply => {
            vec![enter("play"), Button::letter("i", "hint"), Button::letter("a", "answer")]
        }
        Step::Done => {
            let next: &str = if training.course.mode == Mode::Perfect { "new game" } else { "next" };
            vec![Button::letter("n", next), Button::letter("v", "analyse")]
        }
    };
    scroll.into_iter().chain(keys).chain([Button::key("Esc", "back", KeyCode::Esc)]).collect()
}
