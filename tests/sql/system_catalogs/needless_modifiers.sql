-- A type that is named by a keyword and takes no modifier shows none; any other shows the number.
SELECT type, format_type(type, 5) FROM unnest('{bool, int2, int4, int8, float4, float8, int4[], text, date, uuid[], varchar,
  bit, time, timestamptz}'::regtype[]) type;
