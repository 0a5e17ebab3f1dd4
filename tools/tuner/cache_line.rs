//! Memory that is aligned as the assembly needs it.

/// A cache line of memory for the assembly.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Line(pub [[u8; 32]; 2]);

/// A file's bytes, aligned.
pub fn in_lines(file: &[u8]) -> Vec<Line> {
    let (halves, _) = file.as_chunks::<32>();
    halves.as_chunks::<2>().0.iter().map(|&line| Line(line)).collect()
}
