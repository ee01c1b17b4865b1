#pragma once

#include "runtime/fiber.h"
#include "server/init/script_reader.h"
#include "sql/context/client_channel.h"
#include "sql/session/session.h"

namespace pgwisp::server {

/// A session that has a script in place of a client: it feeds COPY from the script, and discards results.
class ScriptClient final : private ClientChannel, private InterruptSource {
 public:
  ScriptClient(Instance& instance, Fiber& fiber, SessionOptions options);
  ~ScriptClient();

  /// Runs one statement of the script. Returns its error, valid until the next call, or null.
  const Diagnostic* run(std::string_view statement, ScriptReader& script);

  const ScriptReader::Dialect& dialect() const { return dialect_; }
  bool is_in_transaction() const { return is_in_transaction_; }
  /// The data that the last statement read, if it was a COPY.
  std::optional<std::string_view> copy_data() const { return copy_data_; }

 private:
  void flush(std::string_view gathered) override;
  std::optional<std::string_view> read_copy_data() override;
  void serve_interrupts() override { session_.serve_interrupts(); }
  Deadline next_deadline() const override { return session_.next_deadline(); }
  void finish_cycle();

  Fiber& fiber_;
  ScriptReader* script_ = nullptr;
  ScriptReader::Dialect dialect_;
  bool is_in_transaction_ = false;
  std::optional<std::string_view> copy_data_;
  std::string_view unread_copy_data_;
  Session session_;
};

}  // namespace pgwisp::server
