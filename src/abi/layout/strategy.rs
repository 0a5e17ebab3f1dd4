//! Maps and strategies; see `docs/strategy.md`. A set of cells is the low word of a `Grid`'s.

use super::{Grid, MAX_GRID_SIDE, Scorer};

constants! {
    /// A board has strategies if its width times one more than its height is at most this.
    const WORD_BITS: usize = 64;
    /// The bits of a digit.
    const MAP_PLANES: usize = 4;
    /// No side has as many turns on such a board.
    const MAX_MAP_TURNS: usize = WORD_BITS / 2;
    const SEEN_SLOTS: usize = 1 << 15;
    const ANSWER_SLOTS: usize = 1 << 13;
    const MAX_PITFALLS: usize = 512;
    /// A pitfall recalls this many of the choices that led to it.
    const PITFALL_DEPTH: usize = 3;
    /// Falling, right, rising and up.
    const DIRECTIONS: usize = 4;

    /// The nodes that each move of a position gets to have a map found, when that is all that is asked.
    const FULL_EFFORT: u64 = 1 << 21;

    /// In `Waypoint::size`.
    const ONE_POSITION: u32 = 16;
    const LARGEST_SIZE: u32 = 1 << 26;

    // `Waypoint::state`.
    /// Its moves have not been looked at.
    const WAYPOINT_NEW: u32 = 0;
    /// It has a move, after which each reply has a waypoint of its own.
    const WAYPOINT_BRANCHES: u32 = 1;
    /// It has a move and a map.
    const WAYPOINT_MAPPED: u32 = 2;
    /// Its move wins at once.
    const WAYPOINT_WINS: u32 = 3;

    // What `grow_strategy` returns.
    const GROWTH_GOES_ON: u32 = 0;
    const GROWTH_COMPLETE: u32 = 1;
    const GROWTH_STOPPED: u32 = 2;
    const GROWTH_OUT_OF_ROOM: u32 = 3;

    // What `check_waypoint` and `check_replies` return.
    const CHECK_PASSED: u32 = 0;
    /// The defender wins.
    const CHECK_LOST: u32 = 1;
    /// The board fills, where the strategy should win.
    const CHECK_DRAWN: u32 = 2;
    /// The strategy has nothing to say.
    const CHECK_UNLISTED: u32 = 3;
    const CHECK_STOPPED: u32 = 4;

    /// In a `ColumnOrder`: the map is wanted as the position stands.
    const NO_COLUMN: u8 = 255;

    /// A guide describes at most this many fours, and special cells.
    const GUIDE_FOURS: usize = 3;
    const GUIDE_CELLS: usize = 8;

    // `SpecialCell::purpose`.
    /// The owner wins with a four through it.
    const PURPOSE_BUILDS: u32 = 0;
    /// The defender would.
    const PURPOSE_BLOCKS: u32 = 1;
    /// If it were plain, the defender could win.
    const PURPOSE_AVERTS_LOSS: u32 = 2;
    /// If it were plain, the defender could draw.
    const PURPOSE_AVERTS_DRAW: u32 = 3;
    /// The map would hold without it.
    const PURPOSE_NONE: u32 = 4;
}

structures! {
    /// A digit for each empty cell.
    #[derive(Debug, Default, PartialEq, Eq, Hash)]
    struct Map {
        /// Plane n has the cells whose digit has bit n.
        planes: [u64; MAP_PLANES],
        /// The cells that have a 1 in their column's plain pattern.
        plain: u64,
    }

    /// A reply to a map's owner, and the owner's answer to it.
    struct MapTurn {
        /// The defender's cell; 0 if the board was full.
        reply: u64,
        /// The stones after that.
        owner: u64,
        defender: u64,
        /// The cells between which the digits choose, and their choice. That is 0 if the game is over.
        options: u64,
        chosen: u64,
        /// Replies among these cells are tried first.
        first_replies: u64,
    }

    struct MapChoice {
        options: u64,
        chosen: u64,
    }

    /// A way for a map to fail: it makes the earlier choices, and then takes none of the good cells.
    struct Pitfall {
        options: u64,
        good: u64,
        /// It grows each time that a map falls in.
        weight: u64,
        /// The latest first, and zeros where there were fewer.
        earlier: [MapChoice; PITFALL_DEPTH],
    }

    /// What is known of the position with a key.
    struct Memo {
        key: u64,
        value: u64,
    }

    /// The room in which one side's maps are played out and sought.
    struct Mapper {
        /// It comes first, so a mapper serves as a grid of its board. Its stones are scratch.
        grid: Grid,
        scorer: *const Scorer,
        /// 1 if the owner must win, and 0 if a draw will do.
        must_win: u32,
        /// Whether the solver was stopped, or the work cancelled.
        halted: u32,
        even_rows: u64,
        nodes: u64,
        node_limit: u64,
        random: u64,

        /// The map in hand, and the position from which it should hold. The defender is to move.
        map: Map,
        owner: u64,
        defender: u64,
        /// The search keeps to maps with no more special cells than this.
        most_special: u32,

        /// The positions from which the map holds: those whose value is the present round.
        seen: *mut Memo,
        /// The number of the last slot, which is one less than a power of two.
        last_seen: u64,
        round: u64,
        /// If not null, a count for each direction and first cell of the games that end in that four.
        tally: *mut u32,
        /// The line being played; after a failure, the one that beat the map.
        turns: [MapTurn; MAX_MAP_TURNS],

        /// How many have been met. The oldest make way.
        pitfall_count: u64,
        /// Whether the move to a position keeps the result.
        answers: [Memo; ANSWER_SLOTS],
        pitfalls: [Pitfall; MAX_PITFALLS],
        own_seen: [Memo; SEEN_SLOTS],
    }

    /// The columns that lead from the empty board to a position.
    #[derive(Debug, PartialEq, Eq)]
    struct Route {
        length: u32,
        columns: [u8; WORD_BITS],
    }

    /// A position of a strategy, in which its owner is to move.
    struct Waypoint {
        owner: u64,
        defender: u64,
        /// It shows the board after the move.
        map: Map,
        state: u32,
        play: u32,
        /// The columns that keep the result.
        good: u32,
        /// The nodes that each of them has had, to find a map.
        effort: u32,
        /// The positions that it takes to answer it, in sixteenths; a guess until it is answered.
        size: u32,
        /// The last pass that came here, how often it did, and how often the pass before it did.
        pass: u32,
        visits: u32,
        earlier_visits: u32,
        /// Whether the owner must block here, which the strategy need not say.
        is_block: u32,
        route: Route,
    }

    /// The waypoints that have been considered for a strategy. Zeroed memory is an empty index.
    struct Atlas {
        mapper: *mut Mapper,
        waypoints: *mut Waypoint,
        count: u32,
        capacity: u32,
        /// The first so many waypoints are those where the strategy starts.
        root_count: u32,
        /// By the hash of a position: 1 + the number of its waypoint. It has twice the capacity,
        /// which is a power of two.
        index: *mut u32,
        /// What a waypoint's moves should have had.
        effort: u32,
        /// How many waypoints a pass may look into.
        allowance: u32,
        pass: u32,
        /// The waypoints that the pass found to need looking into, and those that it listed.
        pending: u32,
        listed: u32,
        out_of_room: u32,
    }

    struct SpecialCell {
        cell: u64,
        /// The cells of the four that its purpose speaks of.
        four: u64,
        digit: u32,
        purpose: u32,
    }

    /// A move and a map, with what there is to say of them. Zeroed memory says that there is none.
    #[derive(Debug, Default, PartialEq, Eq)]
    struct MappedMove {
        found: u32,
        /// The owner.
        side: u32,
        must_win: u32,
        /// `NO_MOVE` if the owner has moved already.
        column: i32,
        /// The position after the move.
        after: Grid,
        map: Map,
    }

    /// What there is to say of a map.
    struct MapGuide {
        /// The columns whose plain pattern has its 1s in the odd rows, as bits from the left.
        odd_columns: u32,
        /// All that there are; the lists have the first few.
        special_count: u32,
        four_count: u32,
        specials: [SpecialCell; GUIDE_CELLS],
        /// The first beats the longest defence.
        fours: [u64; GUIDE_FOURS],
        /// The owner's, in a map that wins.
        threats: u64,
    }

    /// Columns in the order in which they are tried.
    struct ColumnOrder {
        count: u32,
        columns: [u8; MAX_GRID_SIDE],
    }
}
