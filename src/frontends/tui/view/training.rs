//! The training screen: the position, the task and the progress beside it, and the coach beneath.

use super::key_bar::{self, Button};
use super::scene::{Cursor, Scene};
use super::{Targets, cut_top, draw_pages, panel, prose_lines, stage, wrapped};
use crate::abi::layout::{Mastery, OPENING_MOVES};
use crate::abi::{Move, Side};
use crate::app::training::{Mode, Step};
use crate::frontends::tui::Palette;
use crate::frontends::tui::palette::Tone;
use crate::frontends::tui::training::TrainingPage;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

/// A lower panel leaves out the players, and its blank lines.
const ROOMY_PANEL: u16 = 12;
/// Beside a bar of the mastery.
const LABELS_WIDTH: usize = "Later   1234 of 1234".len();

pub fn draw(
    frame: &mut Frame,
    screen: Rect,
    training: &TrainingPage,
    palette: &Palette,
    previous: &Targets,
) -> Targets {
    let (mode, chosen) = (training.course.mode, training.course.theme);
    let lesson: Option<String> =
        training.trainer.lesson().map(|lesson| format!("{}. {}", lesson.number(), lesson.title()));
    let heading: &str = lesson.as_deref().or(chosen.map(|chosen| chosen.name())).unwrap_or(mode.title());
    let panel_lines: u16 = match mode {
        Mode::Perfect => 8,
        Mode::Lessons => 2,
        _ => 6,
    };
    let (mut targets, side, text) =
        stage::draw_with_text(frame, screen, &scene(training), (heading, panel_lines), palette, previous);
    draw_panel(frame, side, training, palette);
    let mut sentences: Vec<String> = sentences(training);
    let lines: Vec<Line> = prose_lines(&sentences.remove(0), &sentences, text.width, palette);
    draw_pages(frame, text, &lines, training.page, &mut targets);
    key_bar::draw(frame, &buttons(training), &mut targets);
    targets
}

fn has_position(training: &TrainingPage) -> bool {
    !matches!(training.trainer.next(), Step::Find | Step::Empty)
}

fn scene(training: &TrainingPage) -> Scene<'_> {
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
fn sentences(training: &TrainingPage) -> Vec<String> {
    let trainer = &training.trainer;
    let headline: Option<String> = match trainer.next() {
        Step::Find if training.course.mode == Mode::Mistakes => Some("Going through your games...".into()),
        Step::Find => Some("Looking for a position...".into()),
        _ if training.is_busy() => Some("Working that out...".into()),
        Step::Reply => Some("The computer is thinking...".into()),
        Step::Try | Step::Show | Step::Empty => Some(trainer.task()),
        Step::Done => None,
    };
    let task = headline.iter().flat_map(|task| task.lines()).map(String::from);
    let next_step = training.status.lines().skip(1).filter(|_| training.course.mode == Mode::Lessons);
    task.chain(trainer.feedback())
        .chain(next_step.map(String::from))
        .chain([training.message.clone()])
        .collect()
}

fn draw_panel(frame: &mut Frame, mut area: Rect, training: &TrainingPage, palette: &Palette) {
    let (width, gap): (usize, u16) = (area.width.into(), u16::from(area.height >= ROOMY_PANEL));
    cut_top(&mut area, gap);
    if has_position(training) && training.trainer.next() != Step::Show && gap > 0 {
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
        lines.extend((0..=OPENING_MOVES).map(|index| bar(&training.mastery, index, width, palette)));
    } else {
        lines.extend(prose(training.status.lines().next().unwrap_or_default()));
    }
    if has_position(training) && usize::from(area.height) > lines.len() + 1 {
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
fn bar(mastery: &Mastery, index: usize, width: usize, palette: &Palette) -> Line<'static> {
    let (known, all): (u32, u32) = (mastery.known[index], mastery.listed[index].max(1));
    let label: String = if index < OPENING_MOVES { format!("Move {}", index + 1) } else { "Later".into() };
    let room: usize = width - LABELS_WIDTH;
    let filled: usize = (room * known as usize).div_ceil(all as usize);
    let bar: String =
        palette.symbol("█", "#").repeat(filled) + &palette.symbol("·", ".").repeat(room - filled);
    Line::from(vec![
        format!("{label:<7}").into(),
        Span::styled(bar, palette.style(Tone::FrameLit, Tone::Square(false))),
        format!(" {known:>4} of {all}").into(),
    ])
}

fn buttons(training: &TrainingPage) -> Vec<Button> {
    let enter = |action: &'static str| Button::key("Enter", action, KeyCode::Enter);
    let terms = Button::letter("d", "terms");
    let keys: Vec<Button> = match (training.trainer.next(), training.course.mode) {
        (Step::Find | Step::Empty, _) => Vec::new(),
        (Step::Show, _) => vec![enter("try it"), terms],
        (Step::Try | Step::Reply, _) => {
            vec![enter("play"), Button::letter("i", "hint"), Button::letter("a", "answer"), terms]
        }
        (Step::Done, Mode::Lessons) => vec![enter("go on"), terms],
        (Step::Done, mode) => {
            let next: &str = if mode == Mode::Perfect { "new game" } else { "next" };
            vec![Button::letter("n", next), Button::letter("v", "analyse"), terms]
        }
    };
    keys.into_iter().chain([Button::key("Esc", "back", KeyCode::Esc)]).collect()
}
