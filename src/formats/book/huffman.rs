//! Huffman codes of limited length, and the table that decodes them.

use crate::abi::layout::{BOOK_CODE_BITS, BOOK_SYMBOLS};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Written from its lowest bit up.
#[derive(Clone, Copy, Default)]
pub struct Code {
    pub bits: u32,
    pub length: u32,
}

/// A code for each symbol that occurs. One that is alone takes no bits at all.
pub fn codes(mut counts: [u64; BOOK_SYMBOLS]) -> [Option<Code>; BOOK_SYMBOLS] {
    loop {
        let codes: [Option<Code>; BOOK_SYMBOLS] = unlimited_codes(&counts);
        if codes.iter().flatten().all(|code| code.length as usize <= BOOK_CODE_BITS) {
            return codes;
        }
        // Rare symbols come to seem less rare, and so rise in the tree.
        counts = counts.map(|count| count.div_ceil(2));
    }
}

fn unlimited_codes(counts: &[u64; BOOK_SYMBOLS]) -> [Option<Code>; BOOK_SYMBOLS] {
    let mut codes: [Option<Code>; BOOK_SYMBOLS] = counts.map(|count| (count > 0).then(Code::default));
    let mut trees: BinaryHeap<Reverse<(u64, Vec<usize>)>> = (0..BOOK_SYMBOLS)
        .filter(|&symbol| counts[symbol] > 0)
        .map(|symbol| Reverse((counts[symbol], vec![symbol])))
        .collect();
    while let (Some(Reverse(left)), Some(Reverse(right))) = (trees.pop(), trees.pop()) {
        for (bit, symbols) in [(0, &left.1), (1, &right.1)] {
            for &symbol in symbols {
                codes[symbol] =
                    codes[symbol].map(|code| Code { bits: code.bits << 1 | bit, length: code.length + 1 });
            }
        }
        trees.push(Reverse((left.0 + right.0, [left.1, right.1].concat())));
    }
    codes
}

/// For each value of the next `BOOK_CODE_BITS` bits, a `BookCode`.
pub fn decoding_table(codes: &[Option<Code>; BOOK_SYMBOLS]) -> Vec<[u8; 2]> {
    let mut table: Vec<[u8; 2]> = vec![[0, 0]; 1 << BOOK_CODE_BITS];
    for (symbol, code) in codes.iter().enumerate().filter_map(|(symbol, code)| Some((symbol, (*code)?))) {
        for entry in table.iter_mut().skip(code.bits as usize).step_by(1 << code.length) {
            *entry = [symbol as u8, code.length as u8];
        }
    }
    table
}
