-- 35 tokens, 186 candidates
CREATE TABLE t(b);
CREATE VIRTUAL TABLE u USING fts5(b, content = 't');
INSERT INTO t SELECT 1;
INSERT INTO u(u) SELECT 'integrity-check'
