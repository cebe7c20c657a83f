CREATE TABLE t(a,b,UNIQUE(a,b));
SELECT * FROM t WHERE (a,b) IN (SELECT 1,rank() OVER ())
