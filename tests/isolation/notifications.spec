# Notifications arrive at commit, once each, and between the listener's transactions.

session speaker
step begin { BEGIN; }
step listen_too { LISTEN news; }
step say { NOTIFY news, 'one'; NOTIFY sport; SELECT pg_notify('news', 'one'); }
step unsay { SAVEPOINT s; NOTIFY news, 'lost'; ROLLBACK TO s; SAVEPOINT t; NOTIFY news, 'one'; NOTIFY news, 'two'; }
step flood { SELECT count(pg_notify('news', i::text)) FROM generate_series(1, 500) i; }
step usage { SELECT pg_notification_queue_usage() > 0; }
step commit { COMMIT; }
teardown { UNLISTEN *; }

session listener
step listen { LISTEN news; LISTEN sport; }
step busy { BEGIN ISOLATION LEVEL SERIALIZABLE; SELECT 1; }
step leave { UNLISTEN news; }
step wait { SELECT 2; }
step free { COMMIT; }
teardown { UNLISTEN *; }

permutation listen_too say
permutation listen begin say unsay wait commit wait
permutation listen busy say wait free wait
permutation listen busy leave say free wait
permutation busy listen say free wait
permutation begin say listen_too commit
permutation usage listen busy flood usage free
