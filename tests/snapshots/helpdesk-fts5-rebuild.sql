-- 27 tokens, 154 candidates
CREATE VIRTUAL TABLE u USING fts5(a, content =);
INSERT INTO u SELECT 1;
INSERT INTO u(u) SELECT 'integrity-check'
