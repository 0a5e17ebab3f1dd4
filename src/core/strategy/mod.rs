//! Strategies that hold against every defence; `docs/strategy.md` has the rule and the formats.

pub mod growth;
#[cfg(feature = "json")]
mod json;
pub mod packed;
mod search;

use crate::abi::layout::WORD_BITS;
use crate::abi::{Board, Breach, Game, Grid, Listing, Map, MappedMove, Session, Side, Trail, find_breach};
use crate::{AnyPosition, Error, Player};
use std::collections::{HashMap, HashSet, VecDeque};
use std::fmt;

const NO_MOVES: &str = "no moves are known that lead to this board";

/// What one side plays from a position on, whatever the other does: a tree of positions, each with a
/// move, whose branches end in maps. It comes from [`Solver::strategy`](crate::Solver::strategy).
///
/// ```
/// use connect4::{Player, Solver};
///
/// let mut moves: Vec<usize> = "4643444456667555652".bytes().map(|digit| (digit - b'1').into()).collect();
/// let strategy = Solver::new()?.strategy(&"4643444456667555652".parse()?)?;
/// assert_eq!((strategy.side(), strategy.wins(), strategy.positions()), (Player::O, true, 1));
/// assert!(strategy.verify()?.is_none());
///
/// moves.extend([strategy.advise(&moves).unwrap().column, 0]);
/// assert!(strategy.advise(&moves).unwrap().map.is_some());
/// # Ok::<(), connect4::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Strategy {
    start: Trail,
    side: Side,
    must_win: bool,
    listings: Vec<Listing>,
    /// By the key that a position shares with its mirror image.
    numbers: HashMap<u128, usize>,
}

/// What a [`Strategy`] says in one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The column to play, from 0.
    pub column: usize,
    /// The map that holds once it is played, if the strategy has come to one: a text for each row,
    /// top first, with `X`, `O` or a digit for each cell.
    pub map: Option<Vec<String>>,
    /// Whether that map is the mirror image of a listed one, so that ties go to the rightmost cell.
    pub mirrored: bool,
}

/// How a [`Strategy`] fails. It displays as a sentence that names the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    breach: Breach,
    side: Side,
    game: Trail,
}

impl Strategy {
    /// Each listing is the owner's, and has a legal move.
    fn new(start: Trail, side: Side, must_win: bool, listings: Vec<Listing>) -> Self {
        let keys = listings.iter().map(|listing| listing.trail.position().book_key());
        Self { start, side, must_win, numbers: keys.zip(0..).collect(), listings }
    }

    #[doc(hidden)]
    pub fn trail(&self) -> Trail {
        self.start
    }

    #[doc(hidden)]
    pub fn owner(&self) -> Side {
        self.side
    }

    #[doc(hidden)]
    pub fn listings(&self) -> &[Listing] {
        &self.listings
    }

    /// The strategy that is one move and one map, which were found for this start.
    pub(crate) fn of_one_map(start: Trail, found: &MappedMove) -> Option<Self> {
        let listing = Listing { trail: start, play: found.column()?, map: Some(found.map()) };
        Some(Self::new(start, found.side(), found.wins(), vec![listing]))
    }

    /// The positions that can arise from a start, the nearest first, if `source` says what to play.
    /// Each is reached from that start, unless it has a map that is drawn the other way round.
    fn gathered(start: Trail, side: Side, must_win: bool, source: impl Fn(&Grid) -> Option<Listing>) -> Self {
        let (mut listings, mut seen) = (Vec::<Listing>::new(), HashSet::<u128>::new());
        let mut waiting: VecDeque<Trail> = first_turns(start, side).into();
        while let Some(trail) = waiting.pop_front() {
            let position: Grid = trail.position();
            if !seen.insert(position.book_key()) {
                continue;
            }
            let listing: Option<Listing> = source(&position).map(|listing| listing.reached_by(trail));
            listings.extend(listing);
            let play: Option<usize> = match listing {
                Some(Listing { map: Some(_), .. }) => None,
                Some(Listing { play, .. }) => Some(play),
                None => position.blocking_column(),
            };
            waiting.extend(play.and_then(|play| trail.then(play)).into_iter().flat_map(open_replies));
        }
        Self::new(start, side, must_win, listings)
    }

    /// The first player's win from the empty 7x6 board, which is built in.
    pub fn whole_game() -> &'static Self {
        &packed::BUILT_IN
    }

    /// Whose strategy it is.
    pub fn side(&self) -> Player {
        [Player::X, Player::O][self.side as usize]
    }

    /// Whether it wins. If not, it draws at least.
    pub fn wins(&self) -> bool {
        self.must_win
    }

    /// The columns of a game that leads to the position where it starts.
    pub fn start_moves(&self) -> Vec<usize> {
        self.start.columns().collect()
    }

    /// How many positions it lists. Each also stands for its mirror image.
    pub fn positions(&self) -> usize {
        self.listings.len()
    }

    /// How many of those can arise from a game that has not come to a map.
    #[doc(hidden)]
    pub fn positions_after(&self, start: Trail) -> usize {
        Self::gathered(start, self.side, self.must_win, |position| self.listing(position)).positions()
    }

    /// What to play after these columns, counted from 0 and played from the empty board. `None` if
    /// it is not the owner's turn in a game that goes on, or the owner has left the strategy.
    pub fn advise(&self, moves: &[usize]) -> Option<Advice> {
        let mut trail: Trail = self.start.replaced_by([])?;
        let mut map: Option<(Map, bool)> = None;
        for &played in moves {
            if trail.position().to_move() == self.side && !trail.is_over() {
                let column: Option<usize> = self.column_in(&trail.position(), &mut map);
                map = map.filter(|_| column == Some(played));
            }
            trail = trail.then(played)?;
        }
        let position: Grid =
            Some(trail.position()).filter(|at| at.to_move() == self.side && !trail.is_over())?;
        let column: usize = self.column_in(&position, &mut map)?;
        let after: Grid = position.after(column)?;
        let rows = |(map, mirrored): (Map, bool)| map.rows_on(&after, mirrored);
        Some(Advice { column, map: map.map(rows), mirrored: map.is_some_and(|(_, mirrored)| mirrored) })
    }

    /// The owner's move, given the map that it is following and whether that is in a mirror. It
    /// takes up a map if the position has one.
    fn column_in(&self, position: &Grid, following: &mut Option<(Map, bool)>) -> Option<usize> {
        let opposite = |column: usize| position.width() - 1 - column;
        match (*following, self.listing(position)) {
            (Some((map, false)), _) => Some(map.column_in(position)),
            (Some((map, true)), _) => Some(opposite(map.column_in(&position.mirrored()))),
            (None, Some(listing)) if position.winning_column().is_none() => {
                let mirrored: bool = listing.trail.position() != *position;
                *following = listing.map.map(|map| (map, mirrored));
                Some(if mirrored { opposite(listing.play) } else { listing.play })
            }
            _ => position.winning_column().or(position.blocking_column()),
        }
    }

    fn listing(&self, position: &Grid) -> Option<Listing> {
        let number = self
            .numbers
            .get(&position.book_key())
            .filter(|_| position.shape() == self.start.position().shape());
        number.map(|&number| self.listings[number])
    }

    /// Plays it against every defence, without a solver. `None` says that it holds.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn verify(&self) -> Result<Option<Refutation>, Error> {
        self.verify_counting(|| ())
    }

    /// The same, with a call after each position.
    #[doc(hidden)]
    pub fn verify_counting(&self, progress: impl FnMut()) -> Result<Option<Refutation>, Error> {
        let owner_starts: bool = self.start.position().to_move() == self.side;
        let found = find_breach(self.start, owner_starts, self.must_win, &self.listings, progress);
        Ok(found.map_err(no_room)?.map(|(breach, game)| Refutation { breach, side: self.side, game }))
    }
}

fn no_room(cause: std::io::Error) -> Error {
    Error::OutOfMemory(std::io::Error::new(cause.kind(), "the strategy"))
}

/// The games after each reply that neither ends the game nor loses at once.
fn open_replies(trail: Trail) -> impl Iterator<Item = Trail> {
    let replies = trail.position().sound_columns().filter_map(move |column| trail.then(column));
    replies.filter(|reply| !reply.is_over())
}

/// Where a side is first to move, from a start.
fn first_turns(start: Trail, side: Side) -> Vec<Trail> {
    if start.position().to_move() == side { vec![start] } else { open_replies(start).collect() }
}

impl Listing {
    /// The same, as a game to its position or to the mirror image of that reaches it.
    fn reached_by(self, trail: Trail) -> Self {
        match self.map {
            _ if self.trail.position() == trail.position() => Self { trail, ..self },
            Some(_) => Self { trail: trail.mirrored(), ..self },
            None => Self { trail, play: trail.position().width() - 1 - self.play, map: None },
        }
    }
}

impl Map {
    /// A text for each row, top first, with `X`, `O` or a digit for each cell.
    pub fn rows(&self) -> Vec<String> {
        self.rows_on(&self.position(), false)
    }

    /// The same beneath the stones of a later position.
    fn rows_on(&self, position: &Grid, mirrored: bool) -> Vec<String> {
        let width: usize = position.width();
        let cell = |column: usize, row: usize| {
            let digit: Option<u8> = self.digit(if mirrored { width - 1 - column } else { column }, row);
            position.owner(column, row).map_or(char::from(b'0' + digit.unwrap_or(0)), Side::letter)
        };
        (0..position.height()).rev().map(|row| (0..width).map(|column| cell(column, row)).collect()).collect()
    }
}

impl Trail {
    /// The start of a game on a board of this size. Fails, naming the limit, if that has no maps.
    pub fn on(board: &Board) -> Result<Self, String> {
        let empty: Option<Grid> = Board::new(board.game(), board.shape())?.grid();
        let (width, height): (usize, usize) = (board.width(), board.height());
        match empty.filter(|empty| empty.shape().has_maps()) {
            Some(empty) => Ok(Self::new(empty)),
            None if !board.game().has_themes() => Err("there are strategies only in Connect Four".into()),
            None => Err(format!(
                "{width}x{height} is too large for a strategy: width x (height + 1) is {}, and the limit is {WORD_BITS}",
                width * (height + 1)
            )),
        }
    }

    /// The moves of a game that began on an empty board.
    pub fn of(game: &Session) -> Result<Self, String> {
        let trail: Option<Self> =
            Self::on(game.board())?.replaced_by(game.moves().iter().map(|&column| column.into()));
        trail.filter(|_| game.start().plies() == 0).ok_or_else(|| NO_MOVES.into())
    }

    /// Some order of moves to a position.
    fn to(position: AnyPosition) -> Result<Self, String> {
        let start: Self = Self::on(&position.board())?;
        let trail: Option<Self> = position.moves().and_then(|moves| start.replaced_by(moves));
        trail.ok_or_else(|| NO_MOVES.into())
    }

    pub fn session(&self) -> Session {
        let empty =
            Board::new(Game::default(), self.position().shape()).expect("a position's shape is a board's");
        let mut session = Session::new(&empty, 0);
        self.columns().for_each(|column| session.play(column as u16).expect("a trail's moves are legal"));
        session
    }
}

/// The moves, as they are typed.
impl fmt::Display for Trail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator: &str = if self.position().width() > 9 { " " } else { "" };
        f.write_str(
            &self.columns().map(|column| (column + 1).to_string()).collect::<Vec<String>>().join(separator),
        )
    }
}

impl Refutation {
    /// The columns of the game, counted from 0 and played from the empty board.
    pub fn moves(&self) -> Vec<usize> {
        self.game.columns().collect()
    }
}

impl fmt::Display for Refutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { side, game, .. } = self;
        match self.breach {
            Breach::Lost => write!(f, "{side} follows it and loses the game {game}"),
            Breach::Drawn => write!(f, "{side} follows it and only draws the game {game}"),
            Breach::Unlisted => write!(f, "it has no move for {side} after '{game}'"),
            Breach::TooLarge => write!(f, "its map after {game} leads to too many positions to check"),
        }
    }
}
