//! Growing a tree of maps, and checking it.

use super::*;

const CAPACITY: usize = 1 << 10;
/// O wins, though by no one map.
const NEEDS_A_TREE: &str = "232243433722234464437";

struct Grove {
    atlas: Atlas,
    mapper: Guarded<Mapper>,
    waypoints: Guarded<[Waypoint; CAPACITY]>,
    _index: Guarded<[u32; 2 * CAPACITY]>,
}

fn route_of(case: &Case) -> Route {
    let columns = std::array::from_fn(|ply| case.moves.get(ply).map_or(0, |&column| column as u8));
    Route { length: case.moves.len() as u32, columns }
}

fn game_along(route: &Route) -> Reference {
    let columns = route.columns[..route.length as usize].iter();
    columns.fold(Reference::standard(), |game, &column| game.after(column.into()))
}

impl Grove {
    fn new(root: &Case, scorer: &Scorer, capacity: usize) -> Self {
        let (mut mapper, mut waypoints) = (root.mapper(true, scorer), zeroed::<[Waypoint; CAPACITY]>());
        let (mut atlas, mut index) = (*zeroed::<Atlas>(), zeroed::<[u32; 2 * CAPACITY]>());
        (atlas.mapper, atlas.waypoints, atlas.index) =
            (&mut *mapper, waypoints.as_mut_ptr(), index.as_mut_ptr());
        (atlas.capacity, atlas.root_count, atlas.effort, atlas.allowance) = (capacity as u32, 1, 1 << 14, 2);
        call!(add_waypoint, &mut atlas, root.words().0, root.words().1, &route_of(root));
        Self { atlas, mapper, waypoints, _index: index }
    }

    fn grow(&mut self) -> u32 {
        let mut outcomes = std::iter::repeat_with(|| call!(grow_strategy, &mut self.atlas).int() as u32);
        outcomes.find(|&outcome| outcome != GROWTH_GOES_ON).unwrap()
    }

    fn check(&mut self, number: usize) -> (u32, Reference) {
        let mut line = zeroed::<Route>();
        let verdict = call!(check_waypoint, &mut self.atlas, &self.waypoints[number], &mut *line).int();
        (verdict as u32, game_along(&line))
    }
}

#[test]
fn a_tree_grows_until_it_holds_and_damage_to_it_is_named() {
    let (root, mut rig) = (Case::standard(NEEDS_A_TREE), Rig::with_book());
    let scorer = rig.scorer();
    let mut grove = Grove::new(&root, &scorer, CAPACITY);
    assert_eq!((grove.grow(), grove.waypoints[0].state), (GROWTH_COMPLETE, WAYPOINT_BRANCHES));
    let (mut maps, mut breaches) = (0, 0);
    for number in 0..grove.atlas.count as usize {
        let waypoint = grove.waypoints[number];
        if waypoint.pass != grove.atlas.pass {
            continue;
        }
        assert_eq!(grove.check(number).0, CHECK_PASSED);
        let before = game_along(&waypoint.route);
        let (after, mirror) = (before.after(waypoint.play as usize), grid(&crate::grids::mirrored(&before)));
        let found = call!(find_waypoint, &grove.atlas, mirror.mine[0], mirror.theirs[0]).rax;
        assert_eq!(found as *const Waypoint, &raw const grove.waypoints[number]);
        assert_eq!(call!(owner_after, &grove.atlas, &waypoint, waypoint.play).rax, grid(&after).theirs[0]);
        if waypoint.state != WAYPOINT_MAPPED {
            continue;
        }
        call!(tidy_waypoint, &mut grove.atlas, &mut grove.waypoints[number]);
        call!(take_up_waypoint, &grove.atlas, &grove.waypoints[number]);
        assert!(naively_holds(&after, &grove.mapper.map, true));
        maps += 1;

        grove.waypoints[number].map = Map::default();
        let (verdict, end) = grove.check(number);
        assert_eq!(verdict == CHECK_PASSED, naively_holds(&after, &Map::default(), true));
        assert!(
            verdict == CHECK_PASSED
                || end.outcome == if verdict == CHECK_LOST { 1 } else { reference::DRAWN }
        );
        breaches += usize::from(verdict != CHECK_PASSED);
    }
    assert!(maps > 1 && breaches > 0);
}

#[test]
fn a_reply_with_no_waypoint_is_named() {
    let (root, mut rig) = (Case::standard(NEEDS_A_TREE), Rig::with_book());
    let scorer = rig.scorer();
    let mut grove = Grove::new(&root, &scorer, CAPACITY);
    call!(guess_waypoint, &mut *grove.mapper, &mut grove.waypoints[0]);
    let guess = |empty: u32, plies: u32| call!(guess_size, empty, plies).int() as u32;
    assert!((ONE_POSITION..=guess(21, 22)).contains(&grove.waypoints[0].size));
    assert!(guess(2, 2) == ONE_POSITION && guess(30, 20) < guess(30, 30) && guess(60, 60) == LARGEST_SIZE);

    call!(look_into, &mut grove.atlas, &mut grove.waypoints[0]);
    let column = grove.waypoints[0].play as usize;
    let (mut line, after) = (route_of(&root), grid(&root.game.after(column)));
    call!(extend_route, &root.grid, root.landing(column), &mut line);
    assert_eq!(game_along(&line), root.game.after(column));
    let verdict = call!(check_replies, &mut grove.atlas, after.theirs[0], after.mine[0], &mut line).int();
    assert_eq!((verdict as u32, game_along(&line).mover()), (CHECK_UNLISTED, root.game.mover()));
}

#[test]
fn growth_ends_when_the_room_or_the_solver_does() {
    let (root, mut rig) = (Case::standard(NEEDS_A_TREE), Rig::with_book());
    assert_eq!(Grove::new(&root, &rig.scorer(), 2).grow(), GROWTH_OUT_OF_ROOM);
    assert_eq!(Grove::new(&root, &stopped_scorer(), CAPACITY).grow(), GROWTH_STOPPED);
}
