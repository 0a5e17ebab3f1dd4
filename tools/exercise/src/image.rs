//! Linked code and data, and the loader that puts them into this process.
//!
//! An image lies at fixed addresses beneath 2 GiB, so an answer need not be position-independent.
//! Loading runs none of its code.

use crate::wire::messages;
use std::ffi::CString;
use std::{io, ptr};

pub const PAGE: u64 = 4096;
pub const READABLE: u64 = libc::PROT_READ as u64;
pub const WRITABLE: u64 = READABLE | libc::PROT_WRITE as u64;
pub const RUNNABLE: u64 = READABLE | libc::PROT_EXEC as u64;
/// The C library's variables that an answer may name.
pub const STREAMS: [&str; 3] = ["stdin", "stdout", "stderr"];

messages! {
    /// Zeros follow the bytes, up to the size.
    struct Segment {
        address: u64,
        size: u64,
        protection: u64,
        bytes: Vec<u8>,
    }

    struct Symbol {
        name: String,
        address: u64,
    }

    struct Image {
        segments: Vec<Segment>,
        /// Words that the loader fills with what each name means in the running process.
        imports: Vec<Symbol>,
    }
}

/// The address of one of the C library's functions, or the value of one of its streams.
pub fn in_libc(name: &str) -> Option<u64> {
    let terminated = CString::new(name).ok()?;
    // SAFETY: the name is terminated, and a stream is a variable that holds a pointer.
    unsafe {
        let found = libc::dlsym(libc::RTLD_DEFAULT, terminated.as_ptr());
        (!found.is_null()).then(|| if STREAMS.contains(&name) { *found.cast() } else { found as u64 })
    }
}

impl Image {
    pub fn patch(&mut self, address: u64, bytes: &[u8]) {
        for segment in &mut self.segments {
            let Some(start) = address.checked_sub(segment.address) else { continue };
            if let Some(old) = segment.bytes.get_mut(start as usize..start as usize + bytes.len()) {
                old.copy_from_slice(bytes);
            }
        }
    }

    pub fn load(mut self, meaning: impl Fn(&str) -> Option<u64>) -> io::Result<()> {
        for Symbol { name, address } in std::mem::take(&mut self.imports) {
            self.patch(address, &meaning(&name).unwrap_or(0).to_le_bytes());
        }
        for Segment { address, size, protection, bytes } in self.segments {
            let page = (address / PAGE * PAGE) as *mut libc::c_void;
            let length = (address % PAGE + size.max(bytes.len() as u64)) as usize;
            let flags: i32 = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED_NOREPLACE;
            // SAFETY: the mapping is new, replaces nothing, and has room for the bytes.
            unsafe {
                if libc::mmap(page, length, WRITABLE as i32, flags, -1, 0) != page {
                    return Err(io::Error::last_os_error());
                }
                ptr::copy_nonoverlapping(bytes.as_ptr(), address as *mut u8, bytes.len());
                if libc::mprotect(page, length, protection as i32) != 0 {
                    return Err(io::Error::last_os_error());
                }
            }
        }
        Ok(())
    }
}
