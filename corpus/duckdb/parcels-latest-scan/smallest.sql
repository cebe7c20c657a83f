CREATE TABLE s(a INT);
CREATE TABLE e(b INT, c INT, d INT);
FROM s JOIN (SELECT *, row_number() OVER (PARTITION BY a ORDER BY b) r FROM s JOIN e ON a = c) x ON s.a = x.a WHERE r = 1
