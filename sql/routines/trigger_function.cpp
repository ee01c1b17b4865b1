#include "sql/routines/trigger_function.h"

#include "base/sql_error.h"

namespace pgwisp {

TriggerFunction& TriggerFunction::start(const catalog::Relation&, const catalog::Trigger&, StatementContext&, Arena&) {
  throw not_supported("PL/pgSQL");
}

}  // namespace pgwisp
