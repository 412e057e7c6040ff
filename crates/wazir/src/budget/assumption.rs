//! Planning as if on another machine, so that every machine makes the same plan.

use std::sync::{Arc, OnceLock};

use super::Budget;
use crate::{Error, Result};

pub(super) struct Assumption {
    /// The memory that there really is.
    memory: u64,
    machines: u64,
    /// The first request that only the real memory refused.
    shortage: OnceLock<Error>,
}

impl Budget {
    /// A budget that claims `memory` on each of `machines`, but grants no more than this one.
    pub(crate) fn assuming(&self, memory: u64, machines: u64) -> Self {
        let real = Assumption { memory: self.memory, machines, shortage: OnceLock::new() };
        Self { memory, assumption: Some(Arc::new(real)), ..self.clone() }
    }

    /// Whether what it refuses may yet be possible.
    pub(crate) fn is_assumed(&self) -> bool {
        self.assumption.is_some()
    }

    pub(crate) fn machines(&self) -> u64 {
        self.assumption.as_ref().map_or(1, |real| real.machines)
    }

    /// Whether it plans a count in several parts. Those of one count may come from different versions,
    /// so a newer method must not take what an older one could count.
    pub(crate) fn is_for_parts(&self) -> bool {
        self.machines() > 1
    }

    /// The memory that may be allocated.
    pub(crate) fn real_memory(&self) -> u64 {
        self.assumption.as_ref().map_or(self.memory, |real| real.memory.min(self.memory))
    }

    pub(super) fn note_shortage(&self, bytes: u64, error: &Error) {
        if let Some(real) = self.assumption.as_ref().filter(|_| bytes <= self.memory) {
            real.shortage.get_or_init(|| error.clone());
        }
    }

    /// Fails if the real memory has swayed anything that was done with this budget.
    pub(crate) fn check_assumption(&self) -> Result<()> {
        self.assumption.as_ref().and_then(|real| real.shortage.get().cloned()).map_or(Ok(()), Err)
    }
}
