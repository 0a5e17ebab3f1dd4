//! The room in which a strategy is grown or checked.

use super::layout::{self, Mapper, Memo, Route, Waypoint};
use super::scorer::{Scorer, with_scorer};
use super::{Grid, Map, Pages, Trail};
use std::{io, ptr, slice};

procedures! {
    pub fn open_mapper(mapper: *mut Mapper, grid: *const Grid, must_win: u32, scorer: *const layout::Scorer);
    pub fn find_waypoint(atlas: *const layout::Atlas, owner: u64, defender: u64) -> *mut Waypoint;
    pub fn add_waypoint(atlas: *mut layout::Atlas, owner: u64, defender: u64, route: *const Route) -> *mut Waypoint;
    pub fn grow_strategy(atlas: *mut layout::Atlas) -> u32;
    pub fn tidy_waypoint(atlas: *mut layout::Atlas, waypoint: *mut Waypoint);
    pub fn check_waypoint(atlas: *mut layout::Atlas, waypoint: *const Waypoint, line: *mut Route) -> u32;
    pub fn check_replies(atlas: *mut layout::Atlas, owner: u64, defender: u64, line: *mut Route) -> u32;
}

const FIRST_CAPACITY: usize = 1 << 12;
/// A map from the opening is played through a million positions or so.
const CHECKING_SLOTS: usize = 1 << 20;

/// A position of a strategy: what its owner plays there, and the map that holds from then on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    pub trail: Trail,
    pub play: usize,
    pub map: Option<Map>,
}

/// What a growth has learnt of a position; see `layout::Waypoint`.
#[derive(Clone, Copy)]
pub struct Findings {
    pub listing: Listing,
    /// The columns that keep the result, as bits from the left; none until it is looked into.
    pub good: u32,
    pub effort: u32,
    pub size: u32,
    pub visits: u32,
}

/// How a strategy fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    Lost,
    /// The board fills, where the strategy should win.
    Drawn,
    /// It has nothing to say.
    Unlisted,
    /// Its map takes too many positions to check.
    TooLarge,
}

pub struct Atlas {
    raw: layout::Atlas,
    start: Trail,
    _mapper: Pages,
    tables: Pages,
}

impl Atlas {
    /// For the strategy of the side that is to move in every position that will be added.
    pub fn new(start: Trail, must_win: bool) -> io::Result<Self> {
        let mapper: Pages = Pages::new(size_of::<Mapper>())?;
        // SAFETY: it holds only numbers and pointers.
        let mut raw: layout::Atlas = unsafe { std::mem::zeroed() };
        raw.mapper = mapper.start().cast();
        // SAFETY: there is room, aligned since a size is a multiple of its alignment, and a trail's
        // board fits one word.
        unsafe { open_mapper(raw.mapper, &start.position(), must_win.into(), ptr::null()) };
        let mut atlas = Self { raw, start, _mapper: mapper, tables: Pages::new(1)? };
        atlas.move_to_capacity(FIRST_CAPACITY)?;
        Ok(atlas)
    }

    fn move_to_capacity(&mut self, capacity: usize) -> io::Result<()> {
        let waypoint_bytes: usize = capacity * size_of::<Waypoint>();
        let tables: Pages = Pages::new(waypoint_bytes + 2 * capacity * size_of::<u32>())?;
        let (old, count): (*mut Waypoint, u32) = (self.raw.waypoints, self.raw.count);
        self.raw.waypoints = tables.start().cast();
        self.raw.index = tables.start().wrapping_add(waypoint_bytes).cast();
        (self.raw.capacity, self.raw.count, self.raw.out_of_room) = (capacity as u32, 0, 0);
        for number in 0..count as usize {
            // SAFETY: the old tables are still there, and the new have room for each of their positions.
            unsafe {
                let waypoint: &Waypoint = &*old.add(number);
                *add_waypoint(&mut self.raw, waypoint.owner, waypoint.defender, &waypoint.route) = *waypoint;
            }
        }
        self.tables = tables;
        Ok(())
    }

    fn make_room(&mut self) -> io::Result<()> {
        match self.raw.count > self.raw.capacity / 4 * 3 {
            true => self.move_to_capacity(2 * self.raw.capacity as usize),
            false => Ok(()),
        }
    }

    fn find(&self, position: &Grid) -> *mut Waypoint {
        assert!(position.shape() == self.start.position().shape());
        let (owner, defender): (u64, u64) = position.words();
        // SAFETY: it only reads the atlas.
        unsafe { find_waypoint(&self.raw, owner, defender) }
    }

    /// Adds a position, or finds it. Null if only its mirror image is there.
    fn add(&mut self, trail: &Trail) -> io::Result<*mut Waypoint> {
        assert!(!trail.is_over());
        self.make_room()?;
        let (owner, defender): (u64, u64) = trail.position().words();
        // SAFETY: a waypoint is in the tables, or is added with a route that leads to it.
        Ok(match unsafe { self.find(&trail.position()).as_mut() } {
            None => unsafe { add_waypoint(&mut self.raw, owner, defender, &trail.route) },
            Some(found) if (found.owner, found.defender) == (owner, defender) => found,
            Some(_) => ptr::null_mut(),
        })
    }

    /// Adds a position where the strategy starts. These come before all others.
    pub fn add_root(&mut self, trail: &Trail) -> io::Result<()> {
        assert!(self.raw.root_count == self.raw.count);
        self.add(trail)?;
        self.raw.root_count = self.raw.count;
        Ok(())
    }

    /// Takes in what is said of a position. Returns false if no growth could have said it.
    pub fn record(&mut self, findings: &Findings) -> io::Result<bool> {
        let (Listing { trail, play, map }, good): (Listing, u32) = (findings.listing, findings.good);
        let sound: u32 = trail.position().sound_columns().map(|column| 1 << column).sum();
        let wins: bool = trail.position().winning_column().is_some();
        let is_new: bool = good == 0 && map.is_none();
        if trail.is_over() || !is_new && (wins || good & !sound != 0 || play >= 32 || good >> play & 1 == 0) {
            return Ok(false);
        }
        // SAFETY: a waypoint is in the tables.
        let Some(waypoint) = (unsafe { self.add(&trail)?.as_mut() }) else { return Ok(false) };
        (waypoint.good, waypoint.effort) = (good, findings.effort);
        (waypoint.size, waypoint.visits) =
            (findings.size.min(layout::LARGEST_SIZE), findings.visits.min(1 << 16));
        if !is_new {
            Self::set_move(waypoint, play, map);
        }
        Ok(true)
    }

    fn set_move(waypoint: &mut Waypoint, play: usize, map: Option<Map>) {
        waypoint.play = play as u32;
        waypoint.state = if map.is_some() { layout::WAYPOINT_MAPPED } else { layout::WAYPOINT_BRANCHES };
        waypoint.map = map.map(|map| map.digits).unwrap_or_default();
    }

    fn findings_of(&self, waypoint: &Waypoint) -> Findings {
        let (trail, play): (Trail, usize) = (self.start.along(&waypoint.route), waypoint.play as usize);
        let after: Option<Grid> = trail.position().after(play);
        let map = after
            .filter(|_| waypoint.state == layout::WAYPOINT_MAPPED)
            .map(|after| Map::on(after, waypoint.map));
        let visits: u32 = if waypoint.pass == self.raw.pass { waypoint.visits } else { 0 };
        let Waypoint { good, effort, size, .. } = *waypoint;
        Findings { listing: Listing { trail, play, map }, good, effort, size, visits }
    }

    /// Of every position, in the order in which they were added.
    pub fn findings(&self) -> impl Iterator<Item = Findings> {
        // SAFETY: so many have been added.
        let waypoints: &[Waypoint] =
            unsafe { slice::from_raw_parts(self.raw.waypoints, self.raw.count as usize) };
        waypoints.iter().map(|waypoint| self.findings_of(waypoint))
    }

    /// What the latest pass plays in a position or its mirror image. None for a block with no map.
    pub fn listing(&self, position: &Grid) -> Option<Listing> {
        // SAFETY: a waypoint is in the tables.
        let waypoint: &Waypoint = unsafe { self.find(position).as_ref() }?;
        let goes_unsaid: bool = waypoint.is_block != 0 && waypoint.state == layout::WAYPOINT_BRANCHES;
        (!goes_unsaid).then(|| self.findings_of(waypoint).listing)
    }

    /// Makes one pass, which looks into so many positions at most. Returns whether it walked a whole
    /// strategy, or None if the scorer was stopped.
    pub fn grow(&mut self, effort: u32, allowance: u32, scorer: &mut dyn Scorer) -> io::Result<Option<bool>> {
        self.make_room()?;
        if self.raw.root_count == 0 {
            return Ok(Some(true));
        }
        (self.raw.effort, self.raw.allowance) = (effort, allowance);
        // SAFETY: it has a root, every recorded move is sound, and the scorer outlasts the call.
        let outcome: u32 = with_scorer(scorer, |callback| unsafe {
            ((*self.raw.mapper).scorer, (*self.raw.mapper).halted) = (callback, 0);
            grow_strategy(&mut self.raw)
        });
        Ok((outcome != layout::GROWTH_STOPPED).then_some(outcome == layout::GROWTH_COMPLETE))
    }

    /// The positions that the latest pass listed, and those that it left open.
    pub fn counts(&self) -> (usize, usize) {
        (self.raw.listed as usize, self.raw.pending as usize)
    }

    /// Takes out of the map of a position what it does not need.
    pub fn tidy(&mut self, position: &Grid) {
        // SAFETY: a waypoint is in the tables, and only one with a map is tidied.
        unsafe {
            let waypoint: *mut Waypoint = self.find(position);
            if waypoint.as_ref().is_some_and(|waypoint| waypoint.state == layout::WAYPOINT_MAPPED) {
                tidy_waypoint(&mut self.raw, waypoint);
            }
        }
    }
}

/// Plays some positions against every defence, and returns a game that shows how they fail, if they
/// do. Each has a legal move. If the owner is not to move
/// at the start, each reply must be answered.
pub fn find_breach(
    start: Trail,
    owner_starts: bool,
    must_win: bool,
    listings: &[Listing],
    mut progress: impl FnMut(),
) -> io::Result<Option<(Breach, Trail)>> {
    let (mut atlas, seen) = (Atlas::new(start, must_win)?, Pages::new(CHECKING_SLOTS * size_of::<Memo>())?);
    // SAFETY: the mapper is open, and zeroed memory has seen nothing.
    unsafe {
        ((*atlas.raw.mapper).seen, (*atlas.raw.mapper).last_seen) =
            (seen.start().cast(), CHECKING_SLOTS as u64 - 1)
    };
    listings.iter().try_for_each(|listing| atlas.add(&listing.trail).map(drop))?;
    let (mut line, mut verdict): (Route, u32) = (start.route, layout::CHECK_PASSED);
    if !owner_starts {
        assert!(!start.is_over());
        let (defender, owner): (u64, u64) = start.position().words();
        // SAFETY: nobody has a line, and the route leads there.
        verdict = unsafe { check_replies(&mut atlas.raw, owner, defender, &mut line) };
    } else if atlas.find(&start.position()).is_null() {
        verdict = layout::CHECK_UNLISTED;
    }
    for Listing { trail, play, map } in listings {
        if verdict != layout::CHECK_PASSED {
            break;
        }
        assert!(trail.then(*play).is_some());
        // SAFETY: it holds only numbers.
        let mut waypoint: Waypoint = unsafe { std::mem::zeroed() };
        ((waypoint.owner, waypoint.defender), waypoint.route) = (trail.position().words(), trail.route);
        Atlas::set_move(&mut waypoint, *play, *map);
        // SAFETY: its route leads to it, and its move is legal.
        verdict = unsafe { check_waypoint(&mut atlas.raw, &waypoint, &mut line) };
        progress();
    }
    let breach: Breach = match verdict {
        layout::CHECK_PASSED => return Ok(None),
        layout::CHECK_LOST => Breach::Lost,
        layout::CHECK_DRAWN => Breach::Drawn,
        layout::CHECK_UNLISTED => Breach::Unlisted,
        _ => Breach::TooLarge,
    };
    Ok(Some((breach, start.along(&line))))
}
