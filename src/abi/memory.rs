//! Memory for the assembly: zeroed by the kernel when first touched, and fenced by guard pages.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, ptr};

const PAGE: usize = 4096;
const HUGE_PAGE: usize = 2 << 20;

/// Zeroed bytes with an inaccessible page on either side.
pub struct Pages {
    mapping: *mut libc::c_void,
    mapped: usize,
    start: *mut u8,
}

// SAFETY: this only owns the mapping; whoever uses the pointer answers for how.
unsafe impl Send for Pages {}
// SAFETY: as for `Send`.
unsafe impl Sync for Pages {}

impl Pages {
    /// The last byte is right before the guard, so that any overrun faults.
    pub fn new(length: usize) -> io::Result<Self> {
        let mut pages = Self::aligned(length, PAGE)?;
        pages.start = pages.start.wrapping_add(length.next_multiple_of(PAGE) - length);
        Ok(pages)
    }

    /// For a table that is read at random, where small pages would miss the TLB every time.
    pub fn huge(length: usize) -> io::Result<Self> {
        let pages = Self::aligned(length, HUGE_PAGE)?;
        // SAFETY: the range is ours. This is only advice, so its failure does not matter.
        unsafe { libc::madvise(pages.start.cast(), length, libc::MADV_HUGEPAGE) };
        Ok(pages)
    }

    fn aligned(length: usize, alignment: usize) -> io::Result<Self> {
        let usable: usize = length.next_multiple_of(PAGE);
        let mapped: usize = usable + alignment + PAGE;
        let flags: i32 = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: a new anonymous mapping, of which the usable range is a part.
        unsafe {
            let mapping = libc::mmap(ptr::null_mut(), mapped, libc::PROT_NONE, flags, -1, 0);
            if mapping == libc::MAP_FAILED {
                return Err(io::Error::last_os_error());
            }
            let start = mapping.map_addr(|address| (address + PAGE).next_multiple_of(alignment));
            let pages = Self { mapping, mapped, start: start.cast() };
            match libc::mprotect(start, usable, libc::PROT_READ | libc::PROT_WRITE) {
                0 => Ok(pages),
                _ => Err(io::Error::last_os_error()),
            }
        }
    }

    /// Hands the pages back to the kernel, which zeroes each when it is next touched.
    ///
    /// # Safety
    /// They came from [`huge`](Self::huge) with this length, and nothing is using them.
    pub unsafe fn discard(&self, length: usize) {
        // SAFETY: the caller's promise. The kernel refuses only if the pages are locked in memory.
        unsafe {
            if libc::madvise(self.start.cast(), length, libc::MADV_DONTNEED) != 0 {
                self.start.write_bytes(0, length);
            }
        }
    }

    pub fn start(&self) -> *mut u8 {
        self.start
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: the mapping is ours, and nothing borrows it any longer.
        unsafe { libc::munmap(self.mapping, self.mapped) };
    }
}

/// Like a `Box`, between guard pages.
pub struct Guarded<T>(Pages, PhantomData<T>);

impl<T: Copy> Guarded<T> {
    pub fn new(value: &T) -> Self {
        let pages = Pages::new(size_of::<T>())
            .unwrap_or_else(|_| std::alloc::handle_alloc_error(std::alloc::Layout::new::<T>()));
        // SAFETY: the pages have room, and a size is a multiple of its type's alignment.
        unsafe { ptr::copy_nonoverlapping(value, pages.start().cast(), 1) };
        Self(pages, PhantomData)
    }
}

impl<T> Deref for Guarded<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: `new` put a value there.
        unsafe { &*self.0.start().cast() }
    }
}

impl<T> DerefMut for Guarded<T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as above, and we are its only owner.
        unsafe { &mut *self.0.start().cast() }
    }
}

/// Tests and fuzzers set this, so that reading past a text faults.
pub static GUARDS_TEXT: AtomicBool = AtomicBool::new(cfg!(any(test, fuzzing)));

/// Lends text to the assembly: under [`GUARDS_TEXT`], a copy that ends at a guard page.
pub fn lend<R>(text: &[u8], borrower: impl FnOnce(*const u8, usize) -> R) -> R {
    if !GUARDS_TEXT.load(Ordering::Relaxed) {
        return borrower(text.as_ptr(), text.len());
    }
    let copy = Pages::new(text.len()).expect("memory for a test's input");
    // SAFETY: the pages are new, and as long as the text.
    unsafe { ptr::copy_nonoverlapping(text.as_ptr(), copy.start(), text.len()) };
    borrower(copy.start(), text.len())
}
