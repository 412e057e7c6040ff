//! Meeting each connected set once (Redelmeier's method), and sorting them by their conflicts.

use std::sync::Mutex;

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::job::{Attempt, locked};
use crate::{Budget, Result};

pub(crate) type Point = (i32, i32);

/// The least and the greatest of each coordinate in a cluster.
pub(crate) type Bounds = [Point; 2];

/// The conflicts and weights of a cluster. Each member in turn adds two bits for its weight less
/// one, and a bit for each member before it; a leading 1 marks the start.
pub(crate) type Shape = u128;

/// Over the clusters of one shape, the sums of their [`Space::terms`].
pub(crate) type Sums = [u128; 4];

pub(crate) type Census = HashMap<Shape, Sums>;

/// Where clusters live.
pub(crate) trait Space: Sync {
    /// The number of points from which clusters grow.
    fn roots(&self) -> usize;

    fn root(&self, index: usize) -> Point;

    /// Appends the points that conflict with `point` and may join a cluster grown from `root`.
    fn around(&self, root: Point, point: Point, out: &mut Vec<Point>);

    fn weight(&self, point: Point) -> u32;

    /// Four numbers, in which the places where a cluster fits are linear. `None` if it fits nowhere.
    fn terms(&self, bounds: Bounds) -> Option<[u64; 4]>;
}

#[derive(Clone, Copy)]
struct Cluster {
    shape: Shape,
    members: usize,
    weight: usize,
    bounds: Bounds,
}

struct Grower<'a, S> {
    space: &'a S,
    pieces: usize,
    root: Point,
    /// For each point near the cluster, the members that it conflicts with.
    touching: HashMap<Point, u16>,
    /// The points that may join, in the order in which they came near.
    frontier: Vec<Point>,
    /// The neighbours of each member in turn, to undo its joining.
    trail: Vec<Point>,
    census: Census,
    budget: &'a Budget,
}

impl<'a, S: Space> Grower<'a, S> {
    fn new(space: &'a S, pieces: usize, budget: &'a Budget) -> Self {
        let (touching, census) = (HashMap::new(), Census::new());
        let (frontier, trail) = (Vec::new(), Vec::new());
        Self { space, pieces, root: (0, 0), touching, frontier, trail, census, budget }
    }

    /// The empty cluster, with `root` as the one point that may join it.
    fn start(&mut self, root: usize) -> Cluster {
        self.root = self.space.root(root);
        self.frontier = vec![self.root];
        self.trail.clear();
        self.touching.clear();
        self.touching.insert(self.root, 0);
        Cluster { shape: 1, members: 0, weight: 0, bounds: [self.root; 2] }
    }

    /// The cluster with `point` in it too, and its terms, unless it is too heavy or too large.
    #[inline]
    fn joined(&self, cluster: Cluster, point: Point) -> Option<(Cluster, [u64; 4])> {
        let Cluster { shape, members, weight, bounds: [low, high] } = cluster;
        let more = self.space.weight(point);
        let bounds =
            [(low.0.min(point.0), low.1.min(point.1)), (high.0.max(point.0), high.1.max(point.1))];
        let weight = Some(weight + more as usize).filter(|&weight| weight <= self.pieces)?;
        let terms = self.space.terms(bounds)?;
        let shape = (shape << 2 | u128::from(more - 1)) << members;
        let shape = shape | u128::from(self.touching[&point]);
        Some((Cluster { shape, members: members + 1, weight, bounds }, terms))
    }

    fn touch_around(&mut self, point: Point, member: usize) {
        let start = self.trail.len();
        self.space.around(self.root, point, &mut self.trail);
        for &near in &self.trail[start..] {
            *self.touching.entry(near).or_insert_with(|| {
                self.frontier.push(near);
                0
            }) |= 1 << member;
        }
    }

    /// Adds each point of the frontier from `first` on. Of the second members, this takes those
    /// whose place is `share.0` modulo `share.1`, and the lone root goes with place 0.
    fn grow(&mut self, cluster: Cluster, first: usize, share: (usize, usize)) -> Result<()> {
        let end = self.frontier.len();
        for place in (first..end).filter(|place| cluster.members != 1 || place % share.1 == share.0)
        {
            let point = self.frontier[place];
            let Some((larger, terms)) = self.joined(cluster, point) else { continue };
            if cluster.members > 0 || share.0 == 0 {
                let sums = self.census.entry(larger.shape).or_default();
                sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += u128::from(term));
            }
            if larger.weight < self.pieces {
                let trail = self.trail.len();
                self.touch_around(point, cluster.members);
                if larger.weight + 1 < self.pieces || self.frontier.len() > 256 {
                    self.budget.check()?;
                    let bytes = SHAPE_BYTES * (self.census.len() * self.budget.threads()) as u64;
                    self.budget.require(bytes, || "the list of clusters".into())?;
                }
                self.grow(larger, place + 1, share)?;
                for near in self.trail.drain(trail..) {
                    self.touching.entry(near).and_modify(|bits| *bits &= !(1 << cluster.members));
                }
                for near in self.frontier.drain(end..) {
                    self.touching.remove(&near);
                }
            }
        }
        Ok(())
    }
}

const SHAPE_BYTES: u64 = 500;

/// The sum of some jobs' censuses, and a bit for each of those jobs.
#[derive(Default)]
struct Taken {
    census: Census,
    done: u64,
}

impl Taken {
    /// Its numbers in a working state. They start with `roots`, to tell one space from another.
    fn numbers(&self, roots: usize) -> Vec<BigUint> {
        let shapes = self.census.iter().flat_map(|(&shape, &[a, b, c, d])| [shape, a, b, c, d]);
        [roots as u128, self.done.into()].into_iter().chain(shapes).map(BigUint::from).collect()
    }

    fn of(numbers: &[BigUint], roots: usize) -> Option<Self> {
        let numbers: Vec<u128> = numbers.iter().map(BigUint::to_u128).collect::<Option<_>>()?;
        let (&[saved, done], shapes) = numbers.split_first_chunk()?;
        let census = shapes.as_chunks().0.iter().map(|&[shape, a, b, c, d]| (shape, [a, b, c, d]));
        (saved == roots as u128).then(|| Self { census: census.collect(), done: done as u64 })
    }
}

/// All clusters that weigh `pieces` at most.
pub(crate) fn take(space: &impl Space, pieces: usize, attempt: &Attempt) -> Result<Census> {
    let (jobs, budget) = (if pieces > 2 { 64 } else { 1 }, attempt.budget);
    let saved = attempt.saved().and_then(|(_, numbers)| Taken::of(&numbers, space.roots()));
    let whole = Mutex::new(saved.unwrap_or_default());
    let whole = || locked(&whole);
    let pause =
        |all: &Taken| attempt.pause(all.done.count_ones() as usize, || all.numbers(space.roots()));
    let outcome = budget.each(jobs, |job| {
        if whole().done >> job & 1 == 1 {
            return Ok(());
        }
        let mut grower = Grower::new(space, pieces, budget);
        // Many roots are dealt among the jobs, and a few are each shared by all.
        let (roots, share) = match space.roots() {
            roots if roots >= jobs => ((job..roots).step_by(jobs), (0, 1)),
            roots => ((0..roots).step_by(1), (job, jobs)),
        };
        for root in roots {
            budget.check()?;
            let empty = grower.start(root);
            grower.grow(empty, 0, share)?;
        }
        let mut whole = whole();
        for (shape, more) in grower.census {
            whole
                .census
                .entry(shape)
                .or_default()
                .iter_mut()
                .zip(more)
                .for_each(|(sum, m)| *sum += m);
        }
        whole.done |= 1 << job;
        budget
            .require(SHAPE_BYTES * whole.census.len() as u64, || "the list of clusters".into())?;
        pause(&whole)
    });
    let whole = std::mem::take(&mut *whole());
    pause(&whole).and(outcome).map(|_| whole.census)
}

/// Seconds and bytes for [`take`] and the series, from random paths down its tree (Knuth).
pub(crate) fn cost(space: &impl Space, pieces: usize, budget: &Budget) -> Result<(f64, f64)> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut grower, mut clusters, mut touches) = (Grower::new(space, pieces, budget), 0.0, 0.0);
    let mut around = Vec::new();
    (0..space.roots().min(1))
        .for_each(|root| space.around(space.root(root), space.root(root), &mut around));
    // A rider on a huge board makes each path slow, and they are all much alike.
    let probes = if around.len() > 1 << 12 { 1 } else { 24 };
    for _ in 0..probes.min(probes * space.roots()) {
        budget.check()?;
        let mut cluster = grower.start(rng.random_range(0..space.roots()));
        let (mut first, mut like_it) = (0, space.roots() as f64 / probes as f64);
        while first < grower.frontier.len() {
            like_it *= (grower.frontier.len() - first) as f64;
            clusters += like_it;
            let place = rng.random_range(first..grower.frontier.len());
            let point = grower.frontier[place];
            let larger = grower.joined(cluster, point).filter(|(larger, _)| larger.weight < pieces);
            let Some((larger, _)) = larger else { break };
            let trail = grower.trail.len();
            grower.touch_around(point, cluster.members);
            touches += like_it * (grower.trail.len() - trail) as f64;
            (cluster, first) = (larger, place + 1);
        }
    }
    let on_one_root = clusters / space.roots().max(1) as f64;
    let shapes = libm::pow(on_one_root, 0.8).min(libm::exp2((pieces * pieces / 2) as f64));
    let series = shapes * libm::exp2(pieces as f64) * (pieces * pieces) as f64;
    // Parts keep the first release's higher price, and so its plans.
    let series = series * if budget.is_for_parts() { 2e-9 } else { 3e-10 };
    Ok((2e-8 * (clusters + touches) + series + 1e-5, shapes * SHAPE_BYTES as f64))
}
