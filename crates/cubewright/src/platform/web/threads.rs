//! The one thread.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::Duration;

/// Where it can start no thread, rayon works on the calling one.
pub(crate) use rayon::{join, prelude as parallel};

use crate::error::Result;

pub(crate) fn cores() -> usize {
    1
}

/// There is no other thread to wait for.
pub(crate) fn sleep(_: Duration) {}

pub(crate) fn yield_now() {}

/// Workers share their tasks, so one does them all.
pub(crate) fn on_each(_: usize, job: &(dyn Fn() + Sync)) {
    job();
}

pub(crate) fn on_more(_: usize, job: &(dyn Fn(bool, &dyn Fn()) + Sync)) {
    job(false, &|| ());
}

pub(crate) fn in_pool(_: usize, job: Box<dyn FnOnce() + Send + '_>) -> Result<()> {
    job();
    Ok(())
}

/// Gives `consume` each item as `produce` sends it. Sending is `false` once `consume` has broken off.
pub(crate) fn pipe<T: Send, P: Send, B>(
    _: usize,
    produce: impl FnOnce(&(dyn Fn(T) -> bool + Sync)) -> P + Send,
    consume: impl FnMut(T) -> ControlFlow<B>,
) -> (P, ControlFlow<B>) {
    struct Shared<T>(RefCell<T>);
    // SAFETY: there is no other thread to share it with.
    unsafe impl<T> Sync for Shared<T> {}

    let consumer = Shared(RefCell::new((consume, ControlFlow::Continue(()))));
    let produced = produce(&|item| {
        let shared = &consumer;
        let (consume, flow) = &mut *shared.0.borrow_mut();
        if flow.is_continue() {
            *flow = consume(item);
        }
        flow.is_continue()
    });
    (produced, consumer.0.into_inner().1)
}
