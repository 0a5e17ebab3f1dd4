//! The exercises, as `tasks/*.txt` lists them for `make exercise` too.

use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq)]
pub enum Track {
    Game,
    Solver,
}

pub struct Task {
    pub name: &'static str,
    pub track: Track,
    /// What it may call beyond its own file, by the linker's names.
    pub calls: Vec<&'static str>,
}

pub static TASKS: LazyLock<Vec<Task>> = LazyLock::new(|| {
    let mut tasks: Vec<Task> = Vec::new();
    for (track, text) in [
        (Track::Game, include_str!("../tasks/game.txt")),
        (Track::Solver, include_str!("../tasks/solver.txt")),
    ] {
        let calls_in = |part: &'static str| {
            part.lines().filter_map(|line| line.strip_prefix("calls:")).flat_map(str::split_whitespace)
        };
        let mut parts = text.split("\nexercise ");
        let common: Vec<&str> = parts.next().into_iter().flat_map(calls_in).collect();
        for part in parts {
            let name: &str = part.split(':').next().unwrap_or(part);
            tasks.push(Task { name, track, calls: calls_in(part).chain(common.clone()).collect() });
        }
    }
    tasks
});

/// The exercises that a list of exercises and tracks names, in the order of the course.
pub fn named(names: &str) -> Result<Vec<&'static Task>, String> {
    let names: String = names.to_lowercase().replace(',', " ");
    let names: Vec<&str> = names.split_whitespace().map(|name| name.trim_start_matches("my_")).collect();
    let goes_by = |task: &Task, name: &str| name == task.name || name == task.track.name();
    match names.iter().find(|name| !TASKS.iter().any(|task| goes_by(task, name))) {
        Some(name) => Err(format!("There is no exercise called {name}: make exercise lists them.")),
        None => Ok(TASKS.iter().filter(|task| names.iter().any(|name| goes_by(task, name))).collect()),
    }
}

/// The exercise that a symbol answers, written plainly or by the macros.
pub fn answered_by(symbol: &str) -> Option<&'static Task> {
    let plain: &str = symbol.strip_prefix("c4_").unwrap_or(symbol);
    let name: &str = if plain == "main" { plain } else { plain.strip_prefix("my_")? };
    TASKS.iter().find(|task| task.name == name)
}

impl Track {
    pub fn name(self) -> &'static str {
        if self == Track::Game { "game" } else { "solver" }
    }
}

impl Task {
    /// Whether it is the learner's whole program, which gets no stand-ins.
    pub fn is_whole(&self) -> bool {
        self.name == "main"
    }

    pub fn symbol(&self) -> String {
        if self.is_whole() { self.name.into() } else { format!("my_{}", self.name) }
    }

    /// The game's procedure that does the same job, if it has one by that name.
    pub fn original(&self) -> &'static str {
        self.name.trim_end_matches("_avx2")
    }

    /// Whether `make play` can put it into the game. The searches have no counterpart there.
    pub fn has_place_in_game(&self) -> bool {
        let searches = ["count_positions", "negamax", "alpha_beta", "transposition_table"];
        self.track == Track::Solver && !searches.contains(&self.name)
    }

    /// Whether the checker's own version of that one answers this one's calls.
    pub fn gets_stand_in_for(&self, other: &Task) -> bool {
        let mut earlier = TASKS.iter().take_while(|task| task.name != self.name);
        self.track == Track::Game && !self.is_whole() && earlier.any(|task| task.name == other.name)
    }

    pub fn may_call(&self, symbol: &str) -> bool {
        // C's headers give some functions other names.
        let plain: &str = symbol.trim_start_matches("__isoc99_").trim_start_matches("__isoc23_");
        self.calls.contains(&plain) || plain.starts_with("__ctype_")
    }
}
