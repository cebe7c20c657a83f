-- 26 tokens, 197 candidates
CREATE VIRTUAL TABLE u USING fts4;
INSERT INTO u SELECT 'b c a a a d';
SELECT matchinfo(u, 'y') FROM u WHERE u MATCH 'c NEAR/0 d OR a'
