//! An alias gives way to what it stands for.

use super::Pass;
use super::support::{fitted, is_constant, name_if_read, named_query, rename, replace_use};
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const DROP_ALIASES: Pass = Pass {
    name: "drop-aliases",
    stage: super::Stage::Rewrites,
    list: drop_aliases,
    examples: &[
        (
            "SELECT 2 FROM (SELECT 1 a) WHERE a",
            "SELECT 2 FROM (SELECT 1) WHERE 1",
        ),
        (
            "SELECT a FROM (SELECT f() a) ORDER BY a",
            "SELECT * FROM (SELECT f()) ORDER BY 1",
        ),
        (
            "SELECT b FROM (SELECT a b FROM t)",
            "SELECT a FROM (SELECT a FROM t)",
        ),
        ("SELECT x.a FROM t x, u", "SELECT t.a FROM t, u"),
    ],
};

fn drop_aliases(script: &Outline, edits: &mut Vec<Edit>) {
    for alias in script.all(NodeKind::Alias) {
        let Some(owner) = alias.parent().filter(|owner| owner.is_used()) else {
            continue;
        };
        let dropping = |chance| Edit::new(chance).with(alias.remove());
        if let Some(table) = owner.child(NodeKind::Object) {
            let qualifiers = owner
                .uses()
                .filter_map(|user| user.child(NodeKind::Qualifier));
            let renames = qualifiers.map(|qualifier| qualifier.replace(sql![table.word(), "."]));
            edits.push(dropping(0.8).with_all(renames).grouped_by(script.root()));
        }
        let Some(value) = owner
            .value()
            .filter(|_| owner.is(NodeKind::Result))
            .map(Node::bare)
        else {
            continue;
        };
        if value.is(NodeKind::Column) {
            let rename = |user| rename(user, value.word());
            edits.push(dropping(0.6).with_all(owner.uses().map(rename)));
        }
        let by_value = |user: Node| {
            let is_visible = is_constant(value) || user.source().is_none();
            replace_use(
                user,
                &if is_visible {
                    fitted(value.text(), value, user)
                } else {
                    b"1".into()
                },
            )
        };
        let positional = owner
            .uses()
            .map(|user| by_position(user).unwrap_or_else(|| by_value(user)));
        edits.push(dropping(0.3).with_all(positional));
        edits.push(dropping(0.2).with_all(owner.uses().map(by_value)));
    }
}

/// Refers to a column without its name: as `*` among results, or as a number in `ORDER BY`.
fn by_position(user: Node) -> Option<Change> {
    let parent = user.parent()?;
    if parent.is(NodeKind::Result) {
        return Some(parent.replace("*"));
    }
    let owner = user.inside(NodeKind::Term)?.parent()?.parent()?;
    let shows = |column: Node| {
        let shown = column.child(NodeKind::Column).and_then(Node::target);
        [Some(column), shown].contains(&user.target())
    };
    let index = owner.columns().position(shows)?;
    Some(user.replace((index + 1).to_string()))
}

pub const MOVE_NAMES: Pass = Pass {
    name: "move-names",
    stage: super::Stage::Rewrites,
    list: move_names,
    examples: &[
        (
            "CREATE VIEW v(a) AS SELECT 1; SELECT a FROM v",
            "CREATE VIEW v AS SELECT 1 a; SELECT a FROM v",
        ),
        (
            "SELECT column1 FROM (VALUES (1))",
            "SELECT column1 FROM (SELECT 1 column1)",
        ),
        (
            "SELECT true FROM (VALUES (true))",
            "SELECT true FROM (SELECT true true)",
        ),
    ],
};

/// A list of column names becomes aliases.
fn move_names(script: &Outline, edits: &mut Vec<Edit>) {
    for list in script.all(NodeKind::Names) {
        let Some(query) = list.parent().and_then(Node::query) else {
            continue;
        };
        let names: Vec<_> = list.items().map(name_if_read).collect();
        if let Some(named) = named_query(query, &names) {
            edits.push(
                Edit::new(0.7)
                    .with(list.remove())
                    .with(query.replace(named)),
            );
        }
    }
    for source in script.all(NodeKind::Source) {
        let Some(query) = source
            .query()
            .filter(|query| query.child(NodeKind::Values).is_some())
        else {
            continue;
        };
        // Some versions name a column of `VALUES` after its first value.
        let name = |value: Node<'_>| -> Vec<u8> {
            let own = Some(value).filter(|value| value.is(NodeKind::Column));
            value
                .uses()
                .next()
                .or(own)
                .map_or(Vec::new(), |name| name.word().to_vec())
        };
        let names: Vec<_> = query.columns().map(name).collect();
        let names: Vec<_> = names.iter().map(Vec::as_slice).collect();
        if let Some(named) =
            named_query(query, &names).filter(|_| names.iter().any(|n| !n.is_empty()))
        {
            edits.push(Edit::new(0.5).with(query.replace(named)));
        }
    }
}
