//! The playing screen: the board, the panel beside it, and two lines on what is going on.

use super::key_bar::{self, Button};
use super::scene::{Cursor, Scene};
use super::{Targets, panel, showable, stage};
use crate::abi::{Board, Next};
use crate::frontends::tui::Palette;
use crate::frontends::tui::play::Play;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

pub fn draw(
    frame: &mut Frame,
    screen: Rect,
    play: &Play,
    hints_on: bool,
    palette: &Palette,
    previous: &Targets,
) -> Targets {
    // The status, the message and the keys have the last three lines.
    let top = Rect { height: screen.height - 3, ..screen };
    let scene = Scene {
        cursor: if play.is_persons_turn() { Cursor::Move } else { Cursor::Hidden },
        hints: &play.hints,
        animation: play.animation.as_ref(),
        ..Scene::of(play.board(), play.selection)
    };
    let heading: &str = play.board().game().title();
    let (mut targets, side) = stage::draw(frame, top, &scene, heading, palette, previous);
    panel::draw(frame, side, play, palette, &mut targets);

    let [status, detail] = status(play, hints_on).map(|text| showable(&text, palette));
    let lines: Vec<Line> = vec![Line::from(status).bold(), Line::from(detail)];
    frame.render_widget(Paragraph::new(lines).centered(), Rect::new(screen.x, top.bottom(), screen.width, 2));
    key_bar::draw(frame, &buttons(play, hints_on), &mut targets);
    targets
}

/// The headline, and the line beneath it.
fn status(play: &Play, hints_on: bool) -> [String; 2] {
    let board: &Board = play.board();
    let headline: String = match play.session.next() {
        _ if play.is_asking => {
            return [
                "Leave this game and start a new one?".into(),
                "Press y for yes, or n to play on.".into(),
            ];
        }
        _ if play.animation.is_some() => return [String::new(), play.message.clone()],
        Next::GameOver => play.session.result_sentence().unwrap_or_default(),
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
    let detail: Vec<String> = [message, board.report(), hint].into_iter().flatten().collect();
    [headline, detail.join("  ")]
}

fn buttons(play: &Play, hints_on: bool) -> Vec<Button> {
    let (undo, redo) = (Button::letter("u", "undo"), Button::letter("r", "redo"));
    let (enter, back) =
        (Button::key("Enter", "play", KeyCode::Enter), Button::key("Esc", "back", KeyCode::Esc));
    let hints = Button::letter("i", if hints_on { "hints off" } else { "hints" });
    if play.is_asking {
        vec![Button::letter("y", "new game"), Button::letter("n", "play on")]
    } else if play.board().is_over() {
        vec![Button::letter("n", "new game"), Button::letter("v", "review"), undo, back]
    } else if play.session.people() == 0 {
        vec![Button::key("Space", "pause", KeyCode::Char(' ')), undo, redo, back]
    } else {
        vec![Button::key("Arrows", "move", KeyCode::Right), enter, hints, undo, redo, back]
    }
}
