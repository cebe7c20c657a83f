SELECT * FROM (SELECT key,count() OVER() FROM json_each('[0,1]') UNION SELECT 0,0) WHERE key
