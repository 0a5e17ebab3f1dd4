//! The functions of `connect4.h`, which documents them and says what each pointer must be.
//!
//! A pointer to one thing is an `Option` of a reference, which has the same ABI and makes null a case
//! to handle. Only texts and arrays are raw.

mod arguments;
mod level;
mod position;
mod solver;
mod status;

use std::ffi::c_char;

#[unsafe(no_mangle)]
extern "C" fn connect4_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
