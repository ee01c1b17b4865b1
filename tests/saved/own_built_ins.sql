-- What made own_built_ins.wisp, which names every built-in whose OID depends on the build, and so loads only as long as
-- all of them exist. Neither file may change.
CREATE TABLE built_ins AS SELECT array_agg(n::regproc) FROM generate_series(6500, 16999) n;
