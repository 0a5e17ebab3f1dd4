//! Writes a book file. The same scores always give the same bytes.

use super::huffman::{self, Code};
use crate::abi::layout::{
    BOOK_BLOCK_REACH, BOOK_BLOCK_SLOTS, BOOK_RANKED_STONES, BOOK_SYMBOL_BIAS, BOOK_SYMBOLS, Shape,
};
use crate::abi::{Bitboards, Grid, Rank};
use crate::core::solver::book_file::{GRID_VERSION, MAGIC, VERSION};

/// The book of a board other than 7x6.
pub fn encode_list(shape: Shape, entries: &[(Grid, i8)], complete_stones: usize) -> Vec<u8> {
    let mut list: Vec<(u128, i8)> =
        entries.iter().map(|(position, score)| (position.book_key(), *score)).collect();
    list.sort_unstable();
    let deepest: usize = entries.iter().map(|(position, _)| position.stones()).max().unwrap_or(0);
    let Shape { width, height, connect } = shape;
    let header: [u32; 6] =
        [width, height, connect, complete_stones as u32, deepest as u32, list.len() as u32];
    let mut file: Vec<u8> = [&MAGIC[..], &GRID_VERSION.to_le_bytes()].concat();
    file.extend(header.into_iter().flat_map(u32::to_le_bytes));
    file.extend(
        list.into_iter().flat_map(|(key, score)| key.to_le_bytes().into_iter().chain(score.to_le_bytes())),
    );
    file
}

/// The book of 7x6. The complete layers get slots, as far as there are any, and the rest go in the list.
pub fn encode(entries: &[(Bitboards, i8)], complete_stones: usize) -> Vec<u8> {
    let has_slot = |position: Bitboards| position.stones() <= complete_stones.min(BOOK_RANKED_STONES);
    let ranked: Vec<(Rank, i8)> = entries
        .iter()
        .filter(|entry| has_slot(entry.0))
        .map(|&(position, score)| (position.book_rank(), score))
        .collect();
    let mut list: Vec<(u32, i8)> = entries
        .iter()
        .filter(|entry| !has_slot(entry.0))
        .map(|&(position, score)| (position.book_key(), score))
        .collect();
    list.sort_unstable();

    let directory: Vec<usize> = directory(&ranked);
    let mut symbols: Vec<u8> = vec![0; directory[directory.len() - 1]];
    for (rank, score) in ranked {
        symbols[directory[rank.profile] + rank.colouring] = (i32::from(score) + BOOK_SYMBOL_BIAS) as u8;
    }
    let mut counts: Vec<[u64; BOOK_SYMBOLS]> = vec![[0; BOOK_SYMBOLS]; BOOK_SYMBOLS];
    for (before, symbol) in symbols.chunks(BOOK_BLOCK_SLOTS).flat_map(in_context) {
        counts[before][symbol] += 1;
    }
    let codes: Vec<[Option<Code>; BOOK_SYMBOLS]> = counts.into_iter().map(huffman::codes).collect();
    let (mut blocks, mut data): (Vec<usize>, Vec<u8>) = Default::default();
    for block in symbols.chunks(BOOK_BLOCK_SLOTS) {
        blocks.push(data.len());
        append_bits(
            &mut data,
            in_context(block).map(|(before, symbol)| codes[before][symbol].expect("it was counted")),
        );
    }
    data.extend([0; BOOK_BLOCK_REACH]);

    let header: [usize; 5] = [complete_stones, directory.len() - 1, blocks.len(), data.len(), list.len()];
    let mut file: Vec<u8> = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    file.extend(header.iter().chain(&directory).chain(&blocks).flat_map(|&word| (word as u32).to_le_bytes()));
    file.extend(codes.iter().flat_map(huffman::decoding_table).flatten());
    file.extend(data);
    file.extend(
        list.into_iter().flat_map(|(key, score)| key.to_le_bytes().into_iter().chain(score.to_le_bytes())),
    );
    file
}

/// The first slot of each profile, and the end of the last. Each has slots up to its last entry.
fn directory(ranked: &[(Rank, i8)]) -> Vec<usize> {
    let profiles: usize = ranked.iter().map(|(rank, _)| rank.profile + 1).max().unwrap_or(0);
    let mut ends: Vec<usize> = vec![0; profiles + 1];
    for (rank, _) in ranked {
        ends[rank.profile + 1] = ends[rank.profile + 1].max(rank.colouring + 1);
    }
    for profile in 0..profiles {
        ends[profile + 1] += ends[profile];
    }
    ends
}

/// Each symbol of a block, after the one before it; the first comes after 0.
fn in_context(block: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    std::iter::once(&0).chain(block).zip(block).map(|(&before, &symbol)| (before.into(), symbol.into()))
}

/// Fills each byte from its lowest bit, and pads the last.
fn append_bits(data: &mut Vec<u8>, codes: impl Iterator<Item = Code>) {
    let (mut pending, mut length): (u32, u32) = (0, 0);
    for code in codes {
        pending |= code.bits << length;
        length += code.length;
        while length >= 8 {
            data.push(pending as u8);
            (pending, length) = (pending >> 8, length - 8);
        }
    }
    data.extend((length > 0).then_some(pending as u8));
}
