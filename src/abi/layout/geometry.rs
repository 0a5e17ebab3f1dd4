//! What the vector search needs on boards other than 7x6; see `asm/solver/boards/any_size.inc` and
//! `asm/solver/local_network.inc`.

use super::{GRID_BITS, HIDDEN};

constants! {
    /// In the longest vector register.
    const VECTOR_WORDS: usize = 4;

    /// The network looks along a row and two diagonals, both ways, from two cells.
    const HALF_LINES: usize = 12;
    /// Four cells, each empty, playable or either side's.
    const HALF_PATTERNS: usize = 256;
    /// The side to move, and whether the cell is on an upper row.
    const CELL_CLASSES: usize = 4;
    /// The last of each of these stands for all that are greater too.
    const ROOM_CLASSES: usize = 8;
    const EDGE_CLASSES: usize = 4;
    const DEPTH_CLASSES: usize = 4;
    const SLACK_CLASSES: usize = 4;
    const REPLY_CLASSES: usize = 9;
    const THREAT_CLASSES: usize = 3;
    const OPEN_FOUR_CLASSES: usize = 8;
    /// The rows that make up a move's sum.
    const MOVE_FEATURES: usize = HALF_LINES + 4;
}

/// A weight for each hidden unit.
pub type WeightRow = [i16; HIDDEN];

structures! {
    /// A distance to shift by, and what it leaves of 64, in every word.
    struct Shift {
        bits: [u64; VECTOR_WORDS],
        rest: [u64; VECTOR_WORDS],
    }

    /// For one side's move to one cell, where the network's rows begin, in eighths of a row.
    struct CellPlan {
        halves: [u32; HALF_LINES],
        beneath: u32,
        column: u32,
        row: u32,
        /// The bits that the move flips in its column's word.
        change: u32,
    }

    /// A board's masks, in every lane, and its tables.
    #[repr(align(64))]
    struct Geometry {
        bottom_row: [u64; VECTOR_WORDS],
        spare_row: [u64; VECTOR_WORDS],
        all_cells: [u64; VECTOR_WORDS],
        /// The top row and every other one beneath it, and the rest.
        upper_rows: [u64; VECTOR_WORDS],
        lower_rows: [u64; VECTOR_WORDS],
        /// Falling, right and rising: one step, then two.
        steps: [Shift; 6],
        /// By the parity of the empty cells before the move, then by cell.
        plans: [[CellPlan; GRID_BITS]; 2],
        /// For each cell, the set of it alone, and of its mirror image alone.
        single_cells: [[u64; 2]; GRID_BITS],
        mirror_cells: [[u64; 2]; GRID_BITS],
        width: u32,
        cells: u32,
    }

    /// The rows for a half line that runs level, down or up.
    struct HalfLineWeights {
        whole: [[WeightRow; HALF_PATTERNS]; CELL_CLASSES],
        /// The farthest cell is off the board, which leaves the low bits free for the class.
        inner_four: [[WeightRow; CELL_CLASSES]; HALF_PATTERNS / 4],
        /// The cell on the other side is off the board, which leaves the high bits free.
        outer_four: [[WeightRow; HALF_PATTERNS / 4]; CELL_CLASSES],
    }

    /// The rows that depend on who moves, who attacks, and how near the deadline and the end are.
    struct LocalContext {
        output: WeightRow,
        replies: [WeightRow; REPLY_CLASSES],
        /// By the mover's threats on upper rows, then on lower ones.
        threats: [[WeightRow; THREAT_CLASSES]; THREAT_CLASSES],
        /// By the opponent's fours that stand in the way of a follow-up proof.
        open_fours: [WeightRow; OPEN_FOUR_CLASSES],
    }

    /// The network for boards other than 7x6, as `data/local-ordering.bin` holds it.
    #[repr(align(64))]
    struct LocalWeights {
        /// Zeros, for a half line with no room for a four.
        nothing: [WeightRow; HALF_PATTERNS],
        /// From the cell that is played, then from the one above it.
        halves: [[HalfLineWeights; 3]; 2],
        /// By side, the cells left above, the distance to the edge, the stones beneath (up to three),
        /// and whose those are.
        beneath: [[[[[WeightRow; 8]; 4]; EDGE_CLASSES]; ROOM_CLASSES]; 2],
        /// By slack, depth, whether the mover attacks, and side.
        contexts: [[[[LocalContext; 2]; 2]; DEPTH_CLASSES]; SLACK_CLASSES],
    }

    /// The rows of `LocalWeights` that the network takes for one move.
    #[derive(Debug, Default, PartialEq, Eq)]
    struct MoveFeatures {
        rows: [u16; MOVE_FEATURES],
        output: u16,
        column: u16,
    }
}
