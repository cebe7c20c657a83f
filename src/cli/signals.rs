//! Stopping within a second of SIGINT or SIGTERM.

use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;
use std::{io, process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use sql_reducer::oracle::Cancel;

use super::status::Status;

/// How long an orderly stop may take. It overruns only while a pass is busy with a huge script.
const GRACE: Duration = Duration::from_millis(900);

static RECEIVED: AtomicI32 = AtomicI32::new(0);

/// A switch that the first signal fires.
pub fn interrupt() -> io::Result<Cancel> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    let interrupt = Cancel::default();
    let switch = interrupt.clone();
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            RECEIVED.store(signal, Ordering::SeqCst);
            switch.fire();
            thread::sleep(GRACE);
            // The file is whole at every moment, and the sandbox's watchdog clears up.
            process::exit(Status::Signal(signal).code().into());
        }
    })?;
    Ok(interrupt)
}

/// The number of the signal that fired the switch.
pub fn received() -> i32 {
    RECEIVED.load(Ordering::SeqCst)
}
