//! The large network that orders dear positions on boards of four rows; see `asm/solver/guide/`.

use super::MAX_GRID_SIDE;

constants! {
    const GUIDE_HEIGHT: usize = 4;
    /// It has learnt boards from this width up, and the targets from the lowest on.
    const GUIDE_LEAST_WIDTH: usize = 9;
    const GUIDE_LOWEST_TARGET: i32 = -1;
    const GUIDE_TARGETS: usize = 4;
    /// More empty cells count as this many, or one fewer.
    const GUIDE_MOST_EMPTIES: usize = 52;

    /// The fours that start in a column: along each row, falling and rising.
    const GUIDE_LINES: usize = GUIDE_HEIGHT + 2;
    /// X's cells of a four, or 16 more than O's. And of a column, O's cells with a marker above the stones.
    const GUIDE_PATTERNS: usize = 32;
    /// A column sees this many on either side.
    const GUIDE_REACH: usize = 3;
    const GUIDE_VIEW: usize = 2 * GUIDE_REACH + 1;
    /// For each column: the fours through it, the columns in view, and the question.
    const GUIDE_FEATURES: usize = 4 * GUIDE_LINES + GUIDE_VIEW + 1;

    const GUIDE_UNITS: usize = 64;
    const GUIDE_BLOCKS: usize = 3;
    /// The bits after the binary point in a unit, and in a matrix's weight.
    const GUIDE_UNIT_BITS: u32 = 8;
    const GUIDE_MATRIX_BITS: u32 = 12;
    /// The sum of all columns is divided by 2 to this power.
    const GUIDE_POOL_BITS: u32 = 3;
}

pub type GuideRow = [i16; GUIDE_UNITS];
/// For each pair of inputs and each output, the weights of the two.
pub type GuideMatrix = [[[i16; 2]; GUIDE_UNITS]; GUIDE_UNITS / 2];

structures! {
    /// The rows that features name. Those of a four or a column are by where it lies from the one that sees it.
    struct GuideInputs {
        /// All zeros, for what is off the board, and for a four in which both sides have a stone.
        nothing: GuideRow,
        lines: [[[GuideRow; 4]; GUIDE_PATTERNS]; GUIDE_LINES],
        columns: [[GuideRow; GUIDE_VIEW]; GUIDE_PATTERNS],
        /// By target, then empty cells.
        questions: [[GuideRow; GUIDE_MOST_EMPTIES + 1]; GUIDE_TARGETS],
    }

    struct GuideBlock {
        bias: GuideRow,
        /// From the sum of all columns, and from their maximum.
        board: [GuideMatrix; 2],
        /// From the column to the left, the column itself, and the one to the right.
        neighbours: [GuideMatrix; 3],
        back: GuideMatrix,
    }

    /// As `data/guide.bin` holds it.
    #[repr(align(64))]
    struct GuideWeights {
        inputs: GuideInputs,
        blocks: [GuideBlock; GUIDE_BLOCKS],
        /// The first outputs are an `Advice`, and the rest are unused.
        advice_bias: GuideRow,
        advice: GuideMatrix,
    }

    /// For each column, the numbers of its rows in `GuideInputs`.
    #[derive(Debug, Default, PartialEq, Eq)]
    struct GuideFeatures {
        rows: [[u16; GUIDE_FEATURES]; MAX_GRID_SIDE],
    }

    /// What the guide expects of a move, with `GUIDE_UNIT_BITS` after the point.
    #[derive(Debug, Default, PartialEq, Eq)]
    struct Advice {
        /// That it reaches the target, as natural log-odds.
        odds: i16,
        /// The bits in the number of nodes that it takes if it does, and if it does not.
        cost_if_yes: i16,
        cost_if_no: i16,
        /// The higher, the better a first try it is.
        merit: i16,
    }
}
