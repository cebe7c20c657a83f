-- 26 tokens, 267 candidates
CREATE VIRTUAL TABLE t USING fts4;
INSERT INTO t SELECT 'c c a a a e';
SELECT matchinfo(t, 'y') FROM t WHERE t MATCH 'c NEAR/0 e OR a'
