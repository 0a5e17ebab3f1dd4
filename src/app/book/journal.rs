//! The scores that a build has found so far, one `MOVES SCORE NODES` a line. Each is written as soon
//! as it is known, so a build that is killed carries on where it was. A shard's result is a journal too.
//! On a board other than 7x6, the first line names it.

use crate::Solver;
use crate::abi::Grid;
use crate::abi::layout::Shape;
use crate::app::saves::try_to_hold;
use crate::core::solver::question::Question;
use crate::core::text::quoted;
use crate::formats::book::{BookPosition, Line};
use indicatif::ProgressBar;
use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

/// No line is longer, so a file that is something else altogether is not read to its end.
const LONGEST_LINE: u64 = 64;
const HEADING: &str = "board ";

#[derive(Clone, Copy)]
pub struct Solved {
    pub score: i8,
    pub nodes: u64,
}

pub struct Journal<F: BookPosition> {
    file: File,
    empty_board: F,
    solved: HashMap<F::Key, Solved>,
}

impl<F: BookPosition> Journal<F> {
    pub fn open(path: &Path, empty_board: F) -> io::Result<Self> {
        let file: File = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        if !try_to_hold(&file) {
            return Err(io::Error::other("another build is using it"));
        }
        let mut journal = Self { file, empty_board, solved: HashMap::new() };
        let whole_lines: u64 = journal.read(journal.file.try_clone()?)?;
        journal.file.set_len(whole_lines)?;
        if let (0, Some(heading)) = (whole_lines, journal.heading()) {
            journal.file.write_all(format!("{heading}\n").as_bytes())?;
        }
        Ok(journal)
    }

    fn heading(&self) -> Option<String> {
        let grid: Grid = self.empty_board.to_grid();
        let Shape { width, height, connect } = grid.shape();
        grid.bitboards().is_none().then(|| format!("{HEADING}{width}x{height} connect {connect}"))
    }

    /// Takes in the scores of another journal, which is left as it is.
    pub fn merge(&mut self, path: &Path) -> io::Result<()> {
        self.read(File::open(path)?).map(drop)
    }

    /// Returns the bytes that were whole lines: a kill may have cut the last one short.
    fn read(&mut self, file: File) -> io::Result<u64> {
        let (mut reader, mut bytes, mut whole) = (BufReader::new(file), Vec::<u8>::new(), 0);
        for number in 1_u64.. {
            bytes.clear();
            let length: u64 = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64;
            if length < LONGEST_LINE && !bytes.ends_with(b"\n") {
                break;
            }
            whole += length;
            let text = String::from_utf8_lossy(&bytes);
            let given: Option<&str> = Some(text.trim()).filter(|text| text.starts_with(HEADING));
            if (number == 1 || given.is_some()) && given != self.heading().as_deref() {
                let begins: String = quoted(text.trim());
                return Err(io::Error::other(format!("it is not for this board: line {number} is {begins}")));
            }
            if text.trim().is_empty() || given.is_some() {
                continue;
            }
            let (line, solved) = parse(self.empty_board, &text)
                .ok_or_else(|| io::Error::other(format!("line {number} is not MOVES SCORE NODES")))?;
            let earlier: i8 = self.solved.entry(line.key).or_insert(solved).score;
            if earlier != solved.score {
                let score: i8 = solved.score;
                return Err(io::Error::other(format!(
                    "line {number} gives '{line}' the score {score}, but it already has {earlier}"
                )));
            }
        }
        Ok(whole)
    }

    pub fn len(&self) -> usize {
        self.solved.len()
    }

    pub fn get(&self, line: &Line<F>) -> Option<Solved> {
        self.solved.get(&line.key).copied()
    }

    /// Solves those of the positions that it lacks. Key order keeps the solver's table useful.
    pub fn complete(
        &mut self,
        lines: &[Line<F>],
        solver: &mut Solver,
        progress: &ProgressBar,
    ) -> io::Result<()> {
        let missing = lines.iter().filter(|line| self.get(line).is_none());
        let questions: Vec<(Line<F>, Question)> =
            missing.map(|&line| (line, Question::score_of(line.position.to_grid()))).collect();
        progress.set_length(lines.len() as u64);
        progress.set_position((lines.len() - questions.len()) as u64);
        progress.reset_eta();
        solver.solve_each(questions, |line: Line<F>, answer| {
            self.solved.insert(line.key, Solved { score: answer.score as i8, nodes: answer.nodes });
            progress.inc(1);
            self.file.write_all(format!("{line} {} {}\n", answer.score, answer.nodes).as_bytes())
        })
    }
}

fn parse<F: BookPosition>(empty_board: F, text: &str) -> Option<(Line<F>, Solved)> {
    let [moves, score, nodes] = text.trim_end().split(' ').collect::<Vec<&str>>()[..] else { return None };
    let score: i8 = score.parse().ok().filter(|&score| i32::from(score).abs() <= F::MAX_SCORE)?;
    Some((Line::parse(empty_board, moves)?, Solved { score, nodes: nodes.parse().ok()? }))
}
