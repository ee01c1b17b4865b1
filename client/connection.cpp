#include "client/connection.h"

#include <charconv>

#include "base/sql_error.h"
#include "client/login.h"
#include "client/transport.h"
#include "client/url.h"
#include "protocol/backend.h"
#include "protocol/frontend.h"

namespace pgwisp::client {
namespace {

using namespace std::string_view_literals;
using protocol::Backend;
using protocol::Frontend;

/// The protocol layer raises the server's kind of error.
Error translate(const SqlError& error) { return {sql_state_code(error.state()), error.what()}; }

void write_parse(Buffer& out, std::string_view sql, Parameters parameters) {
  const std::size_t start = protocol::begin_message(out, Frontend::parse);
  protocol::append_string(out, "");
  protocol::append_string(out, sql);
  out.append_big_endian(static_cast<std::uint16_t>(parameters.size()));
  for (const Parameter& parameter : parameters) out.append_big_endian(parameter.type());
  protocol::end_message(out, start);
}

void write_bind(Buffer& out, Parameters parameters, Format format) {
  const std::size_t start = protocol::begin_message(out, Frontend::bind);
  out.append("\0\0"sv);
  out.append_big_endian(static_cast<std::uint16_t>(parameters.size()));
  for (const Parameter& parameter : parameters) out.append_big_endian(static_cast<std::int16_t>(parameter.format()));
  out.append_big_endian(static_cast<std::uint16_t>(parameters.size()));
  for (const Parameter& parameter : parameters) {
    const std::optional<std::string_view> bytes = parameter.bytes();
    out.append_big_endian(bytes ? static_cast<std::int32_t>(bytes->size()) : -1);
    out.append(bytes.value_or(""));
  }
  out.append_big_endian<std::int16_t>(1);
  out.append_big_endian(static_cast<std::int16_t>(format));
  protocol::end_message(out, start);
}

Result read_result(std::string_view body) {
  const std::string_view tag = protocol::decode_string(body);
  Result result{std::string(tag)};
  std::from_chars(tag.data() + (tag.rfind(' ') + 1), tag.data() + tag.size(), result.rows);
  return result;
}

}  // namespace

/// The exchange of messages for one statement after another, on the unnamed statement and portal.
class Connection::Conversation {
 public:
  explicit Conversation(const Url& url) : transport_(url) { log_in(transport_, url); }
  Conversation(const Conversation&) = delete;
  Conversation& operator=(const Conversation&) = delete;
  ~Conversation() { transport_.close(); }

  bool is_open() const { return transport_.is_open(); }

  Result run(std::string_view sql, Parameters parameters, Format format, RowHandler handler, void* callback) {
    if (is_running_) throw Error("55000", "the connection is in the middle of a query");
    if (sql.find('\0') != sql.npos) throw Error("22021", "a statement cannot hold a zero byte");
    if (parameters.size() > UINT16_MAX) throw Error("54023", "a statement can have at most 65535 parameters");
    is_running_ = true;
    Result result;
    try {
      send_statement(sql, parameters, format);
      result = read_replies(handler, callback);
    } catch (const SqlError& error) {
      transport_.close();
      throw translate(error);
    } catch (...) {
      transport_.close();
      throw;
    }
    is_running_ = false;
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    return result;
  }

 private:
  void send_statement(std::string_view sql, Parameters parameters, Format format) {
    Buffer& out = transport_.output();
    write_parse(out, sql, parameters);
    write_bind(out, parameters, format);
    protocol::write_message(out, Frontend::describe, "P\0"sv);
    protocol::write_message(out, Frontend::execute, "\0\0\0\0\0"sv);
    protocol::write_message(out, Frontend::sync);
    transport_.send();
  }

  Result read_replies(RowHandler handler, void* callback) {
    for (Result result;;) {
      const auto [type, body] = transport_.receive();
      switch (Backend{type}) {
        case Backend::data_row:
          if (handler != nullptr && !deliver_row(body, handler, callback)) handler = nullptr;
          break;
        case Backend::row_description: read_columns(body); break;
        case Backend::command_complete: result = read_result(body); break;
        case Backend::error_response: read_error(body); break;
        case Backend::copy_in_response: refuse_copy_in(); break;
        case Backend::copy_out_response: note_failure(Error("0A000", "this client has no COPY")); break;
        case Backend::ready_for_query: return result;
        default: break;
      }
    }
  }

  void read_columns(std::string_view body) {
    constexpr std::size_t origin_size = 6;
    constexpr std::size_t width_size = 6;
    ByteReader reader(body);
    columns_.resize(reader.read<std::uint16_t>());
    values_.resize(columns_.size());
    for (Column& column : columns_) {
      column.name = reader.read_string();
      reader.take(origin_size);
      column.type = reader.read<std::uint32_t>();
      reader.take(width_size);
      column.format = Format{reader.read<std::int16_t>()};
    }
  }

  /// Returns whether the callback wants more.
  bool deliver_row(std::string_view body, RowHandler handler, void* callback) {
    ByteReader reader(body);
    if (reader.read<std::uint16_t>() != values_.size()) throw Error("08P01", "a row does not match its description");
    for (std::string_view& value : values_) {
      const auto size = reader.read<std::int32_t>();
      value = size < 0 ? std::string_view() : reader.take(static_cast<std::size_t>(size));
    }
    try {
      return handler(callback, Row(columns_, values_.data()));
    } catch (...) {
      failure_ = std::current_exception();
      return false;
    }
  }

  void read_error(std::string_view body) {
    const ErrorResponse response(body);
    if (response.is_fatal) throw Error(response.error);
    note_failure(response.error);
  }

  void refuse_copy_in() {
    note_failure(Error("0A000", "this client has no COPY"));
    protocol::write_message(transport_.output(), Frontend::copy_fail, "this client has no COPY\0"sv);
    protocol::write_message(transport_.output(), Frontend::sync);  // COPY swallowed the first one
    transport_.send();
  }

  void note_failure(const Error& error) {
    if (!failure_) failure_ = std::make_exception_ptr(error);
  }

  Transport transport_;
  std::vector<Column> columns_;
  std::vector<std::string_view> values_;
  /// What to raise once the server is ready again.
  std::exception_ptr failure_;
  bool is_running_ = false;
};

Connection::Connection(std::string_view url) {
  try {
    conversation_ = std::make_unique<Conversation>(Url::parse(url));
  } catch (const SqlError& error) {
    throw translate(error);
  }
}

Connection::Connection(Connection&&) noexcept = default;
Connection& Connection::operator=(Connection&&) noexcept = default;
Connection::~Connection() = default;

bool Connection::is_open() const { return conversation_ && conversation_->is_open(); }

Result Connection::run(std::string_view sql, Parameters parameters, Format format, RowHandler handler, void* callback) {
  if (!is_open()) throw Error("08003", "the connection is closed");
  return conversation_->run(sql, parameters, format, handler, callback);
}

}  // namespace pgwisp::client
