//! Boards, scorers and solvers for the tests, in memory that ends at a guard page.

use crate::layout::*;
use crate::memory::{Guarded, Pages};
pub use crate::reference::bit;
use crate::reference::{Reference, Rules};
use std::ffi::{CStr, c_char, c_void};
use std::ptr;

pub fn zeroed<T: Copy>() -> Guarded<T> {
    let zeros = Pages::new(size_of::<T>()).unwrap();
    Guarded::new(unsafe { &*zeros.start().cast() })
}

pub fn text(pointer: u64) -> String {
    unsafe { CStr::from_ptr(pointer as *const c_char) }.to_str().unwrap().into()
}

pub fn sentence(note: &Note) -> String {
    note.figures
        .iter()
        .fold(text(note.format as u64), |text, figure| text.replacen("%d", &figure.to_string(), 1))
}

pub fn table(board: &Board) -> &'static Game {
    unsafe { &*board.game }
}

/// An empty board like the reference's.
pub fn board_for(game: &Reference) -> Guarded<Board> {
    let listed = |index: u32| call!(game_at, index).rax as *const Game;
    let table = match game.rules {
        Rules::ConnectFour => listed(0),
        Rules::TicTacToe => listed(1),
        Rules::Atoms => listed(2),
        Rules::InkWar => listed(3),
        Rules::Gomoku => listed(4),
        Rules::ExactGomoku => unsafe { (*listed(4)).exact },
    };
    let shape = Shape { width: game.width as u32, height: game.height as u32, connect: game.connect as u32 };
    let mut board = zeroed::<Board>();
    assert_eq!(call!(new_board, &mut *board, table, &shape, &mut *zeroed::<Note>()).int(), 1);
    board
}

/// The standard board after these columns.
pub fn board_after(moves: &str) -> Guarded<Board> {
    let mut board = board_for(&Reference::standard());
    for column in moves.bytes() {
        call!(play_move, &mut *board, u32::from(column - b'1'));
    }
    board
}

pub fn session_on(board: &Board) -> Guarded<Session> {
    let mut session = zeroed::<Session>();
    call!(session_start, &mut *session, board);
    session
}

/// The list that a procedure writes.
pub fn listed(list: impl FnOnce(*mut u16) -> i32) -> Vec<usize> {
    thread_local!(static MOVES: Pages = Pages::new(2 * MAX_CELLS).unwrap());
    let moves: *mut u16 = MOVES.with(|pages| pages.start().cast());
    let count = list(moves) as usize;
    unsafe { std::slice::from_raw_parts(moves, count) }.iter().map(|&choice| choice.into()).collect()
}

pub fn bitboards(game: &Reference) -> Bitboards {
    let stones = |owner: u8| (0..CELLS).filter(|&cell| game.owners[cell] == owner).map(bit).sum();
    Bitboards { mine: stones(game.mover()), theirs: stones(3 - game.mover()) }
}

pub static NEVER: u8 = 0;

/// data/book.bin, divided as docs/formats.md says.
pub fn built_in_book() -> &'static Book {
    let file = include_bytes!("../../data/book.bin");
    let [profiles, blocks, data, listed] =
        [12, 16, 20, 24].map(|at| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize);
    let mut rest = &file[28..];
    let mut next = |bytes: usize| rest.split_off(..bytes).unwrap().as_ptr();
    Box::leak(Box::new(Book {
        directory: next(4 * profiles + 4).cast(),
        profile_count: profiles as u64,
        blocks: next(4 * blocks).cast(),
        block_count: blocks as u64,
        codes: next(44 * 2048).cast(),
        data: next(data),
        data_length: data as u64,
        list: next(5 * listed).cast(),
        list_length: listed as u64,
    }))
}

/// A solver with tables of a chosen size.
pub struct Rig {
    pub worker: Worker,
    _memory: [Pages; 6],
}

impl Rig {
    pub fn new(entries: usize, path: u32) -> Box<Self> {
        let words = entries.max(MIN_TABLE_WORDS);
        let memory = [
            words * 8,
            words * 8,
            size_of::<Weights>(),
            size_of::<LocalWeights>(),
            size_of::<GuideWeights>(),
            HISTORY_BYTES,
        ]
        .map(|bytes| Pages::new(bytes).unwrap());
        let files: [&[u8]; 3] = [
            include_bytes!("../../data/ordering.bin"),
            include_bytes!("../../data/local-ordering.bin"),
            include_bytes!("../../data/guide.bin"),
        ];
        for (file, pages) in files.iter().zip(&memory[2..]) {
            unsafe { ptr::copy_nonoverlapping(file.as_ptr(), pages.start(), file.len()) };
        }
        let mut worker = *zeroed::<Worker>();
        [worker.far, worker.near] =
            [0, 1].map(|index| Table { entries: memory[index].start().cast(), last: words as u64 - 1 });
        (worker.cancelled, worker.finished, worker.node_limit) = (&NEVER, &NEVER, u64::MAX);
        (worker.weights, worker.path) = (memory[2].start().cast(), path);
        (worker.local_weights, worker.guide) = (memory[3].start().cast(), memory[4].start().cast());
        worker.history = memory[5].start();
        worker.middle = worker.far;
        Box::new(Self { worker, _memory: memory })
    }

    pub fn with_book() -> Box<Self> {
        let mut rig = Self::new(1 << 20, call!(solver_best_path).int() as u32);
        rig.worker.book = built_in_book();
        rig
    }

    pub fn score(&mut self, position: Bitboards, floor: i32, ceiling: i32) -> i32 {
        call!(solver_score, &mut self.worker, &position, floor, ceiling).int()
    }

    pub fn scorer(&mut self) -> Scorer {
        unsafe extern "C" fn score_grid(
            rig: *mut c_void,
            position: *const Grid,
            floor: i32,
            ceiling: i32,
        ) -> i32 {
            let worker: *mut Worker = unsafe { &raw mut (*rig.cast::<Rig>()).worker };
            call!(choose_search, worker, position);
            call!(grid_score, worker, position, floor, ceiling).int()
        }
        unsafe extern "C" fn ration(rig: *mut c_void, nodes: u64) {
            let worker: &mut Worker = unsafe { &mut (*rig.cast::<Rig>()).worker };
            worker.node_limit = worker.nodes.saturating_add(nodes);
        }
        Scorer { score_grid, ration, context: ptr::from_mut(self).cast(), cancelled: &NEVER }
    }
}

/// The searches that this CPU can run. Says so, past the test runner's capture, if it lacks one.
pub fn paths() -> std::ops::RangeInclusive<u32> {
    let best = call!(solver_best_path).int() as u32;
    let has_avx2 = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    assert_eq!(best, if has_avx2 { PATH_AVX2 } else { PATH_BASELINE });
    if !has_avx2 {
        std::io::Write::write_all(&mut std::io::stderr(), b"SKIPPED: this CPU cannot run the avx2 search\n")
            .unwrap();
    }
    PATH_BASELINE..=best
}
