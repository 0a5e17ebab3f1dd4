//! Makes a book with the solver. Each score goes into a journal as soon as it is known, so a
//! build that is killed carries on where it was.

use super::{Line, MAX_ENTRIES, Scores, children, encode};
use crate::abi::Bitboards;
use crate::abi::layout::{BOOK_MAX_STONES, COLUMNS, MAX_SCORE};
use crate::core::solver::question::Question;
use crate::{Position, Solver};
use indicatif::ProgressBar;
use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

pub struct Plan {
    /// The position that the book starts from.
    pub root: Line,
    /// Every position with up to this many stones is included.
    pub stones: usize,
    /// Past that, so are the children of each position whose search took this many nodes.
    pub slow_nodes: u64,
}

/// One line for each position solved: `MOVES SCORE NODES`.
pub struct Journal {
    file: File,
    solved: HashMap<u32, (i8, u64)>,
}

impl Journal {
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file: File = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        file.try_lock().map_err(|_| io::Error::other("another build is using it"))?;
        let mut text = String::new();
        file.read_to_string(&mut text)?;
        // A kill may have cut the last line short.
        let whole: &str = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        let mut solved: HashMap<u32, (i8, u64)> = HashMap::new();
        for (index, line) in whole.lines().enumerate() {
            let damaged = || io::Error::other(format!("line {} is not MOVES SCORE NODES", index + 1));
            solved.extend([Self::parse(line).ok_or_else(damaged)?]);
        }
        file.set_len(whole.len() as u64)?;
        Ok(Self { file, solved })
    }

    fn parse(line: &str) -> Option<(u32, (i8, u64))> {
        let [moves, score, nodes] = line.split(' ').collect::<Vec<&str>>()[..] else { return None };
        let position: Position = moves.parse().ok().filter(|_| moves.len() <= BOOK_MAX_STONES)?;
        let score: i8 = score.parse().ok().filter(|&score| i32::from(score).abs() <= MAX_SCORE)?;
        Some((position.0.book_key(), (score, nodes.parse().ok()?)))
    }

    pub fn len(&self) -> usize {
        self.solved.len()
    }

    /// Solves those of the positions that it lacks. Key order keeps the solver's table useful.
    fn complete(&mut self, lines: &[Line], solver: &mut Solver, progress: &ProgressBar) -> io::Result<()> {
        let missing = lines.iter().filter(|line| !self.solved.contains_key(&line.key()));
        let questions: Vec<(Line, Question)> =
            missing.map(|line| (line.clone(), Question::score_of(line.position))).collect();
        progress.set_length(lines.len() as u64);
        progress.set_position((lines.len() - questions.len()) as u64);
        progress.reset_eta();
        solver.solve_each(questions, |line: Line, answer| {
            self.solved.insert(line.key(), (answer.score as i8, answer.nodes));
            progress.inc(1);
            self.file.write_all(format!("{} {} {}\n", line.moves, answer.score, answer.nodes).as_bytes())
        })
    }
}

/// The book's file. `announce` hears the stones and the count of each round of positions.
pub fn build(
    plan: &Plan,
    journal: &mut Journal,
    solver: &mut Solver,
    progress: &ProgressBar,
    announce: impl Fn(usize, usize),
) -> io::Result<Vec<u8>> {
    let mut layers: Vec<Vec<Line>> = vec![vec![plan.root.clone()]];
    for _ in plan.root.position.stones()..plan.stones {
        layers.push(children(&layers[layers.len() - 1]));
    }
    let mut round: Vec<Line> = layers.pop().unwrap_or_default();
    let mut room: usize = MAX_ENTRIES.saturating_sub(layers.iter().map(Vec::len).sum());
    let mut scores = Scores::new();
    for stones in plan.stones..=BOOK_MAX_STONES {
        room =
            room.checked_sub(round.len()).ok_or_else(|| io::Error::other("the book would be over 2 MiB"))?;
        announce(stones, round.len());
        journal.complete(&round, solver, progress)?;
        scores.extend(round.iter().map(|line| (line.key(), journal.solved[&line.key()].0)));

        let nodes = |line: &Line| journal.solved[&line.key()].1;
        round.retain(|line| stones < BOOK_MAX_STONES && nodes(line) >= plan.slow_nodes);
        round.sort_by_key(|line| std::cmp::Reverse(nodes(line)));
        round = children(round.iter().take(room / COLUMNS));
        if round.is_empty() {
            break;
        }
    }

    // The shallower positions follow from their children.
    for line in layers.iter().rev().flatten() {
        let mut look_up =
            |child: Bitboards, _: i32, _: i32| scores.get(&child.book_key()).map(|&score| i32::from(score));
        let columns =
            line.position.0.column_scores(MAX_SCORE, &mut look_up).expect("every child is in the book");
        scores.insert(line.key(), columns.overall as i8);
    }
    Ok(encode(&scores))
}
