-- version 15
SELECT query, options, ts_headline('simple', 'one two three one three four five two six one seven three two', query, options)
FROM unnest(ARRAY['one <-> three', 'one & two', 'four | one <2> three', '(one & six) | (two & five)', 'one & !eight',
                  'one & !six', '!one <-> three', '!eight', 'eight', 'two <-> !three & five']::tsquery[]) query,
     unnest(ARRAY['MaxWords=4, MinWords=1', 'MaxWords=2, MinWords=1', 'MaxFragments=2, MaxWords=3, MinWords=1']) options;
SELECT ts_headline('simple', 'x x x x aaaa bbbb dddd dddd x aaaa x x x', 'bbbb <2> dddd | aaaa'::tsquery, 'MaxWords=6, MinWords=1');
