//! How long a player waits for `perfect`, and for the seven-column analysis, over whole games.
//! Each game starts with empty tables, as it does for a player.

use super::program::{Program, scores_in};
use super::{COLUMNS, Outcome, timed};
use connect4::Position;
use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

const OPPONENTS: [&str; 6] = ["random", "basic", "medium", "hard", "expert", "perfect"];
/// Needs no search, so its answer shows only that the program has started.
const WARM_UP: &str = "521672333317473224536775225464456641571";

struct Conversation(Child, BufReader<ChildStdout>);

impl Conversation {
    fn start(program: &Program, greeting: &str, reply: &str) -> Result<Self, Box<dyn Error>> {
        let mut child: Child = program.command().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(child.stdout.take().ok_or("no output")?);
        let mut conversation = Self(child, output);
        conversation.ask(greeting, reply)?;
        Ok(conversation)
    }

    /// The rest of the first line that starts with `reply`.
    fn ask(&mut self, lines: &str, reply: &str) -> Result<String, Box<dyn Error>> {
        self.0.stdin.as_ref().ok_or("no input")?.write_all(format!("{lines}\n").as_bytes())?;
        let mut lines = (&mut self.1).lines().map_while(Result::ok);
        Ok(lines.find_map(|line| Some(line.strip_prefix(reply)?.to_owned())).ok_or("the program ended")?)
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

pub fn measure(games: usize, rival: Option<&Program>) -> Outcome {
    let [mut answers, mut ours, mut theirs]: [Vec<Duration>; 3] = Default::default();
    for game in 0..games {
        let positions: Vec<String> = play(game, &mut answers)?;
        let scores: Vec<Vec<i32>> = analyse(&Program::ours(&["solve", "--analyze"]), &positions, &mut ours)?;
        if let Some(rival) = rival
            && analyse(rival, &positions, &mut theirs)? != scores
        {
            return Err(format!("the solvers disagree in the game {}", positions[positions.len() - 1]).into());
        }
    }
    report("perfect", answers);
    let ours: Duration = report("analysis", ours);
    if rival.is_some() {
        println!(
            "at the 99th percentile: {:.2}x",
            report("the rival's analysis", theirs).div_duration_f64(ours)
        );
    }
    Ok(())
}

/// Times `perfect` through one game. Returns the positions in which its opponent was to move.
fn play(game: usize, times: &mut Vec<Duration>) -> Result<Vec<String>, Box<dyn Error>> {
    let engine = |level: &str| {
        Conversation::start(
            &Program::ours(&["engine", "--level", level, "--seed", &game.to_string()]),
            "isready",
            "readyok",
        )
    };
    let mut engines: [Conversation; 2] = [engine("perfect")?, engine(OPPONENTS[game / 2 % OPPONENTS.len()])?];
    let (mut position, mut moves, mut positions) = (Position::new(), String::new(), Vec::<String>::new());
    while !position.is_over() {
        let mover: usize = (game + position.stones()) % 2;
        let (column, time) =
            timed(|| engines[mover].ask(&format!("position startpos moves{moves}\ngo"), "bestmove "));
        if mover == 0 {
            times.push(time)
        } else {
            positions.push(moves.replace(' ', ""))
        }
        let column: usize = column?.parse()?;
        position = position.play(column - 1)?;
        moves += &format!(" {column}");
    }
    Ok(positions)
}

fn analyse(
    program: &Program,
    positions: &[String],
    times: &mut Vec<Duration>,
) -> Result<Vec<Vec<i32>>, Box<dyn Error>> {
    let mut solver = Conversation::start(program, WARM_UP, "")?;
    let scores = positions.iter().map(|moves| {
        let (answer, time) = timed(|| solver.ask(moves, ""));
        times.push(time);
        Ok(scores_in(&answer?, moves, COLUMNS)
            .ok_or_else(|| format!("the answer to '{moves}' is not seven scores"))?)
    });
    scores.collect()
}

/// Returns the 99th percentile.
fn report(name: &str, mut times: Vec<Duration>) -> Duration {
    times.sort();
    let at = |percent: usize| {
        times.get((times.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or_default()
    };
    println!(
        "{name}, {} positions: median {:.1?}, 99th percentile {:.1?}, worst {:.1?}",
        times.len(),
        at(50),
        at(99),
        at(100)
    );
    at(99)
}
