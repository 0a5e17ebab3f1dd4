//! The calls on which each exercise is tried, the simplest first, and what is right for each.

mod bitboards;
mod board;
mod dialogue;
mod positions;
mod search;
mod transcript;

use crate::abi_checker::Argument;
use crate::char_board::Variation;
use crate::protocol::{Buffer, Call, FIRST_SLOT, Reply, SLOT_SIZE, SLOT_SPACING};
use crate::tasks::{Task, Track};
use fastrand::Rng;
use positions::Position;
use std::fmt::Debug;
use std::sync::OnceLock;

/// A figure for `Suite::overall`, or else the rest of a sentence that starts with the procedure's name.
pub type Judgement = Result<u64, String>;
type Judge = Box<dyn Fn(&Call, &Reply) -> Judgement + Send + Sync>;
/// Judges the figures of all the cases together. A fault comes with the case that shows it best.
type OverallJudge = Box<dyn Fn(&[u64]) -> Result<(), (usize, String)> + Send + Sync>;

pub struct Case {
    /// Follows "Board 3 of 100: ".
    pub scene: String,
    pub call: Call,
    /// The name of each buffer, and the size of its elements.
    pub buffers: Vec<(&'static str, usize)>,
    pub judge: Judge,
}

#[derive(Default)]
pub struct Suite {
    pub cases: Vec<Case>,
    /// Whether its cases are dialogues. Those are not timed.
    pub talks: bool,
    pub overall: Option<OverallJudge>,
    /// For a search, whose figures are node counts.
    pub reference_nodes: Option<u64>,
}

/// What all the suites are drawn from.
pub struct Material {
    variation: Variation,
    seed: u64,
    played: [OnceLock<Vec<Position>>; 2],
}

impl Case {
    fn new(scene: String) -> Self {
        Self { scene, call: Call::default(), buffers: Vec::new(), judge: Box::new(|_, _| Ok(0)) }
    }

    fn with(mut self, argument: impl Argument) -> Self {
        self.call.registers.push(argument.register());
        self
    }

    /// Passes the address of these bytes.
    fn with_buffer(mut self, name: &'static str, element_size: usize, bytes: Vec<u8>) -> Self {
        let address: u64 = FIRST_SLOT + self.buffers.len() as u64 * SLOT_SPACING;
        self.buffers.push((name, element_size));
        self.call.buffers.push(Buffer { address, bytes });
        self.with(address)
    }

    fn typing(mut self, text: &str) -> Self {
        self.call.typed = text.into();
        self
    }

    fn judged(self, judge: impl Fn(&Call, &Reply) -> Judgement + Send + Sync + 'static) -> Self {
        Self { judge: Box::new(judge), ..self }
    }

    fn move_buffers_to_their_slots_ends(&mut self) {
        for Buffer { address, bytes } in &mut self.call.buffers {
            let moved: u64 = *address + SLOT_SIZE - bytes.len() as u64;
            self.call
                .registers
                .iter_mut()
                .filter(|register| *register == address)
                .for_each(|found| *found = moved);
            *address = moved;
        }
    }
}

impl Suite {
    fn of(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: cases.into_iter().collect(), ..Self::default() }
    }

    fn of_dialogues(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { talks: true, ..Self::of(cases) }
    }
}

impl Material {
    pub fn new(variation: Variation, seed: u64) -> Self {
        Self { variation, seed, played: Default::default() }
    }

    fn random(&self) -> Rng {
        Rng::with_seed(self.seed)
    }

    /// Every position of many games, finished ones included. The solver's track is always 7x6.
    fn played(&self, track: Track) -> &[Position] {
        let varies: bool = track == Track::Game && self.variation != Variation::STANDARD;
        let variation: Variation = if varies { self.variation } else { Variation::STANDARD };
        self.played[usize::from(varies)].get_or_init(|| positions::played(variation, &mut self.random()))
    }

    fn unfinished(&self, track: Track) -> impl Iterator<Item = &Position> {
        self.played(track).iter().filter(|position| position.game.outcome == crate::reference::PLAYING)
    }

    pub fn suite(&self, task: &Task) -> Suite {
        macro_rules! suites {
            ($($module:ident: $($name:ident)*;)*) => {
                match task.name {
                    $($(stringify!($name) => $module::$name(self),)*)*
                    name => unreachable!("tasks/ lists {name}, which has no cases"),
                }
            };
        }
        let mut suite: Suite = suites! {
            board: switch_player new_board display_board legal_moves find_winner computer_move;
            dialogue: show_instructions ask_yes_no ask_move decide_first human_move congratulate_winner drive_game main;
            bitboards: switch_turns empty_board bitboard_playable standard_legal_moves bitboard_drop has_four
                standard_winner win_block_random count_bits has_four_avx2;
            search: count_positions negamax alpha_beta transposition_table;
        };
        // A buffer can touch only one guard page, so the cases take turns at the two ends.
        suite.cases.iter_mut().step_by(2).for_each(Case::move_buffers_to_their_slots_ends);
        suite
    }
}

fn same<T: PartialEq + Debug>(did: &str, found: T, expected: T) -> Judgement {
    (found == expected).then_some(0).ok_or_else(|| format!("{did} {found:?}, but the answer is {expected:?}"))
}

/// The start of a list of columns whose elements have this size.
fn listed(reply: &Reply, buffer: usize, element_size: usize) -> Result<Vec<usize>, String> {
    let (count, elements) = (reply.rax as i32, reply.buffers[buffer].chunks(element_size));
    if !(0..=elements.len() as i32).contains(&count) {
        return Err(format!("returned {count}, which is no count of columns"));
    }
    let value =
        |bytes: &[u8]| bytes.iter().rev().fold(0, |value: usize, &byte| value << 8 | usize::from(byte));
    Ok(elements.take(count as usize).map(value).collect())
}

/// Two drawings, each under its title.
fn side_by_side([left_title, right_title]: [&str; 2], left: &str, right: &str) -> String {
    let width: usize = left.lines().map(str::len).max().unwrap_or(0) + 6;
    let rows = left.lines().zip(right.lines()).map(|(left, right)| format!("\n{left:width$}{right}"));
    format!("\n  {left_title:width$}{right_title}{}", String::from_iter(rows))
}
