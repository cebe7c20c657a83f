//! Guesses a script's dialect from the phrases in it that only some engines accept.

use bstr::ByteSlice;

use super::Dialect::{self, Duckdb, Mysql, Postgres, Sqlite};
use super::{Event, Lexeme, Role, is_among};
use crate::lexer::TokenKind;

/// Only so much is read at each end of a large script, whose middle is mostly rows.
const SAMPLE: usize = 48 * 1024;

/// In a script of this many bytes, one phrase alone is more likely a slip than another dialect.
const LONG: usize = 1000;

/// Phrases, with commas between them, and the dialects that each speaks for. They are spelt as
/// [`sketch`] spells tokens. A word that could well be a column's name is no phrase by itself.
const PHRASES: [(&[Dialect], &str); 8] = [
    (
        &[Sqlite],
        "; pragma,conflict ignore,conflict replace,conflict fail,conflict abort,quote (,\
         autoincrement,without rowid,virtual table,indexed by,collate rtrim,collate binary,\
         or fail,or abort,or rollback,raise (,randomblob (,zeroblob (,julianday (,unlikely (,\
         likely (,likelihood (,iif (,total (,sqlite_master,sqlite_schema,sqlite_sequence,\
         sqlite_stat1,sqlite_version (,pragma foreign_keys,pragma integrity_check,; reindex,\
         pragma journal_mode,pragma writable_schema,pragma page_size,explain query plan,) strict ;",
    ),
    (
        &[Sqlite, Duckdb],
        "; .,; attach,insert or,typeof (,strftime (,collate nocase",
    ),
    (&[Sqlite, Mysql], "`,; replace into,each row begin"),
    (
        &[Duckdb, Postgres, Mysql],
        "create or replace,create schema,create function,; set,interval ',interval 0,interval (,\
         timestamp ',date ',time ',lateral (,; truncate,greatest (,least (,extract (,= any (,\
         > all (,alter column,add constraint,; call,; prepare,; show,; describe,now (",
    ),
    (
        &[Duckdb, Postgres],
        "::,create type,create sequence,; comment on,distinct on (,array [,[ ],[ 0 ],ilike ',\
         nextval (,unnest (,array_agg (,date_trunc (,; merge into,grouping sets,by rollup (,\
         by cube (,within group,; copy,similar to,bool_or (,bool_and (,regexp_matches (",
    ),
    (
        &[Duckdb],
        "create macro,replace macro,replace table,replace temp,group by all,order by all,qualify,\
         ; from,( from,; pivot,( pivot,pivot (,unpivot,* exclude,* replace,columns (,from range (,\
         join range (,struct (,map (,map {,{ ',[ ',[ [,[ {,try_cast (,hugeint,ubigint,\
         uinteger,utinyint,usmallint,asof join,asof left,semi join,anti join,positional join,\
         by name,using sample,; summarize,set variable,; install,list (,list_transform (,\
         list_filter (,list_value (,struct_pack (,arg_max (,arg_min (,read_csv (,read_parquet (,\
         pragma enable_verification,set threads,pragma threads,( lambda",
    ),
    (
        &[Postgres],
        "\\,$$,; do ?,from stdin,plpgsql,language sql,create domain,create extension,create rule,\
         create policy,materialized view,execute function,execute procedure,table only,owner to,\
         partition of,inherits (,using btree,using gin,using gist,using brin,using hash,\
         pg_catalog,search_path,client_encoding,standard_conforming_strings,regclass,bigserial,\
         serial primary,:: jsonb,jsonb default,jsonb not,jsonb_build_object (,bytea,tsvector,\
         to_char (,int4range (,as identity,unlogged table,#>>,@>",
    ),
    (
        &[Mysql],
        "each row insert,each row update,each row delete,each row set,each row if,\
         /*!,delimiter,auto_increment,engine =,charset =,character set,lock tables,set names,\
         set @,insert ignore,on duplicate key,as unsigned,as signed,with rollup,straight_join,\
         force index,use index,unique key,zerofill,<=>,separator ',sql_mode,utf8mb4,\
         date_format (,date_add (,json_table (,modify column,create procedure,; use,\\g",
    ),
];

impl Dialect {
    /// The dialect in whose reading `script` has the most of its phrases; SQLite if none stands out.
    pub fn infer(script: &[u8]) -> Self {
        let samples = samples(script);
        // Of equals, the last wins.
        let dialects = [Mysql, Postgres, Duckdb, Sqlite].into_iter();
        let best = dialects.max_by_key(|&dialect| score(dialect, samples));
        best.unwrap_or_default()
    }
}

/// The first and the last lines of `script`, cut where statements seem to end.
fn samples(script: &[u8]) -> [&[u8]; 2] {
    if script.len() <= 2 * SAMPLE {
        return [script, b""];
    }
    let (head, tail) = (&script[..SAMPLE], &script[script.len() - SAMPLE..]);
    let start =
        ([";\n", ";\r\n", "\n\\.", ");"].iter()).find_map(|end| Some(tail.find(end)? + end.len()));
    [head, &tail[start.unwrap_or(SAMPLE)..]]
}

fn score(dialect: Dialect, samples: [&[u8]; 2]) -> usize {
    let mut words = b" ; ".to_vec();
    let mut misreads_quotes = false;
    for (index, text) in samples.into_iter().enumerate() {
        let is_cut_short = index == 0 && !samples[1].is_empty();
        let mut previous: &[u8] = b"";
        dialect.read(text, |event| {
            let Event::Token(token) = event else { return };
            let spelling = &text[token.bytes.clone()];
            misreads_quotes |= token.kind == TokenKind::Illegal
                && spelling.find_byteset("'\\").is_some()
                && !(is_cut_short && token.bytes.end == text.len());
            // A table may be called `list` or `map`.
            let is_table = token.kind == TokenKind::Identifier
                && is_among(previous, "table into exists references view on")
                && !is_among(spelling, "only");
            previous = spelling;
            let spelling = if is_table { b"t" } else { spelling };
            words.extend(sketch(&token, spelling).iter().map(u8::to_ascii_lowercase));
            words.push(b' ');
        });
    }
    let own = PHRASES.iter().filter(|(who, _)| who.contains(&dialect));
    let phrases = own.flat_map(|(_, phrases)| phrases.split(','));
    let found = phrases.filter(|phrase| words.contains_str([" ", phrase, " "].concat()));
    let head_start = dialect == Sqlite && samples[0].len() >= LONG;
    found.count() + usize::from(head_start) + 2 * usize::from(!misreads_quotes)
}

/// A token as phrases spell it, without what is the user's own.
fn sketch<'a>(token: &Lexeme, spelling: &'a [u8]) -> &'a [u8] {
    match (token.role, token.kind, spelling) {
        (Role::ShellLine, _, [b'.', ..]) => b". ;",
        (Role::ShellLine, _, [b'#', ..]) => b";",
        (Role::ShellLine, _, [b'\\', ..]) => b"\\ ;",
        (Role::ShellLine, ..) => b"delimiter ;",
        (Role::DataLine, ..) => b";",
        // Phrases have no commas, and `[1, 2]` is no more a name than `[1]`.
        (_, TokenKind::Comma, _) => b"]",
        (Role::BodyQuote, ..) => b"$$",
        (Role::LiveComment, ..) => b"/*!",
        (_, TokenKind::String, _) => b"'",
        (_, TokenKind::Integer, _) => b"0",
        (_, TokenKind::Illegal, _) => b"?",
        (_, TokenKind::QuotedName | TokenKind::Variable, _) => &spelling[..1],
        _ => spelling,
    }
}
