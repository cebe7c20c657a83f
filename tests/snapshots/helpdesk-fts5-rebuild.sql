-- 25 tokens, 122 candidates
CREATE VIRTUAL TABLE t USING fts5(a);
INSERT INTO t(t) SELECT NULL UNION SELECT 'rebuild' UNION ALL SELECT 'integrity-check'
