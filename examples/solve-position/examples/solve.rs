//! A crate of its own that uses the connect4 library: `cargo run --example solve 4455`.

use connect4::{Error, Position, Solver};

fn main() -> Result<(), Error> {
    let position: Position = std::env::args().nth(1).unwrap_or_default().parse()?;
    let mut solver = Solver::new()?;
    println!("score {}", solver.solve(&position)?);
    for (index, score) in solver.analyze(&position)?.into_iter().enumerate() {
        match score {
            Some(score) => println!("column {}: {score}", index + 1),
            None => println!("column {}: full", index + 1),
        }
    }
    Ok(())
}
