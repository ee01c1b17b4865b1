-- A bad row loads nothing.
CREATE TABLE owners (id int PRIMARY KEY);
INSERT INTO owners VALUES (1);
CREATE TABLE pets (id int PRIMARY KEY, name varchar(5) NOT NULL, owner int REFERENCES owners);
COPY pets FROM STDIN;
1	rex	1
2	tom
\.
COPY pets FROM STDIN;
1	rex	1	extra
\.
COPY pets FROM STDIN;
1	rex	1
1	tom	1
\.
COPY pets FROM STDIN;
1	\N	1
\.
COPY pets FROM STDIN;
1	whiskers	1
\.
COPY pets FROM STDIN;
1	rex	1
2	tom	2
\.
COPY pets FROM STDIN;
1	\377	1
\.
COPY pets FROM STDIN;
1	a\.b	1
\.
COPY pets FROM STDIN (FORMAT csv);
1,"rex,1
\.
COPY pets FROM STDIN (FORMAT csv, HEADER match);
id,nom,owner
\.
COPY pets FROM STDIN (FORMAT binary);
1,rex,1
\.
SELECT count(*) FROM pets;
CREATE VIEW names AS SELECT name FROM pets;
COPY names FROM STDIN;
rex
\.
