//! Numbers, UTF-8 and names.

mod lists;

use crate::layout::*;
use crate::memory::{Pages, lend};
use crate::support::*;
use fastrand::Rng;

/// Every string of up to five of these characters.
fn short_strings(alphabet: &[u8]) -> Vec<Vec<u8>> {
    let mut all = vec![Vec::new()];
    for index in 0.. {
        if all[index].len() == 5 {
            break;
        }
        let longer: Vec<Vec<u8>> = alphabet.iter().map(|&byte| [&all[index][..], &[byte]].concat()).collect();
        all.extend(longer);
    }
    all
}

#[test]
fn numbers_and_pairs_are_read_like_this() {
    for input in short_strings(b"07, x").into_iter().chain([b"99999999999999999999,1".to_vec()]) {
        let typed = str::from_utf8(&input).unwrap();
        let number = |digits: &str| {
            (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
                .then(|| digits.parse().unwrap_or(u32::MAX).min(100_000))
        };
        let expected: Option<Vec<u32>> = match typed.split_once(',').or(typed.split_once(' ')) {
            Some((first, second)) => {
                [first.trim_end(), second.trim_start()].into_iter().map(number).collect()
            }
            None => number(typed).map(|number| vec![number]),
        };
        lend(&input, |text, length| {
            let mut numbers = [0_u32; 2];
            let count = call!(read_pair, text, length, &mut numbers).int() as usize;
            assert_eq!(numbers[..count], expected.unwrap_or_default(), "{typed:?}");
            let digits = input.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let read = call!(read_number, text, text.wrapping_add(length));
            assert_eq!(
                (read.int(), read.rdx),
                (number(&typed[..digits]).map_or(-1, |number| number as i32), text as u64 + digits as u64)
            );
            assert_eq!(
                call!(skip_blanks, text, text.wrapping_add(length)).rax - text as u64,
                (typed.len() - typed.trim_start().len()) as u64
            );
        });
    }
}

#[test]
fn ranges_count_from_one_and_pairs_are_written_so() {
    let mut why = zeroed::<Note>();
    for (number, index) in [(0_u32, NO_MOVE), (1, 0), (8, 7), (9, NO_MOVE)] {
        assert_eq!(call!(check_range, number, 8_u32, c"%d of %d".as_ptr(), &mut *why).int(), index);
    }
    assert_eq!(sentence(&why), "9 of 8");
    let mut written = zeroed::<[u8; 6]>();
    call!(write_pair, &mut *written, 24_u32, 9_u32);
    assert_eq!(&*written, b"25,10\0");
}

#[test]
fn utf8_is_decoded_as_the_standard_library_does() {
    let (pages, mut random) = (Pages::new(4).unwrap(), Rng::with_seed(1));
    for (first, second) in (0..=255).flat_map(|first| (0..=255).map(move |second| (first, second))) {
        let bytes = [first, second, random.u8(0x70..0xd0), random.u8(0x70..0xd0)];
        for length in 1..=4 {
            let start = pages.start().wrapping_add(4 - length);
            unsafe { start.copy_from(bytes.as_ptr(), length) };
            let expected = bytes[..length].utf8_chunks().next().unwrap().valid().chars().next();
            let decoded = call!(decode_utf8, start, start.wrapping_add(length));
            assert_eq!(
                (decoded.int(), (decoded.rdx - start as u64) as usize),
                expected.map_or((-1, 1), |c| (c as i32, c.len_utf8()))
            );
        }
    }
}

#[test]
fn names_are_cut_by_characters_and_made_printable() {
    let (faces, long_faces) = ("🙂".repeat(16), "🙂".repeat(17));
    for (typed, name, changes) in [
        (&b"Ada"[..], "Ada", 0),
        (b"", "Player", 0),
        (b"   ", "Player", 0),
        (b" a b ", "a b", 0),
        (b"0123456789abcdef   ", "0123456789abcdef", 0),
        (b"0123456789abcde ghi", "0123456789abcde", NAME_CUT),
        (faces.as_bytes(), &faces, 0),
        (long_faces.as_bytes(), &faces, NAME_CUT),
        (b"\x1b[2JA\0\x07\x7fda\xff", "[2JAda", NAME_FILTERED),
        ("\u{9b}\u{202e}".as_bytes(), "Player", NAME_FILTERED),
    ] {
        let mut cleaned = zeroed::<[u8; NAME_SIZE]>();
        let reported = lend(typed, |text, length| call!(clean_name, &mut *cleaned, text, length)).rax as u32;
        assert_eq!((text(cleaned.as_ptr() as u64), reported), (name.into(), changes));
    }
}
