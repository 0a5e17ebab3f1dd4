//! The history: the rating over time, the record against each level, and the games.

use super::key_bar::{self, Button};
use super::panel::heading;
use super::{Target, Targets, cut_top, draw_prose, showable, text_column, window};
use crate::app::history::{Entry, History};
use crate::evaluation::elo::Tally;
use crate::frontends::tui::Palette;
use crate::frontends::tui::games::GamesPage;
use crate::frontends::tui::palette::Tone;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::symbols::bar;
use ratatui::text::Line;
use ratatui::widgets::{Row, Sparkline, Table};
use std::ops::Range;

const STATUS_LINES: u16 = 2;
const RECORDS_WIDTH: u16 = 36;
const AXIS_WIDTH: u16 = 5;
/// The chart's ends are multiples of this.
const AXIS_STEP: i32 = 50;
/// The widest that one game is drawn.
const WIDEST_BAR: usize = 4;
/// In a narrower list the game's name makes way.
const WIDE_LIST: u16 = 76;
const ASCII_BARS: bar::Set = bar::Set {
    full: "#",
    seven_eighths: "#",
    three_quarters: "#",
    five_eighths: "=",
    half: "=",
    three_eighths: "=",
    one_quarter: "_",
    one_eighth: "_",
    empty: " ",
};

pub fn draw(
    frame: &mut Frame,
    screen: Rect,
    games: &GamesPage,
    palette: &Palette,
    previous: &Targets,
) -> Targets {
    let mut area: Rect = text_column(Rect { height: screen.height - 1, ..screen });
    let title = Line::styled(format!("{:^1$}", "History", area.width.into()), palette.highlight());
    frame.render_widget(title, cut_top(&mut area, 1));
    let mut targets = Targets::default();
    if !games.records.is_empty() {
        let top: Rect = cut_top(&mut area, (screen.height / 3).min(12));
        let [chart, records] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(RECORDS_WIDTH.min(top.width / 2))])
                .spacing(2)
                .areas(top);
        draw_ratings(frame, chart, &games.ratings, palette);
        draw_records(frame, records, games, palette, &mut targets);
    }
    let costs: String = games.history.as_ref().map(History::costs).unwrap_or_default();
    frame.render_widget(costs, cut_top(&mut area, 1));
    let height: u16 = area.height - STATUS_LINES;
    let list: Rect = cut_top(&mut area, height);
    if games.history.is_none() {
        draw_prose(frame, list, "Reading your games...", &[], palette);
    } else if let Some(history) = games.history.as_ref().filter(|history| history.games.is_empty()) {
        let [headline, remark] = history.why_empty();
        draw_prose(frame, list, headline, &[remark.into()], palette);
    } else {
        draw_list(frame, list, games, palette, previous.scroll.1, &mut targets);
    }
    let (headline, detail): (String, String) = status(games);
    draw_prose(frame, area, &headline, &[detail], palette);
    key_bar::draw(frame, &buttons(games), &mut targets);
    targets
}

fn status(games: &GamesPage) -> (String, String) {
    match games.entry() {
        Some(entry) if games.is_asking => (
            format!("Delete the game of {} for good?", entry.date()),
            "Press y to delete it, or n to keep it.".into(),
        ),
        _ if !games.message.is_empty() => (games.message.clone(), String::new()),
        Some(entry) => {
            let place: String = format!("Game {} of {}", games.selected + 1, games.entries().len());
            (games.summary.clone(), format!("{place}: {}, {}", entry.game(), entry.moves))
        }
        None => Default::default(),
    }
}

fn draw_ratings(frame: &mut Frame, mut area: Rect, ratings: &[i32], palette: &Palette) {
    let title: String = ratings.last().map_or("Rating".into(), |rating| format!("Rating {rating}"));
    frame.render_widget(heading(&title, area.width.into(), palette), cut_top(&mut area, 1));
    let bars = Rect { x: area.x + AXIS_WIDTH, width: area.width - AXIS_WIDTH, ..area };
    let columns: usize = usize::from(bars.width).min(ratings.len() * WIDEST_BAR);
    let shown: Vec<i32> =
        (1..=columns).map(|column| ratings[(column * ratings.len()).div_ceil(columns) - 1]).collect();
    let (Some(lowest), Some(highest)) = (shown.iter().min(), shown.iter().max()) else {
        return frame.render_widget("None yet.", area);
    };
    // The floor lies beneath the lowest, so that each game has a bar.
    let floor: i32 = (lowest - AXIS_STEP / 2).div_euclid(AXIS_STEP) * AXIS_STEP;
    let ceiling: i32 = (highest + AXIS_STEP - 1).div_euclid(AXIS_STEP) * AXIS_STEP;
    frame.render_widget(format!("{ceiling:>4}"), area);
    frame.render_widget(format!("{floor:>4}"), Rect { y: area.bottom() - 1, height: 1, ..area });
    let symbols: bar::Set = match palette {
        Palette { ascii: true, .. } => ASCII_BARS,
        Palette { few_blocks: true, .. } => bar::THREE_LEVELS,
        _ => bar::NINE_LEVELS,
    };
    let chart = Sparkline::default()
        .data(shown.iter().map(|rating| (rating - floor) as u64))
        .max((ceiling - floor) as u64)
        .bar_set(symbols);
    frame.buffer_mut().set_style(bars, palette.style(Tone::FrameLit, Tone::Square(false)));
    frame.render_widget(chart, bars);
}

fn draw_records(frame: &mut Frame, area: Rect, games: &GamesPage, palette: &Palette, targets: &mut Targets) {
    let row = |name: &str, figures: [String; 3]| {
        let figures = figures.map(|figure| Line::from(figure).right_aligned());
        Row::new([Line::from(showable(name, palette))].into_iter().chain(figures))
    };
    let record = |(name, tally): &(String, Tally)| {
        row(name, [tally.wins, tally.draws, tally.losses].map(|count| count.to_string()))
    };
    let room: usize = usize::from(area.height) - 1;
    let mut rows: Vec<Row> = games.records[games.first_record..].iter().map(record).collect();
    if rows.len() > room {
        let more: String = format!("{} more {}", rows.len() + 1 - room, palette.symbol("→", "->"));
        rows[room - 1] = Row::new([more]).dim();
    }
    let widths = [Constraint::Fill(1), Constraint::Length(4), Constraint::Length(5), Constraint::Length(4)];
    let header: Row = row("Against", ["Won", "Drawn", "Lost"].map(String::from)).bold();
    let key: KeyCode = if rows.len() > room { KeyCode::Right } else { KeyCode::Left };
    frame.render_widget(Table::new(rows, widths).header(header), area);
    targets.areas.push((area, Target::Key(key)));
}

fn draw_list(
    frame: &mut Frame,
    area: Rect,
    games: &GamesPage,
    palette: &Palette,
    first: usize,
    targets: &mut Targets,
) {
    let entries: &[Entry] = games.entries();
    let shown: Range<usize> =
        window(first, games.selected, entries.len().min(usize::from(area.height) - 1), entries.len());
    let row = |index: usize| {
        let (entry, is_selected): (&Entry, bool) = (&entries[index], index == games.selected);
        let accuracy: String = if entry.needs_grade() { "...".into() } else { entry.accuracy() };
        let pointer: &str = if is_selected { palette.symbol("▶", ">") } else { "" };
        let cells = [
            pointer.into(),
            entry.date(),
            entry.game(),
            entry.side_name(),
            entry.opponent(),
            entry.result(),
            accuracy,
            entry.marks(),
        ];
        Row::new(cells.map(|cell| showable(&cell, palette))).style(if is_selected {
            palette.highlight()
        } else {
            Style::new()
        })
    };
    let (game, marks): (Constraint, &str) = match area.width >= WIDE_LIST {
        true => (Constraint::Fill(5), "Not counted"),
        false => (Constraint::Length(0), "Marks"),
    };
    let [pointer, date, side, result, accuracy] = [1, 16, 2, 10, 8].map(Constraint::Length);
    let widths = [pointer, date, game, side, Constraint::Fill(4), result, accuracy, Constraint::Fill(5)];
    let header = Row::new(["", "Date", "Game", "As", "Opponent", "Result", "Accuracy", marks]).bold();
    frame.render_widget(Table::new(shown.clone().map(row), widths).header(header), area);
    targets.scroll.1 = shown.start;
    targets.areas.extend(area.rows().skip(1).zip(shown.map(Target::Item)));
}

fn buttons(games: &GamesPage) -> Vec<Button> {
    let (back, delete) = (Button::key("Esc", "back", KeyCode::Esc), Button::letter("d", "delete"));
    let choose = Button::key("Arrows", "choose", KeyCode::Down);
    let enter = |action: &'static str| Button::key("Enter", action, KeyCode::Enter);
    match games.entry() {
        None => vec![back],
        Some(_) if games.is_asking => vec![Button::letter("y", "delete it"), Button::letter("n", "keep it")],
        Some(entry) if entry.is_over() => vec![choose, enter("review"), delete, back],
        Some(_) => vec![choose, enter("resume"), Button::letter("v", "review"), delete, back],
    }
}
