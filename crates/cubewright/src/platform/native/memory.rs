//! Mapped files and anonymous maps, on huge pages where possible, and how much memory there is.
//!
//! Searches read tables at random, so with small pages nearly every read also misses the TLB.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;

pub(crate) use memmap2::{Mmap as Frozen, MmapMut as Pages};
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Zeroed memory that starts on a page.
pub(crate) fn pages(bytes: usize) -> io::Result<Pages> {
    let map = Pages::map_anon(bytes)?;
    // Only advice: small pages work too.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

pub(crate) fn freeze(pages: Pages) -> io::Result<Frozen> {
    pages.make_read_only()
}

pub(super) fn map(file: &File) -> io::Result<Frozen> {
    // SAFETY: a map is unsound only if its file changes while it is in use. Table files are
    // published by renaming and removed by unlinking, and never edited in place.
    let map = unsafe { Frozen::map(file) }?;
    // Only advice: the checksum reads every page in any case.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// What `ask` says of the system and this process, where they can be seen.
fn asking<T>(ask: impl FnOnce(&System, &Process) -> T) -> Option<T> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    Some(ask(&system, system.process(pid)?))
}

/// How many of the bytes that are wanted this process could still get, to within an eighth.
pub(crate) fn free_memory(wanted: u64) -> u64 {
    let free = asking(|system, process| {
        let confined =
            process.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss));
        // A system that cannot tell says 0.
        let available = Some(system.available_memory()).filter(|&bytes| bytes > 0);
        available.into_iter().chain(confined).min()
    });
    // A limit on addresses, or on what the system will promise, shows only in the attempt.
    let can_map = |&bytes: &u64| usize::try_from(bytes).is_ok_and(|n| Pages::map_anon(n).is_ok());
    let most = free.flatten().map_or(wanted, |free| free.min(wanted));
    let amounts = std::iter::successors(Some(most), |bytes| Some(bytes / 8 * 7));
    amounts.take_while(|&bytes| bytes > 0).find(can_map).unwrap_or(0)
}

/// The bytes that this process holds, mapped tables included, or 0 if the system does not say.
pub(crate) fn resident_memory() -> u64 {
    asking(|_, process| process.memory()).unwrap_or(0)
}

/// Gives the system the freed memory that glibc would keep for later.
pub(crate) fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and any thread may call it at any time.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Under a limit on addresses, makes all threads share one heap. Otherwise glibc sets 64 MiB aside
/// for each, and aborts once there are no more.
#[cfg(feature = "requests")]
pub(crate) fn spare_addresses() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `getrlimit` writes only to the local that it is given, and `mallopt` takes no pointer.
    unsafe {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        libc::getrlimit(libc::RLIMIT_AS, &raw mut limit);
        if limit.rlim_cur < 1 << 31 {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}
