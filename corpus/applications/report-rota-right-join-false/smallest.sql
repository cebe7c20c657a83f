SELECT 1 FROM dbstat JOIN dbstat ON 0 RIGHT JOIN pragma_encoding
