-- 35 tokens, 132 candidates
CREATE TABLE t(a);
CREATE VIRTUAL TABLE u USING fts5(a, content = 't');
INSERT INTO t DEFAULT VALUES;
INSERT INTO u(u) SELECT 'integrity-check'
