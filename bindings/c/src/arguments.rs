//! Checks on what C passes in. Each names the argument as the header does.

use crate::status::{Failure, Status};
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::ptr::NonNull;

/// Where a result goes.
pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

pub fn given<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| Status::NullPointer.because(format!("`{name}` is a null pointer")))
}

/// Hands the caller a new object, or null if it cannot be made.
pub fn create<T>(
    out: Out<Option<Box<T>>>,
    name: &str,
    make: impl FnOnce() -> Result<T, Failure>,
) -> Result<(), Failure> {
    let out: &mut Option<Box<T>> = given(out, name)?.write(None);
    *out = Some(Box::new(make()?));
    Ok(())
}

/// Whether the one flag that a function takes is set.
pub fn flag(flags: u32, known: u32, name: &str) -> Result<bool, Failure> {
    if flags & !known != 0 {
        return Err(Status::InvalidArgument.because(format!("`flags` is {flags}: it can be 0 or {name}")));
    }
    Ok(flags == known)
}

/// Bytes that are not UTF-8 are replaced, so that whatever reads the text can point them out.
///
/// # Safety
/// The pointer is null, or to a text that ends with a NUL.
pub unsafe fn text(pointer: *const c_char, name: &str) -> Result<String, Failure> {
    given(NonNull::new(pointer.cast_mut()), name)?;
    // SAFETY: it is not null.
    Ok(unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into())
}

/// The first of some items. An empty array needs no pointer.
fn start_of<T>(pointer: *const T, count: usize, name: &str) -> Result<*mut T, Failure> {
    if std::alloc::Layout::array::<T>(count).is_err() {
        return Err(Status::InvalidArgument.because(format!("`{name}` cannot have {count} items")));
    }
    let start = if count == 0 { Some(NonNull::dangling()) } else { NonNull::new(pointer.cast_mut()) };
    given(start, name).map(NonNull::as_ptr)
}

/// # Safety
/// The pointer is null, or to `count` items.
pub unsafe fn array<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    // SAFETY: it is not null, and the size is possible.
    Ok(unsafe { std::slice::from_raw_parts(start_of(pointer, count, name)?, count) })
}

/// # Safety
/// The pointer is null, or to room for `count` items.
pub unsafe fn room<'a, T>(
    pointer: *mut T,
    count: usize,
    name: &str,
) -> Result<&'a mut [MaybeUninit<T>], Failure> {
    // SAFETY: it is not null, and the size is possible.
    Ok(unsafe { std::slice::from_raw_parts_mut(start_of(pointer, count, name)?.cast(), count) })
}

pub fn fill<T>(room: &mut [MaybeUninit<T>], items: impl IntoIterator<Item = T>) {
    for (slot, item) in room.iter_mut().zip(items) {
        slot.write(item);
    }
}

/// Copies all of the bytes to the caller's buffer, or none.
///
/// # Safety
/// The pointer is null, or to room for `size` bytes.
pub unsafe fn copy_out(bytes: Vec<u8>, buffer: *mut u8, size: usize, name: &str) -> Result<(), Failure> {
    // SAFETY: no more is asked for than there is.
    let room: &mut [MaybeUninit<u8>] = unsafe { room(buffer, size.min(bytes.len()), name) }?;
    if size < bytes.len() {
        let cause: String = format!("`{name}` has room for {size} bytes, and needs {}", bytes.len());
        return Err(Status::InvalidArgument.because(cause));
    }
    fill(room, bytes);
    Ok(())
}
