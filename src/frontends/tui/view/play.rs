//! The playing screen: the board, the panel beside it, and two lines on what is going on.

use super::key_bar::{self, Button};
use super::scene::{Cursor, Scene};
use super::{Targets, draw_pages, heading_for, panel, prose_lines, showable, stage};
use crate::abi::{Board, Next, Plan};
use crate::app::review::Debrief;
use crate::frontends::tui::Palette;
use crate::frontends::tui::play::{Confirmation, Play};
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

/// Beside the plan, the panel has only the players.
const SHORT_PANEL: u16 = 5;

pub fn draw(
    frame: &mut Frame,
    screen: Rect,
    play: &Play,
    hints_on: bool,
    palette: &Palette,
    previous: &Targets,
) -> Targets {
    let plan: Option<&Plan> = play.plan.as_deref();
    let scene = Scene {
        cursor: if play.is_persons_turn() { Cursor::Move } else { Cursor::Hidden },
        hints: &play.hints,
        animation: play.animation.as_ref(),
        threats: if play.shows_threats { play.board().threats() } else { Vec::new() },
        sketched: plan
            .and_then(|plan| plan.reason.sketch.clone())
            .map(|sketch| sketch.cells)
            .unwrap_or_default(),
        numbers_rows: play.shows_plan,
        ..Scene::of(play.board(), play.selection)
    };
    let heading: String = heading_for(play.board());
    let [status, detail] = status(play, hints_on).map(|text| showable(&text, palette));
    if play.shows_plan {
        let (mut targets, side, text) =
            stage::draw_with_text(frame, screen, &scene, (&heading, SHORT_PANEL), palette, previous);
        panel::draw(frame, side, play, palette, &mut targets);
        let waiting: &str = if play.is_persons_turn() { "Working out the plan..." } else { "" };
        let statement: String = plan.map_or(waiting.into(), |plan| plan.statement.clone());
        let lines: Vec<Line> = prose_lines(&status, &[detail, statement], text.width, palette);
        draw_pages(frame, text, &lines, play.page, &mut targets);
        key_bar::draw(frame, &buttons(play, hints_on), &mut targets);
        return targets;
    }

    // The status, the message and the keys have the last three lines.
    let top = Rect { height: screen.height - 3, ..screen };
    let (mut targets, side) = stage::draw(frame, top, &scene, &heading, palette, previous);
    panel::draw(frame, side, play, palette, &mut targets);
    let lines: Vec<Line> = vec![Line::from(status).bold(), Line::from(detail)];
    frame.render_widget(Paragraph::new(lines).centered(), Rect::new(screen.x, top.bottom(), screen.width, 2));
    key_bar::draw(frame, &buttons(play, hints_on), &mut targets);
    targets
}

/// The headline, and the line beneath it.
fn status(play: &Play, hints_on: bool) -> [String; 2] {
    let board: &Board = play.board();
    let headline: String = match play.session.next() {
        _ if play.question == Some(Confirmation::Resign) => {
            return ["Resign? That counts as a loss.".into(), "Press y for yes, or n to play on.".into()];
        }
        _ if play.question.is_some() => {
            return [
                "Leave this game and start a new one?".into(),
                "Press y for yes, or n to play on.".into(),
            ];
        }
        _ if play.animation.is_some() => return [String::new(), play.message.clone()],
        Next::GameOver => {
            let change = play.debrief.as_ref().filter(|_| play.session.aids().is_empty());
            let parts = [play.session.result_sentence(), change.and_then(|debrief| debrief.rating.clone())];
            parts.into_iter().flatten().collect::<Vec<String>>().join(" ")
        }
        _ if play.paused => "Paused.".into(),
        Next::ComputerMoves | Next::SeatPlayers => "The computer is thinking...".into(),
        Next::PersonMoves => format!(
            "{} ({}) to move: {}",
            play.session.name(board.turn()),
            board.turn(),
            board.move_name(play.selected_move())
        ),
    };
    let hint: Option<String> = (hints_on && play.is_persons_turn()).then(|| match play.hints[..] {
        [] => "Working out hints...".into(),
        _ => format!("{}; * is best.", board.single_hint(&play.hints, play.selected_move())),
    });
    let message: Option<String> = Some(play.message.clone()).filter(|message| !message.is_empty());
    let offer: Option<String> = play.debrief.as_ref().and_then(|debrief| debrief.offer("Press"));
    let said: Option<String> = if play.message == Debrief::NO_RETRY { message } else { offer.or(message) };
    let detail: Vec<String> = [said, board.report(), hint].into_iter().flatten().collect();
    [headline, detail.join("  ")]
}

fn buttons(play: &Play, hints_on: bool) -> Vec<Button> {
    let (undo, redo) = (Button::letter("u", "undo"), Button::letter("r", "redo"));
    let (enter, back) =
        (Button::key("Enter", "play", KeyCode::Enter), Button::key("Esc", "back", KeyCode::Esc));
    let hints = Button::letter("i", if hints_on { "hints off" } else { "hints" });
    if let Some(question) = play.question {
        let action: &str = if question == Confirmation::Resign { "resign" } else { "new game" };
        vec![Button::letter("y", action), Button::letter("n", "play on")]
    } else if play.board().is_over() {
        let retry =
            play.debrief.as_ref().and_then(|debrief| debrief.retry).map(|_| Button::letter("r", "try again"));
        retry
            .into_iter()
            .chain([Button::letter("n", "new game"), Button::letter("v", "review"), undo, back])
            .collect()
    } else if play.session.people() == 0 {
        vec![Button::key("Space", "pause", KeyCode::Char(' ')), undo, redo, back]
    } else {
        vec![
            Button::key("Arrows", "move", KeyCode::Right),
            enter,
            hints,
            undo,
            redo,
            back,
            Button::letter("x", "resign"),
        ]
    }
}
