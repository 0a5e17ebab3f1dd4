//! The book's keys, ranks and look-up, against docs/formats.md.

use crate::layout::*;
use crate::memory::Pages;
use crate::reference::Reference;
use crate::support::*;
use fastrand::Rng;

/// Each column from the bottom up, with true for a stone of the side to move.
fn columns(game: &Reference) -> Vec<Vec<bool>> {
    let column = |x: usize| {
        let owners = (0..ROWS).rev().map(|y| game.owners[y * COLUMNS + x]);
        owners.filter(|&owner| owner != 0).map(|owner| owner == game.mover()).collect()
    };
    (0..COLUMNS).map(column).collect()
}

#[test]
fn keys_and_ranks_are_as_documented() {
    let mut random = Rng::with_seed(9);
    for _ in 0..300 {
        let game = Reference::quiet_game(random.usize(0..=BOOK_MAX_STONES), &mut random).0;
        let images = [columns(&game), columns(&game).into_iter().rev().collect()];
        let key = |image: &Vec<Vec<bool>>| {
            let digits = |column: &Vec<bool>| {
                String::from_iter(column.iter().map(|&mine| if mine { '1' } else { '2' }))
            };
            u32::from_str_radix(&image.iter().map(digits).collect::<Vec<_>>().join("0"), 3).unwrap()
        };
        assert_eq!(Some(call!(book_key, &bitboards(&game)).rax as u32), images.iter().map(key).min());
        if game.plies > BOOK_RANKED_STONES {
            continue;
        }

        let number =
            |bits: Vec<bool>| bits.iter().rev().fold(0_u32, |number, &bit| 2 * number + u32::from(bit));
        let image = images
            .iter()
            .min_by_key(|image| (Vec::from_iter(image.iter().rev().map(Vec::len)), number(image.concat())));
        let profile =
            image.unwrap().iter().flat_map(|column| column.iter().map(|_| false).chain([true])).collect();
        let rank = |set: u32| (0..set).filter(|other| other.count_ones() == set.count_ones()).count() as u64;
        let found = call!(book_rank, &bitboards(&game));
        assert_eq!(
            [found.rax, found.rdx],
            [profile, image.unwrap().concat()].map(number).map(rank),
            "{game:?}"
        );
    }
}

#[test]
fn the_book_has_another_solvers_scores() {
    let (mut random, mut rival) = (Rng::with_seed(10), connect_four_ai::Solver::new());
    for stones in (0..=8).cycle().take(400).chain((9..=BOOK_RANKED_STONES).cycle().take(12)) {
        let (game, moves) = Reference::quiet_game(stones, &mut random);
        let expected = match game.safe_moves().is_empty() {
            true => SCORE_NONE,
            false => rival.solve(&connect_four_ai::Position::from_moves(&moves).unwrap()).into(),
        };
        assert_eq!(call!(book_score, built_in_book(), &bitboards(&game)).int(), expected, "{moves}");
        assert_eq!(call!(book_ranked_score, built_in_book(), &bitboards(&game)).int(), expected);
        assert_eq!(call!(book_score, 0_u64, &bitboards(&game)).int(), SCORE_NONE);
    }
}

/// Each part ends at a guard page.
#[test]
fn nothing_is_read_outside_a_book_of_noise() {
    let (mut random, mut found) = (Rng::with_seed(11), 0);
    let (profiles, blocks, data, listed) = (3000, 8, 1000, 50);
    for round in 0..40 {
        let wild = round % 4 == 0;
        let mut part = |words: usize, word: &dyn Fn(&mut Rng) -> u32| {
            let pages = Pages::new(4 * words).unwrap();
            (0..words).for_each(|index| unsafe {
                pages.start().cast::<u32>().add(index).write(if wild && random.bool() {
                    random.u32(..)
                } else {
                    word(&mut random)
                })
            });
            pages
        };
        let parts = [
            part(profiles + 1, &|random| random.u32(..3000)),
            part(blocks, &|random| random.u32(..1100)),
            part((BOOK_SYMBOLS << BOOK_CODE_BITS) / 2, &|random| {
                (random.u32(..44) | random.u32(9..=10) << 8) * 0x1_0001
            }),
            part(data / 4, &|random| random.u32(..)),
            part(listed * 5, &|random| random.u32(..)),
        ];
        let book = Book {
            directory: parts[0].start().cast(),
            profile_count: profiles as u64,
            blocks: parts[1].start().cast(),
            block_count: blocks as u64,
            codes: parts[2].start().cast(),
            data: parts[3].start(),
            data_length: data as u64,
            list: parts[4].start().cast(),
            list_length: 4 * listed as u64,
        };
        for stones in (0..=BOOK_MAX_STONES).cycle().take(60) {
            let score =
                call!(book_score, &book, &bitboards(&Reference::quiet_game(stones, &mut random).0)).int();
            assert!(score == SCORE_NONE || score.abs() <= MAX_SCORE);
            found += usize::from(score != SCORE_NONE);
        }
    }
    assert!(found > 50, "only {found} look-ups got as far as a score");
}
