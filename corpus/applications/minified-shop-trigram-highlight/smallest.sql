CREATE VIRTUAL TABLE t USING fts5(a,tokenize=trigram);INSERT INTO t SELECT'notebook';SELECT highlight(t,0,'','')FROM t('note OR ebook')
