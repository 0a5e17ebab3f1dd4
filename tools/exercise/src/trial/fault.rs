//! What can be wrong with an answer.

/// The results of `make grade`, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Pass,
    Wrong,
    Abi,
    Crash,
    Timeout,
    Build,
    Missing,
}

impl Mark {
    pub fn word(self) -> &'static str {
        ["pass", "wrong", "abi", "crash", "timeout", "build", "missing"][self as usize]
    }
}

pub struct Fault {
    pub mark: Mark,
    /// The rest of a sentence that starts with the procedure's name, without its full stop. Any
    /// further lines are complete.
    pub text: String,
}

impl Mark {
    pub fn because(self, text: impl Into<String>) -> Fault {
        Fault { mark: self, text: text.into() }
    }
}
