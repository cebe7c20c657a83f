//! One engine contradicts itself about the script's last query.

mod hazards;
mod proofs;
mod query;
mod trial;

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::evidence::Question;
use super::output::{ErrorClass, Rows};
use super::run::{Client, Runner, Split, Steps};
use super::{Answer, Check, Engine, Evidence, Failure, Presence, Replay, finding};
use crate::dialect::{Dialect, is_among};
use crate::oracle::{Cancel, Finding, Oracle, Sandbox};
use crate::script::Script;
use hazards::Refusal;
use query::{Pair, Query};
use trial::{OPTIMIZER_OFF, Outcome, Trial};

/// Accepts a script whose last query fails the [`Check`] that the original's fails.
///
/// The query's partner is derived anew for each candidate. A candidate is refused if a correct
/// engine could fail the check too.
pub struct Logic {
    runner: Runner,
    /// The same engine, with the flag that it may need to switch its optimizer off.
    testable: OnceLock<Runner>,
    sandbox: Sandbox,
    known: OnceLock<Known>,
}

struct Known {
    check: Check,
    /// The kinds of error in the original's set-up.
    tolerated: BTreeSet<String>,
    /// The original's other queries. A failure of one of them is another failure.
    bystanders: FxHashSet<u64>,
}

/// A script, and the query in it that is checked.
struct Subject<'a> {
    steps: Steps<'a>,
    step: usize,
    query: Query,
}

/// A check that the subject fails.
struct Contradiction {
    pair: Pair,
    answers: [Rows; 2],
    set_up_errors: BTreeSet<String>,
}

impl Logic {
    /// An oracle for wrong rows from `engine`.
    pub fn new(engine: Engine, sandbox: Sandbox) -> Self {
        Self {
            runner: Runner::new(engine),
            testable: OnceLock::new(),
            sandbox,
            known: OnceLock::new(),
        }
    }

    /// `log` with its last two queries as SQL, if SQLancer has logged them as comments.
    pub fn uncomment_pair(log: &[u8]) -> Option<Vec<u8>> {
        let end = crate::lexer::tokenize(log).significant().last()?.span().end;
        let lines: Vec<_> = log[end..].lines().map(<[u8]>::trim_ascii).collect();
        let queries = lines.array_windows().filter_map(|[line, next]| {
            let is_count = next.starts_with(b"-- count:") || next.starts_with(b"-- cardinality:");
            let text = line.strip_prefix(b"--").filter(|_| is_count)?;
            // TLP's three parts may be statements on one line, and the first has the condition.
            let query = &text[crate::lexer::statements(text).next()?.body()];
            Query::read(query, Dialect::infer(log)).map(|_| [query, b";\n"].concat())
        });
        let queries: Vec<_> = queries.collect();
        let pair = queries.last_chunk::<2>()?;
        Some([&log[..end], b"\n", &pair[0], &pair[1]].concat())
    }

    /// A first look at all the queries that end `script`, in one run of the engine.
    ///
    /// Returns the set-up with each query that seems to fail a check, and all of `script` if the
    /// engine died. Only [`Oracle::examine`] tells whether a correct engine could fail it too.
    pub fn suspects(&self, script: &[u8], cancel: &Cancel) -> io::Result<Vec<Vec<u8>>> {
        let steps = self.steps(script, cancel)?;
        let read = |step| Some((step, Query::read(steps.text(step), steps.dialect())?));
        let queries: Vec<_> = (0..steps.all.len()).rev().map_while(read).collect();
        let set_up = (queries.last()).map_or(script.len(), |(step, _)| steps.all[*step].span.start);
        let mut trial = Trial::default();
        let mut asked = Vec::new();
        for (step, query) in queries.iter().rev() {
            for pair in pairs(query, &query.checks(), steps.client) {
                asked.push((*step, trial.ask_pair(&pair), pair));
            }
        }
        let outcome = self.run(&trial, &script[..set_up], cancel)?;
        asked.retain(|(_, tickets, pair)| {
            (outcome.both(*tickets)).is_some_and(|[tested, partner]| pair.disagree(tested, partner))
        });
        asked.dedup_by_key(|(step, ..)| *step);
        let alone = |step: usize| {
            [
                &script[..set_up],
                &script[steps.all[step].span.clone()],
                b"\n",
            ]
            .concat()
        };
        let whole = outcome.transcript.death.as_ref().map(|_| script.to_vec());
        Ok(whole
            .into_iter()
            .chain(asked.iter().map(|it| alone(it.0)))
            .collect())
    }

    fn steps<'a>(&self, script: &'a [u8], cancel: &Cancel) -> io::Result<Steps<'a>> {
        let client = self.runner.shell(&self.sandbox, cancel)?.client;
        Ok(Steps::of(script, Split::Statements, client))
    }

    fn run(&self, trial: &Trial, set_up: &[u8], cancel: &Cancel) -> io::Result<Outcome> {
        let shell = self.runner.shell(&self.sandbox, cancel)?;
        let runner = match shell.guards_test_controls {
            true => (self.testable).get_or_init(|| Runner::new(self.runner.engine.testable(shell))),
            false => &self.runner,
        };
        trial.run(set_up, runner, &self.sandbox, cancel)
    }

    /// One run for a candidate that does not fail the check, and two for one that does.
    fn contradiction(
        &self,
        subject: &Subject,
        cancel: &Cancel,
    ) -> io::Result<Result<Contradiction, String>> {
        let (known, client) = (self.known.get(), subject.steps.client);
        if known.is_some_and(|it| {
            it.bystanders
                .contains(&subject.steps.fingerprint(subject.step))
        }) {
            return Ok(Err("the last query is another than the original's".into()));
        }
        let checks = known.map_or_else(|| subject.query.checks().to_vec(), |it| vec![it.check]);
        let pairs = pairs(&subject.query, &checks, client);
        if pairs.is_empty() {
            let needs = "a WHERE clause, and no aggregate, window or LIMIT";
            return Ok(Err(format!(
                "no check fits the last query, which needs {needs}"
            )));
        }
        let mut trial = Trial::default();
        let tickets: Vec<_> = pairs.iter().map(|pair| trial.ask_pair(pair)).collect();
        let outcome = self.run(&trial, subject.set_up(), cancel)?;
        let faults = outcome.transcript.faults.range(..outcome.set_up);
        let set_up_errors: BTreeSet<_> = faults.map(|(_, fault)| fault.kind.clone()).collect();
        if known.is_some_and(|known| !set_up_errors.is_subset(&known.tolerated)) {
            return Ok(Err(
                "the set-up has an error that the original's lacks".into()
            ));
        }

        let names: Vec<_> = pairs.iter().map(|pair| pair.check.to_string()).collect();
        let mut absence = match outcome.answer(tickets[tickets.len() - 1][0]) {
            Some(Answer::Rows(_)) => {
                format!("the last query passes its checks: {}", names.join(", "))
            }
            Some(failure) => format!("the last query gives no rows to check, but this {failure}"),
            None => "the engine stops before the last query".into(),
        };
        for (pair, tickets) in pairs.into_iter().zip(tickets) {
            let Some(answers) = outcome.both(tickets).filter(|[a, b]| pair.disagree(a, b)) else {
                continue;
            };
            match self.vet(subject, &pair, &outcome, answers, cancel)? {
                Ok(()) if cancel.has_fired() => break,
                Ok(()) => {
                    let answers = answers.map(Rows::clone);
                    return Ok(Ok(Contradiction {
                        pair,
                        answers,
                        set_up_errors,
                    }));
                }
                Err(reason) => {
                    let check = pair.check;
                    absence = format!(
                        "the last query fails the {check} check, but could in a correct engine: {reason}"
                    );
                }
            }
        }
        Ok(Err(absence))
    }

    /// Makes sure that a correct engine would have given `pair` answers that agree.
    fn vet(
        &self,
        subject: &Subject,
        pair: &Pair,
        first: &Outcome,
        answers: [&Rows; 2],
        cancel: &Cancel,
    ) -> io::Result<Result<(), Refusal>> {
        let steps = &subject.steps;
        let is_schema = |&step: &usize| {
            let verb = steps
                .text(step)
                .split(|it| !it.is_ascii_alphabetic())
                .next();
            verb.is_some_and(|verb| is_among(verb, "create alter drop pragma"))
                && !first.transcript.faults.contains_key(&step)
        };
        let schema = (0..subject.step)
            .filter(is_schema)
            .map(|step| steps.text(step));
        let text = bstr::join("\n;\n", schema.chain([steps.text(subject.step)]));
        let outline = Script::in_dialect(Arc::new(text), steps.dialect()).into();
        let proofs = match hazards::proofs_needed(&outline, pair.check) {
            Ok(proofs) => proofs,
            Err(reason) => return Ok(Err(reason)),
        };
        let mut trial = Trial::default();
        let judge = trial.ask_for_soundness(pair, &proofs, steps.client);
        Ok(judge(&self.run(&trial, subject.set_up(), cancel)?, answers))
    }

    /// The known failure in `script`, which it teaches if none is known. Otherwise why there is none.
    fn sight(&self, script: &[u8], cancel: &Cancel) -> io::Result<Result<Evidence, String>> {
        let steps = self.steps(script, cancel)?;
        if steps.is_whole {
            return Ok(Err(
                "the engine does not print the rows of each SELECT in turn".into(),
            ));
        }
        let Some(subject) = Subject::of(steps) else {
            return Ok(Err("the script has no query".into()));
        };
        Ok(self.contradiction(&subject, cancel)?.map(|found| {
            let (steps, pair) = (&subject.steps, found.pair);
            self.known.get_or_init(|| Known {
                check: pair.check,
                tolerated: found.set_up_errors,
                bystanders: subject.bystanders(),
            });
            let [actual, expected] = found.answers.map(Answer::Rows);
            let (failure, engine) = (Failure::Logic(pair.check), &self.runner.engine);
            let switch = if pair.check == Check::Optimizer {
                OPTIMIZER_OFF
            } else {
                ""
            };
            let statement = pair.tested.to_str_lossy().into_owned();
            let partner = format!("{switch}{}", pair.partner.as_bstr());
            let question = Agrees {
                set_up: subject.set_up().len(),
                pair,
            };
            let mut evidence = Evidence::new(failure, engine, actual, script, question);
            (evidence.statement, evidence.partner) = (Some(statement), Some(partner));
            evidence.span = Some(steps.all[subject.step].body.clone());
            evidence.expected = Some(expected);
            evidence
        }))
    }
}

impl Oracle for Logic {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        match Subject::of(self.steps(candidate, cancel)?) {
            Some(subject) => Ok(self.contradiction(&subject, cancel)?.is_ok()),
            None => Ok(false),
        }
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        let engine = &self.runner.engine;
        Ok(match self.sight(script, cancel)? {
            Ok(evidence) => finding(Ok(evidence.headline()), &format!("  command: {engine}\n")),
            Err(absence) => {
                let run = engine.run(&self.sandbox, script, cancel)?;
                finding(Err(&absence), &self.sandbox.account(&engine.program, &run))
            }
        })
    }

    fn evidence(&self, script: &[u8], cancel: &Cancel) -> io::Result<Option<Evidence>> {
        Ok(self.sight(script, cancel)?.ok())
    }
}

fn pairs(query: &Query, checks: &[Check], client: Client) -> Vec<Pair> {
    let checks = checks
        .iter()
        .filter(|&&it| it != Check::Optimizer || client == Client::Sqlite);
    checks.filter_map(|&check| query.pair(check)).collect()
}

impl<'a> Subject<'a> {
    /// The last query; of a NoREC pair, the first half. What follows it never runs.
    fn of(steps: Steps<'a>) -> Option<Self> {
        let dialect = steps.dialect();
        let read = |step: usize| {
            let may_be_query = steps.all[step].role.prints() && !steps.is_whole;
            Some((
                step,
                may_be_query.then(|| Query::read(steps.text(step), dialect))??,
            ))
        };
        let last = (0..steps.all.len()).rev().find_map(read)?;
        let before =
            (last.0.checked_sub(1).and_then(read)).filter(|it| last.1.is_partner_of(&it.1));
        let (step, query) = before.unwrap_or(last);
        Some(Self { steps, step, query })
    }

    fn set_up(&self) -> &'a [u8] {
        &self.steps.script[..self.steps.all[self.step].span.start]
    }

    fn bystanders(&self) -> FxHashSet<u64> {
        let steps = &self.steps;
        let others = (0..self.step).filter(|&step| steps.all[step].role.prints());
        let mut others: FxHashSet<_> = others.map(|step| steps.fingerprint(step)).collect();
        others.remove(&steps.fingerprint(self.step));
        others
    }
}

/// Does an engine give a pair answers that agree?
#[derive(Debug)]
struct Agrees {
    set_up: usize,
    pair: Pair,
}

impl Question for Agrees {
    fn ask(
        &self,
        evidence: &Evidence,
        engine: &Engine,
        sandbox: &Sandbox,
        cancel: &Cancel,
    ) -> io::Result<Replay> {
        let runner = Runner::new(engine.clone());
        let runner = Runner::new(engine.testable(runner.shell(sandbox, cancel)?));
        let mut trial = Trial::default();
        let tickets = trial.ask_pair(&self.pair);
        let outcome = trial.run(&evidence.script()[..self.set_up], &runner, sandbox, cancel)?;
        let lacks =
            (outcome.transcript.all_faults()).any(|it| it.class() == ErrorClass::MissingFeature);
        let answer = outcome.answer(tickets[0]);
        let presence = match outcome.both(tickets).filter(|_| !lacks) {
            Some([tested, partner]) if self.pair.disagree(tested, partner) => Presence::Present,
            Some(_) => Presence::Absent,
            None => Presence::Unknown,
        };
        Ok(Replay { presence, answer })
    }
}
