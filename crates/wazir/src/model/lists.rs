//! Many short lists of numbers in one allocation.

use std::convert::Infallible;

/// Lists that are added one after another and then read by index.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lists {
    starts: Vec<usize>,
    items: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl Lists {
    /// Lists of these lengths, which `fill` gives their items in any order: it calls its argument
    /// with a list and an item.
    pub fn filled<E>(
        lengths: &[u32],
        fill: impl FnOnce(&mut dyn FnMut(usize, u32)) -> Result<(), E>,
    ) -> Result<Self, E> {
        let (mut starts, mut total) = (vec![0], 0);
        starts.extend(lengths.iter().map(|&length| {
            total += length as usize;
            total - length as usize
        }));
        let mut items = vec![0; total];
        fill(&mut |list, item| {
            items[starts[list + 1]] = item;
            starts[list + 1] += 1;
        })?;
        Ok(Self { starts, items })
    }

    /// The number of lists.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of items in all lists.
    pub fn total(&self) -> usize {
        self.items.len()
    }

    pub fn bytes(&self) -> u64 {
        (8 * self.starts.len() + 4 * self.items.len()) as u64
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.starts.push(self.items.len());
    }

    /// Adds the items of `list` in order and without repeats, and leaves it empty.
    pub fn push_set(&mut self, list: &mut Vec<u32>) {
        list.sort_unstable();
        list.dedup();
        self.push(list.drain(..));
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.starts.windows(2).map(|ends| &self.items[ends[0]..ends[1]])
    }

    /// For each item below `bound`, the lists that hold it, in order.
    pub fn transposed(&self, bound: usize) -> Self {
        let Ok(transposed) = Self::transposing(self.iter(), bound, || Ok::<_, Infallible>(()));
        transposed
    }

    /// The same for any `lists`, stopping once `check` fails.
    pub fn transposing<'a, E>(
        lists: impl Iterator<Item = &'a [u32]> + Clone,
        bound: usize,
        check: impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        let poll = |index: usize| if index % 1024 == 1023 { check() } else { Ok(()) };
        let mut starts = vec![0; bound + 2];
        for (index, list) in lists.clone().enumerate() {
            poll(index)?;
            list.iter().for_each(|&item| starts[item as usize + 2] += 1);
        }
        for item in 0..bound {
            starts[item + 2] += starts[item + 1];
        }
        let mut items = vec![0; starts[bound + 1]];
        for (index, list) in lists.enumerate() {
            poll(index)?;
            for &item in list {
                let next = &mut starts[item as usize + 1];
                items[*next] = index as u32;
                *next += 1;
            }
        }
        starts.pop();
        Ok(Self { starts, items })
    }
}

impl std::ops::Index<usize> for Lists {
    type Output = [u32];

    #[inline]
    fn index(&self, index: usize) -> &[u32] {
        &self.items[self.starts[index]..self.starts[index + 1]]
    }
}

impl<L: IntoIterator<Item = u32>> FromIterator<L> for Lists {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let mut all = Self::default();
        lists.into_iter().for_each(|list| all.push(list));
        all
    }
}
