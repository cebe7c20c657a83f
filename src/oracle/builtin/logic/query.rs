//! The query that a script asks last, and the pairs of queries that must agree on it.

use std::sync::Arc;

use bstr::ByteSlice;

use super::hazards::is_aggregate;
use crate::dialect::Dialect;
use crate::lexer::{Keyword as K, TokenKind};
use crate::oracle::builtin::Check;
use crate::oracle::builtin::output::Rows;
use crate::outline::{Node, NodeKind as N, Outline};
use crate::script::Script;

/// A statement that only reads.
pub struct Query(Outline);

/// Two queries, and how their answers must relate in a correct engine.
#[derive(Clone, Debug)]
pub struct Pair {
    pub check: Check,
    /// The one that an optimizer has more to do on.
    pub tested: Vec<u8>,
    pub partner: Vec<u8>,
    /// Whether `tested` is a `count(*)`, rather than the rows to count.
    counts: bool,
    /// Must give no rows: it would with an aggregate, even one that we have never heard of.
    pub without_rows: Option<Vec<u8>>,
    /// Must give as many lines as `tested`: it would give more if a value held a newline.
    pub doubled: Option<Vec<u8>>,
}

impl Pair {
    pub fn disagree(&self, tested: &Rows, partner: &Rows) -> bool {
        let number = |rows: &Rows| {
            let line = rows.lines().next().filter(|_| rows.count() == 1);
            line?.parse::<u64>().ok()
        };
        if self.check != Check::NoRec {
            return tested != partner;
        }
        let kept = match self.counts {
            true => number(tested),
            false => Some(tested.count()),
        };
        kept.zip(number(partner)).is_some_and(|(a, b)| a != b)
    }
}

impl Query {
    pub fn read(text: &[u8], dialect: Dialect) -> Option<Self> {
        let query = Self(Script::in_dialect(Arc::new(text.to_vec()), dialect).into());
        let is_query = query.find().is_some() && query.0.statements().len() == 1;
        let writes = (query.0.tokens().iter()).any(|token| {
            [K::Insert, K::Update, K::Delete, K::Into]
                .iter()
                .any(|&k| token.is(k))
        });
        (is_query && !writes).then_some(query)
    }

    fn find(&self) -> Option<Node<'_>> {
        self.0.root().child(N::Statement)?.child(N::Query)
    }

    fn node(&self) -> Node<'_> {
        self.find().expect("`read` saw a query")
    }

    /// The checks in the order to try them. TLP's own form is a compound.
    pub fn checks(&self) -> [Check; 3] {
        match self.filter().is_some_and(|filter| filter.is_arm) {
            true => [Check::Tlp, Check::NoRec, Check::Optimizer],
            false => [Check::NoRec, Check::Tlp, Check::Optimizer],
        }
    }

    /// Whether this is the second half of a NoREC pair, which sums the condition of `first`.
    pub fn is_partner_of(&self, first: &Self) -> bool {
        let words = |node: Node| {
            let words = node.span().map(|index| node.script().spelling(index));
            let words = words.filter(|word| !matches!(word, [b'(' | b')']));
            bstr::join(" ", words).to_ascii_lowercase()
        };
        let sums = |select: &Node| {
            let total = select.child(N::Results).and_then(|it| it.value_at(0));
            select.child(N::Where).is_none() && total.is_some_and(|it| it.calls("sum count total"))
        };
        let select = self.node().only_item().filter(sums);
        (select.zip(first.filter()))
            .is_some_and(|(select, filter)| words(select).contains_str(words(filter.condition)))
    }

    /// `None` if `check` would not hold for this query even in a correct engine.
    pub fn pair(&self, check: Check) -> Option<Pair> {
        let plain = |tested: Vec<u8>, partner| Pair {
            check,
            tested,
            partner,
            counts: false,
            without_rows: None,
            doubled: None,
        };
        if check == Check::Optimizer {
            let text = self.node().text();
            return Some(plain(text.to_vec(), text.to_vec()));
        }
        let filter = self.filter()?;
        let Filter {
            select, results, ..
        } = filter;
        let condition = filter.condition.text();
        let with = self.node().child(N::With).map_or(&[][..], Node::text);
        let query = |parts: &[&[u8]]| [with, b" ", &parts.concat()].concat().trim_ascii().to_vec();
        let clause = |kind| {
            select
                .child(kind)
                .map_or(Vec::new(), |it| [b" ", it.text()].concat())
        };
        let (from, groups) = (clause(N::From), clause(N::GroupBy));
        let head = self.0.slice(select.span().start..results.span().end);
        let arm = |test: &[&[u8]]| [head, &from, b" WHERE ", &test.concat(), &groups].concat();
        let without_rows = Some(query(&[&arm(&[b"1 = 0"])]));

        if check == Check::Tlp {
            if results.subtree().any(|node| is_aggregate(node, select)) || !filter.groups_results()
            {
                return None;
            }
            let union: &[u8] = if filter.merges_rows() {
                b" UNION "
            } else {
                b" UNION ALL "
            };
            let parts = [
                arm(&[condition]),
                arm(&[b"NOT (", condition, b")"]),
                arm(&[b"(", condition, b") IS NULL"]),
            ];
            return Some(Pair {
                without_rows,
                ..plain(query(&[&parts.join(union)]), query(&[head, &from, &groups]))
            });
        }

        let counts = results
            .only_item()
            .and_then(Node::value)
            .is_some_and(|call| {
                call.calls("count")
                    && call.size() <= 4
                    && call.all(N::Column).next().is_none()
                    && !call.tokens().iter().any(|token| token.is(K::Null))
            });
        // Elsewhere a function can return many rows.
        let may_multiply = self.0.dialect() != Dialect::Sqlite && results.all(N::Call).count() > 0;
        let has_aggregate = results.subtree().any(|node| is_aggregate(node, select));
        if filter.merges_rows()
            || !counts && (may_multiply || has_aggregate)
            || filter.quotes_alias()
        {
            return None;
        }
        let order = (self.node().child(N::OrderBy).filter(|_| !filter.is_arm))
            .map_or(Vec::new(), |order| [b" ", order.text()].concat());
        let doubled = [head, b", ", results.text(), &from, b" WHERE ", condition];
        // Unlike a sum, a count is never NULL.
        let truths = [
            b"SELECT count(NULLIF((",
            condition,
            b") IS TRUE, FALSE))",
            &from,
        ];
        Some(Pair {
            counts,
            without_rows: without_rows.filter(|_| !counts),
            doubled: (!counts).then(|| query(&doubled)),
            ..plain(query(&[&arm(&[condition]), &order]), query(&truths))
        })
    }

    /// The select whose WHERE is checked. Of a compound it is the first: TLP's others repeat it.
    fn filter(&self) -> Option<Filter<'_>> {
        let mut query = self.node();
        if let Some(wrapper) = query.only_item().filter(|it| it.child(N::Where).is_none())
            && let [source] = wrapper.sources()[..]
            && let Some(inner) = source.query().filter(|inner| inner.only_item().is_none())
        {
            query = inner;
        }
        let select = query.items().next().filter(|arm| arm.is(N::Select))?;
        let results = select.child(N::Results)?;
        let is_known = |part: Node| {
            matches!(
                part.kind(),
                N::Modifier | N::Results | N::From | N::Where | N::GroupBy
            )
        };
        let is_own = |over: Node| over.ancestry().find(|it| it.is(N::Select)) == Some(select);
        let is_plain = select.children().all(is_known)
            && query.child(N::Limit).is_none()
            && !results.all(N::Over).any(is_own);
        Some(Filter {
            select,
            results,
            condition: select.child(N::Where).filter(|_| is_plain)?.value()?,
            is_arm: query.only_item().is_none(),
        })
    }
}

#[derive(Clone, Copy)]
struct Filter<'a> {
    select: Node<'a>,
    results: Node<'a>,
    condition: Node<'a>,
    is_arm: bool,
}

impl Filter<'_> {
    fn merges_rows(self) -> bool {
        let modifier = self.select.child(N::Modifier);
        modifier.is_some_and(|it| it.starts_with(K::Distinct))
            || self.select.child(N::GroupBy).is_some()
    }

    /// Whether any GROUP BY does just what DISTINCT would.
    fn groups_results(self) -> bool {
        self.select.child(N::GroupBy).is_none_or(|groups| {
            let [keys, results] = [groups, self.results].map(|list| {
                let values = list.items().map(|item| Some(item.value()?.bare().text()));
                values.collect::<std::collections::BTreeSet<_>>()
            });
            keys == results && !keys.contains(&None)
        })
    }

    /// Without the results, SQLite would take a result's quoted name for a string.
    fn quotes_alias(self) -> bool {
        let script = self.select.script();
        let aliases: Vec<_> = (self.results.items())
            .filter_map(|result| Some(result.child(N::Alias)?.symbol()))
            .collect();
        (self.results.span().end..self.select.span().end).any(|index| {
            script.tokens()[index].kind == TokenKind::QuotedName
                && script.tokens()[index - 1].kind != TokenKind::Dot
                && aliases.contains(&script.symbol(index))
        })
    }
}
