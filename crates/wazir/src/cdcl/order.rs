//! Which vertex to decide next: the one that recent conflicts were most about (VSIDS).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const DECAY: f64 = 0.95;

pub(super) struct Order {
    activity: Vec<f64>,
    increment: f64,
    /// The bits of an activity, which sort as it does, and its vertex. Outdated entries are skipped.
    heap: BinaryHeap<(u64, Reverse<u32>)>,
    is_waiting: Vec<bool>,
    /// The value that each vertex last had.
    pub phases: Vec<bool>,
}

impl Order {
    /// `activity` is from 0 to 1.
    pub fn new(activity: Vec<f64>, phases: Vec<bool>) -> Self {
        let is_waiting = vec![true; activity.len()];
        let mut order =
            Self { activity, increment: 1.0, heap: BinaryHeap::new(), is_waiting, phases };
        order.rebuild();
        order
    }

    fn rebuild(&mut self) {
        let waiting = self.activity.iter().zip(0..).filter(|&(_, v)| self.is_waiting[v as usize]);
        self.heap = waiting.map(|(activity, v)| (activity.to_bits(), Reverse(v))).collect();
    }

    /// For a vertex that has a value.
    pub fn bump(&mut self, v: u32) {
        self.activity[v as usize] += self.increment;
        self.is_waiting[v as usize] = false;
    }

    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > 1e100 {
            self.activity.iter_mut().chain([&mut self.increment]).for_each(|a| *a *= 1e-100);
            self.rebuild();
        } else if self.heap.len() > 4 * self.activity.len() {
            self.rebuild();
        }
    }

    pub fn put_back(&mut self, v: u32, phase: bool) {
        self.phases[v as usize] = phase;
        if !std::mem::replace(&mut self.is_waiting[v as usize], true) {
            self.heap.push((self.activity[v as usize].to_bits(), Reverse(v)));
        }
    }

    pub fn next(&mut self, is_open: impl Fn(u32) -> bool) -> Option<u32> {
        loop {
            let (bits, Reverse(v)) = self.heap.pop()?;
            if bits == self.activity[v as usize].to_bits() {
                self.is_waiting[v as usize] = false;
                if is_open(v) {
                    return Some(v);
                }
            }
        }
    }
}
