SELECT ' { a b , "c\"" ,NULL,"NULL",\NULL,"", \ x\  } '::text[], '[0:1][-1:-1]={{1},{2}}'::int[], '{}'::int[];
SELECT '{{},{}}'::int[];
SELECT '{1,}'::int[];
SELECT '{{1},{2,3}}'::int[];
SELECT '{{1},2}'::int[];
SELECT '[1:3]={1}'::int[];
SELECT '[2:1]={}'::int[];
SELECT '{a"b"}'::text[];
SELECT '{{{{{{{1}}}}}}}'::int[];
SELECT a[1], a[2][1], a[3][1], a[1:1], a[:][2:], a[5:6], array_dims(a), array_ndims(a), cardinality(a), array_length(a, 2), array_upper(a, 3)
FROM (VALUES (ARRAY[[1, 2], [3, 4]]), ('{}')) t (a);
SELECT ARRAY[ARRAY[1], ARRAY[2, 3]];
CREATE TABLE lists (a int[], m text[]);
INSERT INTO lists VALUES (NULL, '{{a,b},{c,d}}');
UPDATE lists SET a[2] = 5 RETURNING a;
UPDATE lists SET a[-1] = 1, m[2][1] = 'long' RETURNING *;
UPDATE lists SET a[4:5] = '{8,9}', m[:][2:2] = '{x,y}' RETURNING *;
UPDATE lists SET m[3][1] = 'z';
UPDATE lists SET a[1:3] = '{1}';
UPDATE lists SET a[2147483647] = 1;
SELECT '[0:0]={1}'::int[] || 2, 0 || '[5:5]={1}'::int[], ARRAY[1] || NULL::int[], ARRAY[[1, 2]] || ARRAY[3, 4], array_append(NULL, 1), ARRAY[1] || 2.5;
SELECT ARRAY[[1, 2]] || ARRAY[3];
SELECT ARRAY[1, NULL] = ARRAY[1, NULL], ARRAY[1, NULL] > ARRAY[1, 2], ARRAY[1] < ARRAY[1, 0], '[0:0]={1}'::int[] = '{1}', ARRAY[1.0] = ARRAY[1.00];
SELECT ARRAY[1, 2] @> ARRAY[2, 2], ARRAY[NULL::int] <@ ARRAY[NULL::int], '{}' <@ ARRAY[1], ARRAY[1, 2] && ARRAY[2, 3];
SELECT array_position(a, 'b'), array_position(a, NULL), array_position(a, 'b', 2), array_positions(a, 'b'), array_remove(a, 'b'), array_replace(a, NULL, 'z'),
       array_to_string(a, '-'), array_to_string(a, '-', '?'), trim_array(a, 1)
FROM (VALUES ('[0:3]={a,b,NULL,b}'::text[])) t (a);
SELECT array_fill(7, ARRAY[2, 1], ARRAY[0, 3]), array_fill(NULL::text, ARRAY[2]), array_fill(1, ARRAY[0]), width_bucket(5, ARRAY[1, 5, 9]);
SELECT array_fill(1, ARRAY[100000, 100000]);
SELECT unnest(ARRAY[[1, NULL], [3, 4]]), generate_subscripts('[3:4]={a,b}'::text[], 1, true);
SELECT array_agg(n), array_agg(ARRAY[n, n]), max(ARRAY[n]) FROM (VALUES (1), (NULL), (3)) t (n);
SELECT array_agg(a) FROM (VALUES (ARRAY[1]), (ARRAY[1, 2])) t (a);
SELECT DISTINCT a FROM (VALUES (ARRAY[1.0]), (ARRAY[1.0]), (ARRAY[NULL::numeric])) t (a);
SELECT ' 1  2 '::int2vector, ('7 8'::oidvector)[0], ''::oidvector, array_dims(''::oidvector), '9'::oidvector < '1 2'::oidvector;
