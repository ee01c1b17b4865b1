CREATE EXTENSION fuzzystrmatch;
SELECT w, soundex(w), difference(w, 'Smith'), metaphone(w, 6), dmetaphone(w), dmetaphone_alt(w)
FROM unnest(ARRAY['', '42', NULL, 'été'] || string_to_array('Schmidt Thompson knight Wright whale Xavier aerial laugh signed edge'
  ' science school Caesar chemistry Michael Czerny focaccia accident Bacchus McHugh ghost danger Tagliaro Jose cabrillo thumb Rogier'
  ' island sugar Schenker nation Wasserman Filipowicz Arnow breaux Zhao pizza watch cyan Ashcraft a1b-b', ' ') || 'San Jacinto'::text) w;
SELECT a, b, levenshtein(a, b), levenshtein(a, b, 2, 3, 4), levenshtein_less_equal(a, b, 2), levenshtein_less_equal(a, b, 1, 2, 1, 9)
FROM (VALUES ('kitten', 'sitting'), ('', 'abc'), ('abcd', ''), ('naïve', 'naive'), ('same', 'same'), ('abcdefgh', 'x'), ('a', NULL)) v (a, b);
SELECT levenshtein(repeat('é', 255), 'e');
SELECT levenshtein(repeat('a', 256), 'e');
SELECT metaphone('a', 0);
SELECT metaphone('a', 256);
SELECT metaphone(repeat('a', 256), 4);
