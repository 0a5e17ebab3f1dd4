//! The levels.

use crate::arguments::{self, Out, given};
use crate::solver::SharedSolver;
use crate::status::{Status, guarded};
use connect4::{AnyPosition, Level, Position};
use std::ffi::{CString, c_char, c_int};
use std::sync::LazyLock;

static NAMES: LazyLock<Vec<CString>> = LazyLock::new(|| {
    let levels: Vec<Level> = AnyPosition::from(Position::new()).levels();
    levels.iter().map(|level| CString::new(level.to_string()).expect("a name has no NUL")).collect()
});

#[unsafe(no_mangle)]
extern "C" fn connect4_level_name(index: c_int) -> *const c_char {
    let mut name: Option<&CString> = None;
    guarded(|| {
        name = usize::try_from(index).ok().and_then(|index| NAMES.get(index));
        Ok(())
    });
    name.map_or(std::ptr::null(), |name| name.as_ptr())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn connect4_level_rating(level: *const c_char, rating: Out<c_int>) -> Status {
    guarded(|| {
        // SAFETY: the header asks for a C string.
        let level: Level = unsafe { arguments::text(level, "level") }?.parse()?;
        given(rating, "rating")?.write(level.rating() as c_int);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn connect4_choose_move(
    solver: Option<&SharedSolver>,
    position: Option<&AnyPosition>,
    level: *const c_char,
    seed: u64,
    column: Out<c_int>,
) -> Status {
    guarded(|| {
        // SAFETY: the header asks for a C string.
        let level: Level = unsafe { arguments::text(level, "level") }?.parse()?;
        let (position, column) = (*given(position, "position")?, given(column, "column")?);
        column.write(given(solver, "solver")?.lock()?.choose(position, level, seed)? as c_int);
        Ok(())
    })
}
