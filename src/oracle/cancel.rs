//! Ending blocking work from another thread.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::bounded::Meter;

/// A one-way switch that its clones share.
#[derive(Clone, Default)]
pub struct Cancel(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    fired: bool,
    /// One for each `guard` call in progress.
    actions: BTreeMap<u64, Box<dyn FnOnce() + Send>>,
    next_key: u64,
    meter: Option<Arc<Meter>>,
}

impl Cancel {
    /// A switch whose work is measured by `meter`.
    pub(super) fn with_meter(meter: Arc<Meter>) -> Self {
        Self(Arc::new(Mutex::new(State {
            meter: Some(meter),
            ..State::default()
        })))
    }

    pub(super) fn meter(&self) -> Option<Arc<Meter>> {
        self.0.lock().unwrap().meter.clone()
    }

    /// Asks the work to end.
    pub fn fire(&self) {
        let mut state = self.0.lock().unwrap();
        state.fired = true;
        // Under the lock, so that no action outlives its `guard` call.
        for action in std::mem::take(&mut state.actions).into_values() {
            action();
        }
    }

    /// Whether [`Self::fire`] was called.
    pub fn has_fired(&self) -> bool {
        self.0.lock().unwrap().fired
    }

    /// Does `work`, and calls `unblock` if the switch fires before or during it.
    ///
    /// Any number of calls may be in progress on one switch.
    pub fn guard<T>(&self, unblock: impl FnOnce() + Send + 'static, work: impl FnOnce() -> T) -> T {
        let key = {
            let mut state = self.0.lock().unwrap();
            let key = state.next_key;
            state.next_key += 1;
            state.actions.insert(key, Box::new(unblock));
            key
        };
        if self.has_fired() {
            self.fire();
        }
        let result = work();
        self.0.lock().unwrap().actions.remove(&key);
        result
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn firing_unblocks_every_guard_in_progress_and_none_that_has_ended() {
        let cancel = Cancel::default();
        let (sender, woken) = mpsc::channel();
        let wake = |name| {
            let sender = sender.clone();
            move || sender.send(name).unwrap()
        };
        cancel.guard(wake("first"), || {
            cancel.guard(wake("ended"), || ());
            cancel.guard(wake("second"), || cancel.fire());
        });
        cancel.guard(wake("late"), || ());
        let woken: Vec<_> = woken.try_iter().collect();
        assert_eq!(woken, ["first", "second", "late"]);
    }
}
