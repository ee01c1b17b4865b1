# READ COMMITTED tests a changed row again, through joins, subqueries, common tables and RETURNING.

setup {
  CREATE TABLE stock (item text PRIMARY KEY, amount int NOT NULL, doubled int GENERATED ALWAYS AS (amount * 2) STORED);
  INSERT INTO stock VALUES ('bolt', 60), ('nut', 60);
  CREATE TABLE shelf (item text, place int);
  INSERT INTO shelf VALUES ('bolt', 1), ('nut', 2), ('gear', 3);
  CREATE VIEW plenty AS SELECT item, amount FROM stock WHERE amount > 50;
  CREATE FUNCTION restock(n int) RETURNS bool LANGUAGE sql
    AS $$ UPDATE stock SET amount = amount + n WHERE item = 'bolt' RETURNING true $$;
}
teardown { DROP TABLE stock, shelf CASCADE; DROP FUNCTION restock; }

session first
setup { BEGIN; }
step take { UPDATE stock SET amount = amount - 20 WHERE item = 'bolt'; }
step add { UPDATE stock SET amount = amount + 5 WHERE item = 'bolt'; }
step rename { UPDATE stock SET item = 'gear' WHERE item = 'bolt'; }
step remove { DELETE FROM stock WHERE item = 'bolt'; }
step move { UPDATE shelf SET place = 9 WHERE item = 'bolt'; }
step relabel { UPDATE shelf SET item = 'nut' WHERE place = 1; }
step commit { COMMIT; }
step undo { ROLLBACK; }

session second
step if_plenty { UPDATE stock SET amount = amount + 100 WHERE amount > 50 RETURNING *; }
step if_scarce { UPDATE stock SET amount = amount + 100 WHERE amount < 50 RETURNING *; }
step by_view { UPDATE plenty SET amount = amount + 100 RETURNING *; }
step by_join { UPDATE stock s SET amount = amount + place FROM shelf h WHERE h.item = s.item AND place = 1 RETURNING *; }
step by_in { DELETE FROM stock WHERE item IN (SELECT item FROM shelf WHERE place <> 2) RETURNING *; }
step by_exists {
  DELETE FROM stock s WHERE EXISTS (SELECT FROM shelf h WHERE h.item = s.item AND place * 50 < amount) RETURNING *;
}
step by_not_exists {
  UPDATE stock s SET amount = 0 WHERE NOT EXISTS (SELECT FROM shelf h WHERE h.item = s.item AND place > 1) RETURNING *;
}
step by_subquery {
  UPDATE stock s SET amount = amount + (SELECT place FROM shelf h WHERE h.item = s.item)
  WHERE amount = (SELECT max(amount) FROM stock) OR item = 'gear' RETURNING *, (SELECT sum(amount) FROM stock);
}
step by_row_subquery { UPDATE stock s SET (item, amount) = (SELECT s.item || '!', s.amount + 1) RETURNING *; }
step by_self_join { UPDATE stock a SET amount = a.amount + b.amount FROM stock b WHERE a.item = b.item RETURNING *; }
step by_values {
  UPDATE stock SET amount = amount + n FROM (VALUES ('bolt', 1), ('gear', 2)) v (i, n) WHERE item = i RETURNING *;
}
step by_ctid { UPDATE stock SET amount = 1 WHERE ctid = '(0,1)' RETURNING *; }
step by_common_table {
  WITH raised AS (UPDATE stock SET amount = amount + 100 WHERE item = 'bolt' RETURNING *)
  UPDATE stock SET amount = stock.amount + raised.amount FROM raised RETURNING stock.*;
}
step twice {
  WITH raised AS (UPDATE stock SET amount = amount + 100 WHERE item = 'bolt' RETURNING *, restock(7))
  DELETE FROM stock USING raised RETURNING stock.*;
}
step lock_join { SELECT * FROM stock JOIN shelf USING (item) WHERE amount > 50 ORDER BY place FOR UPDATE; }
step lock_one_side { SELECT * FROM stock s JOIN shelf h ON h.item = s.item ORDER BY place FOR UPDATE OF s; }
step lock_left_join {
  SELECT * FROM stock s LEFT JOIN shelf h ON h.item = s.item AND amount > 50 WHERE s.item <> 'nut' FOR UPDATE OF s;
}
step lock_subquery { SELECT * FROM (SELECT item, amount + 1 AS more FROM stock) s WHERE more > 50 ORDER BY 1 FOR SHARE; }
step lock_inside { SELECT * FROM (SELECT * FROM stock ORDER BY item FOR UPDATE) s WHERE amount > 50; }
step lock_first { SELECT * FROM plenty ORDER BY item LIMIT 1 FOR UPDATE; }
step lock_sorted { SELECT item, amount + 1 FROM stock ORDER BY amount DESC, item FOR UPDATE; }
step lock_with_group {
  SELECT * FROM stock s, (SELECT item, count(*) FROM shelf GROUP BY item) g WHERE g.item = s.item ORDER BY 1
  FOR UPDATE OF s;
}
step lock_with_function { SELECT * FROM stock, generate_series(50, 60, 10) n WHERE amount >= n ORDER BY 1, n FOR UPDATE; }
step look { SELECT * FROM stock ORDER BY item; }

permutation take if_plenty commit look
permutation take if_plenty undo look
permutation take if_scarce commit look
permutation add add if_plenty add commit look
permutation add remove if_plenty commit look
permutation take by_view commit look
permutation add by_view commit look
permutation add move by_join commit look
permutation rename by_join commit look
permutation add by_in commit look
permutation rename by_in commit look
permutation add by_exists commit look
permutation take by_exists commit look
permutation add by_not_exists commit look
permutation rename by_not_exists commit look
permutation add by_subquery commit look
permutation rename by_subquery commit look
permutation add by_row_subquery commit look
permutation add by_self_join commit look
permutation rename by_self_join commit look
permutation add by_values commit look
permutation rename by_values commit look
permutation add by_ctid commit look
permutation add by_ctid undo look
permutation add by_common_table commit look
permutation add twice commit look
permutation add move lock_join commit
permutation take lock_join commit
permutation relabel lock_join commit
permutation add move lock_one_side commit
permutation rename lock_one_side commit
permutation add lock_left_join commit
permutation take lock_left_join commit
permutation rename lock_left_join commit
permutation add lock_subquery commit
permutation take lock_subquery commit
permutation take lock_inside commit
permutation take lock_first commit
permutation remove lock_first commit
permutation take lock_sorted commit
permutation add lock_with_group commit
permutation rename lock_with_group commit
permutation take lock_with_function commit
permutation add lock_with_function commit
