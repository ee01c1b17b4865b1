-- Of the system columns, a WHEN condition may read only tableoid.
CREATE TABLE target (n int);
MERGE INTO target t USING (SELECT 1) s ON true WHEN MATCHED AND t.xmin = t.xmax THEN DELETE;
MERGE INTO target t USING (SELECT 1) s ON true WHEN MATCHED AND t.tableoid > 0 THEN DELETE;
