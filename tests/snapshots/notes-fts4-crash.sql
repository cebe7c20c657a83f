-- 26 tokens, 164 candidates
CREATE VIRTUAL TABLE t USING fts4;
INSERT INTO t SELECT 'a a c';
SELECT matchinfo(t, 'y') FROM t WHERE t MATCH 'c NEAR/0 c OR a'
