-- version 17
select xmltext('<a b="c">''&' || chr(13)), xmltext(''), xmltext(null);
select xmlserialize(document '<a><b>x</b> <c><d/></c></a>' as text indent), xmlserialize(document '<a> <b/></a>' as text no indent);
select xmlserialize(content v::xml as text indent) from unnest(array['', ' ', 'text', '<a b="é">é</a>', '<a><b/></a><c/> ', 't <a>x<b/></a><!--c-->', '<!DOCTYPE a><a><b/></a>', null]) v;
select xmlserialize(document '<?xml version="1.0"?><a><b>é</b></a>' as varchar indent);
select xmlserialize(document '<a/><b/>' as text indent);
create view shown as select xmlserialize(content '<a/>' as text indent) as a, xmlserialize(document '<a/>' as text) as b;
select pg_get_viewdef('shown');
