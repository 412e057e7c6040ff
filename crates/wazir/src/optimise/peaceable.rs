//! Peaceable armies of riders, by giving each line to one colour.
//!
//! Once every clique belongs to one colour, a colour has the squares whose cliques are all its own.
//! The longest cliques are shared out first, up to symmetry. Of cliques that share no square, each
//! will cost all colours but one their squares on it, which bounds what is left.

use crate::model::{Group, Lists};
use crate::{Budget, Result, limits};

type Squares = u128;
/// The squares that each colour may still have.
type Room = [Squares; limits::COLOURS];

/// The most vertices.
pub(crate) const LARGEST: usize = Squares::BITS as usize;
/// More longest cliques than this are not tried in every way.
const MOST_OPENED: usize = 26;

pub(crate) struct Peaceable<'a> {
    colours: usize,
    /// The longest first. Each vertex is on one at least.
    cliques: Vec<Squares>,
    opened: usize,
    /// For each symmetry, where it takes each of the first `opened` cliques.
    maps: Vec<Vec<usize>>,
    /// The most pieces of each colour so far, and squares for them.
    pub best: (u32, Vec<Vec<u32>>),
    nodes: u64,
    budget: &'a Budget,
}

impl<'a> Peaceable<'a> {
    /// Two of the `vertices` conflict where they share one of the `cliques`.
    pub fn new(
        vertices: usize,
        cliques: &Lists,
        group: &Group,
        colours: usize,
        budget: &'a Budget,
    ) -> Self {
        let mask = |set: &mut dyn Iterator<Item = u32>| set.map(|v| 1 << v).sum::<Squares>();
        let mut masks = Vec::from_iter(cliques.iter().map(|set| mask(&mut set.iter().copied())));
        let covered = masks.iter().fold(0, |all, mask| all | mask);
        masks.extend((0..vertices).map(|v| 1 << v).filter(|alone| covered & alone == 0));
        masks.sort_by_key(|mask| std::cmp::Reverse(mask.count_ones()));
        let longest =
            masks.iter().take_while(|mask| mask.count_ones() == masks[0].count_ones()).count();
        let opened = &masks[..if longest <= MOST_OPENED { longest } else { 0 }];
        let map = |image: &Vec<u32>| {
            let mapped = |clique: Squares| {
                mask(&mut (0..vertices).filter(|v| clique >> v & 1 == 1).map(|v| image[v]))
            };
            opened
                .iter()
                .map(|&clique| opened.iter().position(|&other| other == mapped(clique)))
                .collect()
        };
        let (maps, opened) = (group.iter().filter_map(map).collect(), opened.len());
        Self {
            colours,
            cliques: masks,
            opened,
            maps,
            best: (0, vec![Vec::new(); colours]),
            nodes: 0,
            budget,
        }
    }

    pub fn search(&mut self) -> Result<()> {
        let all = self.cliques.iter().fold(0, |all, clique| all | clique);
        self.open(
            &mut Vec::new(),
            &std::array::from_fn(|colour| if colour < self.colours { all } else { 0 }),
        )
    }

    fn given(&self, room: &Room, clique: Squares, owner: usize) -> Option<Room> {
        let mut room = *room;
        for (colour, own) in room[..self.colours].iter_mut().enumerate() {
            *own &= if colour == owner { !0 } else { !clique };
            if own.count_ones() <= self.best.0 {
                return None;
            }
        }
        Some(room)
    }

    /// Colours come into use in their order, and of symmetric choices only the least is tried.
    fn open(&mut self, owners: &mut Vec<usize>, room: &Room) -> Result<()> {
        if owners.len() == self.opened {
            let is_least = |map: &Vec<usize>| {
                let (mut names, mut named) = ([usize::MAX; limits::COLOURS], 0);
                let renamed = map.iter().map(|&clique| {
                    let name = &mut names[owners[clique]];
                    *name = named.min(*name);
                    named = named.max(*name + 1);
                    *name
                });
                renamed.ge(owners.iter().copied())
            };
            let rest = self.cliques[self.opened..].to_vec();
            return if self.maps.iter().all(is_least) { self.divide(room, &rest) } else { Ok(()) };
        }
        for owner in 0..owners.iter().max().map_or(1, |last| last + 2).min(self.colours) {
            if let Some(room) = self.given(room, self.cliques[owners.len()], owner) {
                owners.push(owner);
                self.open(owners, &room)?;
                owners.pop();
            }
        }
        Ok(())
    }

    fn divide(&mut self, room: &Room, cliques: &[Squares]) -> Result<()> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) {
            self.budget.check()?;
        }
        let (room_now, mut disputed) = (&room[..self.colours], Vec::with_capacity(cliques.len()));
        for &clique in cliques {
            let shares = room_now.iter().map(|own| (own & clique).count_ones());
            let (all, most) =
                shares.fold((0, 0), |(all, most), share| (all + share, most.max(share)));
            disputed.extend((all > most).then_some((all - most, clique)));
        }
        let least = room_now.iter().map(|own| own.count_ones()).min().unwrap_or(0);
        if least <= self.best.0 {
            return Ok(());
        } else if disputed.is_empty() {
            let squares = |own: &Squares| {
                (0..Squares::BITS).filter(|v| own >> v & 1 == 1).take(least as usize).collect()
            };
            self.best = (least, room_now.iter().map(squares).collect());
            return Ok(());
        }
        disputed.sort_by_key(|&(loss, _)| std::cmp::Reverse(loss));
        let mut left: u32 = room_now.iter().map(|own| own.count_ones()).sum();
        let mut unspent = room_now.iter().fold(0, |all, own| all | own);
        let live = unspent;
        for &(loss, clique) in &disputed {
            if clique & live & !unspent == 0 {
                (left, unspent) = (left - loss, unspent & !clique);
            }
        }
        let (first, rest) =
            (disputed[0].1, Vec::from_iter(disputed[1..].iter().map(|pair| pair.1)));
        for owner in (0..self.colours).filter(|&owner| room[owner] & first != 0) {
            let is_enough = left / self.colours as u32 > self.best.0;
            if let Some(room) = self.given(room, first, owner).filter(|_| is_enough) {
                self.divide(&room, &rest)?;
            }
        }
        Ok(())
    }
}
