-- 26 tokens, 186 candidates
CREATE VIRTUAL TABLE t USING fts4;
INSERT INTO t SELECT 'a d';
SELECT matchinfo(t, 'y') FROM t WHERE t MATCH 'd NEAR/0 d OR a'
