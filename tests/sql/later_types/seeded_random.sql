-- version 17
select setseed(-0.25);
select random(), random(1, 100), random(-9223372036854775808, 9223372036854775807), random(7, 7) from generate_series(1, 4);
select round(random_normal()::numeric, 10), round(random_normal(stddev => 3, mean => 10)::numeric, 10), random_normal(5, 0);
select random(0, 0.5), random(-1e25, 1e25), random(0, 1e-40), random(1.5, 1.500), random(0, 99999999999999999.99999) from generate_series(1, 5);
select n, random(0, round(2 / 3.0 * 1000, n)) from generate_series(0, 24) n;
select random(-1e60, 1e60), random(0, round(1 / 7.0, 45));
set seed = 1;
select random();
select random(2, 1);
select random(0.2, 0.1);
select random('nan', 1.0);
select random(0.0, 'infinity');
select random(null::int, 1);
