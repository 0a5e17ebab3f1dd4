//! The size of a board, as people write it.

use super::text::quoted;
use crate::abi::Board;
use crate::abi::layout::Shape;
use std::fmt;
use std::str::FromStr;

/// `N` or `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub fn square(side: u32) -> Self {
        Self { width: side, height: side }
    }

    pub fn of(board: &Board) -> Self {
        Self { width: board.shape().width, height: board.shape().height }
    }

    pub fn shape(self) -> Shape {
        Shape { width: self.width, height: self.height, connect: 0 }
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |side: &str| side.trim().parse::<u32>().ok().filter(|&side| side > 0);
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let size: Option<Self> = side(width).zip(side(height)).map(|(width, height)| Self { width, height });
        size.ok_or_else(|| format!("{} is not a size such as 5 or 9x7", quoted(text)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
