//! The `book` argument of `Solver`.

use connect4::{OpeningBook, Options};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

/// A book lasts as long as the process, so solvers that name the same bytes share them. The lock is only
/// held with the GIL.
static LOADED: Mutex<Vec<(&'static [u8], OpeningBook)>> = Mutex::new(Vec::new());

#[derive(Clone, IntoPyObject, IntoPyObjectRef)]
pub enum Book {
    /// Whether to use it.
    BuiltIn(bool),
    /// Absolute, so that a pickled solver finds it from another folder.
    File(PathBuf),
}

impl FromPyObject<'_, '_> for Book {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match (object.extract::<bool>(), object.extract::<PathBuf>()) {
            (Ok(is_used), _) => Ok(Self::BuiltIn(is_used)),
            (_, Ok(path)) => Ok(Self::File(path::absolute(&path).unwrap_or(path))),
            _ => Err(PyTypeError::new_err("must be True, False or the path of a book")),
        }
    }
}

impl Book {
    pub fn added_to(&self, options: Options) -> PyResult<Options> {
        match self {
            Self::BuiltIn(is_used) => Ok(options.book(*is_used)),
            Self::File(path) => Ok(options.opening_book(load(path)?)),
        }
    }
}

fn load(path: &Path) -> PyResult<OpeningBook> {
    let named = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
    let bytes: Vec<u8> = fs::read(path).map_err(|error| io::Error::new(error.kind(), named(&error)))?;
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&(_, book)) = loaded.iter().find(|(known, _)| *known == bytes) {
        return Ok(book);
    }
    let bytes: &'static [u8] = bytes.leak();
    let book = OpeningBook::from_bytes(bytes).map_err(|error| PyValueError::new_err(named(&error)))?;
    loaded.push((bytes, book));
    Ok(book)
}
