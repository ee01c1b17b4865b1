#include "server/init/script_client.h"

#include "conversion/encoding.h"
#include "protocol/backend.h"

namespace pgwisp::server {

ScriptClient::ScriptClient(Instance& instance, Fiber& fiber, SessionOptions options)
    : fiber_(fiber), session_(instance, *this, std::move(options)) {
  finish_cycle();
  fiber_.set_interrupt_source(this);
}

ScriptClient::~ScriptClient() { fiber_.set_interrupt_source(nullptr); }

const Diagnostic* ScriptClient::run(std::string_view statement, ScriptReader& script) {
  script_ = &script;
  copy_data_.reset();
  try {
    serve_interrupts();
    session_.simple_query(statement);
    finish_cycle();
    return nullptr;
  } catch (...) {
    if (!session_.report_error()) return &session_.last_error();
  }
  finish_cycle();
  return &session_.last_error();
}

void ScriptClient::flush(std::string_view) { output().clear(); }

std::optional<std::string_view> ScriptClient::read_copy_data() {
  if (!copy_data_) copy_data_ = unread_copy_data_ = script_->take_copy_data();
  if (unread_copy_data_.empty()) return std::nullopt;
  const std::string_view piece = unread_copy_data_.substr(0, flush_threshold);
  unread_copy_data_.remove_prefix(piece.size());
  return piece;
}

/// Learns from the messages before ReadyForQuery how to read what follows in the script.
void ScriptClient::finish_cycle() {
  using protocol::Backend;
  if (dialect_.encoding != nullptr) output().clear();  // the first replies hold all the settings
  session_.ready_for_query();
  for (ByteReader replies(output().view()); replies.remaining() > 0;) {
    const Backend type{replies.read<char>()};
    ByteReader body(replies.take(replies.read<std::uint32_t>() - sizeof(std::uint32_t)));
    if (type == Backend::ready_for_query) is_in_transaction_ = body.read<char>() != 'I';
    if (type != Backend::parameter_status) continue;
    const std::string_view name = body.read_string();
    if (name == "client_encoding") dialect_.encoding = Encoding::find(body.read_string());
    if (name == "standard_conforming_strings") dialect_.standard_strings = body.read_string() == "on";
  }
  output().clear();
}

}  // namespace pgwisp::server
