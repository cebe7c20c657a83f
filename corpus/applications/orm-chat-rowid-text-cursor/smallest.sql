ANALYZE;SELECT rowid FROM sqlite_master WHERE rowid<''ORDER BY 1 DESC
