-- 26 tokens, 175 candidates
CREATE VIRTUAL TABLE t USING fts4;
INSERT INTO t SELECT 'd e b a a c';
SELECT matchinfo(t, 'y') FROM t WHERE t MATCH 'e NEAR/0 c OR a'
