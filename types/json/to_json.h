#pragma once

#include "types/call_frame.h"
#include "types/json/sql/forms.h"

namespace pgwisp {

/// JSON_OBJECT, JSON_ARRAY or JSON_SCALAR of the call's arguments after the first, in its result type: json or jsonb.
Datum json_of_arguments(CallFrame& frame, sql_json::Options options);

}  // namespace pgwisp
