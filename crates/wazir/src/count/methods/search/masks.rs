//! The vertices of a model as the bits of a few words.

use super::tree::{insert, remove};
use crate::model::{Model, NONE, Neighbours};
use crate::{Budget, Result};

pub(super) struct Masks {
    /// For each bit, its vertex and its weight; [`NONE`] and 0 for padding.
    pub vertices: Vec<u32>,
    pub weights: Vec<u32>,
    pub all: Vec<u64>,
    /// The vertices of weight 1.
    pub light: Vec<u64>,
    /// For each bit, the vertices that may be chosen with it.
    pub compatible: Vec<u64>,
}

impl Masks {
    pub fn new(model: &Model, vertices: Vec<u32>, words: usize, budget: &Budget) -> Result<Self> {
        let weight = |&v: &u32| model.vertices.get(v as usize).map_or(0, |vertex| vertex.weight);
        let (weights, bit_of) = (Vec::from_iter(vertices.iter().map(weight)), bits(&vertices));
        let (mut all, mut light) = (vec![0; words], vec![0; words]);
        for bit in bit_of.iter().map(|&bit| bit as usize) {
            insert(&mut all, bit);
            if weights[bit] == 1 {
                insert(&mut light, bit);
            }
        }
        let (neighbours, mut compatible) = (Neighbours::new(model), all.repeat(vertices.len()));
        for (row, &v) in compatible.chunks_mut(words).zip(&vertices).filter(|&(_, &v)| v != NONE) {
            budget.check()?;
            neighbours.of(v).chain([v]).for_each(|u| remove(row, bit_of[u as usize] as usize));
        }
        Ok(Self { vertices, weights, all, light, compatible })
    }
}

/// The bit of each vertex, given the vertex of each bit.
pub(super) fn bits(vertices: &[u32]) -> Vec<u32> {
    let mut bits =
        Vec::from_iter((0..vertices.len() as u32).filter(|&bit| vertices[bit as usize] != NONE));
    bits.sort_unstable_by_key(|&bit| vertices[bit as usize]);
    bits
}
