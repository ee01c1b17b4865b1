#include "sql/commands/utility/utility.h"

#include "sql/context/notifications.h"
#include "sql/context/session_access.h"
#include "sql/routines/routine_context.h"

namespace pgwisp {
namespace commands {

Completion run(const syntax::Listen& listen, const UtilityCall& call) {
  if (listen.stops) {
    call.session.own_session().listener().unlisten(listen.channel);
    return {"UNLISTEN"};
  }
  call.session.own_session().listener().listen(listen.channel);
  return {"LISTEN"};
}

Completion run(const syntax::Notify& notify, const UtilityCall& call) {
  call.session.own_session().listener().notify(notify.channel, notify.payload);
  return {"NOTIFY"};
}

ResultColumn text_column(std::string_view name) { return {std::string(name), {oid::text, -1, oid::default_collation}}; }

void send_row(RowSink& sink, std::initializer_list<Datum> values) {
  const Datum* row = values.begin();
  sink.accept({&row, 1});
}

}  // namespace commands
}  // namespace pgwisp
