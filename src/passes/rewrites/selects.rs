//! Moving expressions within a statement, above all to where their value shows.

use crate::outline::{Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::{Rule, add_condition};

#[rustfmt::skip]
pub const SELECT_EXPRESSIONS: Pass = Pass {
    name: "select-expressions",
    stage: Stage::Rewrites,
    finders: &[
        Each(|node| node.is_value(), select_alone),
        At(&[N::Where, N::On, N::Having, N::Term, N::Assignment, N::Source], select_in_place),
        Rules(&[Rule(N::Delete, Unlikely, "DELETE FROM $z.. => SELECT * FROM $z",
            "DELETE FROM t WHERE a => SELECT * FROM t WHERE a"),
        Rule(N::Update, Unlikely, "UPDATE $t SET $s.. WHERE $c => SELECT * FROM $t WHERE $c",
            "UPDATE t SET a = 1 WHERE b => SELECT * FROM t WHERE b")]),
    ],
    examples: &[
        "SELECT * FROM t WHERE a > 1 => SELECT a > 1 FROM t",
        "SELECT * FROM t JOIN u ON a > 1 => SELECT a > 1 FROM t JOIN u",
        "SELECT 1 FROM t JOIN each(f(a), 2) => SELECT f(a) FROM t",
        "UPDATE t SET a = b + 1 => SELECT b + 1 FROM t",
        "CREATE INDEX i ON t(a / 2); SELECT 1 => SELECT a / 2 FROM t; SELECT 1",
        "CREATE TABLE t(a); INSERT INTO t VALUES (5 % 2) => SELECT 5 % 2",
        "SELECT 1 FROM (SELECT 7 a) WHERE f(g(a), b) => SELECT g(7)",
        "SELECT CAST(2 AS TEXT) a WHERE f(a) < 1 => SELECT f(CAST(2 AS TEXT)) < 1",
        "SELECT a FROM t =/>",
    ],
};

/// Any value, however deep, becomes the whole script. Its columns give way to what they hold.
fn select_alone(value: Node, edits: &mut Edits) -> Option<()> {
    let is_whole = value.wrapped().is_outermost();
    let tier = match value.kind() {
        N::Column | N::Parens => return None,
        N::Literal if value.text().len() < 4 => return None,
        _ if is_whole && value.size() > 2 && value.is_constant() => Unlikely,
        _ => LongShot,
    };
    let constant = |column: Node| Some(column.replace(column.target()?.known_value()?.text()));
    let constants: Vec<_> = value.free_columns().map(constant).collect::<Option<_>>()?;
    let (span, end) = (value.span(), value.script().tokens().len());
    edits.add(
        tier,
        all![
            Change::replace(0..span.start, "SELECT"),
            Change::delete(span.end..end),
            constants
        ],
    )
}

/// A condition, sort key, assigned value or table function's argument becomes its statement's result.
fn select_in_place(holder: Node, edits: &mut Edits) -> Option<()> {
    let value = match holder.kind() {
        N::Source => holder.child(N::Call)?.arguments().next(),
        _ => holder.operands().next_back(),
    };
    let value = value?.bare().text();
    let is_owner = |node: &Node| {
        matches!(node.kind(), N::Select | N::Query | N::CreateIndex) || node.kind().is_write()
    };
    let owner = holder.ancestry().find(is_owner)?;
    let query = if owner.is(N::Query) {
        Some(owner)
    } else {
        owner.parent()
    };
    let Some(results) = owner.only_item().unwrap_or(owner).child(N::Results) else {
        return edits.add(
            Unlikely,
            owner.replace(sql![
                "SELECT",
                value,
                "FROM",
                owner.child(N::Source)?.text()
            ]),
        );
    };
    let moved = [holder.remove(), results.replace(value)];
    edits.add(
        if holder.is(N::Term) {
            Unlikely
        } else {
            Doubtful
        },
        moved.clone(),
    )?;
    // A subquery's results count only if the query around it shows them.
    let source = query?.receiver().filter(|source| source.is(N::Source))?;
    let outer = source
        .enclosing(N::Select)?
        .child(N::Results)
        .filter(|outer| outer.word() != b"*")?;
    edits.add(Unlikely, all![moved, outer.replace("*")])
}

pub const SELECT_STAR: Pass = Pass {
    name: "select-star",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Results], select_star)],
    examples: &[
        "SELECT a, b FROM t => SELECT * FROM t",
        "SELECT * FROM (SELECT 1 a, 2 b) => SELECT b FROM (SELECT 1 a, 2 b)",
        "SELECT 1, 2 =/>",
    ],
};

fn select_star(results: Node, edits: &mut Edits) -> Option<()> {
    results
        .inside(N::Returning)
        .or(results.parent()?.child(N::From))?;
    if results.size() > 1 {
        let are_columns = results
            .items()
            .all(|result| result.child(N::Column).is_some());
        return edits.add(
            if are_columns { Even } else { Unlikely },
            results.replace("*"),
        );
    }
    let names = results.columns().filter_map(Node::name).map(Node::word);
    let names = names.take(if results.fields().len() > 1 { 3 } else { 0 });
    let mut choices = all![[&b"1"[..]], names].filter(|_| results.word() == b"*");
    choices.try_for_each(|choice| edits.add(LongShot, results.replace(choice)))
}

#[rustfmt::skip]
pub const MOVE_CONDITIONS: Pass = Pass {
    name: "move-conditions",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Source], move_condition), Rules(&[
        Rule(N::On, Even, "ON $t.. . $a = $u.. . $b => USING ( $a )",
            "SELECT 1 FROM t JOIN u ON t.a = u.a => SELECT 1 FROM t JOIN u USING (a)"),
        Rule(N::Using, Doubtful, "USING $c => ON 0",
            "SELECT 1 FROM t JOIN u USING (a) => SELECT 1 FROM t JOIN u ON 0"),
        Rule(N::Select, LongShot, "SELECT $r.. GROUP BY $z.. => SELECT DISTINCT $r",
            "SELECT a FROM t GROUP BY a => SELECT DISTINCT a FROM t"),
    ])],
    examples: &[
        "SELECT 1 FROM t LEFT JOIN u USING (a) => SELECT 1 FROM t NATURAL LEFT JOIN u",
        "SELECT 1 FROM t JOIN u ON a WHERE b => SELECT 1 FROM t JOIN u WHERE b AND a",
        "SELECT 1 FROM t NATURAL LEFT JOIN u => SELECT 1 FROM t LEFT JOIN u ON 0",
        "SELECT 1 FROM t, u WHERE a =/>",
    ],
};

fn move_condition(source: Node, edits: &mut Edits) -> Option<()> {
    // Matching columns by name takes names, and a bug may need only that no row matches.
    if let Some(natural) = source.natural() {
        edits.add(Doubtful, [natural.remove(), source.append("ON 0")])?;
    }
    let condition = source.join_condition()?;
    let previous = source.parent()?.item(source.position().checked_sub(1)?)?;
    let tier = if condition.is(N::Using) {
        Even
    } else {
        LongShot
    };
    edits.add(tier, [condition.remove(), previous.append("NATURAL")])?;
    edits.add(
        Unlikely,
        [
            condition.remove(),
            add_condition(source, condition.value()?.bare().text())?,
        ],
    )
}
