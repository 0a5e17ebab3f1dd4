//! One position to and from an observation, without a step through Python.

use crate::callback::call_in;
use crate::convert::{Size, empty_board, mark};
use crate::layout::Layout;
use connect4::AnyPosition;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyInt, PyList};

/// What `connect4._layouts.for_native` gives. Making these types and reading them runs no Python code.
#[derive(FromPyObject)]
struct Parts {
    ndarray: Py<PyAny>,
    kaggle_struct: Py<PyAny>,
    modules: Py<PyDict>,
    bool: Py<PyAny>,
    int8: Py<PyAny>,
    float32: Py<PyAny>,
}

fn parts(py: Python<'_>) -> PyResult<&'static Parts> {
    static PARTS: PyOnceLock<Parts> = PyOnceLock::new();
    PARTS.get_or_try_init(py, || call_in(py, "connect4._layouts", "for_native", ())?.extract())
}

fn warn_of_an_old_openspiel(py: Python<'_>, layout: Layout) -> PyResult<()> {
    if layout == Layout::OpenSpiel && parts(py)?.modules.bind(py).contains(intern!(py, "pyspiel"))? {
        call_in(py, "connect4._openspiel", "warn_of_an_old_version", ())?;
    }
    Ok(())
}

pub fn write(py: Python<'_>, position: AnyPosition, layout: Layout) -> PyResult<Bound<'_, PyAny>> {
    warn_of_an_old_openspiel(py, layout)?;
    let (parts, width, height) = (parts(py)?, position.width(), position.height());
    let ndarray: &Bound<'_, PyAny> = parts.ndarray.bind(py);
    let board = PyByteArray::new_with(py, layout.bytes(position), |bytes| {
        position.observe(layout.encoding(), bytes);
        Ok(())
    })?;
    match layout {
        Layout::Pgx => ndarray.call1(((height, width, 2), &parts.bool, board)),
        Layout::OpenSpiel => ndarray.call1((3 * height * width, &parts.float32, board)),
        Layout::PettingZoo => {
            // Its mask has each column with room, even after a win.
            let mask = PyByteArray::new_with(py, width, |mask| {
                (0..width)
                    .for_each(|column| mask[column] = position.cell(column, height - 1).is_none().into());
                Ok(())
            })?;
            let observation = PyDict::new(py);
            observation.set_item(
                intern!(py, "observation"),
                ndarray.call1(((height, width, 2), &parts.int8, board))?,
            )?;
            observation.set_item(intern!(py, "action_mask"), ndarray.call1((width, &parts.int8, mask))?)?;
            Ok(observation.into_any())
        }
        Layout::Kaggle => {
            let observation: Bound<'_, PyDict> = parts.kaggle_struct.bind(py).call0()?.cast_into()?;
            observation.set_item(intern!(py, "board"), PyList::new(py, board.to_vec())?)?;
            observation.set_item(intern!(py, "mark"), mark(position.to_move()))?;
            observation.set_item(intern!(py, "step"), position.stones())?;
            Ok(observation.into_any())
        }
    }
}

/// Reads a faultless observation in the types that the frameworks use. Any other is left to Python,
/// which converts it or names its fault.
pub fn read_if_usual(
    observation: &Bound<'_, PyAny>,
    layout: Layout,
    size: Size,
) -> PyResult<Option<AnyPosition>> {
    let (py, empty): (Python<'_>, AnyPosition) = (observation.py(), empty_board(size)?);
    let (parts, width, height) = (parts(py)?, empty.width(), empty.height());
    let read = |board: &Bound<'_, PyAny>| {
        let numbers: Vec<u8> = match layout {
            Layout::PettingZoo | Layout::Pgx => numbers_of(parts, board, (height, width, 2)),
            _ => numbers_of(parts, board, (layout.planes() * height * width,)),
        }?;
        let is_in_range: bool = numbers.iter().max() <= Some(&layout.highest());
        (is_in_range && numbers.len() == layout.planes() * height * width)
            .then(|| layout.read(&numbers, empty).ok())?
    };
    let read_dict = |dict: &Bound<'_, PyDict>| match layout {
        Layout::Kaggle => {
            let position: AnyPosition = read(&dict.get_item(intern!(py, "board")).ok()??)?;
            let given: Option<u8> = small_integer(&dict.get_item(intern!(py, "mark")).ok()??);
            (given == Some(mark(position.to_move()))).then_some(position)
        }
        Layout::PettingZoo => {
            let mask: Vec<u8> =
                numbers_of(parts, &dict.get_item(intern!(py, "action_mask")).ok()??, (width,))?;
            let board: Bound<'_, PyAny> = dict.get_item(intern!(py, "observation")).ok()??;
            (mask.len() == width && mask.contains(&1)).then(|| read(&board))?
        }
        _ => None,
    };
    let position: Option<AnyPosition> =
        observation.cast::<PyDict>().map_or_else(|_| read(observation), read_dict);
    position.map(|position| warn_of_an_old_openspiel(py, layout).map(|()| position)).transpose()
}

fn small_integer(item: &Bound<'_, PyAny>) -> Option<u8> {
    item.cast_exact::<PyInt>().ok()?.extract().ok()
}

/// Those of an array of this shape, or of a list if the shape has one axis.
fn numbers_of<S>(parts: &Parts, board: &Bound<'_, PyAny>, shape: S) -> Option<Vec<u8>>
where
    S: PartialEq + for<'a, 'py> FromPyObject<'a, 'py>,
{
    let py: Python<'_> = board.py();
    if let Ok(list) = board.cast_exact::<PyList>() {
        let is_flat: bool = size_of::<S>() == size_of::<usize>();
        return is_flat.then(|| list.iter().map(|item| small_integer(&item)).collect())?;
    }
    if !board.get_type().is(&parts.ndarray)
        || board.getattr(intern!(py, "shape")).ok()?.extract::<S>().ok()? != shape
    {
        return None;
    }
    let dtype: Bound<'_, PyAny> = board.getattr(intern!(py, "dtype")).ok()?;
    let is_float: bool = dtype.is(&parts.float32);
    if !is_float && !dtype.is(&parts.bool) && !dtype.is(&parts.int8) {
        return None;
    }
    let bytes: Bound<'_, PyBytes> = board.call_method0(intern!(py, "tobytes")).ok()?.cast_into().ok()?;
    let zero_or_one = |float: &[u8; 4]| match f32::from_ne_bytes(*float) {
        0.0 => 0,
        1.0 => 1,
        _ => u8::MAX,
    };
    Some(match is_float {
        true => bytes.as_bytes().as_chunks().0.iter().map(zero_or_one).collect(),
        false => bytes.as_bytes().to_vec(),
    })
}
