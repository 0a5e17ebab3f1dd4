//! Dates as the C library writes them.

use std::ffi::CStr;

/// A time in seconds since 1970, by the local clock, in a format of `strftime`.
pub fn local_time(seconds: i64, format: &CStr) -> String {
    formatted(seconds, format, libc::localtime_r)
}

/// The same in UTC, as ISO 8601 has it.
pub fn iso_time(seconds: i64) -> String {
    formatted(seconds, c"%Y-%m-%dT%H:%M:%SZ", libc::gmtime_r)
}

type BreakDown = unsafe extern "C" fn(*const libc::time_t, *mut libc::tm) -> *mut libc::tm;

fn formatted(seconds: i64, format: &CStr, split: BreakDown) -> String {
    /// The first second of the year 9999. A time farther off is a damaged one, and counts as 0.
    const LATEST: i64 = 253_370_764_800;
    let seconds: i64 = if (-LATEST..LATEST).contains(&seconds) { seconds } else { 0 };
    let mut text: [u8; 64] = [0; 64];
    // SAFETY: zeros are a valid `tm`, and each call writes only within what it is given.
    let length: usize = unsafe {
        let mut parts: libc::tm = std::mem::zeroed();
        split(&seconds, &mut parts);
        libc::strftime(text.as_mut_ptr().cast(), text.len(), format.as_ptr(), &parts)
    };
    String::from_utf8_lossy(&text[..length]).into_owned()
}
