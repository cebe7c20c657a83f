//! Edge cases with their expected output written out.

use expect_test::{Expect, expect};
use lexer_tests::check;
use sql_reducer::lexer::{TokenKind, balanced_runs, statements, tokenize, unquote};

/// One line for each source: its tokens, without plain white space.
fn check_tokens(sources: &[&str], expected: Expect) {
    let mut actual = String::new();
    for sql in sources {
        check::everything(sql.as_bytes());
        let tokens: Vec<_> = tokenize(sql)
            .filter(|token| token.kind != TokenKind::Space || &sql[token.span()] != " ")
            .map(|token| format!("{:?}<{}>", token.kind, visible(&sql[token.span()])))
            .collect();
        actual += &(tokens.join(" ") + "\n");
    }
    expected.assert_eq(&actual);
}

/// One line for each statement: its kind, then trivia<body>terminator.
fn check_statements(sql: &str, expected: Expect) {
    check::everything(sql.as_bytes());
    let mut actual = String::new();
    for statement in statements(sql) {
        let (span, body) = (statement.span(), statement.body());
        let [trivia, body, terminator] = [span.start..body.start, body.clone(), body.end..span.end]
            .map(|part| visible(&sql[part]));
        actual += &format!("{:?} {trivia}<{body}>{terminator}\n", statement.kind);
    }
    expected.assert_eq(&actual);
}

fn check_runs(sql: &str, expected: Expect) {
    let tokens: Vec<_> = tokenize(sql).collect();
    let mut actual = String::new();
    for run in balanced_runs(tokens.iter().map(|token| token.kind)) {
        let text = &sql[tokens[run.open].span().start..tokens[run.close].span().end];
        actual += &format!("{:?} {text}\n", run.kind);
    }
    expected.assert_eq(&actual);
}

fn visible(text: &str) -> String {
    text.escape_debug()
        .to_string()
        .replace("\\'", "'")
        .replace("\\\"", "\"")
}

#[test]
fn numbers() {
    check_tokens(
        &[
            "1. .5 1.e5 1e+5",
            "1e 1a 1$ 0x 0x1g",
            "1.2.3 1e+",
            "0x1F 1_000 1_0.5",
        ],
        expect![[r#"
            Float<1.> Float<.5> Float<1.e5> Float<1e+5>
            Illegal<1e> Illegal<1a> Illegal<1$> Illegal<0x> Illegal<0x1g>
            Float<1.2> Float<.3> Illegal<1e> Plus<+>
            Integer<0x1F> Integer<1_000> Float<1_0.5>
        "#]],
    );
}

#[test]
fn quotes_and_blobs() {
    check_tokens(
        &[
            "x'' x'f' x'zz'",
            "x'ab''cd'",
            "'a''b' \"a\"\"b\" `a``b` [a]]",
            "'a''",
            "[a",
            "x'a",
        ],
        expect![[r#"
            Blob<x''> Illegal<x'f'> Illegal<x'zz'>
            Blob<x'ab'> String<'cd'>
            String<'a''b'> QuotedName<"a""b"> QuotedName<`a``b`> QuotedName<[a]> Illegal<]>
            Illegal<'a''>
            Illegal<[a>
            Illegal<x'a>
        "#]],
    );
}

#[test]
fn variables() {
    check_tokens(
        &["? ?1 :a @a #a", "$a::b(c;d) $a(b c)", "?1a : $::"],
        expect![[r#"
            Variable<?> Variable<?1> Variable<:a> Variable<@a> Variable<#a>
            Variable<$a::b(c;d)> Illegal<$a(b> Identifier<c> RightParen<)>
            Variable<?1> Identifier<a> Illegal<:> Illegal<$::>
        "#]],
    );
}

#[test]
fn words() {
    check_tokens(
        &[
            "sElEcT ſelect a$b é",
            "window over filter",
            "\u{FEFF}a\u{FEFF}",
        ],
        expect![[r#"
            Keyword(Select)<sElEcT> Identifier<ſelect> Identifier<a$b> Identifier<é>
            Keyword(Window)<window> Keyword(Over)<over> Keyword(Filter)<filter>
            Space<\u{feff}> Identifier<a\u{feff}>
        "#]],
    );
}

#[test]
fn comments_and_space() {
    check_tokens(
        &["/* /* */ */", "-- a\rb\nc", "/*/", "/*", "\u{B} \u{B}"],
        expect![[r#"
            BlockComment</* /* */> Star<*> Slash</>
            LineComment<-- a\rb> Space<\n> Identifier<c>
            BlockComment</*/>
            Slash</> Star<*>
            Illegal<\u{b}> Space< \u{b}>
        "#]],
    );
}

#[test]
fn operators() {
    check_tokens(
        &["->>->--", "<<=<><=>>>=", "===!=!|||&~%"],
        expect![[r#"
        Arrow<->>> Arrow<->> LineComment<-->
        ShiftLeft<<<> Equal<=> NotEqual<<>> LessEqual<<=> ShiftRight<>>> GreaterEqual<>=>
        Equal<==> Equal<=> NotEqual<!=> Illegal<!> Concat<||> BitOr<|> BitAnd<&> BitNot<~> Percent<%>
    "#]],
    );
}

#[test]
fn nul_does_not_end_the_input() {
    check_tokens(
        &["a\0b 'c\0d' -- \0e"],
        expect![[r#"
        Identifier<a> Illegal<\0> Identifier<b> String<'c\0d'> LineComment<-- \0e>
    "#]],
    );
}

#[test]
fn hidden_semicolons() {
    check_statements(
        "a ';' [;] /* ; */ $v(;) -- ;\n;; b$v(;) (c; ",
        expect![[r#"
            Sql <a ';' [;] /* ; */ $v(;) -- ;\n>;
            Sql <>;
            Sql  <b$v(>;
            Sql <) (c>;
            Sql  <>
        "#]],
    );
}

#[test]
fn triggers() {
    check_statements(
        "EXPLAIN CREATE TEMP TRIGGER r BEGIN SELECT CASE 1 END; END; BEGIN; END; CREATE TRIGGER s; a;",
        expect![[r#"
            Sql <EXPLAIN CREATE TEMP TRIGGER r BEGIN SELECT CASE 1 END; END>;
            Sql  <BEGIN>;
            Sql  <END>;
            Sql  <CREATE TRIGGER s; a;>
        "#]],
    );
}

#[test]
fn shell_lines() {
    check_statements(
        "-- c\r\n.print it's\r\n# a;\nSELECT\n.5; .a;\n .b;\n.end",
        expect![[r#"
            ShellLine -- c\r\n<.print it's\r>\n
            ShellLine <# a;>\n
            Sql <SELECT\n.5>;
            Sql  <.a>;
            Sql \n <.b>;
            ShellLine \n<.end>
        "#]],
    );
}

#[test]
fn go_lines() {
    check_statements(
        "a\n Go /* c */ -- d\r\nb\n/\nc\n/ 2\ngo to -- e\ngo\n\ngo\ngo",
        expect![[r#"
            Sql <a\n> Go /* c */ -- d\r\n
            Sql <b\n>/\n
            Sql <c\n/ 2\ngo to -- e\ngo\n\n>go\n
            Sql <>go
        "#]],
    );
}

#[test]
fn runs_skip_names_and_strays() {
    check_runs(
        ") CASE t.end WHEN (end) THEN end END (CASE 1) 2 END (; ) \
         ; CREATE TRIGGER begin DELETE ON begin BEGIN SELECT CASE WHEN 1 THEN NULL END; END",
        expect![[r#"
            Case CASE t.end WHEN (end) THEN end END
            Parentheses (end)
            Parentheses (CASE 1)
            TriggerBody BEGIN SELECT CASE WHEN 1 THEN NULL END; END
            Case CASE WHEN 1 THEN NULL END
        "#]],
    );
}

#[test]
fn unquoting() {
    for (text, value) in [
        ("''", ""),
        ("''''", "'"),
        ("'a''''b\"\"'", "a''b\"\""),
        ("\"a\"\"b\"", "a\"b"),
        ("`a``b`", "a`b"),
        ("[a[[b]", "a[[b"),
        ("'", "'"),
        ("", ""),
    ] {
        assert_eq!(*unquote(text.as_bytes()), *value.as_bytes(), "{text}");
    }
}
