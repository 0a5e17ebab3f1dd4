//! The analysis board: the position, the chart and the moves beside it, and the coach beneath.

use super::key_bar::{self, Button};
use super::scene::{Cursor, Scene};
use super::variations::{self, mark_sign};
use super::{Target, Targets, chart, commentary, cut_top, heading_for, panel, stage};
use crate::abi::layout::Place;
use crate::abi::{Game, Grid, Map, Side, SketchedCell};
use crate::app::study::tree::Node;
use crate::frontends::tui::Palette;
use crate::frontends::tui::analysis::{AnalysisPage, Pointing};
use crate::frontends::tui::editor::Editor;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Span;

/// A lower panel leaves out the players.
const ROOMY_PANEL: u16 = 14;
/// Beside the coach's words: the tools, the chart, and a few of the moves.
const SHORT_PANEL: u16 = 9;

pub fn draw(
    frame: &mut Frame,
    screen: Rect,
    analysis: &AnalysisPage,
    palette: &Palette,
    previous: &Targets,
) -> Targets {
    let game: String = heading_for(analysis.board());
    let heading: String = format!(
        "{}{}{}",
        if analysis.is_review { "Review" } else { "Analysis" },
        game.split_once(": ").map(|(_, length)| format!(", {length}")).unwrap_or_default(),
        if analysis.branch_point().is_some() { ": a side line" } else { "" }
    );
    let (mut targets, side, rest) =
        stage::draw_with_text(frame, screen, &scene(analysis), (&heading, SHORT_PANEL), palette, previous);
    draw_panel(frame, side, analysis, palette, &mut targets);
    commentary::draw(frame, rest, analysis, palette, &mut targets);
    key_bar::draw(frame, &buttons(analysis), &mut targets);
    targets
}

/// All that the coach says beside the board.
pub fn passage(analysis: &AnalysisPage) -> String {
    commentary::words(analysis).1.join(" ")
}

/// Only those that the game has.
fn tools(analysis: &AnalysisPage) -> Vec<Button> {
    let game: Game = analysis.board().game();
    let tools = [
        (Button::letter("t", "threats"), game.has_themes()),
        (Button::letter("w", "why"), game.has_themes()),
        (Button::letter("b", "best"), true),
        (Button::letter("e", "edit"), Editor::suits(game)),
        (Button::letter("d", "terms"), game.has_themes()),
    ];
    tools.into_iter().filter_map(|(tool, is_there)| is_there.then_some(tool)).collect()
}

fn scene(analysis: &AnalysisPage) -> Scene<'_> {
    let next: Option<&Node> =
        analysis.next_move().filter(|_| analysis.followed_map().is_none()).map(|node| &analysis.tree[node]);
    let points: bool = analysis.pointing != Pointing::Nothing && !analysis.board().is_over();
    Scene {
        // The move before a board that was only drawn is a guess.
        last_cell: analysis.board().last_cell().filter(|_| analysis.at > 0),
        cursor: if points { Cursor::Move } else { Cursor::Hidden },
        hints: analysis.verdicts().filter(|_| analysis.shows_verdicts).unwrap_or_default(),
        pointers: next.map(|node| (node.choice, mark_sign(node))).into_iter().collect(),
        threats: if analysis.shows_threats { analysis.board().threats() } else { Vec::new() },
        sketched: sketched(analysis),
        numbers_rows: true,
        ..Scene::of(analysis.board(), analysis.selection)
    }
}

/// The map that is being followed, or else the reason's picture. Of a map in that, only the special
/// cells show their digits.
fn sketched(analysis: &AnalysisPage) -> Vec<SketchedCell> {
    if let Some(following) = analysis.followed_map() {
        let map: Map = following.strategy.map();
        let (position, height): (Grid, usize) = (map.position(), analysis.board().height());
        let cell = |(column, row): (usize, usize)| SketchedCell {
            place: Place { column: column as u32 + 1, row: row as u32 + 1 },
            stone: position.owner(column, row),
            number: map.digit(column, row),
            in_four: false,
            is_special: false,
        };
        return (0..position.width() * height).map(|index| cell((index / height, index % height))).collect();
    }
    let Some(sketch) = commentary::reason(analysis).and_then(|reason| reason.sketch.as_ref()) else {
        return Vec::new();
    };
    let quieter = |&cell: &SketchedCell| SketchedCell {
        number: cell.number.filter(|_| !sketch.is_map || cell.is_special),
        ..cell
    };
    sketch.cells.iter().map(quieter).collect()
}

fn draw_panel(
    frame: &mut Frame,
    mut area: Rect,
    analysis: &AnalysisPage,
    palette: &Palette,
    targets: &mut Targets,
) {
    let (width, height): (usize, u16) = (area.width.into(), area.height);
    let gap: u16 = u16::from(height > ROOMY_PANEL + 4);
    key_bar::draw_within(frame, cut_top(&mut area, 1), &tools(analysis), targets);
    cut_top(&mut area, gap);
    if analysis.has_players() && height >= ROOMY_PANEL {
        for side in Side::BOTH {
            let name: String = panel::seat_name(&analysis.game.seat(side), palette);
            frame.render_widget(
                panel::player(analysis.board(), side, name, "", width, palette),
                cut_top(&mut area, 1),
            );
        }
        cut_top(&mut area, gap);
    }
    let line: Rect = cut_top(&mut area, 1);
    frame.render_widget(
        panel::heading(if width < 34 { "Mistakes" } else { "Who was winning" }, width, palette),
        line,
    );
    let seekers = [
        (palette.symbol(" ◀ p ?? ", " < p ?? "), KeyCode::Char('p')),
        (palette.symbol("n ▶", "n >"), KeyCode::Char('n')),
    ];
    draw_at_right(frame, line, &seekers, targets);
    let reach: u16 = (area.height / 6).clamp(1, 4);
    chart::draw(frame, cut_top(&mut area, 2 * reach + 1), analysis, palette, targets);
    cut_top(&mut area, gap);

    let line: Rect = cut_top(&mut area, 1);
    frame.render_widget(panel::heading("Moves", width, palette), line);
    let steppers = [
        (palette.symbol(" |◀ ", " |< "), KeyCode::Home),
        (palette.symbol("  ◀ ", "  < "), KeyCode::Backspace),
        (palette.symbol("  ▶ ", "  > "), KeyCode::Char('r')),
        (palette.symbol("  ▶|", "  >|"), KeyCode::End),
    ];
    draw_at_right(frame, line, &steppers, targets);
    variations::draw(frame, area, analysis, palette, targets);
}

/// Signs at the end of a heading, each of which stands for a key.
fn draw_at_right(frame: &mut Frame, line: Rect, signs: &[(&str, KeyCode)], targets: &mut Targets) {
    let mut right: u16 = line.right();
    for &(sign, key) in signs.iter().rev() {
        let width: u16 = Span::from(sign).width() as u16;
        right -= width;
        frame.render_widget(sign, Rect { x: right, width, ..line });
        targets.areas.push((Rect { x: right, width, ..line }, Target::Key(key)));
    }
}

fn buttons(analysis: &AnalysisPage) -> Vec<Button> {
    let step = Button::key("Arrows", "step", KeyCode::Right);
    let enter = |action: &'static str| Button::key("Enter", action, KeyCode::Enter);
    let escape = |action: &'static str| Button::key("Esc", action, KeyCode::Esc);
    let has_digits: bool = analysis.board().game().has_column_moves() && analysis.board().width() <= 10;
    let attempt = Button::key(if has_digits { "Digits" } else { "Tab" }, "try", KeyCode::Tab);
    if analysis.is_asking {
        vec![Button::letter("y", "start a game"), Button::letter("n", "keep analysing")]
    } else if analysis.pointing == Pointing::Keys {
        vec![
            Button { action: "select", ..step },
            enter("play"),
            Button::key("Tab", "step through the moves", KeyCode::Tab),
        ]
    } else if analysis.followed_map().is_some() {
        vec![step, Button { action: "play", ..attempt }, Button::letter("b", "best"), escape("hide the map")]
    } else if analysis.branch_point().is_some() {
        vec![
            step,
            attempt,
            escape("the game"),
            Button::letter("s", "other line"),
            Button::letter("x", "delete"),
            enter("play on"),
        ]
    } else {
        vec![step, attempt, escape("back"), Button::letter("m", "deciding mistake"), enter("play on")]
    }
}
