//! One entry point for each parser, shared by the fuzzers in `fuzz/` and the seeded tests below.
//! Each panics if its parser accepts something that breaks a promise.

use crate::Strategy;
use crate::abi::{Board, Dialogue, Ending, Game, Host, Level, SearchLimits, Session, Side, board_as_text};
use crate::app::setup::{Setup, Size, Variant};
use crate::app::training::{Mode, Trainer};
use crate::core::reader::cells::CellOrder;
use crate::core::reader::fen::{self, Pieces};
use crate::core::reader::move_list::{self as moves, Notation};
use crate::core::reader::survey::Survey;
use crate::core::reader::{Reader, Reading, Refusal};
use crate::formats::game_file::Finder;
use crate::formats::lines::Lines;
use crate::formats::position_file::{FileSettings, PositionFile, PositionRow};
use crate::formats::saved_game;
use crate::formats::table::ColumnChoice;
use crate::frontends::engine::command::{self, Command};
use crate::frontends::tui::Choices;
use std::io::{self, Cursor, Read};
use std::path::Path;

const VARIANTS: [(&str, Option<&str>, Option<u32>); 8] = [
    ("connect4", None, None),
    ("tictactoe", None, None),
    ("atoms", None, None),
    ("inkwar", None, None),
    ("connect4", Some("16x4"), Some(16)),
    ("connect4", Some("4x16"), Some(3)),
    ("tictactoe", Some("25"), Some(3)),
    ("tictactoe", Some("4"), None),
];

/// The first byte chooses the board and the number of people, and the rest is the input.
fn choose_setup(data: &[u8]) -> (Setup, &[u8]) {
    let (&selector, rest) = data.split_first().unwrap_or((&0, &[]));
    let (game, size, connect) = VARIANTS[usize::from(selector) % VARIANTS.len()];
    let variant =
        Variant { game: Game::named(game).unwrap(), size: size.map(|size| size.parse().unwrap()), connect };
    let people: usize = 1 + usize::from(selector) / VARIANTS.len() % 2;
    (
        Setup {
            variant,
            people,
            names: Vec::new(),
            level: Level::BASIC,
            seed: 1,
            opening: Default::default(),
        },
        rest,
    )
}

fn assert_printable(text: &str) {
    assert!(!text.chars().any(|character| character.is_control() && character != '\n'), "{text:?}");
}

/// Any board that a parser lets through can be shown and played on.
fn exercise(board: &Board) {
    assert_printable(&board_as_text(&Session::new(board, 0), &Dialogue::default()));
    let moves = board.legal_moves();
    assert_eq!(moves.is_empty(), board.is_over());
    if !board.is_over() {
        let found = board.search(SearchLimits { depth: 2, nodes: 0, noise: 0 }, 0, &Default::default());
        assert!(moves.contains(&found.choice));
    }
}

/// Saves by reading back what it would have written.
struct Rehearsal(Setup);

impl Host for Rehearsal {
    fn resize(&mut self, side: u32) -> Result<Session, String> {
        self.0.variant.size = Some(Size::square(side));
        self.0.session()
    }

    fn save(&mut self, session: &Session, _: &Path) -> Result<(), String> {
        self.changed(session)
    }

    fn changed(&mut self, session: &Session) -> Result<(), String> {
        let text: String = saved_game::write(session);
        assert_eq!(saved_game::write(&saved_game::parse(text.as_bytes()).unwrap()), text);
        Ok(())
    }

    fn review(&mut self, _: &Session, _: bool) -> String {
        String::new()
    }

    fn retry(&mut self, session: &mut Session) -> Result<(), String> {
        session.undo().then_some(()).ok_or_else(String::new)
    }
}

/// The prompt game.
pub fn prompt(data: &[u8]) {
    let (setup, input) = choose_setup(data);
    let mut session: Session = setup.session().unwrap();
    // Searches would take all the time, and parse nothing.
    let text: String = String::from_utf8_lossy(input).to_ascii_lowercase();
    let searches: bool = text.contains("expert") || text.contains("master");
    if searches || text.contains("hint") && !session.board().is_solved() || input.is_empty() {
        return;
    }
    let dialogue = Dialogue {
        ask_size: setup.variant.size.is_some_and(|size| size.width == size.height),
        ..Dialogue::default()
    };
    let mut scorer = |_, floor: i32, ceiling: i32| Some(0.clamp(floor, ceiling));
    let (ending, output) = dialogue.run_in_memory(input, &mut session, &mut Rehearsal(setup), &mut scorer);
    assert!(matches!(ending, Ending::Quit | Ending::WrongAnswers | Ending::LongLine), "{ending:?}");
    assert_printable(str::from_utf8(&output).unwrap());
}

/// A position that was read has moves that lead to it, and reads back the same however it is written.
fn check_reading(reading: &Reading) {
    reading.note.iter().for_each(|note| assert_printable(note));
    let owners =
        |board: &Board| board.cells().iter().map(|cell| (cell.owner, cell.count)).collect::<Vec<_>>();
    assert_eq!(owners(reading.session().board()), owners(&reading.board));
    let reader = Reader::new(reading.empty_board());
    if reading.has_history() {
        for notation in [Notation::FromOne, Notation::FromZero, Notation::Letters] {
            let reader =
                Reader { zero_based: notation == Notation::FromZero && reader.has_columns(), ..reader };
            let list: String = moves::write(&reading.board, &reading.moves, notation);
            assert_eq!(reader.read_moves(&list).unwrap().moves, reading.moves);
        }
    }
    for pieces in
        [Pieces::XAndO, Pieces::RedAndYellow].into_iter().take(1 + usize::from(reader.has_columns()))
    {
        let text: String = fen::write(&reading.board, pieces);
        let board: Board = fen::parse(&reader.empty, &text.split(' ').collect::<Vec<&str>>()).unwrap();
        assert_eq!((owners(&board), board.turn()), (owners(&reading.board), reading.board.turn()));
    }
}

fn check_outcome(outcome: Result<Reading, Refusal>) {
    match outcome {
        Ok(reading) => check_reading(&reading),
        Err(refusal) => assert_printable(&(refusal.to_string() + &refusal.brief())),
    }
}

/// The first byte chooses the board and the flags, and the rest is the input.
fn choose_reader(data: &[u8]) -> (Reader, Option<ColumnChoice>, &[u8]) {
    let (setup, input) = choose_setup(data);
    let reader = Reader::new(setup.variant.board().unwrap());
    let flag: usize = usize::from(data.first().copied().unwrap_or(0)) / VARIANTS.len();
    let column: Option<ColumnChoice> = ["", "", "", "1", "2", "game"]
        .get(flag)
        .filter(|name| !name.is_empty())
        .map(|name| name.parse().unwrap());
    let zero_based: bool = flag == 1 && reader.has_columns();
    let cells: Option<CellOrder> = CellOrder::NAMED.get(flag.wrapping_sub(6)).map(|&(_, order)| order);
    (Reader { zero_based, to_move: (flag == 2).then_some(Side::O), cells, ..reader }, column, input)
}

/// `--moves`, and any other text that is one position.
pub fn move_list(data: &[u8]) {
    let (reader, _, text) = choose_reader(data);
    let text = String::from_utf8_lossy(text);
    check_outcome(reader.read_text(&text));

    let mut session = Session::new(&reader.empty, 0);
    session.play_list(text.as_bytes()).unwrap_or_else(|message| assert_printable(&message));
    assert_eq!(moves::write(&reader.empty, session.moves(), Notation::FromOne), session.move_list());
    exercise(session.board());
}

/// Saved games, and the full-screen game's remembered choices.
pub fn saved_game(data: &[u8]) {
    match saved_game::parse(data) {
        Ok(session) => Rehearsal(choose_setup(&[]).0).changed(&session).unwrap(),
        Err(message) => assert_printable(&message),
    }
    Choices::parse(data).session(0, &Default::default()).unwrap();
}

/// The log of training.
pub fn training_log(data: &[u8]) {
    let folder: tempfile::TempDir = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("training.txt"), data).unwrap();
    let mode: Mode = if data.len().is_multiple_of(2) { Mode::Puzzles } else { Mode::Perfect };
    let trainer = Trainer::new(mode.into(), 0, Some(folder.path().into()));
    assert_printable(&(trainer.status().replace('\n', " ") + trainer.warning().unwrap_or_default()));
    assert!(
        trainer.mastery().known.iter().zip(trainer.mastery().listed).all(|(&known, listed)| known <= listed)
    );
}

/// A strategy that is read can be written back, followed and verified, whether it holds or not.
pub fn strategy(data: &[u8]) {
    let strategy: Strategy = match Strategy::from_json(&String::from_utf8_lossy(data)) {
        Ok(strategy) => strategy,
        Err(error) => return assert_printable(&error.to_string()),
    };
    let written: String = strategy.to_json();
    assert_eq!(Strategy::from_json(&written).unwrap().to_json(), written);
    strategy.advise(&strategy.start_moves());
    strategy.verify().unwrap();
}

/// A drawn board.
pub fn drawn_board(data: &[u8]) {
    let reader = Reader::new(Board::standard());
    let reading: Reading = match reader.read_drawing(&String::from_utf8_lossy(data)) {
        Ok(reading) => reading,
        Err(refusal) => return assert_printable(&refusal.cause),
    };
    check_reading(&reading);
    let printed: String =
        board_as_text(&reading.session(), &Dialogue { colour: true, marks: true, ..Dialogue::default() });
    let read_back: Option<Reading> = reader.read_drawing(&printed).ok();
    assert_eq!(read_back.unwrap().board.cells(), reading.board.cells());
}

/// The files of `review` and `analyze`: episodes, logs, and all the rest.
pub fn game_file(data: &[u8]) {
    let (reader, column, text) = choose_reader(data);
    let game_number: Option<usize> = Some(text.len() % 3).filter(|&number| number > 0);
    let finder = Finder { reader: Reader { any_size: true, ..reader }, column, game_number };
    match finder.in_text(&String::from_utf8_lossy(text), text.len() % 2 == 0) {
        Ok(game) => exercise(game.session.board()),
        Err(message) => assert_printable(&message),
    }
}

/// `position fen`.
pub fn fen(data: &[u8]) {
    let (setup, text) = choose_setup(data);
    let text = String::from_utf8_lossy(text);
    match fen::parse(&setup.variant.board().unwrap(), &text.split_whitespace().collect::<Vec<&str>>()) {
        Ok(board) => exercise(&board),
        Err(message) => assert_printable(&message),
    }
}

/// The engine's commands.
pub fn ugi(data: &[u8]) {
    let (setup, input) = choose_setup(data);
    let empty: Board = setup.variant.board().unwrap();
    for line in Lines::new(input).flatten() {
        match line.text().and_then(|text| command::parse(text, &empty)) {
            Ok(Some(Command::Position(board))) => exercise(&board),
            Ok(_) => {}
            Err(message) => assert_printable(&message),
        }
    }
}

/// The lines of a plain list.
pub fn solve_line(data: &[u8]) {
    let (reader, mut survey) = (Reader::new(Board::standard()), Survey::default());
    for line in Lines::new(data).flatten() {
        let text: String = line.into_lossy_text().unwrap_or_default();
        if let Some(parts) = survey.note_line(&reader, 1, &text) {
            check_outcome(parts.and_then(|(position, _)| survey.read(&reader, &position, true)));
        }
    }
    assert_printable(&survey.objection(&reader).unwrap_or_default());
}

/// Gives a byte at a time, as a slow writer would.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

/// The files of `solve` and `bench`, as files and as pipes. No line gives two rows or comes late, and
/// it makes no difference how a pipe's bytes arrive.
pub fn table(data: &[u8]) {
    let (reader, column, input) = choose_reader(data);
    let settings = FileSettings { reader, column, has_scores: true, answers_each_line: input.len() % 4 == 0 };
    let check = |file: io::Result<PositionFile>| {
        let mut last_line: usize = 0;
        let check_row = |row: PositionRow| {
            assert!(std::mem::replace(&mut last_line, row.line) < row.line);
            let moves = row.reading.as_ref().map(|reading| reading.moves.clone()).map_err(Refusal::brief);
            check_outcome(row.reading.map(|reading| *reading));
            moves
        };
        let (rows, failures): (Vec<_>, Vec<_>) = match file {
            Ok(file) => file.partition(Result::is_ok),
            Err(error) => (Vec::new(), vec![Err(error.to_string())]),
        };
        failures.into_iter().filter_map(Result::err).for_each(|message| assert_printable(&message));
        rows.into_iter().flatten().map(check_row).collect::<Vec<_>>()
    };
    check(PositionFile::in_memory(input, &settings));
    let bytes = || Cursor::new(input.to_vec());
    let at_once = check(PositionFile::on_pipe(bytes(), &settings));
    assert_eq!(check(PositionFile::on_pipe(Trickle(bytes()), &settings)), at_once);
}

#[cfg(test)]
mod tests {
    use std::fs;

    /// Feeds a target its seeds from `fuzz/seeds`, and damaged mixtures of them: as many as
    /// `FUZZ_ROUNDS` says, if it is set.
    fn mutate_seeds(name: &str, target: fn(&[u8])) {
        crate::abi::GUARDS_TEXT.store(true, std::sync::atomic::Ordering::Relaxed);
        let folder = format!("{}/fuzz/seeds/{name}", env!("CARGO_MANIFEST_DIR"));
        let mut seeds: Vec<_> =
            fs::read_dir(folder).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
        seeds.sort();
        let mut random = fastrand::Rng::with_seed(4);
        let rounds = std::env::var("FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
        for round in 0..rounds {
            let mut input = seeds[round % seeds.len()].clone();
            for _ in 0..round / seeds.len() % 5 {
                let other = random.choice(&seeds).unwrap();
                let (at, from) = (random.usize(..=input.len()), random.usize(..other.len()));
                let replaced = at..input.len().min(at + random.usize(..3));
                let inserted = match random.u8(..4) {
                    0 => vec![random.u8(..)],
                    1 => vec![*random.choice(b"0123456789 ,\n\r\0xXoO").unwrap()],
                    2 => other[from..other.len().min(from + random.usize(..24))].to_vec(),
                    _ => Vec::new(),
                };
                input.splice(replaced, inserted);
            }
            target(&input);
        }
    }

    macro_rules! survives {
        ($($target:ident),*) => {$(
            #[test]
            fn $target() {
                mutate_seeds(stringify!($target), super::$target);
            }
        )*};
    }

    survives!(
        prompt,
        move_list,
        saved_game,
        training_log,
        strategy,
        drawn_board,
        fen,
        ugi,
        solve_line,
        table,
        game_file
    );
}
