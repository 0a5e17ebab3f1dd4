//! Every call from Rust into Python code.
//!
//! Before 3.14, an interpreter that is exiting ends a daemon thread with `pthread_exit`, which unwinds
//! its stack. PyO3 expects that only where it takes the GIL itself, and anywhere else the process aborts.
//! So, as PyO3 and later Pythons do, this leaves such a thread asleep until the process is gone.

#![allow(unsafe_code)]

use pyo3::ffi::PyObject;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{BoundObject, IntoPyObject};
use std::{mem, thread};

// PyO3's own declaration promises that it never unwinds.
unsafe extern "C-unwind" {
    fn PyObject_CallObject(function: *mut PyObject, arguments: *mut PyObject) -> *mut PyObject;
}

struct SleepIfUnwound;

impl Drop for SleepIfUnwound {
    fn drop(&mut self) {
        loop {
            thread::park();
        }
    }
}

pub fn call<'py>(
    function: &Bound<'py, PyAny>,
    arguments: impl IntoPyObject<'py, Target = PyTuple>,
) -> PyResult<Bound<'py, PyAny>> {
    let py: Python<'py> = function.py();
    let arguments: Bound<'py, PyTuple> = arguments.into_pyobject(py).map_err(Into::into)?.into_bound();
    let guard = SleepIfUnwound;
    // SAFETY: this thread is attached, and both objects outlive the call.
    let result: *mut PyObject = unsafe { PyObject_CallObject(function.as_ptr(), arguments.as_ptr()) };
    mem::forget(guard);
    // SAFETY: it is a new reference, or null with an exception set.
    unsafe { Bound::from_owned_ptr_or_err(py, result) }
}

/// Calls a function of a module that has already been imported.
pub fn call_in<'py>(
    py: Python<'py>,
    module: &str,
    function: &str,
    arguments: impl IntoPyObject<'py, Target = PyTuple>,
) -> PyResult<Bound<'py, PyAny>> {
    call(&py.import(module)?.getattr(function)?, arguments)
}
