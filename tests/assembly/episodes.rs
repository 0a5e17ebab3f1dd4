//! Boards as arrays, and the steps of a vector environment.

use crate::grids::{grid, sizes};
use crate::layout::*;
use crate::memory::Pages;
use crate::reference::{Reference, Rules};
use crate::support::*;
use fastrand::Rng;

fn view(game: &Reference, observer: u8) -> View {
    let cell = |index: usize| [1, 2].map(|owner| u8::from(game.owners.get(index) == Some(&owner)));
    View { cells: std::array::from_fn(cell), observer: u32::from(observer) - 1 }
}

fn array(game: &Reference, observer: u8, encoding: u32) -> Vec<u8> {
    let from_the_bottom = || game.owners.rchunks(game.width).flatten();
    let plane = |owner: u8| from_the_bottom().flat_map(move |&cell| f32::from(cell == owner).to_ne_bytes());
    match encoding {
        ENCODING_MARKS => game.owners.clone(),
        ENCODING_PLAYERS => [1, 2, 0].into_iter().flat_map(plane).collect(),
        _ => game
            .owners
            .iter()
            .flat_map(|&cell| [cell == observer, cell == 3 - observer])
            .map(u8::from)
            .collect(),
    }
}

fn empty_like(game: &Reference) -> Reference {
    Reference::new(Rules::ConnectFour, game.width, game.height, game.connect)
}

#[test]
fn a_position_goes_to_each_array_and_back_on_every_size() {
    let (mut random, mut positions, mut doubted) = (Rng::with_seed(1), 0, 0);
    for (width, height) in sizes() {
        let mut game = Reference::new(Rules::ConnectFour, width, height, 4);
        while game.outcome == PLAYING {
            game.play(random.choice(game.legal_moves()).unwrap());
            let (position, mut seen) = (grid(&game), zeroed::<View>());
            call!(view_of_grid, &mut *seen, &position);
            assert!(*seen == view(&game, game.mover()));

            let views = [view(&game, 1), view(&game, 2)];
            for encoding in [ENCODING_OBSERVER, ENCODING_MARKS, ENCODING_PLAYERS] {
                let expected = [array(&game, 1, encoding), array(&game, 2, encoding)].concat();
                let out = Pages::new(expected.len()).unwrap();
                call!(
                    write_observations,
                    out.start(),
                    views.as_ptr(),
                    size_of::<View>(),
                    2_usize,
                    &position,
                    encoding
                );
                assert_eq!(unsafe { std::slice::from_raw_parts(out.start(), expected.len()) }, expected);
            }

            let (mut read, mut board) = (grid(&empty_like(&game)), board_for(&game));
            let is_sure = call!(grid_of_view, &mut read, &*seen).int() == 1;
            assert!(!is_sure || read == position);
            (positions, doubted) = (positions + 1, doubted + usize::from(!is_sure));

            call!(board_of_grid, &mut *board, &position);
            call!(grid_of_board, &mut read, &*board);
            assert_eq!((read, board.plies as usize, board.outcome), (position, game.plies, game.outcome));
        }
    }
    assert!(doubted * 50 < positions, "{doubted} of {positions}");
}

#[test]
fn a_view_is_taken_exactly_when_a_game_reaches_it() {
    let empty = Reference::new(Rules::ConnectFour, 4, 4, 3);
    let (mut reached, mut waiting) = (std::collections::HashSet::new(), vec![empty.clone()]);
    while let Some(game) = waiting.pop() {
        if reached.insert(game.owners.clone()) && game.outcome == PLAYING {
            waiting.extend(game.legal_moves().into_iter().map(|column| game.after(column)));
        }
    }
    let (mut random, mut taken) = (Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let heights = [(); 4].map(|()| random.usize(0..=4));
        let mut owners = Vec::from_iter(
            (0..16).map(|cell| if 3 - cell / 4 < heights[cell % 4] { random.u8(1..=2) } else { 0 }),
        );
        owners[random.usize(..16)] = random.u8(..3);
        let is_taken = call!(
            grid_of_view,
            &mut grid(&empty),
            &view(&Reference { owners: owners.clone(), ..empty.clone() }, 1)
        );
        assert_eq!(is_taken.int() == 1, reached.contains(&owners), "{owners:?}");
        taken += is_taken.int();
    }
    assert!(taken > 1000);
}

#[test]
fn episodes_step_as_the_reference_plays() {
    const COUNT: usize = 5;
    let (mut random, mut rig, mut rewards_seen) = (Rng::with_seed(1), Rig::new(1, PATH_BASELINE), [0; 3]);
    for (width, height, connect) in [(7, 6, 4), (4, 4, 4), (16, 7, 3)] {
        for (opponent, opener) in
            [(NO_LEVEL, OPENER_EITHER), (1, OPENER_LEARNER), (1, OPENER_OPPONENT), (0, OPENER_EITHER)]
        {
            let empty = Reference::new(Rules::ConnectFour, width, height, connect);
            let start = Episode { view: view(&empty, 1), random: 0, is_over: 1, board: *board_for(&empty) };
            let environment =
                Environment { starts: (&raw const start).cast(), start_count: 1, opponent, opener };
            let mut episodes = zeroed::<[Episode; COUNT]>();
            episodes.fill_with(|| Episode { random: random.u64(..), ..start });
            // The opponent's move is whichever of the reference's gives the episode's board.
            let answered = |game: &Reference, episode: &Episode| {
                let moves = if opponent == 1 { game.basic_moves(false) } else { game.legal_moves() };
                let mut games = moves.into_iter().map(|column| game.after(column));
                games.find(|game| view(game, 1).cells == episode.view.cells).expect("the opponent's move")
            };
            let begun = |episode: &Episode| {
                let learner = episode.view.observer as u8 + 1;
                assert!(opener == OPENER_EITHER || (learner == 1) == (opener == OPENER_LEARNER));
                (if learner == 1 { empty.clone() } else { answered(&empty, episode) }, learner, false)
            };
            assert_eq!(
                call!(restart_episodes, episodes.as_mut_ptr(), COUNT, &environment, &rig.scorer()).int(),
                1
            );
            let mut games = episodes.each_ref().map(begun);

            for _ in 0..150 {
                let actions = [(); COUNT].map(|()| {
                    if random.u8(..40) == 0 { random.i64(..) } else { random.i64(0..width as i64) }
                });
                let (mut rewards, mut terminated, mut illegal) = ([0.0; COUNT], [0; COUNT], [0; COUNT]);
                let steps = Steps {
                    actions: actions.as_ptr(),
                    rewards: rewards.as_mut_ptr(),
                    terminated: terminated.as_mut_ptr(),
                    illegal: illegal.as_mut_ptr(),
                };
                assert_eq!(
                    call!(step_episodes, episodes.as_mut_ptr(), COUNT, &environment, &steps, &rig.scorer())
                        .int(),
                    1
                );
                let (mut sides, mut masks) = ([0_u8; COUNT], vec![0_u8; COUNT * width + MAX_GRID_SIDE]);
                call!(write_choices, episodes.as_ptr(), COUNT, sides.as_mut_ptr(), masks.as_mut_ptr());

                for (index, (game, learner, is_over)) in games.iter_mut().enumerate() {
                    let is_illegal = !*is_over && !game.legal_moves().contains(&(actions[index] as usize));
                    if *is_over {
                        (*game, *learner, _) = begun(&episodes[index]);
                    } else if !is_illegal {
                        game.play(actions[index] as usize);
                        match (game.outcome, opponent) {
                            (PLAYING, NO_LEVEL) => *learner = game.mover(),
                            (PLAYING, _) => *game = answered(game, &episodes[index]),
                            _ => {}
                        }
                    }
                    *is_over = is_illegal || game.outcome != PLAYING;
                    let has_lost = is_illegal || game.outcome == u32::from(3 - *learner);
                    let reward = i8::from(game.outcome == u32::from(*learner)) - i8::from(has_lost);
                    assert!(episodes[index].view == view(game, *learner) && sides[index] == *learner);
                    assert_eq!(
                        (rewards[index], terminated[index], illegal[index]),
                        (reward.into(), (*is_over).into(), is_illegal.into())
                    );
                    let mask =
                        (0..width).map(|column| u8::from(*is_over || game.legal_moves().contains(&column)));
                    assert_eq!(masks[index * width..][..width], Vec::from_iter(mask));
                    rewards_seen[(reward + 1) as usize] += usize::from(*is_over && !is_illegal);
                }
            }
        }
    }
    assert!(rewards_seen.iter().all(|&games| games > 0), "{rewards_seen:?}");
}

/// One step's rewards, endings, illegal actions, sides, masks and boards.
type Seen = ([f32; 8], [u8; 8], [u8; 8], [u8; 8], [u8; 8 * 7], [u8; 8 * 84]);

#[test]
fn the_standard_episodes_are_the_same_games() {
    let (mut random, mut rig, mut draws) = (Rng::with_seed(1), Rig::new(1, PATH_BASELINE), 0);
    let mut games =
        Vec::from_iter([0, 21, 38, 40].map(|stones| Reference::quiet_game(stones, &mut random).0));
    games.push(games[3].after(games[3].legal_moves()[0]));
    games.push([0, 1, 0, 1, 0, 1].into_iter().fold(Reference::standard(), |game, column| game.after(column)));
    let general_starts = Vec::from_iter(games.iter().map(|game| {
        let mut board = board_for(game);
        call!(board_of_grid, &mut *board, &grid(game));
        Episode { view: view(game, game.mover()), random: 0, is_over: 1, board: *board }
    }));
    let standard_starts = Vec::from_iter(games.iter().map(|game| {
        let Bitboards { mine, theirs } = bitboards(game);
        StandardEpisode {
            learner: mine,
            opponent: theirs,
            random: 0,
            side: game.plies as u32 % 2,
            is_over: 1,
        }
    }));
    for (opponent, opener) in
        [(NO_LEVEL, OPENER_EITHER), (1, OPENER_LEARNER), (1, OPENER_OPPONENT), (1, OPENER_EITHER)]
    {
        let any = Environment { starts: general_starts.as_ptr().cast(), start_count: 6, opponent, opener };
        let own = Environment { starts: standard_starts.as_ptr().cast(), ..any };
        let seeds = [(); 8].map(|()| random.u64(..));
        let mut general = seeds.map(|random| Episode { random, ..general_starts[0] });
        let mut standard = seeds.map(|random| StandardEpisode { random, ..standard_starts[0] });
        call!(restart_episodes, general.as_mut_ptr(), 8_usize, &any, &rig.scorer());
        call!(restart_standard_episodes, standard.as_mut_ptr(), 8_usize, &own);
        let mut masks = [1_u8; 8 * 7 + MAX_GRID_SIDE];
        for _ in 0..1500 {
            let actions: [i64; 8] = std::array::from_fn(|index| {
                let legal = Vec::from_iter((0..7).filter(|column| masks[index * 7 + *column as usize] == 1));
                if random.u8(..50) == 0 { random.i64(-2..9) } else { random.choice(legal).unwrap() }
            });
            let [expected, found] = [false, true].map(|is_standard| {
                let (mut seen, mut boards) = (*zeroed::<Seen>(), zeroed::<[u8; 8 * 84]>());
                let (rewards, terminated, illegal) =
                    (seen.0.as_mut_ptr(), seen.1.as_mut_ptr(), seen.2.as_mut_ptr());
                let (steps, sides) =
                    (Steps { actions: actions.as_ptr(), rewards, terminated, illegal }, seen.3.as_mut_ptr());
                if is_standard {
                    call!(step_standard_episodes, standard.as_mut_ptr(), 8_usize, &own, &steps);
                    call!(write_standard_choices, standard.as_ptr(), 8_usize, sides, masks.as_mut_ptr());
                    call!(write_standard_boards, standard.as_ptr(), 8_usize, boards.as_mut_ptr());
                } else {
                    call!(step_episodes, general.as_mut_ptr(), 8_usize, &any, &steps, &rig.scorer());
                    call!(write_choices, general.as_ptr(), 8_usize, sides, masks.as_mut_ptr());
                    let (stride, board) = (size_of::<Episode>(), grid(&games[0]));
                    call!(
                        write_observations,
                        boards.as_mut_ptr(),
                        general.as_ptr(),
                        stride,
                        8_usize,
                        &board,
                        ENCODING_OBSERVER
                    );
                }
                (seen.4, seen.5) = (masks[..8 * 7].try_into().unwrap(), *boards);
                seen
            });
            assert_eq!(found, expected);
            draws += (0..8).filter(|&index| found.1[index] == 1 && found.0[index] == 0.0).count();
        }
    }
    assert!(draws > 10);
}
