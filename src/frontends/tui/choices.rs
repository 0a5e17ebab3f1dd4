//! What the title screen sets, kept from one run to the next.

use crate::abi::{Board, First, Game, Level, Name, Seat, Session, Side};
use crate::app::saves::{prepare_state_folder, write_atomically};
use crate::app::setup::{GivenPosition, Setup, Variant, who_starts};
use crate::formats::{MAX_FILE_BYTES, json_text, read_file};
use serde_json::{Value, json};
use std::io;
use std::path::Path;

const FILE: &str = "choices.json";
pub const FIRSTS: [(First, &str); 3] =
    [(First::Human, "human"), (First::Computer, "computer"), (First::Random, "random")];

#[derive(Clone, PartialEq)]
pub struct Choices {
    pub variant: Variant,
    pub people: usize,
    pub level: Level,
    pub first: First,
    /// Whether `first` applies to two people or two computers, as it does when given as a flag.
    pub toss_between_equals: bool,
    pub names: [String; 2],
    pub hints: bool,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            variant: Variant::default(),
            people: 1,
            level: Level::BASIC,
            first: First::Human,
            toss_between_equals: false,
            names: ["Player".into(), "Player 2".into()],
            hints: false,
        }
    }
}

impl Choices {
    /// Anything that is missing or makes no sense is left at its default.
    pub fn load(folder: &Path) -> Self {
        Self::parse(&read_file(&folder.join(FILE), MAX_FILE_BYTES).unwrap_or_default())
    }

    pub fn parse(bytes: &[u8]) -> Self {
        let json: Value = serde_json::from_str(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}'))
            .unwrap_or_default();
        let usual = Self::default();
        let mut choices = Self {
            variant: Variant {
                game: json["game"].as_str().and_then(Game::named).unwrap_or_default(),
                size: json["size"].as_str().and_then(|size| size.parse().ok()),
                connect: json["connect"].as_u64().and_then(|connect| connect.try_into().ok()),
            },
            people: json["players"].as_u64().map_or(usual.people, |people| people.min(2) as usize),
            level: json["level"].as_str().and_then(Level::named).unwrap_or(usual.level),
            first: FIRSTS
                .iter()
                .find(|(_, name)| json["first"] == *name)
                .map_or(usual.first, |&(first, _)| first),
            toss_between_equals: false,
            names: [0, 1].map(|index| {
                Name::clean(json["names"][index].as_str().unwrap_or(&usual.names[index]).as_bytes()).text
            }),
            hints: json["hints"].as_bool().unwrap_or(usual.hints),
        };
        choices.make_valid();
        choices
    }

    pub fn save(&self, folder: &Path) -> io::Result<()> {
        let json: Value = json!({
            "game": self.variant.game.name(),
            "size": self.variant.size.map(|size| size.to_string()),
            "connect": self.variant.connect,
            "players": self.people,
            "level": self.level.name(),
            "first": FIRSTS.iter().find(|(first, _)| *first == self.first).map(|(_, name)| name),
            "names": self.names,
            "hints": self.hints,
        });
        prepare_state_folder(folder)?;
        write_atomically(&folder.join(FILE), json_text(format!("{json:#}\n")).as_bytes()).map(drop)
    }

    /// Gives up whichever choices the game does not allow.
    pub fn make_valid(&mut self) {
        let fallbacks = [
            self.variant,
            Variant { connect: None, ..self.variant },
            Variant { size: None, connect: None, ..self.variant },
        ];
        let (variant, board) = fallbacks
            .into_iter()
            .find_map(|variant| Some((variant, variant.board().ok()?)))
            .expect("a game has its default shape");
        self.variant = variant;
        self.level = board.nearest_level(self.level);
    }

    pub fn board(&self) -> Board {
        self.variant.board().expect("the choices are kept valid")
    }

    /// A new game, with the players in their seats.
    pub fn session(&self, seed: u64, opening: &GivenPosition) -> Result<Session, String> {
        let names: Vec<String> = self.names.to_vec();
        let mut session: Session = Setup {
            variant: self.variant,
            people: self.people,
            names,
            level: self.level,
            seed,
            opening: opening.clone(),
        }
        .session()?;
        session.seat_first(self.who_starts());
        Ok(session)
    }

    /// A position that had no players, as a game in which the person is to move against the computer.
    pub fn seated(&self, position: &Session, seed: u64) -> Session {
        let mut session = Session::new(&position.start(), seed);
        position.moves().iter().for_each(|&choice| session.play(choice).expect("they were legal before"));
        let board: &Board = position.board();
        session.note_opening();
        let seat = |side: Side| match side == board.turn() {
            true => Seat::Person(self.names[0].clone()),
            false => Seat::Computer(board.nearest_level(self.level)),
        };
        session.set_seats(Side::BOTH.map(seat)).expect("the board has that level");
        session
    }

    pub fn who_starts(&self) -> First {
        let toss: bool = self.toss_between_equals && self.first == First::Random;
        who_starts(self.people, toss.then_some(First::Random)).unwrap_or(self.first)
    }
}
