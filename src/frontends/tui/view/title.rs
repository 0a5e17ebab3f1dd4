//! The title screen.

use super::cells::{Look, Painter};
use super::key_bar::{self, Button};
use super::{Target, Targets, centred, heading_for, showable};
use crate::abi::layout::SUGGESTIONS;
use crate::abi::{Cell, Game, Level, Mode, Side};
use crate::frontends::tui::title::{ACTIVITY_ROWS, Row, Title};
use crate::frontends::tui::{Choices, Palette};
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use std::collections::HashMap;

const WIDTH: u16 = 49;
const ACTIVITY_WIDTH: u16 = 26;
const LABEL_WIDTH: usize = 20;
/// The most rows that there can be, so that nothing shifts as they come and go.
const ROWS: u16 = 11;
const LOGO: [Option<Side>; 7] =
    [None, Some(Side::O), Some(Side::X), Some(Side::X), Some(Side::X), Some(Side::X), Some(Side::O)];
const CHOOSE: Button = Button::key("Arrows", "choose", KeyCode::Down);
const BUTTONS: [Button; 5] = [
    CHOOSE,
    Button::key("Enter", "go", KeyCode::Enter),
    Button::letter("n", "new game"),
    Button::letter("s", "set up"),
    Button::key("Esc", "exit", KeyCode::Esc),
];
const SETTINGS_BUTTONS: [Button; 5] = [
    CHOOSE,
    Button { label: "Enter", action: "start", target: Target::Start },
    Button::letter("1", "computer"),
    Button::letter("2", "two players"),
    Button::key("Esc", "back", KeyCode::Esc),
];

pub fn draw(frame: &mut Frame, title: &Title, choices: &Choices, palette: &Palette) -> Targets {
    let screen = Rect { height: frame.area().height - 1, ..frame.area() };
    let logo_height: u16 = [7, 5, 3]
        .into_iter()
        .find(|height| screen.height >= ROWS + 3 + 2 * height && screen.width > 7 * (2 * height + 1))
        .unwrap_or(0);
    // The logo, if there is room for it, and a line beneath it.
    let above: u16 = logo_height + u16::from(logo_height > 0);
    let area: Rect = centred(screen, screen.width, above + ROWS + 4);
    draw_logo(
        frame,
        centred(Rect { height: logo_height, ..area }, 7 * (2 * logo_height + 1), logo_height),
        palette,
    );
    let line_at = |offset: u16| Rect { y: area.y + above + offset, height: 1, ..area };
    let mut name = Line::from(vec!["connect4".bold(), ", in x86-64 assembly".into()]).centered();
    name.extend(rating(title).map(|rating| format!(". Your rating is {rating}.").into()));
    frame.render_widget(name, line_at(0));

    let mut targets = Targets::default();
    let rows: Vec<Row> = title.rows(choices);
    let full_rows: usize = if title.shows_settings { rows.len() } else { SUGGESTIONS };
    let first_activity: usize = SUGGESTIONS + 1;
    for (index, row) in rows.into_iter().enumerate() {
        let place: Rect = match index.checked_sub(full_rows) {
            None => centred(line_at(2 + index as u16), WIDTH, 1),
            Some(index) => {
                let line: Rect =
                    centred(line_at(2 + (first_activity + index % ACTIVITY_ROWS) as u16), WIDTH, 1);
                let indent: u16 = (index / ACTIVITY_ROWS) as u16 * ACTIVITY_WIDTH;
                Rect { x: line.x + indent, width: ACTIVITY_WIDTH.min(WIDTH - indent), ..line }
            }
        };
        let style: Style = if row == title.selected { palette.highlight() } else { Style::new() };
        frame.render_widget(
            Line::styled(showable(&row_text(row, title, choices, palette), palette), style),
            place,
        );
        targets.areas.push((place, Target::Row(row, 1)));
        if title.shows_settings {
            let left_arrow = Rect { x: place.x + LABEL_WIDTH as u16 + 2, width: 3, ..place };
            targets.areas.push((left_arrow, Target::Row(row, -1)));
        }
    }
    frame.render_widget(
        Line::from(showable(&explanation(title, choices), palette)).centered(),
        line_at(ROWS + 3),
    );
    key_bar::draw(frame, if title.shows_settings { &SETTINGS_BUTTONS } else { &BUTTONS }, &mut targets);
    targets
}

fn draw_logo(frame: &mut Frame, area: Rect, palette: &Palette) {
    if area.is_empty() {
        return;
    }
    let mut painter = Painter { game: Game::default(), palette, patches: HashMap::new() };
    let width: u16 = area.width / LOGO.len() as u16;
    for (owner, index) in LOGO.into_iter().zip(0..) {
        let look = Look { cell: Cell { owner, ..Cell::default() }, ..Look::default() };
        painter.draw(frame.buffer_mut(), Rect { x: area.x + index * width, width, ..area }, &look);
    }
}

fn row_text(row: Row, title: &Title, choices: &Choices, palette: &Palette) -> String {
    let pointer: &str = if row == title.selected { palette.symbol("▶", ">") } else { " " };
    if let (Row::Suggested(index), Some(suggestions)) = (row, title.suggestions) {
        let remark: &str = if index == 0 { "next step" } else { "" };
        return format!(" {pointer} {:<36}{remark}", suggestions[index]);
    }
    let (label, value) = row.describe(choices);
    let value: String = match (row, value, &title.editing) {
        (_, None, _) => String::new(),
        (Row::Name(_), _, Some(typed)) if row == title.selected => format!("  {typed}_"),
        (Row::Name(_), Some(name), _) => format!("  {name}"),
        (_, Some(value), _) => {
            format!("{} {value:<20} {}", palette.symbol("◀", "<"), palette.symbol("▶", ">"))
        }
    };
    format!(" {pointer} {label:<LABEL_WIDTH$}{value}")
}

fn rating(title: &Title) -> Option<i32> {
    title.past.as_ref()?.rating
}

fn explanation(title: &Title, choices: &Choices) -> String {
    match (title.selected, title.past.as_ref().map(|past| &past.saved)) {
        _ if !title.message.is_empty() => title.message.clone(),
        _ if title.editing.is_some() => "Type a name, then press Enter.".into(),
        (Row::Name(_), _) => "Press Enter to change the name.".into(),
        (Row::Level, _) if choices.level.is_auto() => {
            "An opponent of your own strength: it follows your rating".into()
        }
        (Row::Level, _) if choices.level.is_named() && choices.board().has_level(Level::AUTO) => {
            format!("Plays at a rating of about {}", choices.level.rating())
        }
        (Row::Level | Row::Rating, _) if !choices.level.is_named() => {
            let below: Option<Level> =
                choices.board().levels().into_iter().rfind(|named| named.rating() <= choices.level.rating());
            below
                .map_or(String::new(), |named| format!("For comparison, {named} is about {}", named.rating()))
        }
        (Row::Suggested(_), _) => "Chosen from your lessons, your games and your rating".into(),
        (Row::Start, _) if !title.shows_settings => {
            let against: String = match choices.people {
                1 => format!("against {}", choices.level),
                people => ["the computer against itself", "two players"][people / 2].into(),
            };
            format!("{}, {against}", heading_for(&choices.board()))
        }
        (Row::Settings, _) => "The game, the board, the players and the level".into(),
        (Row::Lessons, _) => Mode::Lessons.summary().into(),
        (Row::Openings, _) => "What each opening move leads to, and how X wins".into(),
        (Row::Analysis, _) => "Play both sides with the coach, or set up a board".into(),
        (Row::History, _) => "Your games, your record and your rating".into(),
        (Row::Training, _) => "Puzzles, your own mistakes, and beating perfect".into(),
        (Row::Continue, None) => "Reading your games...".into(),
        (Row::Continue, Some(None)) => "There is no unfinished game.".into(),
        (Row::Continue, Some(Some((_, session)))) => {
            let (game, moves) = (session.board().game().title(), session.moves().len());
            format!(
                "{game}: {} against {}, after {moves} moves",
                session.name(Side::X),
                session.name(Side::O)
            )
        }
        _ => choices.variant.game.summary().into(),
    }
}
