//! The playing screen: the board, the panel beside it, and two lines on what is going on.

use super::key_bar::{self, Button};
use super::{Targets, board, centred, panel, showable};
use crate::abi::{Board, Next};
use crate::frontends::tui::Theme;
use crate::frontends::tui::play::{Mode, Play};
use crate::services::review::Review;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

const NARROWEST_PANEL: u16 = 24;
const WIDEST_PANEL: u16 = 44;
const GAP: u16 = 2;

pub fn draw(
    frame: &mut Frame,
    screen: Rect,
    play: &Play,
    hints_on: bool,
    theme: &Theme,
    previous: &Targets,
) -> Targets {
    // The status, the message and the keys have the last three lines.
    let top = Rect { height: screen.height - 3, ..screen };
    let board_width: u16 =
        board::width_within(play, Rect { width: top.width - NARROWEST_PANEL - GAP, ..top });
    let panel_width: u16 =
        (top.width - board_width - GAP).saturating_sub(2).clamp(NARROWEST_PANEL, WIDEST_PANEL);
    let both: Rect = centred(top, board_width + GAP + panel_width, top.height);
    let mut targets: Targets =
        board::draw(frame.buffer_mut(), Rect { width: board_width, ..both }, play, theme, previous);

    let side = Rect::new(
        both.right() - panel_width,
        both.y + both.height / 20,
        panel_width,
        both.height - both.height / 10,
    );
    let title = Line::styled(format!("{:^1$}", heading(play), panel_width.into()), theme.highlight());
    frame.render_widget(title, Rect { height: 1, ..side });
    panel::draw(frame, Rect { y: side.y + 2, height: side.height - 2, ..side }, play, theme, &mut targets);

    let [status, detail] = status(play, hints_on, screen.width.into()).map(|text| showable(&text, theme));
    let lines: Vec<Line> = vec![Line::from(status).bold(), Line::from(detail)];
    frame.render_widget(Paragraph::new(lines).centered(), Rect::new(screen.x, top.bottom(), screen.width, 2));
    key_bar::draw(frame, &buttons(play, hints_on), &mut targets);
    targets
}

fn heading(play: &Play) -> String {
    match play.mode {
        Mode::Game => play.board().game().title().into(),
        Mode::Puzzle => "Puzzle".into(),
        Mode::Review(_) => "Review".into(),
    }
}

/// The headline, and the line beneath it.
fn status(play: &Play, hints_on: bool, width: usize) -> [String; 2] {
    let board: &Board = play.board();
    let headline: String = match (&play.mode, play.session.next()) {
        _ if play.is_asking => {
            return [
                "Leave this game and start a new one?".into(),
                "Press y for yes, or n to play on.".into(),
            ];
        }
        _ if play.animation.is_some() => return [String::new(), play.message.clone()],
        (Mode::Review(None), _) => "Going through the game...".into(),
        (Mode::Review(Some(review)), _) => return review_status(play, review),
        (_, Next::FindPuzzle) => "Looking for a puzzle...".into(),
        (_, Next::GameOver) => play.session.result_sentence().unwrap_or_default(),
        _ if play.paused => "Paused.".into(),
        (_, Next::ComputerMoves | Next::SeatPlayers) => "The computer is thinking...".into(),
        (_, Next::PersonTries) => play.session.puzzle_task().unwrap_or_default(),
        (_, Next::PersonMoves) => format!(
            "{} ({}) to move: {}",
            play.session.name(board.turn()),
            board.turn(),
            board.move_name(play.selected_move())
        ),
    };
    // A message of two lines takes the headline's place only if it does not fit on one.
    if let Some((first, second)) = play.message.split_once('\n').filter(|_| play.message.len() > width) {
        return [first.into(), second.into()];
    }
    let hint: Option<String> = (hints_on && play.is_persons_turn()).then(|| match play.hints[..] {
        [] => "Working out hints...".into(),
        _ => format!("{}; * is best.", board.single_hint(&play.hints, play.selected_move())),
    });
    let message: Option<String> = Some(play.message.replace('\n', " ")).filter(|message| !message.is_empty());
    let detail: Vec<String> = [message, board.report(), hint].into_iter().flatten().collect();
    [headline, detail.join("  ")]
}

fn review_status(play: &Play, review: &Review) -> [String; 2] {
    let index: usize = play.session.moves().len();
    let Some(step) = review.steps.get(index) else {
        let turn: String = review.turning_point.map_or(review.summary(), |index| {
            format!("The game turned at move {}: press m to go there.", index + 1)
        });
        return [play.session.result_sentence().unwrap_or_default(), turn];
    };
    [step.caption(index), if play.message.is_empty() { step.advice() } else { play.message.clone() }]
}

fn buttons(play: &Play, hints_on: bool) -> Vec<Button> {
    let (undo, redo) = (Button::letter("u", "undo"), Button::letter("r", "redo"));
    let (enter, back) =
        (Button::key("Enter", "play", KeyCode::Enter), Button::key("Esc", "back", KeyCode::Esc));
    let hints = Button::letter("i", if hints_on { "hints off" } else { "hints" });
    match play.mode {
        _ if play.is_asking => vec![Button::letter("y", "new game"), Button::letter("n", "play on")],
        Mode::Review(_) => vec![
            Button::key("Arrows", "step", KeyCode::Right),
            Button::letter("m", "deciding mistake"),
            Button { action: "play on from here", ..enter },
            back,
        ],
        Mode::Puzzle => vec![enter, Button::letter("n", "next puzzle"), hints, back],
        Mode::Game if play.board().is_over() => {
            vec![Button::letter("n", "new game"), Button::letter("v", "review"), undo, back]
        }
        Mode::Game if play.session.people() == 0 => {
            vec![Button::key("Space", "pause", KeyCode::Char(' ')), undo, redo, back]
        }
        Mode::Game => vec![Button::key("Arrows", "move", KeyCode::Right), enter, hints, undo, redo, back],
    }
}
