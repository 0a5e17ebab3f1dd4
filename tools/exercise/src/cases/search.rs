//! The searches of the solver's track, beside the same searches as the tasks describe them.

use super::bitboards::on_bitboards;
use super::positions::{Position, quiet_move};
use super::{Case, Judgement, Material, Suite, same};
use crate::char_board::Variation;
use crate::layout::{Bitboards, CELLS};
use crate::protocol::Reply;
use crate::reference::{PLAYING, Reference};
use crate::tasks::Track::Solver;

const TABLE_SIZE: usize = 8191;
const WIDEST: i32 = CELLS as i32 / 2;
/// Where the counter starts, so that an addition of the wrong width shows.
const NODES_BEFORE: u64 = u32::MAX as u64;
const MOST_NODES: u64 = 20_000;

#[derive(Default)]
struct Search {
    prunes: bool,
    /// Keys and upper bounds. Empty for a search without one.
    table: Vec<(u64, i32)>,
    nodes: u64,
}

fn has_four(stones: u64) -> bool {
    [1, 7, 8, 9].into_iter().any(|step| (0..4).fold(u64::MAX, |line, n| line & stones >> (n * step)) != 0)
}

impl Search {
    fn pruning(table_size: usize) -> Self {
        Self { prunes: true, table: vec![(0, 0); table_size], nodes: 0 }
    }

    /// Worthless once the nodes have passed `MOST_NODES`.
    fn score(&mut self, mine: u64, theirs: u64, mut alpha: i32, mut beta: i32) -> i32 {
        self.nodes += 1;
        let filled: u64 = mine | theirs;
        let cells = [3, 2, 4, 1, 5, 0, 6]
            .map(|column| (((filled >> (8 * column) & 0x3f) + 1) & 0x3f) << (8 * column));
        if filled.count_ones() as usize == CELLS || self.nodes > MOST_NODES {
            return 0;
        } else if cells.iter().any(|&cell| has_four(mine | cell)) {
            return (CELLS as i32 + 1 - filled.count_ones() as i32) / 2;
        }
        let (key, entry) = (mine + filled, (mine + filled) as usize % TABLE_SIZE);
        if let Some(&(_, bound)) = self.table.get(entry).filter(|(stored, _)| *stored == key) {
            beta = beta.min(bound);
            if beta <= alpha {
                return beta;
            }
        }
        for cell in cells.into_iter().filter(|&cell| cell != 0) {
            let window: [i32; 2] = if self.prunes { [-beta, -alpha] } else { [-WIDEST, WIDEST] };
            alpha = alpha.max(-self.score(theirs, mine | cell, window[0], window[1]));
            if alpha >= beta {
                return alpha;
            }
        }
        if let Some(stored) = self.table.get_mut(entry) {
            *stored = (key, alpha);
        }
        alpha
    }

    /// The score and the nodes, if those are not too many.
    fn run(mut self, position: &Position, [alpha, beta]: [i32; 2]) -> Option<(i32, u64)> {
        let Bitboards { mine, theirs } = position.bitboards();
        let score: i32 = self.score(mine, theirs, alpha, beta);
        (self.nodes <= MOST_NODES).then_some((score, self.nodes))
    }
}

/// Positions of quiet games with each number of stones, the fullest first.
fn endings(material: &Material, fewest_stones: usize) -> Vec<Position> {
    let (mut random, mut positions) = (material.random(), Vec::new());
    for stones in (fewest_stones..=CELLS).rev().flat_map(|stones| [stones; 4]) {
        let mut position = Position::empty(Variation::STANDARD);
        while position.game.plies < stones
            || position.game.outcome != PLAYING && position.game.outcome != crate::reference::DRAWN
        {
            position = match quiet_move(&position.game, &mut random) {
                Some(column) => position.after(column),
                None => Position::empty(Variation::STANDARD),
            };
        }
        positions.push(position);
    }
    // Quiet games seldom offer a win at once.
    let can_win = |position: &&Position| !position.game.winning_moves(position.game.mover()).is_empty();
    positions.splice(4..4, material.unfinished(Solver).filter(can_win).step_by(40).cloned());
    positions
}

fn nodes_counted(reply: &Reply) -> Judgement {
    match u64::from_le_bytes(reply.buffers[0].as_chunks().0[0]) {
        NODES_BEFORE => Err("did not add to *nodes".into()),
        after if after < NODES_BEFORE => {
            Err(format!("left *nodes as {after:#x}, but it was {NODES_BEFORE:#x} before. It is a qword"))
        }
        after => Ok(after - NODES_BEFORE),
    }
}

fn with_counter(case: Case) -> Case {
    case.with_buffer("nodes", 8, NODES_BEFORE.to_le_bytes().into())
}

pub fn count_positions(material: &Material) -> Suite {
    fn ways(game: &Reference, depth: u32) -> u64 {
        if depth == 0 {
            1
        } else {
            game.legal_moves().into_iter().map(|column| ways(&game.after(column), depth - 1)).sum()
        }
    }
    let cases = [(0, 500), (1, 100), (2, 50), (3, 100), (4, 300)].into_iter().flat_map(|(depth, step)| {
        material.unfinished(Solver).step_by(step).map(move |position| {
            let expected: u64 = ways(&position.game, depth);
            let case: Case = on_bitboards(position, &format!("depth {depth}, ")).with(depth);
            case.judged(move |_, reply| same("returned", reply.rax, expected))
        })
    });
    Suite::of(cases)
}

pub fn negamax(material: &Material) -> Suite {
    let (mut cases, mut total) = (Vec::new(), 0);
    for position in endings(material, 30) {
        let Some((score, nodes)) = Search::default().run(&position, [-WIDEST, WIDEST]) else { continue };
        total += nodes;
        cases.push(with_counter(on_bitboards(&position, "")).judged(move |_, reply| {
            same("returned", reply.rax as i32, score)?;
            same("counted its nodes as", nodes_counted(reply)?, nodes).and(Ok(nodes))
        }));
    }
    Suite { reference_nodes: Some(total), ..Suite::of(cases) }
}

fn within_window(found: i32, score: i32, [alpha, beta]: [i32; 2]) -> Judgement {
    let (least, most) = match score {
        _ if score <= alpha => (score, alpha),
        _ if score >= beta => (beta, score),
        _ => return same("returned", found, score),
    };
    let fault =
        || format!("returned {found}, but the score is {score}, so the answer is from {least} to {most}");
    (least..=most).contains(&found).then_some(0).ok_or_else(fault)
}

fn pruned(material: &Material, table_size: usize) -> Suite {
    let (mut cases, mut random, mut total, mut without_table) = (Vec::new(), material.random(), 0, 0);
    for position in endings(material, 20) {
        let Some((score, _)) = Search::pruning(0).run(&position, [-WIDEST, WIDEST]) else { continue };
        let near: i32 = score + random.i32(-3..=2);
        for window @ [alpha, beta] in [[-WIDEST, WIDEST], [near, near + random.i32(1..=3)]] {
            let nodes_with =
                |size: usize| Search::pruning(size).run(&position, window).map(|(_, nodes)| nodes);
            let (Some(plain), Some(nodes)) = (nodes_with(0), nodes_with(table_size)) else { continue };
            (total, without_table) = (total + nodes, without_table + plain);
            let mut case: Case = with_counter(
                on_bitboards(&position, &format!("alpha {alpha}, beta {beta}, ")).with(alpha).with(beta),
            );
            if table_size > 0 {
                case = case.with_buffer("table", 8, vec![0; 8 * table_size]);
            }
            cases.push(case.judged(move |_, reply| {
                within_window(reply.rax as i32, score, window)?;
                // A search of another design may do worse on one board, but not by this much.
                match nodes_counted(reply)? {
                    visited if visited > 4 * plain + 1000 => Err(format!(
                        "visited {visited} nodes, but with pruning and the task's order {plain} are enough"
                    )),
                    visited => Ok(visited),
                }
            }));
        }
    }
    let (limit, last) =
        (if table_size > 0 { (total + without_table) / 2 } else { total * 3 / 2 }, cases.len() - 1);
    let overall = move |nodes: &[u64]| match nodes.iter().sum::<u64>() {
        visited if visited > limit => {
            let fault = format!(
                "has every score right, but visited {visited} nodes in all. The task's way takes {total}, and {limit} would pass"
            );
            Err((last, fault))
        }
        _ => Ok(()),
    };
    Suite { reference_nodes: Some(total), overall: Some(Box::new(overall)), ..Suite::of(cases) }
}

pub fn alpha_beta(material: &Material) -> Suite {
    pruned(material, 0)
}

pub fn transposition_table(material: &Material) -> Suite {
    pruned(material, TABLE_SIZE)
}
