//! What a pass is, and the one walk over the outline that all passes share.

use super::edit::{Edit, Edits};
use super::support::Rule;
use crate::outline::{Node, NodeKind, Outline};
use crate::script::Script;

/// From this many tokens up, following names costs more than the oracle runs that it saves.
pub const HUGE: usize = 20_000;
/// Rewrites copy text around, so they wait until deletion has brought a script below these.
const SMALL: usize = 3000;
const SMALL_BYTES: usize = 1 << 18;

/// One kind of edit.
pub struct Pass {
    /// What `--verbose` prints and `--skip` takes.
    pub name: &'static str,
    /// When it gets its turn.
    pub stage: Stage,
    pub(super) finders: &'static [Finder],
    /// `a => b`: one of its edits makes `b` of `a`. `a =/> b`: none does. `a =/>`: it has none.
    pub(super) examples: &'static [&'static str],
}

/// The sorts of work that a reduction goes through. The search puts them in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Comments and spacing.
    Layout,
    /// Whole statements.
    Statements,
    /// A loop in place of many rows.
    Series,
    /// Halving a huge statement by its shape alone.
    Bulk,
    /// Deleting within a statement.
    Structure,
    /// Moving and copying text. Those edits that do not shrink the script can start a detour.
    Rewrites,
    /// Edits that only ever start a detour.
    Detours,
    /// Shorter names and literals, which save bytes more than tokens.
    Spellings,
    /// Deleting tokens with no regard to their meaning.
    Tokens,
    /// Each statement and each token alone, which makes the result 1-minimal.
    Sweep,
}

/// Lists the edits for one node, and returns early with `None` where there are no more.
type Visitor = fn(Node, &mut Edits) -> Option<()>;

/// Where a pass looks for its edits.
pub(super) enum Finder {
    /// In the tokens, with no outline.
    Tokens(fn(&Script, &mut Edits) -> Option<()>),
    /// At each node of these kinds.
    At(&'static [NodeKind], Visitor),
    /// At each node that passes a test.
    Each(fn(Node) -> bool, Visitor),
    /// Wherever a pattern matches.
    Rules(&'static [Rule]),
}

impl Pass {
    /// Its edits for `script`. Once `is_stopped`, it soon returns with only some of them.
    pub fn edits(&self, script: &Outline, is_stopped: &dyn Fn() -> bool) -> Vec<Edit> {
        let size = script.tokens().len();
        let is_due = match self.stage {
            Stage::Bulk => size >= SMALL,
            Stage::Rewrites | Stage::Detours => size < SMALL && script.text().len() < SMALL_BYTES,
            Stage::Series => size < 8 * HUGE,
            _ => true,
        };
        if is_due {
            self.edits_at_any_size(script, is_stopped)
        } else {
            Vec::new()
        }
    }

    /// The same, whether or not the script has a size that its stage is meant for.
    pub fn edits_at_any_size(&self, script: &Outline, is_stopped: &dyn Fn() -> bool) -> Vec<Edit> {
        let mut edits = Edits::new(script, is_stopped);
        for finder in self.finders {
            match *finder {
                Finder::Tokens(find) => drop(find(script, &mut edits)),
                Finder::At(kinds, visit) => {
                    edits.visit(
                        script
                            .root()
                            .subtree()
                            .filter(|n| kinds.contains(&n.kind())),
                        visit,
                    );
                }
                Finder::Each(fits, visit) => {
                    edits.visit(script.root().subtree().filter(|&node| fits(node)), visit);
                }
                Finder::Rules(rules) => edits.visit(script.root().subtree(), |node, edits| {
                    rules.iter().try_for_each(|rule| rule.offer(node, edits))
                }),
            }
        }
        edits.finish()
    }

    /// Its own examples and those of its rules, as the three parts of `a => b`. A test checks them.
    pub fn examples(&self) -> impl Iterator<Item = (&'static str, bool, &'static str)> {
        let rules = self.finders.iter().flat_map(|finder| match finder {
            Finder::Rules(rules) => *rules,
            _ => &[],
        });
        let all = self
            .examples
            .iter()
            .copied()
            .chain(rules.map(|rule| rule.3));
        all.filter_map(|example| match example.split_once(" =/>") {
            Some((before, after)) => Some((before, false, after.trim())),
            None => example
                .rsplit_once(" => ")
                .map(|(before, after)| (before, true, after)),
        })
    }
}
