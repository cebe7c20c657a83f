//! Pushing a script towards another, by edits that keep its bug.
//!
//! `rank() OVER ()` and `count() OVER ()` look different. If the failure survives writing one for
//! the other, the difference was an accident. Edits are kept small: replacing more would only
//! exchange one bug for the other.

use std::io;

use super::lab::Judge;
use super::shape::{Shape, function};
use crate::outline::{Node, NodeKind, Outline};
use crate::script::{Change, Power};

const MOST_RUNS: usize = 8;
/// A script beyond this was not reduced, and no small edit brings it near another.
const MOST_TOKENS: usize = 500;

/// `script` after the edits that bring it nearer to `goal` and that `keeps_bug` accepts.
pub(super) fn push(mut script: Outline, goal: &Outline, keeps_bug: &Judge) -> io::Result<Outline> {
    if script.tokens().len().max(goal.tokens().len()) > MOST_TOKENS {
        return Ok(script);
    }
    let (target, power) = (Shape::of(goal), Power::of(&script));
    let mut runs_left = MOST_RUNS;
    'progress: loop {
        let likeness = |script: &Outline| Shape::of(script).likeness(&target, 0.0);
        let now = likeness(&script);
        let mut steps: Vec<_> = (edits(&script, goal, &target).iter())
            .map(|changes| script.apply(changes))
            .filter(|step| power.allows(&script, step))
            .map(|step| (likeness(&step), step))
            .filter(|(then, _)| *then > now)
            .collect();
        steps.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, step) in steps.into_iter().take(runs_left) {
            runs_left -= 1;
            if keeps_bug(step.text())? {
                script = step;
                continue 'progress;
            }
        }
        return Ok(script);
    }
}

fn edits(script: &Outline, goal: &Outline, target: &Shape) -> Vec<Vec<Change>> {
    let own = Shape::of(script);
    let wanted: Vec<_> = (goal.all(NodeKind::Call))
        .filter(|call| !own.has(&function(*call)))
        .collect();
    let mut constants: Vec<_> = goal.all(NodeKind::Literal).map(Node::text).collect();
    constants.sort_by_key(|text| (std::cmp::Reverse(text.len()), *text));
    constants.dedup();

    let mut edits = Vec::new();
    for call in script.all(NodeKind::Call) {
        if !target.has(&function(call)) {
            let is_window = |call: Node| call.child(NodeKind::Over).is_some();
            let models = wanted
                .iter()
                .filter(|model| is_window(**model) == is_window(call));
            edits.extend(models.filter_map(|model| call_like(call, *model)));
        }
    }
    // An operand whose only part is to supply a value.
    for node in script.root().subtree() {
        let is_operand = node
            .parent()
            .is_some_and(|parent| parent.kind().is_expression());
        let is_computed = matches!(node.kind(), NodeKind::Call | NodeKind::Parens);
        if is_operand && is_computed && node.all(NodeKind::Column).next().is_none() {
            edits.extend(
                constants
                    .iter()
                    .take(2)
                    .map(|text| vec![node.replace(text)]),
            );
        }
    }
    edits
}

/// Gives `call` the function of `model`, and as many arguments: its own as far as they go.
fn call_like(call: Node, model: Node) -> Option<Vec<Change>> {
    let arguments = call.child(NodeKind::Arguments)?;
    let mut own = arguments.items();
    let models = model.child(NodeKind::Arguments)?.items();
    let texts: Vec<_> = models.map(|it| own.next().unwrap_or(it).text()).collect();
    let name = model.script().spelling(model.span().start);
    let text = [name, b"(", &texts.join(&b','), b")"].concat();
    Some(vec![Change::replace(
        call.span().start..arguments.span().end,
        text,
    )])
}
