SELECT array_send(ARRAY[[1, NULL]]), array_send('{}'::text[]), array_send('[0:0]={é}'::char(3)[]), array_send(ARRAY[ROW(1, 'a'::text)]);
SELECT record_send(ROW(1, NULL::text, ARRAY[true], 'a'::name)), int2vectorsend('1 2'), oidvectorsend('');
SELECT range_send(r) FROM unnest('{empty,"[1,2)","(,5]","(1.5,)","(,)"}'::numrange[]) r;
SELECT bit_send(B'101'), varbit_send(X'1ff'), charsend('\351'), bpcharsend('a'::char(3)), byteasend('\x00');
