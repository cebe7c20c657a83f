/* Exposes SQLite's private tokenizer. Everything else in sqlite3.c stays static. */
#define SQLITE_API static
#define SQLITE_EXTERN
#include "sqlite3.c"

#define CLASS(type, name) case type: return name;

/* The name of the TokenKind that stands for one of SQLite's token types. */
static const char *class_name(int type) {
  switch (type) {
    CLASS(TK_SPACE, "Space")         CLASS(TK_COMMENT, "Comment")   CLASS(TK_ID, "Name")
    CLASS(TK_STRING, "String")       CLASS(TK_BLOB, "Blob")         CLASS(TK_INTEGER, "Integer")
    CLASS(TK_FLOAT, "Float")         CLASS(TK_QNUMBER, "Separated") CLASS(TK_VARIABLE, "Variable")
    CLASS(TK_LP, "LeftParen")        CLASS(TK_RP, "RightParen")     CLASS(TK_COMMA, "Comma")
    CLASS(TK_SEMI, "Semicolon")      CLASS(TK_DOT, "Dot")           CLASS(TK_PLUS, "Plus")
    CLASS(TK_MINUS, "Minus")         CLASS(TK_STAR, "Star")         CLASS(TK_SLASH, "Slash")
    CLASS(TK_REM, "Percent")         CLASS(TK_CONCAT, "Concat")     CLASS(TK_PTR, "Arrow")
    CLASS(TK_EQ, "Equal")            CLASS(TK_NE, "NotEqual")       CLASS(TK_LT, "Less")
    CLASS(TK_LE, "LessEqual")        CLASS(TK_GT, "Greater")        CLASS(TK_GE, "GreaterEqual")
    CLASS(TK_LSHIFT, "ShiftLeft")    CLASS(TK_RSHIFT, "ShiftRight") CLASS(TK_BITAND, "BitAnd")
    CLASS(TK_BITOR, "BitOr")         CLASS(TK_BITNOT, "BitNot")     CLASS(TK_ILLEGAL, "Illegal")
    default: return "Keyword";
  }
}

size_t shim_token(const char *sql, const char **class) {
  int type;
  size_t length = sqlite3GetToken((const unsigned char *)sql, &type);
  *class = class_name(type);
  return length;
}

/* The loop is here so that the benchmark charges C no call from Rust for each token. */
size_t shim_count_significant(const char *sql) {
  size_t count = 0;
  while (*sql) {
    int type;
    sql += sqlite3GetToken((const unsigned char *)sql, &type);
    count += type != TK_SPACE && type != TK_COMMENT;
  }
  return count;
}

int shim_complete(const char *sql) { return sqlite3_complete(sql); }

/* The length of a keyword, or 0 past the last one. */
size_t shim_keyword(int index, const char **text) {
  int length;
  return sqlite3_keyword_name(index, text, &length) == SQLITE_OK ? length : 0;
}
