//! `Position`. An unusual observation is left to Python, which has numpy to convert it.

use crate::callback::{call, call_in};
use crate::cells::{cells, position_of};
use crate::convert::{STANDARD, Size, empty_board, exception, mark, size_of};
use crate::layout::Layout;
use crate::observation;
use connect4::{AnyPosition, CellOrder, Error};
use pyo3::exceptions::{PyStopIteration, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyType};

/// The cells, and the board that they fill.
type Pickled = (Vec<u8>, Size);

/// The board after some moves, which are columns counted from 0. Immutable, hashable and picklable.
///
/// Each side is from 4 to 16, and width * (height + 1) is at most 128.
#[pyclass(module = "connect4", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub AnyPosition);

fn cell_order(name: &str) -> PyResult<CellOrder> {
    let known = CellOrder::NAMED.into_iter().find(|&(known, _)| known == name);
    let names: String = CellOrder::NAMED.map(|(name, _)| name).join(", ");
    known
        .map(|(_, order)| order)
        .ok_or_else(|| PyValueError::new_err(format!("cells is {name:?}, not one of {names}")))
}

impl Position {
    /// The core's refusal would count a full column from 1, as move text does.
    fn after(self, column: i64) -> Result<Self, String> {
        let last: usize = self.0.width() - 1;
        let index: Option<usize> = usize::try_from(column).ok().filter(|&index| index <= last);
        let index: usize =
            index.ok_or_else(|| format!("there is no column {column}: they are 0 to {last}"))?;
        self.0.play(index).map(Self).map_err(|refusal| match refusal {
            Error::IllegalMove { reason, .. } if self.0.is_over() => reason,
            _ => format!("column {column} is full"),
        })
    }
}

type Items<'py> = Box<dyn Iterator<Item = PyResult<Bound<'py, PyAny>>> + 'py>;

/// Any iterable but a plain list may run Python code.
fn items<'py>(iterable: &Bound<'py, PyAny>) -> PyResult<Items<'py>> {
    if let Ok(list) = iterable.cast_exact::<PyList>() {
        return Ok(Box::new(list.iter().map(Ok)));
    }
    let py: Python<'py> = iterable.py();
    let next = call_in(py, "builtins", "iter", (iterable,))?.getattr("__next__")?;
    Ok(Box::new(std::iter::from_fn(move || match call(&next, ()) {
        Err(end) if end.is_instance_of::<PyStopIteration>(py) => None,
        item => Some(item),
    })))
}

#[pymethods]
#[expect(clippy::wrong_self_convention, reason = "Python can only lend its objects")]
impl Position {
    #[new]
    #[pyo3(signature = (moves=None, width=7, height=6, connect=4))]
    fn new(moves: Option<&Bound<'_, PyAny>>, width: i64, height: i64, connect: i64) -> PyResult<Self> {
        let mut position = Self(empty_board((width, height, connect))?);
        let Some(moves) = moves else { return Ok(position) };
        if moves.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("moves are columns counted from 0; Position.parse reads text"));
        }
        for (index, column) in items(moves)?.enumerate() {
            position = (position.after(column?.extract()?))
                .map_err(|cause| PyValueError::new_err(format!("moves[{index}]: {cause}")))?;
        }
        Ok(position)
    }

    /// Reads any form that `connect4 solve` reads: moves counted from 1, letters, a FEN, cells, JSON
    /// or a drawn board. The board is 7x6 with four to connect, unless the arguments or JSON give another.
    ///
    /// `cells` is the order of a board's cells: "rows-from-top", "rows-from-bottom",
    /// "columns-from-bottom" or "columns-from-top".
    #[staticmethod]
    #[pyo3(signature = (text, width=None, height=None, connect=None, *, cells=None))]
    fn parse(
        text: &str,
        width: Option<i64>,
        height: Option<i64>,
        connect: Option<i64>,
        cells: Option<&str>,
    ) -> PyResult<Self> {
        let size = (width.unwrap_or(STANDARD.0), height.unwrap_or(STANDARD.1), connect.unwrap_or(STANDARD.2));
        let empty: AnyPosition = empty_board(size)?;
        let size = width.or(height).or(connect).map(|_| [empty.width(), empty.height(), empty.connect()]);
        let parsed: Result<AnyPosition, Error> = match (cells, size) {
            (Some(name), _) => AnyPosition::parse_cells(text, cell_order(name)?, size),
            (None, Some([width, height, connect])) => AnyPosition::parse(text, width, height, connect),
            (None, None) => text.parse(),
        };
        parsed.map(Self).map_err(|error| match error {
            Error::InvalidPosition(cause) => {
                PyValueError::new_err(cause.replace("give --cells ", "give cells="))
            }
            error => exception(error),
        })
    }

    /// Reads an observation of "pettingzoo", "pgx", "openspiel" or "kaggle", or an OpenSpiel `State`.
    ///
    /// Raises ValueError, naming the cause, for a wrong shape or a board that no game reaches.
    #[staticmethod]
    #[pyo3(signature = (observation, layout, width=7, height=6, connect=4))]
    fn from_observation<'py>(
        observation: &Bound<'py, PyAny>,
        layout: &str,
        width: i64,
        height: i64,
        connect: i64,
    ) -> PyResult<Bound<'py, PyAny>> {
        let size: Size = (width, height, connect);
        match observation::read_if_usual(observation, Layout::named(layout)?, size)? {
            Some(position) => Ok(Bound::new(observation.py(), Self(position))?.into_any()),
            None => call_in(observation.py(), "connect4._layouts", "read_one", (observation, layout, size)),
        }
    }

    /// What "pettingzoo", "pgx", "openspiel" or "kaggle" would show to the side to move.
    fn to_observation<'py>(&self, py: Python<'py>, layout: &str) -> PyResult<Bound<'py, PyAny>> {
        observation::write(py, self.0, Layout::named(layout)?)
    }

    /// The position after a stone is dropped in a column. Raises ValueError if that is illegal.
    fn play(&self, column: i64) -> PyResult<Self> {
        self.after(column).map_err(PyValueError::new_err)
    }

    /// The position with its columns in reverse order, which has the same score.
    fn mirror(&self) -> Self {
        Self(self.0.mirror())
    }

    /// Its rows from the top and the side to move, on one line, such as "7/7/7/7/3o3/2oxx2 x".
    fn fen(&self) -> String {
        self.0.fen()
    }

    /// A picture of it as an SVG document, with its columns numbered from 0.
    fn svg(&self) -> String {
        self.0.svg()
    }

    /// Columns that lead here, though not always in the order played: a position keeps only its stones.
    ///
    /// None if no order is found, which takes a large board or a Kaggle observation that no game reaches.
    #[getter]
    fn moves(&self) -> Option<Vec<usize>> {
        self.0.moves()
    }

    /// The columns that can be played, from left to right; none once the game is over.
    #[getter]
    fn legal_moves(&self) -> Vec<usize> {
        self.0.legal_moves().collect()
    }

    /// 1 if the first player has made a line, 2 if the second has, and otherwise None.
    #[getter]
    fn winner(&self) -> Option<u8> {
        self.0.winner().map(mark)
    }

    /// 1 on the first player's turn, and 2 on the second's.
    #[getter]
    fn to_move(&self) -> u8 {
        mark(self.0.to_move())
    }

    /// Whether a side has made a line, or the board is full.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// A number that no other position on this board has, of width * (height + 1) bits.
    #[getter]
    fn key(&self) -> u128 {
        self.0.key()
    }

    /// The number of stones on the board.
    #[getter]
    fn stones(&self) -> usize {
        self.0.stones()
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.0.width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.0.height()
    }

    /// How many in a row win.
    #[getter]
    fn connect(&self) -> usize {
        self.0.connect()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let size: String = match size_of(self.0) {
            STANDARD => String::new(),
            (width, height, connect) => format!(", width={width}, height={height}, connect={connect}"),
        };
        match self.0.moves() {
            Some(moves) => format!("Position({moves:?}{size})"),
            None => format!("Position.parse({:?}{size})", self.0.to_string()),
        }
    }

    fn _repr_svg_(&self) -> String {
        self.0.svg()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (cells(self.0).collect(), size_of(self.0))))
    }

    /// Pickles that people have stored name this method and its arguments.
    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, cells: &[u8], size: Size) -> PyResult<Self> {
        let empty: AnyPosition = empty_board(size)?;
        if cells.len() != empty.width() * empty.height() {
            return Err(PyValueError::new_err("the pickled cells do not fill the board"));
        }
        position_of(cells, empty, 1).map(Self).map_err(exception)
    }
}
