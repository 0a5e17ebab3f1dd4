//! How long a player waits for `perfect`, and for the seven-column analysis, over whole games.
//! Each game starts with empty tables, as it does for a player.

use super::{Outcome, PROGRAM, timed};
use connect4::{Position, Solver};
use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

const OPPONENTS: [&str; 6] = ["random", "basic", "medium", "hard", "expert", "perfect"];

struct Engine(Child, BufReader<ChildStdout>);

impl Engine {
    fn start(level: &str, seed: usize) -> Result<Self, Box<dyn Error>> {
        let mut command = Command::new(PROGRAM);
        command.args(["engine", "--level", level, "--seed", &seed.to_string()]);
        let mut child: Child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(child.stdout.take().ok_or("no output")?);
        let mut engine = Self(child, output);
        engine.ask("isready", "readyok")?;
        Ok(engine)
    }

    fn ask(&mut self, commands: &str, reply: &str) -> Result<String, Box<dyn Error>> {
        writeln!(self.0.stdin.as_ref().ok_or("no input")?, "{commands}")?;
        let mut lines = (&mut self.1).lines().map_while(Result::ok);
        Ok(lines.find_map(|line| Some(line.strip_prefix(reply)?.to_owned())).ok_or("the engine ended")?)
    }
}

pub fn measure(games: usize) -> Outcome {
    let [mut answers, mut analyses]: [Vec<Duration>; 2] = Default::default();
    for game in 0..games {
        let mut engines: [Engine; 2] =
            [Engine::start("perfect", game)?, Engine::start(OPPONENTS[game / 2 % OPPONENTS.len()], game)?];
        let (mut solver, mut position, mut moves) = (Solver::new()?, Position::new(), String::new());
        while !position.is_over() {
            let mover: usize = (game + position.stones()) % 2;
            let (column, time) =
                timed(|| engines[mover].ask(&format!("position startpos moves{moves}\ngo"), "bestmove "));
            if mover == 0 {
                answers.push(time);
            } else {
                let (scores, time) = timed(|| solver.analyze(&position));
                analyses.push(scores.map(|_| time)?);
            }
            let column: usize = column?.parse()?;
            position = position.play(column - 1)?;
            moves += &format!(" {column}");
        }
        for Engine(mut child, _) in engines {
            child.wait()?;
        }
    }
    for (name, mut times) in [("perfect", answers), ("analysis", analyses)] {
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
    }
    Ok(())
}
