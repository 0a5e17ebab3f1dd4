//! How a failure, or a panic, reaches the caller.

use connect4::Error;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// `connect4_status`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok = 0,
    NullPointer = 1,
    InvalidArgument = 2,
    InvalidPosition = 3,
    IllegalMove = 4,
    GameOver = 5,
    Cancelled = 6,
    OutOfMemory = 7,
    InternalError = 8,
}

pub struct Failure {
    status: Status,
    cause: String,
}

impl Status {
    pub fn because(self, cause: impl Into<String>) -> Failure {
        Failure { status: self, cause: cause.into() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status: Status = match error {
            Error::IllegalMove { .. } => Status::IllegalMove,
            Error::InvalidPosition(_) => Status::InvalidPosition,
            Error::GameOver => Status::GameOver,
            Error::Cancelled => Status::Cancelled,
            Error::InvalidOptions(_) => Status::InvalidArgument,
            Error::OutOfMemory(_) => Status::OutOfMemory,
            _ => Status::InternalError,
        };
        status.because(error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function. One that succeeds costs no allocation or lock here.
pub fn guarded(body: impl FnOnce() -> Result<(), Failure>) -> Status {
    // What a panic can leave half done is a solver, and that is behind a mutex, which it poisons.
    let outcome: Result<(), Failure> = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Status::InternalError.because(format!("a bug in connect4: {}", words.unwrap_or("it panicked"))))
    });
    let Err(Failure { status, cause }) = outcome else { return Status::Ok };
    // While a thread or the program is ending, there may be nowhere to keep it.
    let _ =
        LAST_ERROR.try_with(|last| last.replace(CString::new(cause.replace('\0', " ")).unwrap_or_default()));
    status
}

#[unsafe(no_mangle)]
extern "C" fn connect4_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[test]
fn a_panic_becomes_a_status_with_its_message() {
    // SAFETY: it is a C string, and is copied before the next call.
    let last_error = || unsafe { std::ffi::CStr::from_ptr(connect4_last_error()) }.to_owned();
    assert_eq!(guarded(|| panic!("a constant")), Status::InternalError);
    assert_eq!(last_error(), c"a bug in connect4: a constant");
    assert_eq!(guarded(|| std::panic::panic_any(String::from("with\0NUL"))), Status::InternalError);
    assert_eq!(last_error(), c"a bug in connect4: with NUL");
}
