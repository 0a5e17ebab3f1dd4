//! The moves of the analysis board: the main line in pairs, with each side line beneath the move
//! that it replaces, and the side lines of those in brackets.

use super::panel::{MOVE_WIDTH, NUMBER_WIDTH};
use super::{Target, Targets};
use crate::app::study::tree::{Node, NodeId, ROOT, Tree};
use crate::core::verdict::Mark;
use crate::frontends::tui::Palette;
use crate::frontends::tui::analysis::AnalysisPage;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

/// Of a side line's moves.
const INDENT: u16 = NUMBER_WIDTH + 2;

/// Text at a distance from the left edge, and the move that it is, if any.
struct Word {
    x: u16,
    text: String,
    node: Option<NodeId>,
}

pub fn mark_sign(node: &Node) -> &'static str {
    match node.mark() {
        Some(Mark::Mistake) => "??",
        Some(Mark::Slower) if node.is_miss() => "?",
        Some(Mark::Slower) => "?!",
        Some(Mark::Best) | None => "",
    }
}

fn move_text(node: &Node) -> String {
    node.board.move_text(node.choice) + mark_sign(node)
}

/// The moves that were tried in place of this one, if it is the first of them.
fn alternatives(tree: &Tree, node: NodeId) -> &[NodeId] {
    let tried: &[NodeId] = tree[node].parent.map_or(&[], |parent| &tree[parent].children);
    tried.strip_prefix(&[node]).unwrap_or_default()
}

/// A move has its number at the start of a line, and after a bracket.
fn side_line(tree: &Tree, first: NodeId) -> Vec<(String, NodeId)> {
    let (mut words, mut needs_number): (Vec<(String, NodeId)>, bool) = (Vec::new(), true);
    for node in tree.onwards(first) {
        let number: String =
            if needs_number { format!("{}. ", tree[node].board.plies()) } else { String::new() };
        words.push((number + &move_text(&tree[node]), node));
        needs_number = !alternatives(tree, node).is_empty();
        for &other in alternatives(tree, node) {
            let start: usize = words.len();
            words.extend(side_line(tree, other));
            words[start].0.insert(0, '(');
            words.last_mut().expect("a line has a move").0.push(')');
        }
    }
    words
}

fn rows(tree: &Tree, width: u16, palette: &Palette) -> Vec<Vec<Word>> {
    let main: Vec<NodeId> = tree.onwards(ROOT).skip(1).collect();
    let pair_of = |node: NodeId| (tree[node].board.plies() - 1) / 2;
    let mut rows: Vec<Vec<Word>> = Vec::new();
    for pair in main.chunk_by(|&one, &next| pair_of(one) == pair_of(next)) {
        let mut row: Vec<Word> =
            vec![Word { x: 0, text: format!("{:>4}.", 2 * pair_of(pair[0]) + 1), node: None }];
        row.extend(pair.iter().map(|&node| Word {
            x: NUMBER_WIDTH + (tree[node].board.plies() as u16 - 1) % 2 * MOVE_WIDTH,
            text: format!(" {} ", move_text(&tree[node])),
            node: Some(node),
        }));
        rows.push(row);
        for &first in pair.iter().flat_map(|&node| alternatives(tree, node)) {
            let mut row: Vec<Word> =
                vec![Word { x: INDENT - 2, text: palette.symbol("└", "`").into(), node: None }];
            let mut x: u16 = INDENT;
            for (text, node) in side_line(tree, first) {
                let length: u16 = text.len() as u16;
                if x > INDENT && x + length > width {
                    rows.push(std::mem::take(&mut row));
                    x = INDENT;
                }
                row.push(Word { x, text, node: Some(node) });
                x += length + 1;
            }
            rows.push(row);
        }
    }
    rows
}

/// As many rows as fit, around the move under discussion.
pub fn draw(
    frame: &mut Frame,
    area: Rect,
    analysis: &AnalysisPage,
    palette: &Palette,
    targets: &mut Targets,
) {
    let rows: Vec<Vec<Word>> = rows(&analysis.tree, area.width, palette);
    let in_view: Option<NodeId> = analysis.subject().or(Some(analysis.line[analysis.at]));
    let present: usize = rows.iter().position(|row| row.iter().any(|word| word.node == in_view)).unwrap_or(0);
    let room: usize = area.height.into();
    let end: usize = (present + 1 + room / 2).max(room).min(rows.len());
    for (row, line) in rows[end.saturating_sub(room)..end].iter().zip(area.rows()) {
        for Word { x, text, node } in row {
            let place: Rect = Rect { x: line.x + x, width: text.len() as u16, ..line }.intersection(line);
            let style = node.and_then(|node| palette.sign(mark_sign(&analysis.tree[node])));
            let span = Span::styled(text, style.unwrap_or_default());
            let is_subject: bool = node.is_some() && *node == analysis.subject();
            frame.render_widget(if is_subject { span.bold().reversed() } else { span }, place);
            targets.areas.extend(node.map(|node| (place, Target::Node(node))));
        }
    }
}
