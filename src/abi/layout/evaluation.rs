//! Trying out other people's policies.

use super::Grid;

constants! {
    /// In place of a visit's parent, and of a move that nobody made.
    const NO_VISIT: u32 = u32::MAX;
}

structures! {
    /// A position in which the policy is to move, and how the walk first came to it.
    #[derive(Default)]
    struct Visit {
        position: Grid,
        /// The number of the visit before it.
        parent: u32,
        /// The policy's move there, and the opponent's after that.
        answer: u32,
        reply: u32,
    }

    /// The list of `asm/coach/exploit.asm`, and a hash table of its positions.
    struct Walk {
        visits: *mut Visit,
        count: u32,
        capacity: u32,
        /// Each is 0, or 1 + the number of a visit. They are a power of two, and outnumber the capacity.
        slots: *mut u32,
        last_slot: u32,
        /// On the board where the walk began.
        first_stones: u32,
    }
}
