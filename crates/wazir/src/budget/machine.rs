//! What the machine lets this process have: its memory, its cgroups' limits, and `ulimit`'s.
//!
//! The last two are Linux's, which states them in files. Elsewhere those read as empty.

use std::path::Path;
use std::sync::LazyLock;

use sysinfo::System;

use super::Budget;
use super::threads::STACK_BYTES;

/// The address space of a thread: its stack, and the arena that glibc's `malloc` reserves for it.
const THREAD_BYTES: u64 = STACK_BYTES as u64 + (64 << 20);

struct Machine {
    default_memory: u64,
    /// What `ulimit -v` and `-d` leave. An allocation past it would abort the process.
    address_space: Option<u64>,
}

impl Budget {
    /// A budget for this machine, with no time limit.
    ///
    /// `memory` is by default three quarters of what the machine and the process's cgroups allow,
    /// or less if less is free, and `threads` is every core. Both are lowered to fit `ulimit -v`
    /// and `-d`. The machine is asked at the first call only.
    pub fn for_machine(memory: Option<u64>, threads: Option<usize>) -> Self {
        static MACHINE: LazyLock<Machine> = LazyLock::new(Machine::ask);
        let memory = memory.unwrap_or(MACHINE.default_memory);
        let budget = threads.into_iter().fold(Self::default(), Self::with_threads);
        let Some(space) = MACHINE.address_space else { return budget.with_memory(memory) };
        let (room, threads) = share(space, budget.threads());
        budget.with_memory(memory.min(room)).with_threads(threads)
    }
}

/// The memory and the number of threads that fit in `space` together.
fn share(space: u64, threads: usize) -> (u64, usize) {
    // The host has threads of its own, which watch for signals or wait for the work.
    let space = space - THREAD_BYTES.min(space / 2);
    let (pool, threads) = match (space / 3 / THREAD_BYTES).min(threads as u64) {
        0 | 1 => (0, 1),
        threads => (threads * THREAD_BYTES, threads as usize),
    };
    ((space - pool) / 4 * 3, threads)
}

impl Machine {
    fn ask() -> Self {
        let read = |path: &Path| std::fs::read_to_string(path).unwrap_or_default();
        let mut system = System::new();
        system.refresh_memory();
        let total = cgroup_limit(read).unwrap_or(u64::MAX).min(system.total_memory());
        let default_memory = match (total / 4 * 3).min(system.available_memory() / 10 * 9) {
            0 => Budget::default().memory(),
            memory => memory,
        };
        Self { default_memory, address_space: address_space(read) }
    }
}

/// The least limit of the process's cgroup and those above it, in either version of cgroups.
fn cgroup_limit(read: impl Fn(&Path) -> String) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let files =
            Path::new(group).ancestors().map(|group| Path::new(root).join(group).join(file));
        files.filter_map(|file| read(&file).trim().parse().ok()).min()
    };
    read(Path::new("/proc/self/cgroup")).lines().filter_map(limit).min()
}

fn address_space(read: impl Fn(&Path) -> String) -> Option<u64> {
    let number = |file: &str, key: &str| -> Option<u64> {
        read(Path::new(file)).split_once(key)?.1.split_whitespace().next()?.parse().ok()
    };
    let left = |(limit, used)| {
        let limit = number("/proc/self/limits", limit)?;
        Some(limit.saturating_sub(number("/proc/self/status", used)? << 10))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")]
        .into_iter()
        .filter_map(left)
        .min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(files: &[(&str, &str)]) -> impl Fn(&Path) -> String {
        move |path| {
            files.iter().filter(|file| path == Path::new(file.0)).map(|file| file.1).collect()
        }
    }

    #[test]
    fn the_tightest_cgroup_above_the_process_counts() {
        let slurm = [
            ("/proc/self/cgroup", "0::/slurm/job_7/step_0/task_0\n"),
            ("/sys/fs/cgroup/slurm/memory.max", "9000\n"),
            ("/sys/fs/cgroup/slurm/job_7/memory.max", "4000\n"),
            ("/sys/fs/cgroup/slurm/job_8/memory.max", "1000\n"),
            ("/sys/fs/cgroup/slurm/job_7/step_0/task_0/memory.max", "max\n"),
        ];
        assert_eq!(cgroup_limit(files(&slurm)), Some(4000));
        // A container of version 1 sees its own group as the root.
        let container = [
            ("/proc/self/cgroup", "5:cpu,cpuacct:/a\n4:memory:/docker/a:b\n0::/\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "2000\n"),
        ];
        assert_eq!(cgroup_limit(files(&container)), Some(2000));
        assert_eq!(cgroup_limit(files(&[])), None);
    }

    #[test]
    fn threads_and_memory_fit_the_address_space_together() {
        for space in (0..40).map(|power| 1 << power) {
            let (memory, threads) = share(space, 16);
            assert!(memory + THREAD_BYTES * if threads > 1 { threads as u64 } else { 0 } <= space);
            assert!(memory + 3 >= space / 3, "{space}");
        }
        assert_eq!([1 << 28, 1 << 30, 1 << 34].map(|space| share(space, 16).1), [1, 2, 16]);
    }
}
