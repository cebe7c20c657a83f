-- 26 tokens, 235 candidates
CREATE VIRTUAL TABLE t USING fts4;
INSERT INTO t SELECT 'the pump has a cracked seal';
SELECT matchinfo(t, 'y') FROM t WHERE t MATCH 'pump NEAR/0 seal OR cracked'
