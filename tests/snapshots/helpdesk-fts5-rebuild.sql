-- 27 tokens, 132 candidates
CREATE VIRTUAL TABLE t USING fts5(a, content =);
INSERT INTO t SELECT 1;
INSERT INTO t(t) SELECT 'integrity-check'
