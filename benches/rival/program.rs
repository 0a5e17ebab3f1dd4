//! Times a program that reads and writes `solve`'s lines.

use super::timed;
use std::error::Error;
use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::time::Duration;

/// A program and its arguments.
#[derive(Clone)]
pub struct Program(Vec<String>);

pub struct Run {
    /// Less what the program takes to start and stop with no input.
    pub time: Duration,
    /// For each position, its one score or its seven.
    pub scores: Vec<Vec<i32>>,
}

impl FromStr for Program {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        shlex::split(text)
            .filter(|words| !words.is_empty())
            .map(Self)
            .ok_or("expected a program, with any quotes closed")
    }
}

impl Program {
    /// This build, with these arguments.
    pub fn ours(arguments: &[&str]) -> Self {
        Self([env!("CARGO_BIN_EXE_connect4")].iter().chain(arguments).map(|&word| word.into()).collect())
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]);
        command
    }

    pub fn run(&self, lines: &[String], scores_each: usize) -> Result<Run, Box<dyn Error>> {
        let (_, start_up) = self.output(&[])?;
        let (output, time) = self.output(lines)?;
        let answers: Vec<&str> = output.lines().collect();
        if answers.len() != lines.len() {
            return Err(
                format!("{} gave {} lines for {} positions", self.0[0], answers.len(), lines.len()).into()
            );
        }
        let scores = lines.iter().zip(answers).map(|(moves, answer)| {
            scores_in(answer, moves, scores_each).ok_or_else(|| {
                format!(
                    "{} answered '{moves}' with {answer:?}, not the moves and {scores_each} scores",
                    self.0[0]
                )
            })
        });
        Ok(Run { time: time.saturating_sub(start_up), scores: scores.collect::<Result<_, _>>()? })
    }

    fn output(&self, lines: &[String]) -> Result<(String, Duration), Box<dyn Error>> {
        let [input, output] = [tempfile::NamedTempFile::new()?, tempfile::NamedTempFile::new()?];
        fs::write(&input, lines.iter().flat_map(|line| [line, "\n"]).collect::<String>())?;
        let mut command: Command = self.command();
        command.stdin(File::open(&input)?).stdout(File::create(&output)?).stderr(Stdio::inherit());
        let (status, time) = timed(|| command.status());
        match status.map_err(|error| format!("cannot start {}: {error}", self.0[0]))? {
            status if status.success() => Ok((fs::read_to_string(&output)?, time)),
            status => Err(format!("{} failed with {status}", self.0[0]).into()),
        }
    }
}

/// Anything after the scores, such as a count of nodes, is passed over.
pub fn scores_in(answer: &str, moves: &str, count: usize) -> Option<Vec<i32>> {
    let fields = answer.strip_prefix(moves)?.strip_prefix(char::is_whitespace)?.split_whitespace();
    let scores: Vec<i32> = fields.take(count).map_while(|field| field.parse().ok()).collect();
    (scores.len() == count).then_some(scores)
}
