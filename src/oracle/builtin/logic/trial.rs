//! One run of a script's set-up with queries of our own after it.

use std::io;

use super::hazards::Refusal;
use super::proofs::Proof;
use super::query::Pair;
use crate::oracle::builtin::output::Rows;
use crate::oracle::builtin::run::{Client, Format, Runner, Split, Steps, Transcript};
use crate::oracle::builtin::{Answer, Check};
use crate::oracle::{Cancel, Sandbox};

/// Nothing that follows these lines is optimized. They cannot be undone, so they come last.
pub const OPTIMIZER_OFF: &str =
    ".testctrl optimizations 0xffffffff\nPRAGMA automatic_index = OFF;\n";

const FORMAT: Format = Format {
    shows_null: true,
    keeps_float_digits: true,
    ..Format::VALUES
};

/// The queries to ask. All of a run's see the same data, however the set-up came by it.
#[derive(Default)]
pub struct Trial {
    /// By [`Setting`].
    queries: [Vec<Vec<u8>>; 4],
}

#[derive(Clone, Copy)]
enum Setting {
    Plain,
    Backwards,
    Unoptimized,
    UnoptimizedBackwards,
}

#[derive(Clone, Copy)]
pub struct Ticket(Setting, usize);

pub struct Outcome {
    pub transcript: Transcript,
    /// How many of the transcript's steps are the set-up.
    pub set_up: usize,
    /// By [`Setting`]: the step of its first query. `None` if the queries did not stay apart.
    starts: Option<[usize; 4]>,
}

impl Trial {
    fn ask(&mut self, setting: Setting, query: &[u8]) -> Ticket {
        let queries = &mut self.queries[setting as usize];
        queries.push(query.to_vec());
        Ticket(setting, queries.len() - 1)
    }

    pub fn ask_pair(&mut self, pair: &Pair) -> [Ticket; 2] {
        let setting = match pair.check {
            Check::Optimizer => Setting::Unoptimized,
            _ => Setting::Plain,
        };
        [
            self.ask(Setting::Plain, &pair.tested),
            self.ask(setting, &pair.partner),
        ]
    }

    /// Asks all that shows `pair` to be sound, and returns the judge of the outcome.
    pub fn ask_for_soundness<'a>(
        &mut self,
        pair: &'a Pair,
        proofs: &'a [Proof],
        client: Client,
    ) -> impl Fn(&Outcome, [&Rows; 2]) -> Result<(), Refusal> + use<'a> {
        let again = self.ask_pair(pair);
        let (backwards, careful) = match (client, pair.check) {
            (Client::Sqlite, Check::Optimizer) => {
                (Setting::UnoptimizedBackwards, Setting::Unoptimized)
            }
            (Client::Sqlite, _) => (Setting::Backwards, Setting::Plain),
            _ => (Setting::Plain, Setting::Plain),
        };
        // Only the partner must bear this. That the other does not may be part of the bug.
        let reversed = self.ask(backwards, &pair.partner);
        let without_rows = (pair.without_rows.as_ref()).map(|it| self.ask(Setting::Plain, it));
        let doubled = (pair.doubled.as_ref()).map(|it| self.ask(Setting::Plain, it));
        let tickets: Vec<Vec<_>> = (proofs.iter())
            .map(|proof| {
                proof
                    .queries
                    .iter()
                    .map(|it| self.ask(careful, it))
                    .collect()
            })
            .collect();
        move |outcome, [tested, partner]| {
            let count = |ticket| outcome.rows(ticket).map(Rows::count);
            let unproven = (proofs.iter().zip(&tickets))
                .find(|(_, tickets)| !tickets.iter().any(|&ticket| count(ticket) == Some(0)));
            if again.map(|ticket| outcome.rows(ticket)) != [Some(tested), Some(partner)] {
                Err("its rows change from run to run")
            } else if without_rows.is_some_and(|ticket| count(ticket) != Some(0)) {
                Err("it aggregates its rows")
            } else if doubled.is_some_and(|it| count(it).is_none_or(|n| n > tested.count())) {
                Err("its rows cannot be counted, since a value holds a newline")
            } else if let Some((proof, _)) = unproven {
                Err(proof.refusal)
            } else if outcome.rows(reversed) != Some(partner) {
                Err("its rows depend on the order in which tables are scanned")
            } else {
                Ok(())
            }
        }
    }

    pub fn run(
        &self,
        set_up: &[u8],
        runner: &Runner,
        sandbox: &Sandbox,
        cancel: &Cancel,
    ) -> io::Result<Outcome> {
        let client = runner.shell(sandbox, cancel)?.client;
        let reverse = |on| format!("PRAGMA reverse_unordered_selects = {on};\n");
        let switches = [
            String::from(if client == Client::Mysql {
                "DELIMITER ;\n"
            } else {
                ""
            }),
            reverse("ON"),
            reverse("OFF") + OPTIMIZER_OFF,
            reverse("ON"),
        ];
        let mut text = [set_up, b"\n"].concat();
        let (mut starts, mut added) = ([0; 4], 0);
        for (setting, queries) in self.queries.iter().enumerate() {
            if !queries.is_empty() {
                text.extend(switches[setting].as_bytes());
                added += switches[setting].lines().count();
            }
            starts[setting] = added;
            added += queries.len();
            for query in queries {
                text.extend(query);
                text.extend(b";\n");
            }
        }
        let steps = Steps::of(&text, Split::Statements, client);
        let own = (steps.all).partition_point(|step| step.body.start < set_up.len());
        Ok(Outcome {
            transcript: runner.run(&steps, FORMAT, sandbox, cancel)?,
            set_up: own,
            starts: (own + added == steps.all.len()).then(|| starts.map(|start| own + start)),
        })
    }
}

impl Outcome {
    fn step(&self, Ticket(setting, number): Ticket) -> Option<usize> {
        Some(self.starts?[setting as usize] + number)
    }

    /// `None` after an error or a crash.
    pub fn rows(&self, ticket: Ticket) -> Option<&Rows> {
        let (step, transcript) = (self.step(ticket)?, &self.transcript);
        let is_answer = transcript.has_run(step) && !transcript.faults.contains_key(&step);
        is_answer.then(|| transcript.rows(step))
    }

    pub fn answer(&self, ticket: Ticket) -> Option<Answer> {
        self.transcript.answer(self.step(ticket)?)
    }

    /// Both answers, if neither is an error.
    pub fn both(&self, [tested, partner]: [Ticket; 2]) -> Option<[&Rows; 2]> {
        Some([self.rows(tested)?, self.rows(partner)?])
    }
}
