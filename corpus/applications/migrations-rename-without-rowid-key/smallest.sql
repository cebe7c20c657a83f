CREATE TABLE t(member_no UNIQUE,UNIQUE(member_no));ALTER TABLE t RENAME member_no TO c
