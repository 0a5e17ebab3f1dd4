//! Seating the players of a session, and replaying it.

use crate::abi::layout::Grading;
use crate::abi::{Aid, Board, Name, Scorer, Seat, Session, Side};

impl Aid {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hints => "hints",
            Self::Undo => "undo",
            Self::Level => "level changed",
            Self::Position => "set position",
        }
    }

    /// Such as "hints, undo".
    pub fn list(aids: &[Self]) -> String {
        aids.iter().copied().map(Self::name).collect::<Vec<&str>>().join(", ")
    }

    pub fn listed_in(list: &str) -> Vec<Self> {
        Self::ALL.into_iter().filter(|aid| list.split(',').any(|name| name.trim() == aid.name())).collect()
    }
}

impl Session {
    /// Seats X and O. Fails, listing the levels that exist, if the board lacks one.
    pub fn set_seats(&mut self, seats: [Seat; 2]) -> Result<(), String> {
        for seat in &seats {
            if let Seat::Computer(level) = seat {
                self.board().check_level(*level)?;
            }
        }
        let computers_only: bool = seats.iter().all(|seat| matches!(seat, Seat::Computer(_)));
        for (side, seat) in Side::BOTH.into_iter().zip(seats) {
            match seat {
                Seat::Person(name) if name.is_empty() => self.set_seat(side, None, ""),
                Seat::Person(name) => self.set_seat(side, None, &Name::clean(name.as_bytes()).text),
                Seat::Computer(level) if computers_only => {
                    self.set_seat(side, Some(level), &format!("Computer {}", side as usize + 1))
                }
                Seat::Computer(level) => self.set_seat(side, Some(level), "Computer"),
            }
        }
        Ok(())
    }

    pub fn is_computer(&self, side: Side) -> bool {
        matches!(self.seat(side), Seat::Computer(_))
    }

    /// The person's side, in a game between one person and the computer.
    pub fn persons_side(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| !self.is_computer(side) && self.is_computer(side.other()))
    }

    /// The grading of each ply that is wanted, from the last to the first, which is the quickest order.
    /// None if it was cancelled. The board has a grid.
    pub fn gradings(
        &self,
        wanted: impl Fn(usize) -> bool,
        scorer: &mut dyn Scorer,
    ) -> Option<Vec<(usize, Grading)>> {
        let (boards, mut gradings): (Vec<Board>, Vec<(usize, Grading)>) = (self.boards(), Vec::new());
        for ply in (0..self.moves().len()).rev().filter(|&ply| wanted(ply)) {
            let reply = gradings.last().filter(|(later, _)| *later == ply + 1).map(|(_, grading)| grading);
            gradings.push((ply, boards[ply].grade(self.moves()[ply], reply, scorer)?));
        }
        Some(gradings)
    }

    /// The board before each move, and after the last.
    pub fn boards(&self) -> Vec<Board> {
        let mut boards: Vec<Board> = vec![self.start()];
        for &choice in self.moves() {
            boards.push(boards[boards.len() - 1].after(choice).expect("a session's moves are legal"));
        }
        boards
    }
}
