//! The order of a ranked sweep: line by line, the left side of each and then the right.

use std::ops::Range;

use crate::model::Model;

/// Vertices of one side that are decided one after another.
pub(super) struct Run {
    pub side: usize,
    /// Their places in the order. With none, the side only lets go of what is no longer needed.
    pub times: Range<usize>,
}

pub(super) struct Schedule {
    pub order: Vec<u32>,
    /// For each vertex, the last time at which it is needed.
    needed: Vec<usize>,
    pub runs: Vec<Run>,
    /// If the sweep stops at the middle line, the number of runs that reach its mirror image. With
    /// an odd number of lines that is all of them.
    pub mirrored_after: Option<usize>,
}

/// A vertex's line, and its place along the line.
pub(super) type Place = (i64, i64);

impl Schedule {
    /// With `to_middle`, `None` unless the last lines mirror the first.
    pub fn new(model: &Model, places: &[Place], to_middle: bool) -> Option<Self> {
        let place = |v: u32| places[v as usize];
        let mut order = Vec::from_iter(0..model.len() as u32);
        order.sort_by_key(|&v| place(v));
        let mut time = vec![0; order.len()];
        order.iter().enumerate().for_each(|(now, &v)| time[v as usize] = now);
        let last = |v: u32| {
            model.around(v).iter().fold(time[v as usize], |last, &u| last.max(time[u as usize]))
        };
        let needed = Vec::from_iter((0..model.len() as u32).map(last));
        let mut schedule = Self { order, needed, runs: Vec::new(), mirrored_after: None };
        if !to_middle {
            schedule.add_runs(places, 0..model.len());
            return Some(schedule);
        }
        let ends = place(*schedule.order.first()?).0 + place(*schedule.order.last()?).0;
        if !is_mirrored(model, places, &schedule.order, ends) {
            return None;
        }
        // One line if their number is odd, and otherwise two.
        let middle = [ends.div_euclid(2), ends - ends.div_euclid(2)];
        let [half, end] =
            middle.map(|line| schedule.order.partition_point(|&v| place(v).0 <= line));
        for (needed, &(line, _)) in schedule.needed.iter_mut().zip(places) {
            if line == middle[1] {
                *needed = usize::MAX;
            } else if line == middle[0] {
                *needed = half.max(*needed);
            }
        }
        schedule.add_runs(places, 0..half);
        schedule.mirrored_after = Some(schedule.runs.len());
        if half < end {
            schedule.add_runs(places, half..end);
        }
        Some(schedule)
    }

    /// Adds the runs for these times, and then has both sides let go of all that they may.
    fn add_runs(&mut self, places: &[Place], times: Range<usize>) {
        let along = || places.iter().map(|place| place.1);
        let ends = along().min().unwrap_or(0) + along().max().unwrap_or(0);
        let half_line = |&v: &u32| {
            let (line, along) = places[v as usize];
            (line, usize::from(2 * along > ends))
        };
        let mut start = times.start;
        for run in self.order[times].chunk_by(|u, v| half_line(u) == half_line(v)) {
            self.runs.push(Run { side: half_line(&run[0]).1, times: start..start + run.len() });
            start += run.len();
        }
        self.runs.extend([0, 1].map(|side| Run { side, times: start..start }));
    }

    /// The place in `held` of a vertex that is not needed from time `now` on.
    pub fn spent(&self, held: &[u32], now: usize) -> Option<usize> {
        held.iter().position(|&v| self.needed[v as usize] < now)
    }

    /// Whether the counts at the mirror image of the middle line must be kept beside its own.
    pub fn needs_a_copy(&self) -> bool {
        self.mirrored_after.is_some_and(|runs| runs < self.runs.len())
    }
}

/// Whether each line parts those before it from those after, and line `ends` − l is just like line l.
fn is_mirrored(model: &Model, places: &[Place], order: &[u32], ends: i64) -> bool {
    let place = |v: u32| places[v as usize];
    let image = |v: u32| {
        let found = order.binary_search_by_key(&(ends - place(v).0, place(v).1), |&u| place(u));
        found.ok().map(|time| order[time])
    };
    let weight = |v: u32| model.vertices[v as usize].weight;
    let is_kept = |v: u32, twin: u32| {
        let keeps = |&u: &u32| {
            place(u).0.abs_diff(place(v).0) <= 1
                && image(u).is_some_and(|u| model.adjacent(twin, u))
        };
        weight(v) == weight(twin) && model.around(v).iter().all(keeps)
    };
    order.windows(2).all(|pair| place(pair[0]) != place(pair[1]))
        && order.iter().all(|&v| image(v).is_some_and(|twin| is_kept(v, twin)))
}
