//! A saved game. `docs/formats.md` has the format.

use super::{numbered_lines, quoted};
use crate::abi::layout::Shape;
use crate::abi::{Aid, Board, Game, Level, Seat, Session, Side};
use crate::core::reader::Reader;
use crate::core::size::Size;

const HEADER: &str = "connect4 saved game, version ";
const VERSION: u32 = 1;
const KEYS: [&str; 7] = ["game", "size", "connect", "x", "o", "seed", "moves"];
/// The last line, by which a file that was cut short is told from a shorter game.
const END: &str = "end";
/// Starts the comment that lists a game's aids. As a comment, it leaves the file one of version 1.
const AIDS: &str = "# not counted:";
/// The same for the side that resigned.
const RESIGNED: &str = "# resigned:";

pub fn write(session: &Session) -> String {
    let (board, shape): (&Board, Shape) = (session.board(), session.board().shape());
    let [x, o] = Side::BOTH.map(|side| match session.seat(side) {
        Seat::Person(name) => format!("person {name}"),
        Seat::Computer(level) => format!("computer {level}"),
    });
    let size: String = format!("{}x{}", shape.width, shape.height);
    let values = [
        board.game().name().into(),
        size,
        shape.connect.to_string(),
        x,
        o,
        session.seed().to_string(),
        session.move_list(),
    ];
    let lines = KEYS
        .iter()
        .zip(values)
        .map(|(key, value)| format!("{key}: {value}").trim_end_matches(' ').to_owned() + "\n");
    let aids: String = Aid::list(&session.aids());
    let comment: String = if aids.is_empty() { aids } else { format!("{AIDS} {aids}\n") };
    let resigned: String = session.resigned().map(|side| format!("{RESIGNED} {side}\n")).unwrap_or_default();
    format!("{HEADER}{VERSION}\n{}{comment}{resigned}{END}\n", lines.collect::<String>())
}

/// Whether a file claims to be a saved game, of any version.
pub fn has_header(text: &str) -> bool {
    let mut lines = text.split(['\n', '\r']).map(str::trim);
    lines.find(|line| is_content(line)).is_some_and(|line| line.starts_with(HEADER))
}

fn is_content(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#')
}

/// A value, and the line that it is on.
struct Field<'a>(usize, &'a str);

impl Field<'_> {
    fn read<T>(&self, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T, String> {
        parse(self.1).map_err(|cause| format!("line {}: {cause}", self.0))
    }
}

pub fn parse(bytes: &[u8]) -> Result<Session, String> {
    let mut session = Session::new(&Board::standard(), 0);
    parse_into(bytes, &mut session).map(|()| session)
}

/// For reading many games into one session. A failure leaves any game in it.
pub fn parse_into(bytes: &[u8], session: &mut Session) -> Result<(), String> {
    let lines: Vec<(usize, String)> = numbered_lines(bytes)?;
    let [game, size, connect, x, o, seed, moves] = fields(&lines)?;

    let game: Game =
        game.read(|name| Game::named(name).ok_or_else(|| format!("there is no game {}", quoted(name))))?;
    let shape: Shape = size.read(|text| {
        let shape: Shape = text.parse::<Size>()?.shape();
        Board::new(game, shape).map(|_| shape)
    })?;
    let board: Board = connect.read(|text| Board::new(game, Shape { connect: number(text)?, ..shape }))?;
    session.reset(&board, seed.read(number)?);
    session.set_seats([x.read(|text| seat(text, &board))?, o.read(|text| seat(text, &board))?])?;
    moves.read(|list| Ok(Reader::new(board).read_moves(list)?))?.play_on(session);
    let lists = lines.iter().filter_map(|(_, line)| line.trim_ascii().strip_prefix(AIDS));
    lists.flat_map(Aid::listed_in).for_each(|aid| session.note_aid(aid));
    let resignation = lines
        .iter()
        .find_map(|(number, line)| Some(Field(*number, line.trim_ascii().strip_prefix(RESIGNED)?)));
    resignation.map_or(Ok(()), |field| field.read(|name| resign(session, name.trim_ascii())))
}

fn resign(session: &mut Session, name: &str) -> Result<(), String> {
    let side: Option<Side> = Side::BOTH.into_iter().find(|side| name.eq_ignore_ascii_case(&side.to_string()));
    let side: Side = side.ok_or_else(|| format!("{} is neither X nor O", quoted(name)))?;
    if session.board().is_over() {
        return Err("the moves end the game, so nobody can have resigned".into());
    }
    session.resign(side);
    Ok(())
}

/// Checks the first line and the last, and finds each key between them.
fn fields(lines: &[(usize, String)]) -> Result<[Field<'_>; KEYS.len()], String> {
    let after_last: usize = lines.len() + 1;
    let mut lines = lines.iter().map(|(number, text)| Field(*number, text.trim_ascii()));
    let mut lines = lines.by_ref().filter(|line| is_content(line.1));
    lines.next().unwrap_or(Field(1, "")).read(|header| match header.strip_prefix(HEADER).map(str::parse::<u32>) {
        Some(Ok(VERSION)) => Ok(()),
        Some(Ok(version)) if version > VERSION => {
            Err(format!("this game was saved in version {version} of the format, by a newer connect4; this one reads {VERSION}"))
        }
        _ => Err(format!("this is not a saved game, which begins '{HEADER}{VERSION}'")),
    })?;

    let mut found: [Option<Field>; KEYS.len()] = Default::default();
    let end: usize = loop {
        let Field(number, text) =
            lines.next().ok_or(format!("line {after_last}: the file is cut short, with no '{END}' line"))?;
        if text == END {
            break number;
        }
        let known = text.split_once(':').and_then(|(key, value)| {
            Some((
                KEYS.iter().position(|known| known.eq_ignore_ascii_case(key.trim_ascii()))?,
                value.trim_ascii(),
            ))
        });
        let (index, value) = known
            .ok_or_else(|| format!("line {number}: {} is not a setting of a saved game", quoted(text)))?;
        if found[index].replace(Field(number, value)).is_some() {
            return Err(format!("line {number}: '{}' is given twice", KEYS[index]));
        }
    };
    if let Some(Field(number, _)) = lines.next() {
        return Err(format!("line {number}: there is more after the '{END}' line"));
    }
    match found.iter().position(Option::is_none) {
        Some(index) => Err(format!("line {end}: the game ends without a '{}:' line", KEYS[index])),
        None => Ok(found.map(|field| field.expect("none is missing"))),
    }
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("{} is not a whole number in range", quoted(text)))
}

fn seat(text: &str, board: &Board) -> Result<Seat, String> {
    match text.split_once(' ') {
        Some(("person", name)) => Ok(Seat::Person(name.into())),
        Some(("computer", name)) => {
            let level: Level = Level::named(name.trim_ascii())
                .ok_or_else(|| format!("there is no level {}", quoted(name)))?;
            board.check_level(level).map(|()| Seat::Computer(level))
        }
        _ => Err(format!("{} is neither 'person NAME' nor 'computer LEVEL'", quoted(text))),
    }
}
