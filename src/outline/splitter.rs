//! The cursor that cuts one range into its children, and the work list that drives it.

use super::{Entry, NodeId, NodeKind, ROOT};
use crate::dialect::{Dialect, Role};
use crate::lexer::{Keyword as K, TokenKind as T};
use crate::script::Script;
use crate::script::{Span, Token};

/// Ordinary SQL has each token scanned about a dozen times. Past this bound, which keeps the
/// outline linear on any input, the remaining ranges are left whole, and their tokens count as flaws.
const SCANS_PER_TOKEN: usize = 200;

/// All ranges of `script`, and how often something was missing or left over.
pub(super) fn split(script: &Script) -> (Vec<Entry>, usize) {
    let tokens = script.tokens();
    let mut splitter = Splitter {
        tokens,
        script,
        entries: Vec::with_capacity(tokens.len() + 1),
        flaws: 0,
        scans: Default::default(),
        node: ROOT,
        at: 0,
        end: 0,
    };
    splitter.add(NodeKind::Script, 0..tokens.len(), false);
    let mut pending = vec![ROOT];
    while let Some(node) = pending.pop() {
        let first_child = splitter.entries.len() as NodeId;
        if node == ROOT {
            for statement in script.statements() {
                splitter.add(NodeKind::Statement, statement.clone(), false);
            }
        } else if splitter.scans.get() <= SCANS_PER_TOKEN * tokens.len() {
            splitter.cut(node);
        } else {
            let entry = &mut splitter.entries[node as usize];
            splitter.flaws += entry.tokens.len();
            if entry.kind == NodeKind::Expression {
                entry.kind = NodeKind::Stray;
            }
        }
        let children = first_child..splitter.entries.len() as NodeId;
        pending.extend(children.clone().rev());
        let entry = &mut splitter.entries[node as usize];
        entry.descendants_end = children.end;
        entry.children = children;
    }

    let mut entries = splitter.entries;
    for id in (1..entries.len()).rev() {
        let (parent, end) = (entries[id].parent as usize, entries[id].descendants_end);
        entries[parent].descendants_end = entries[parent].descendants_end.max(end);
    }
    (entries, splitter.flaws)
}

/// A cursor over the tokens `at..end` of the node being cut.
pub(super) struct Splitter<'a> {
    tokens: &'a [Token],
    script: &'a Script,
    entries: Vec<Entry>,
    flaws: usize,
    scans: std::cell::Cell<usize>,
    node: NodeId,
    pub at: usize,
    pub end: usize,
}

impl Splitter<'_> {
    fn cut(&mut self, node: NodeId) {
        let Entry { kind, tokens, .. } = &self.entries[node as usize];
        (self.node, self.at, self.end) = (node, tokens.start as usize, tokens.end as usize);
        self.cut_as(*kind);
        if self.at < self.end {
            self.flaw();
            let is_whole = self.at == self.entries[node as usize].tokens.start as usize;
            if !is_whole || self.entries[node as usize].kind != NodeKind::Stray {
                self.take(NodeKind::Stray, self.end);
            }
        }
    }

    /// Cuts the node as a `kind`, which may say more about it than was known.
    pub fn cut_as(&mut self, kind: NodeKind) {
        self.entries[self.node as usize].kind = kind;
        use NodeKind::*;
        match kind {
            Statement => self.statement(),
            CreateTable | CreateVirtual | CreateView => self.create_relation(),
            CreateIndex => self.create_index(),
            CreateTrigger => self.create_trigger(),
            Insert => self.insert(),
            Update | Delete => self.update_or_delete(),
            Alter => self.alter(),
            Upkeep => self.upkeep(),
            Pragma => self.pragma(),
            Transaction => self.transaction(),
            Definitions => self.definitions(),
            ColumnDefinition => self.column_definition(),
            Constraint => self.constraint(),
            References => self.references(),
            Event => self.event(),
            Body if self.is_foreign() => self.block(),
            Body => self.body(),
            Names => self.list_in_parens(Name),
            Columns => self.list_in_parens(Column),
            Key => self.list_in_parens(Term),
            Row | Parens => self.list_in_parens(Expression),
            Set => self.list_after(1, Assignment),
            Assignment => self.assignment(),
            Upsert => self.upsert(),
            Returning => self.rest_after(1, Results),
            Query => self.query(),
            With => self.with(),
            Cte => self.cte(),
            Select => self.select(),
            Values => self.list_after(1, Row),
            Results => self.list_after(0, Result),
            Result => self.result(),
            From | Join => self.joins(),
            Source => self.source(),
            On | Where | Having | Else => self.rest_after(1, Expression),
            Hint => self.rest_after(2, Object),
            Using => self.rest_after(1, Columns),
            GroupBy | OrderBy => self.terms(),
            Windows => self.list_after(1, NamedWindow),
            NamedWindow => self.named_window(),
            Window => self.window(),
            Frame => self.frame(),
            Term => self.term(),
            Limit => self.limit(),
            Expression => self.expression(),
            Operation(level) => self.operation(level),
            Column | Star | Object => self.qualified(),
            Call => self.call(),
            Arguments => self.arguments(),
            Filter => self.filter(),
            Over => self.over(),
            Subquery => self.subquery(),
            Case => self.case(),
            When => self.when(),
            Cast => self.cast(),
            Alias => self.alias(),
            Stray => self.stray(),
            CreateObject => self.create_object(),
            Merge => self.merge(),
            Action => self.action(),
            Copy => self.copy(),
            Block => self.block(),
            Branch => self.branch(),
            Clause => self.clause(),
            Group => self.group(),
            Collection => self.collection(),
            Binding => self.binding(),
            Form => self.form(),
            Setting => self.setting(),
            Script | Opaque | Type | Literal | Name | Qualifier | Modifier => {
                self.at = self.end;
            }
        }
    }

    /// What the node being cut is inside.
    pub fn parent_kind(&self) -> NodeKind {
        self.entries[self.entries[self.node as usize].parent as usize].kind
    }

    pub fn dialect(&self) -> Dialect {
        self.script.dialect()
    }

    /// Whether words and forms that SQLite lacks are to be expected.
    pub fn is_foreign(&self) -> bool {
        self.dialect() != Dialect::Sqlite
    }

    /// Whether the script is not SQLite's, and the token is one of the space-separated `words`.
    pub fn spells(&self, index: usize, words: &str) -> bool {
        self.is_foreign() && index < self.end && self.script.spells(index, words)
    }

    pub fn role(&self, index: usize) -> Option<Role> {
        self.token(index).map(|token| token.role)
    }

    pub fn flaw(&mut self) {
        self.flaws += 1;
    }

    pub fn token(&self, index: usize) -> Option<&Token> {
        self.tokens[..self.end].get(index)
    }

    pub fn kind(&self, index: usize) -> Option<T> {
        self.token(index).map(|token| token.kind)
    }

    pub fn keyword(&self, index: usize) -> Option<K> {
        self.token(index)?.keyword()
    }

    pub fn is(&self, index: usize, keyword: K) -> bool {
        self.keyword(index) == Some(keyword)
    }

    /// Whether the token can be a name where nothing else is expected; there a string is one too.
    pub fn is_name(&self, index: usize) -> bool {
        let is_string =
            |token: &Token| token.kind == T::String && self.dialect() != Dialect::Postgres;
        (self.token(index)).is_some_and(|token| token.is_name() || is_string(token))
    }

    /// The index after the token at `index`, or after the run that it opens.
    pub fn after(&self, index: usize) -> usize {
        self.scans.set(self.scans.get() + 1);
        let closer = self.script.closer(index).unwrap_or(index);
        (closer + 1).min(self.end)
    }

    /// The index after the balanced parentheses that open at `index`.
    pub fn after_parens(&self, index: usize) -> Option<usize> {
        self.after_run(index, Role::Plain)
    }

    /// The same for brackets, or whatever else `role` says.
    pub fn after_run(&self, index: usize, role: Role) -> Option<usize> {
        let opens = (self.token(index)).is_some_and(|t| t.kind == T::LeftParen && t.role == role);
        Some(self.after(index)).filter(|&after| opens && after > index + 1)
    }

    /// The index after the name that starts at `index`, qualifiers included.
    pub fn after_name(&self, mut index: usize) -> usize {
        while self.is_name(index) && self.kind(index + 1) == Some(T::Dot) {
            index += 2;
        }
        index + usize::from(self.is_name(index))
    }

    /// The first index from `start`, outside any run, that is `wanted`; else the end.
    pub fn find(&self, start: usize, wanted: impl Fn(&Self, usize) -> bool) -> usize {
        let mut index = start.min(self.end);
        while index < self.end && !wanted(self, index) {
            index = self.after(index);
        }
        index
    }

    pub fn find_keyword(&self, start: usize, keywords: &[K]) -> usize {
        self.find(start, |s, i| {
            s.keyword(i).is_some_and(|k| keywords.contains(&k))
        })
    }

    pub fn find_kind(&self, start: usize, kind: T) -> usize {
        self.find(start, |s, i| s.kind(i) == Some(kind))
    }

    fn add(&mut self, kind: NodeKind, span: Span, is_item: bool) {
        self.entries.push(Entry {
            kind,
            is_item,
            tokens: span.start as u32..span.end as u32,
            parent: self.node,
            children: 0..0,
            descendants_end: 0,
        });
    }

    fn take_as(&mut self, kind: NodeKind, end: usize, is_item: bool) {
        let end = end.min(self.end);
        if self.at < end {
            self.add(kind, self.at..end, is_item);
            self.at = end;
        } else {
            self.flaw();
        }
    }

    /// Makes the tokens up to `end` a child. Having none is a flaw.
    pub fn take(&mut self, kind: NodeKind, end: usize) {
        self.take_as(kind, end, false);
    }

    /// The same for an item of a list.
    pub fn take_item(&mut self, kind: NodeKind, end: usize) {
        self.take_as(kind, end, true);
    }

    /// Makes the tokens up to `end`, if there are any, a child.
    pub fn take_any(&mut self, kind: NodeKind, end: usize) {
        if self.at < end.min(self.end) {
            self.take(kind, end);
        }
    }

    /// Makes the parentheses at the cursor, if there are any, a child.
    pub fn take_parens(&mut self, kind: NodeKind) -> bool {
        let end = self.after_parens(self.at);
        end.map(|end| self.take(kind, end)).is_some()
    }

    /// Makes `words` a modifier if they are at the cursor.
    pub fn modifier(&mut self, words: &[K]) -> bool {
        let found = (self.at..).zip(words).all(|(i, &word)| self.is(i, word));
        if found {
            self.take(NodeKind::Modifier, self.at + words.len());
        }
        found
    }

    /// Makes the token at the cursor a modifier if it is one of `choices`.
    pub fn modifier_among(&mut self, choices: &[K]) -> bool {
        choices.iter().any(|&choice| self.modifier(&[choice]))
    }

    pub fn skip(&mut self, count: usize) {
        self.at = (self.at + count).min(self.end);
    }

    pub fn eat(&mut self, keyword: K) -> bool {
        self.eat_kind(T::Keyword(keyword))
    }

    pub fn eat_kind(&mut self, kind: T) -> bool {
        let found = self.kind(self.at) == Some(kind);
        self.at += usize::from(found);
        found
    }

    pub fn eat_word(&mut self, words: &str) -> bool {
        let found = self.spells(self.at, words);
        self.at += usize::from(found);
        found
    }

    /// Makes each of the `words` at the cursor a modifier.
    pub fn modifier_words(&mut self, words: &str) {
        while self.spells(self.at, words) {
            self.take(NodeKind::Modifier, self.at + 1);
        }
    }

    pub fn expect(&mut self, keyword: K) {
        if !self.eat(keyword) {
            self.flaw();
        }
    }

    /// Moves inside the parentheses that span the rest of the node.
    pub fn enter_parens(&mut self) -> bool {
        let spans = self.after_parens(self.at) == Some(self.end);
        if spans {
            (self.at, self.end) = (self.at + 1, self.end - 1);
        }
        spans
    }

    pub fn rest_after(&mut self, words: usize, kind: NodeKind) {
        self.skip(words);
        self.take(kind, self.end);
    }

    /// Cuts the rest at its commas, and lets `kind` say what each item is.
    pub fn list(&mut self, kind: impl Fn(&Self, Span) -> NodeKind) {
        loop {
            let end = self.find_kind(self.at, T::Comma);
            self.take_item(kind(self, self.at..end), end);
            if !self.eat_kind(T::Comma) {
                break;
            }
        }
    }

    pub fn list_after(&mut self, words: usize, kind: NodeKind) {
        self.skip(words);
        self.list(|_, _| kind);
    }

    fn list_in_parens(&mut self, kind: NodeKind) {
        if self.enter_parens() {
            self.list_after(0, kind);
        }
    }
}
