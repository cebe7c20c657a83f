//! Small removals that seldom lose a bug, so that the search tries them all at once.

use super::Pass;
use super::support::{SAFE, needs_parens};
use crate::lexer::{Keyword as K, TokenKind};
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const TIDY_STATEMENTS: Pass = Pass {
    name: "tidy-statements",
    stage: super::Stage::Layout,
    list: tidy_statements,
    examples: &[(
        "-- why\nSELECT  a,-1 /* c */\r\nFROM t",
        "SELECT a, -1 FROM t",
    )],
};

fn tidy_statements(script: &Outline, edits: &mut Vec<Edit>) {
    for statement in script.root().children() {
        let mut gaps = statement.span();
        gaps.end += usize::from(gaps.end == script.tokens().len());
        if gaps.clone().any(|gap| !script.is_tidy(gap)) {
            edits.push(
                Edit::new(SAFE)
                    .with(Change::Tidy(gaps))
                    .grouped_by(script.root()),
            );
        }
    }
}

pub const TIDY_GAPS: Pass = Pass {
    name: "tidy-gaps",
    stage: super::Stage::Spellings,
    list: tidy_gaps,
    examples: &[("SELECT /* a */ 1 /* b */ + 2", "SELECT 1 /* b */ + 2")],
};

fn tidy_gaps(script: &Outline, edits: &mut Vec<Edit>) {
    for gap in (0..=script.tokens().len()).filter(|&gap| !script.is_tidy(gap)) {
        edits.push(
            Edit::new(0.5)
                .with(Change::Tidy(gap..gap + 1))
                .grouped_by(script.root()),
        );
    }
}

pub const DROP_NOISE: Pass = Pass {
    name: "drop-noise",
    stage: super::Stage::Structure,
    list: drop_noise,
    examples: &[
        ("SELECT 1;", "SELECT 1"),
        ("SELECT (a * b) + c", "SELECT a * b + c"),
        ("SELECT a FROM t AS x", "SELECT a FROM t"),
        ("SELECT x.a FROM t AS x", "SELECT x.a FROM t x"),
        ("SELECT t.a FROM t", "SELECT a FROM t"),
        ("SELECT 1 FROM ((t))", "SELECT 1 FROM (t)"),
        ("CREATE TABLE IF NOT EXISTS t(a)", "CREATE TABLE t(a)"),
    ],
};

/// What means the same when it is left out.
fn drop_noise(script: &Outline, edits: &mut Vec<Edit>) {
    let mut add = |edit: Edit| edits.push(edit.grouped_by(script.root()));
    let end = script.tokens().len();
    if script
        .tokens()
        .last()
        .is_some_and(|last| last.kind == TokenKind::Semicolon)
    {
        add(Edit::new(SAFE).with(Change::delete(end - 1..end)));
    }
    for node in script.root().subtree() {
        match node.kind() {
            NodeKind::Parens | NodeKind::Join => {
                let needless =
                    |inner: &Node| inner.kind() != NodeKind::Star && !needs_parens(*inner, node);
                if let Some(inner) = node.only_item().filter(needless) {
                    add(Edit::new(SAFE).with_all(node.keep_only(inner.span())));
                }
            }
            _ if is_noise(node) => add(Edit::new(SAFE).with(node.remove())),
            _ => {}
        }
    }
}

fn is_noise(node: Node) -> bool {
    let Some(parent) = node.parent() else {
        return false;
    };
    match node.kind() {
        NodeKind::Alias if parent.is(NodeKind::Result) => !parent.is_used(),
        NodeKind::Alias => parent.uses().all(|user| user.size() == 1),
        NodeKind::Qualifier if matches!(parent.kind(), NodeKind::Column | NodeKind::Star) => {
            !is_needed_qualifier(parent)
        }
        NodeKind::Qualifier => parent
            .script()
            .spelling(node.span().start)
            .eq_ignore_ascii_case(b"main"),
        NodeKind::Modifier => match node.tokens()[0].keyword() {
            Some(K::All) => !parent.is(NodeKind::Query),
            Some(K::As | K::If | K::Asc | K::Inner | K::Outer | K::Transaction | K::Savepoint) => {
                true
            }
            Some(K::For | K::Column | K::Constraint | K::Generated | K::Recursive | K::Before) => {
                true
            }
            _ => false,
        },
        _ => false,
    }
}

/// Whether, without its qualifier, `column` might come from another source or from none.
fn is_needed_qualifier(column: Node) -> bool {
    let is_scope = |node: &Node| {
        node.is(NodeKind::Select) || node.kind().is_write() || node.is(NodeKind::CreateIndex)
    };
    let scope = column.ancestry().find_map(|node| match node.kind() {
        NodeKind::Query => node.items().next(),
        _ => Some(node).filter(is_scope),
    });
    let sources = scope
        .filter(|s| !s.is(NodeKind::Insert))
        .map_or_else(Vec::new, Node::sources);
    if column.is(NodeKind::Star) {
        return sources.len() != 1;
    }
    let Some(own) = column.source() else {
        return true;
    };
    let name = column.symbol();
    let has_name = |source: &Node| source.width().is_none() || source.column_named(name).is_some();
    let is_row = own
        .inside(NodeKind::CreateTrigger)
        .or(own.inside(NodeKind::Insert))
        .is_some();
    is_row
        || sources
            .iter()
            .any(|source| *source != own && has_name(source))
}

pub const DROP_OPTIONS: Pass = Pass {
    name: "drop-options",
    stage: super::Stage::Structure,
    list: drop_options,
    examples: &[
        (
            "CREATE TABLE t(a VARCHAR(9) NOT NULL)",
            "CREATE TABLE t(a NOT NULL)",
        ),
        (
            "CREATE TABLE t(a NOT NULL AS (1))",
            "CREATE TABLE t(a NOT NULL)",
        ),
        (
            "SELECT DISTINCT a FROM t LEFT JOIN u",
            "SELECT DISTINCT a FROM t JOIN u",
        ),
        (
            "INSERT OR IGNORE INTO t VALUES (1)",
            "INSERT INTO t VALUES (1)",
        ),
        (
            "CREATE TABLE t(a REFERENCES u(b))",
            "CREATE TABLE t(a REFERENCES u)",
        ),
        ("SELECT CAST(a AS INT)", "SELECT CAST(a AS)"),
    ],
};

/// What changes the meaning a little: types, constraints, `DISTINCT`, `DESC`.
fn drop_options(script: &Outline, edits: &mut Vec<Edit>) {
    for node in script.root().subtree() {
        let Some(parent) = node.parent() else {
            continue;
        };
        let chance = match (node.kind(), parent.kind()) {
            (NodeKind::Type, NodeKind::Cast) => 0.15,
            (NodeKind::Type, _) | (NodeKind::Columns, NodeKind::References) => 0.8,
            (NodeKind::Constraint, NodeKind::ColumnDefinition) => 0.6,
            (NodeKind::Modifier, _) if is_noise(node) || node.starts_with(K::Exists) => continue,
            (NodeKind::Modifier, NodeKind::Operation(_)) => 0.3,
            (NodeKind::Modifier, _) => 0.6,
            (NodeKind::Qualifier, _) if !is_noise(node) => 0.15,
            _ => continue,
        };
        let edit = Edit::new(chance).with(node.remove());
        edits.push(if chance > 0.5 {
            edit.grouped_by(script.root())
        } else {
            edit
        });
    }
}
