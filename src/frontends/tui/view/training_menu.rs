//! The trainings, each with what it is and the player's progress.

use super::key_bar::{self, Button};
use super::{Target, Targets, centred, cut_top, draw_prose};
use crate::app::training::Mode;
use crate::frontends::tui::Palette;
use crate::frontends::tui::training::menu::Menu;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

const WIDTH: u16 = 76;
/// Of each mode, where there is room: its name, and four of text.
const LINES: u16 = 5;
const INDENT: u16 = 3;
const THEME_WIDTH: u16 = 30;
const BUTTONS: [Button; 4] = [
    Button::key("Arrows", "choose", KeyCode::Down),
    Button::key("Enter", "start", KeyCode::Enter),
    Button::key("Right", "theme", KeyCode::Right),
    Button::key("Esc", "back", KeyCode::Esc),
];

pub fn draw(frame: &mut Frame, screen: Rect, menu: &Menu, palette: &Palette) -> Targets {
    let above_keys = Rect { height: screen.height - 1, ..screen };
    let modes: u16 = Mode::ALL.len() as u16;
    let lines: u16 = LINES.min((above_keys.height - 2) / modes);
    let mut area: Rect = centred(above_keys, WIDTH.min(screen.width - 2), 2 + modes * lines);
    frame.render_widget(Line::from("Training").bold().centered(), cut_top(&mut area, 2));
    let mut targets = Targets::default();
    for (index, mode) in Mode::ALL.into_iter().enumerate() {
        let mut place: Rect = cut_top(&mut area, lines);
        targets.areas.push((place, Target::Item(index)));
        let (pointer, style): (&str, Style) = match index == menu.selected {
            true => (palette.symbol("▶", ">"), palette.highlight()),
            false => (" ", Style::new().bold()),
        };
        let line: Rect = cut_top(&mut place, 1);
        frame.render_widget(Line::styled(format!(" {pointer} {}", mode.title()), style), line);
        let mut summary: String = format!("{}.", mode.summary());
        if mode == Mode::Puzzles {
            draw_theme(frame, line, menu, palette, &mut targets);
            summary = menu.theme.map_or(summary, |chosen| format!("Only this theme: {}.", chosen.summary()));
        }
        let status: String = menu.statuses.get(index).cloned().unwrap_or("...".into());
        let text = Rect { x: place.x + INDENT, width: place.width - INDENT, ..place };
        draw_prose(frame, text, "", &[summary, status], palette);
    }
    key_bar::draw(frame, &BUTTONS, &mut targets);
    targets
}

fn draw_theme(frame: &mut Frame, line: Rect, menu: &Menu, palette: &Palette, targets: &mut Targets) {
    let place = Rect { x: line.right() - THEME_WIDTH, width: THEME_WIDTH, ..line };
    let (left, right) = (palette.symbol("◀", "<"), palette.symbol("▶", ">"));
    let name: &str = menu.theme.map_or("any theme", |chosen| chosen.name());
    frame.render_widget(format!(" {left}{name:^0$}{right} ", usize::from(THEME_WIDTH) - 4), place);
    targets.areas.push((place, Target::Key(KeyCode::Right)));
    targets.areas.push((Rect { width: 3, ..place }, Target::Key(KeyCode::Left)));
}
