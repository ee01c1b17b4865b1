"""Names for the type OIDs in a RowDescription."""

FIRST_USER_OID = 16384
FIRST_UNSTABLE_OID = 10000

_BUILT_IN = """
    16:bool 17:bytea 18:char 19:name 20:int8 21:int2 22:int2vector 23:int4 24:regproc 25:text 26:oid 27:tid 28:xid
    29:cid 30:oidvector 114:json 142:xml 143:_xml 194:pg_node_tree 199:_json 271:_xid8 600:point 601:lseg 602:path
    603:box 604:polygon 628:line 650:cidr 651:_cidr 700:float4 701:float8 705:unknown 718:circle 774:macaddr8
    775:_macaddr8 790:money 791:_money 829:macaddr 869:inet 1000:_bool 1001:_bytea 1002:_char 1003:_name 1005:_int2
    1006:_int2vector 1007:_int4 1008:_regproc 1009:_text 1010:_tid 1011:_xid 1012:_cid 1013:_oidvector 1014:_bpchar
    1015:_varchar 1016:_int8 1021:_float4 1022:_float8 1028:_oid 1033:aclitem 1034:_aclitem 1040:_macaddr 1041:_inet
    1042:bpchar 1043:varchar 1082:date 1083:time 1114:timestamp 1115:_timestamp 1182:_date 1183:_time 1184:timestamptz
    1185:_timestamptz 1186:interval 1187:_interval 1231:_numeric 1263:_cstring 1266:timetz 1270:_timetz 1560:bit
    1561:_bit 1562:varbit 1563:_varbit 1700:numeric 1790:refcursor 2201:_refcursor 2202:regprocedure 2203:regoper
    2204:regoperator 2205:regclass 2206:regtype 2207:_regprocedure 2210:_regclass 2211:_regtype 2249:record
    2275:cstring 2276:any 2277:anyarray 2278:void 2279:trigger 2281:internal 2287:_record 2950:uuid 2951:_uuid
    2970:txid_snapshot 3220:pg_lsn 3614:tsvector 3615:tsquery 3643:_tsvector 3645:_tsquery 3734:regconfig
    3769:regdictionary 3802:jsonb 3807:_jsonb 3838:event_trigger 3904:int4range 3906:numrange 3908:tsrange
    3910:tstzrange 3912:daterange 3926:int8range 4072:jsonpath 4073:_jsonpath 4089:regnamespace 4096:regrole
    4097:_regrole 4191:regcollation 5038:pg_snapshot 5069:xid8
"""
_NAMES = {int(oid): name for oid, name in (entry.split(":") for entry in _BUILT_IN.split())}


def type_name(oid: int) -> str:
    """The same text for the same type on any server, although their own types get different OIDs."""
    if oid >= FIRST_UNSTABLE_OID:
        return "user-defined" if oid >= FIRST_USER_OID else "system-defined"
    return _NAMES.get(oid, str(oid))
