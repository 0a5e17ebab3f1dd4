//! What the coach says beneath the analysis board.

use super::{Target, Targets, cut_top, draw_pages, prose_lines};
use crate::abi::{Basis, Board, Plan, Reason, Side, words};
use crate::app::study::tree::{Node, NodeId};
use crate::frontends::tui::Palette;
use crate::frontends::tui::analysis::{AnalysisPage, Following, Suggestion};
use crate::frontends::tui::palette::Tone;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

const LABEL_WIDTH: u16 = 13;
const MORE: &str = "...";

/// The lines of play have the last rows, and the words take as many pages as they need.
pub fn draw(
    frame: &mut Frame,
    mut area: Rect,
    analysis: &AnalysisPage,
    palette: &Palette,
    targets: &mut Targets,
) {
    let suggestions: Vec<Suggestion> = analysis.suggestions();
    let (headline, paragraphs) = words(analysis);
    let lines: Vec<Line> = prose_lines(&headline, &paragraphs, area.width, palette);
    let room: u16 = area.height.saturating_sub(suggestions.len() as u16);
    draw_pages(frame, cut_top(&mut area, room), &lines, analysis.page, targets);
    for ((index, suggestion), line) in suggestions.iter().enumerate().zip(area.rows()) {
        draw_suggestion(
            frame,
            line,
            index,
            suggestion,
            &analysis.tree[suggestion.from].board,
            palette,
            targets,
        );
    }
}

/// The reason whose cells are marked on the board.
pub fn reason(analysis: &AnalysisPage) -> Option<&Reason> {
    let reason: Option<&Reason> =
        analysis.move_reason().or(analysis.ending()).or(plan(analysis).map(|plan| &plan.reason));
    reason.filter(|_| analysis.shows_verdicts)
}

/// The position's plan, where the move has no reason to give. One that shows nothing waits to be asked for.
fn plan(analysis: &AnalysisPage) -> Option<&Plan> {
    let is_due: bool = analysis.prefers_plan
        || analysis.move_reason().is_none()
            && analysis.subject().is_none_or(|node| analysis.tree[node].explanation.is_some());
    analysis.node().plan.as_ref().filter(|plan| is_due && (analysis.prefers_plan || plan.reason.is_proof()))
}

/// The headline, and the paragraphs beneath it.
pub fn words(analysis: &AnalysisPage) -> (String, Vec<String>) {
    let board: &Board = analysis.board();
    if analysis.is_asking {
        let detail: &str = "Unlike analysis, a game is saved. Press y for yes, or n to keep analysing.";
        return ("Start a game from this position?".into(), vec![detail.into()]);
    }
    if let Some(following) = analysis.followed_map() {
        return on_map(analysis, following);
    }
    let (headline, remark): (String, String) = match analysis.subject() {
        _ if !analysis.shows_verdicts && !board.is_over() => {
            (format!("{} to move.", board.turn()), "Verdicts are off: press i to see them.".into())
        }
        _ if analysis.is_at_resignation() => on_result(analysis),
        Some(subject) => on_move(analysis, subject),
        None if !board.is_over() => (
            format!("{} to move.", board.turn()),
            "Play for either side, or press e to set up a board.".into(),
        ),
        None if analysis.branch_point().is_some() => (board.heading(), String::new()),
        None => on_result(analysis),
    };
    let remark: String = if analysis.message.is_empty() { remark } else { analysis.message.clone() };
    // A map's special cells are marked on the board, and are told once the map is shown.
    let brief = |text: &str, reason: &Reason| text.strip_suffix(&reason.specials).unwrap_or(text).to_owned();
    let sentence = |reason: &Reason| brief(&reason.sentence, reason);
    let ending = |reason: &Reason| format!("Before move {}: {}", board.plies() - 1, reason.sentence);
    let reason: Option<String> = (analysis.move_reason().map(sentence))
        .or(analysis.ending().map(ending))
        .or(plan(analysis).map(|plan| brief(&plan.statement, &plan.reason)));
    let has_map: bool = self::reason(analysis).is_some_and(|reason| reason.basis == Some(Basis::Map));
    let headline: String =
        if has_map { format!("{}. Map: press v.", headline.trim_end_matches('.')) } else { headline };
    let caveat: Option<String> = analysis.verdicts().and_then(words::caveat).map(|caveat| caveat + ".");
    let mut paragraphs: Vec<String> = vec![remark];
    if analysis.shows_threats {
        paragraphs.push(Side::BOTH.map(|side| board.threat_list(side)).join(" "));
    }
    if analysis.shows_verdicts {
        paragraphs.extend([reason, caveat, analysis.contrast().map(sentence)].into_iter().flatten());
    }
    (headline, paragraphs)
}

/// While a map is followed.
fn on_map(
    analysis: &AnalysisPage,
    Following { strategy, specials, .. }: &Following,
) -> (String, Vec<String>) {
    let (board, side): (&Board, Side) = (analysis.board(), strategy.side());
    let result: &str = if strategy.wins() { "wins" } else { "holds the draw" };
    let next: String = match analysis.map_move() {
        _ if board.is_over() => board.heading(),
        Some(first) if analysis.is_before_map() => {
            format!("Begin with {}. The best defence will answer each move.", board.move_name(first))
        }
        Some(_) => format!("Play {side}'s move by the map, or press b to see it."),
        None => format!("Try any defence for {}, or press b for the best.", side.other()),
    };
    let paragraphs = [next, analysis.message.clone(), words::map_rule(), specials.clone()];
    (format!("This map {result} for {side} against every defence."), paragraphs.into())
}

fn on_move(analysis: &AnalysisPage, subject: NodeId) -> (String, String) {
    let node: &Node = &analysis.tree[subject];
    let number: usize = node.board.plies();
    match &node.reviewed {
        Some(step) => (step.caption(number - 1), step.advice()),
        None => {
            (format!("Move {number}: {}", node.board.move_name(node.choice)), "Working that out...".into())
        }
    }
}

/// At the end of the main line.
fn on_result(analysis: &AnalysisPage) -> (String, String) {
    let is_their_game: bool = analysis.has_players() && analysis.node().is_own;
    let result: Option<String> = analysis.game.result_sentence().filter(|_| is_their_game);
    let turn: String = match &analysis.review {
        None => "Going through the game...".into(),
        Some(review) => {
            let turn: String = review.turning_point.map_or(review.summary(), |index| {
                let number: usize = review.plies[index].before.plies() + 1;
                format!("The game turned at move {number}: press m to go there.")
            });
            format!("{turn} {}", review.in_brief())
        }
    };
    (result.unwrap_or_else(|| analysis.board().heading()), turn)
}

/// A click on a move plays the line as far as that.
fn draw_suggestion(
    frame: &mut Frame,
    line: Rect,
    index: usize,
    suggestion: &Suggestion,
    board: &Board,
    palette: &Palette,
    targets: &mut Targets,
) {
    frame.render_widget(Span::from(&suggestion.label).bold(), line);
    let mut x: u16 = line.x + LABEL_WIDTH;
    for (word, length) in board.line_text(&suggestion.moves).split(' ').zip(1..) {
        let text: String = format!("{word} ");
        let place = Rect { x, width: text.len() as u16, ..line };
        if place.right() + MORE.len() as u16 > line.right() {
            return frame.render_widget(MORE, Rect { width: MORE.len() as u16, ..place });
        }
        let side: Side = if length % 2 == 1 { board.turn() } else { board.turn().other() };
        frame.render_widget(Span::styled(text, palette.style(Tone::Piece(side), Tone::Square(false))), place);
        targets.areas.push((place, Target::Suggestion(index, length)));
        x = place.right();
    }
}
