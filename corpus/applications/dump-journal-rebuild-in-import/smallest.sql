CREATE VIRTUAL TABLE t USING fts5(a);
INSERT INTO t(t) VALUES(NULL),('rebuild'),('integrity-check')
