//! Ending blocking work from another thread.

use std::sync::{Arc, Mutex};

/// A one-way switch that its clones share.
#[derive(Clone, Default)]
pub struct Cancel(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    fired: bool,
    action: Option<Box<dyn FnOnce() + Send>>,
}

impl Cancel {
    /// Asks the work to end.
    pub fn fire(&self) {
        let mut state = self.0.lock().unwrap();
        state.fired = true;
        // Under the lock, so that no action outlives its `guard` call.
        if let Some(action) = state.action.take() {
            action();
        }
    }

    /// Whether [`Self::fire`] was called.
    pub fn has_fired(&self) -> bool {
        self.0.lock().unwrap().fired
    }

    /// Does `work`, and calls `unblock` if the switch fires before or during it.
    pub fn guard<T>(&self, unblock: impl FnOnce() + Send + 'static, work: impl FnOnce() -> T) -> T {
        self.0.lock().unwrap().action = Some(Box::new(unblock));
        if self.has_fired() {
            self.fire();
        }
        let result = work();
        self.0.lock().unwrap().action = None;
        result
    }
}
