#include "server/connection/message_loop.h"

#include "base/sql_error.h"
#include "protocol/frontend.h"
#include "server/connection/channel.h"
#include "sql/session/session.h"

namespace pgwisp::server {
namespace {

using protocol::Frontend;

/// Whether ReadyForQuery follows the message, however it goes.
bool ends_cycle(Frontend type) {
  return type == Frontend::query || type == Frontend::sync || type == Frontend::function_call;
}

void dispatch(Session& session, Channel& channel, Frontend type, std::string_view body) {
  switch (type) {
    case Frontend::query: return session.simple_query(protocol::decode_string(body));
    case Frontend::parse: return session.parse(body);
    case Frontend::bind: return session.bind(body);
    case Frontend::describe: return session.describe(body);
    case Frontend::execute: return session.execute(body);
    case Frontend::close: return session.close(body);
    case Frontend::function_call: return session.function_call(body);
    case Frontend::sync: ByteReader(body).expect_end(); return session.sync();
    case Frontend::flush: ByteReader(body).expect_end(); return channel.send();
    default: return;  // the rest of a COPY that failed
  }
}

void finish_cycle(Session& session, Channel& channel) {
  session.ready_for_query();
  channel.send();
}

void run(Session& session, Channel& channel) {
  session.finish_login();
  finish_cycle(session, channel);
  bool is_skipping_to_sync = false;
  std::size_t foreseen = 0;
  while (const std::optional<protocol::Message> message = channel.read_message()) {
    const Frontend type{message->type};
    if (type == Frontend::terminate) return;
    if (foreseen > 0) --foreseen;
    if (is_skipping_to_sync && type != Frontend::sync) continue;
    is_skipping_to_sync = false;
    try {
      dispatch(session, channel, type, message->body);
      if (type == Frontend::execute && foreseen == 0 && channel.input().pending().size() > protocol::header_size) {
        foreseen = session.look_ahead(channel.input().pending());
      }
    } catch (...) {
      if (!session.report_error()) return;
      is_skipping_to_sync = !ends_cycle(type);
    }
    if (channel.has_lost_synchronization()) {
      throw SqlError(SqlState::protocol_violation, "terminating connection because protocol synchronization was lost");
    }
    if (ends_cycle(type)) {
      finish_cycle(session, channel);
    } else if (is_skipping_to_sync || channel.output().size() >= ClientChannel::flush_threshold) {
      channel.send();  // an error goes out at once, since the Flush behind it is skipped
    }
  }
}

}  // namespace

void serve_messages(Session& session, Channel& channel) noexcept {
  try {
    run(session, channel);
  } catch (SqlError& error) {
    error.fields().severity = Severity::fatal;
    session.report_error();
  } catch (...) {
    session.report_error();
  }
}

}  // namespace pgwisp::server
