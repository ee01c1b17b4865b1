#include <gtest/gtest.h>

#include <random>

#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "protocol/backend.h"
#include "protocol/frontend.h"
#include "protocol/receive_buffer.h"
#include "protocol/startup.h"

namespace pgwisp::protocol {
namespace {

using namespace std::literals;

template <class Decode>
SqlState failure_of(const Decode& decode, std::string_view body) {
  try {
    decode(body);
  } catch (const SqlError& error) {
    return error.state();
  }
  return SqlState::successful_completion;
}

/// Gives the buffer up to `bytes.size()` bytes, as one read would, and returns how many.
std::size_t feed(ReceiveBuffer& buffer, std::string_view bytes) {
  const std::span<char> space = buffer.free_space();
  const std::size_t size = bytes.copy(space.data(), space.size());
  buffer.received(size);
  return size;
}

constexpr std::string_view bind_body = "p\0s\0\0\1\0\1\0\3\0\0\0\2hi\xff\xff\xff\xff\0\0\0\0\0\0"sv;

TEST(Frontend, DecodesBind) {
  const Bind bind = decode_bind(bind_body);
  EXPECT_EQ(bind.portal, "p");
  EXPECT_EQ(bind.statement, "s");
  EXPECT_EQ(format_at(bind.parameter_formats, 2), 1);
  EXPECT_EQ(format_at(bind.result_formats, 5), 0);
  std::string values;
  for (const std::optional<std::string_view> value : bind.parameters) values.append(value.value_or("NULL")) += ';';
  EXPECT_EQ(values, "hi;NULL;;");
}

TEST(Frontend, RefusesEveryTruncationAndExtension) {
  for (std::size_t size = 0; size < bind_body.size(); ++size) {
    EXPECT_EQ(failure_of(decode_bind, bind_body.substr(0, size)), SqlState::protocol_violation) << size;
  }
  EXPECT_EQ(failure_of(decode_bind, std::string(bind_body) + 'x'), SqlState::protocol_violation);
  EXPECT_EQ(failure_of(decode_bind, "\0\0\0\0\0\1\xff\xff\xff\xfe\0\0"sv), SqlState::protocol_violation);
  EXPECT_EQ(failure_of(decode_bind, "\0\0\0\2\0\0\0\0\0\0\0\0"sv), SqlState::protocol_violation);
  EXPECT_EQ(failure_of(decode_describe, "Xname\0"sv), SqlState::protocol_violation);
}

TEST(Frontend, DecodesTheOtherMessages) {
  const Parse parse = decode_parse("s\0SELECT $1\0\0\1\0\0\0\x17"sv);
  EXPECT_EQ(parse.text, "SELECT $1");
  EXPECT_EQ(parse.parameter_types[0], 23U);
  EXPECT_EQ(decode_execute("\0\0\0\1\0"sv).max_rows, 256);
  EXPECT_TRUE(decode_close("P\0"sv).is_portal);
  EXPECT_EQ(decode_function_call("\0\0\0\x59\0\0\0\0\0\1"sv).function, 89U);
}

TEST(Startup, SortsItsParameters) {
  const Startup startup = decode_startup("\0\3\0\2user\0ann\0_pq_.x\0on\0TimeZone\0UTC\0\0"sv);
  EXPECT_EQ(startup.database, "ann");
  EXPECT_TRUE(startup.wants_newer_version);
  EXPECT_EQ(startup.protocol_options, std::vector{"_pq_.x"sv});
  EXPECT_EQ(startup.parameters, (std::vector{std::pair("TimeZone"s, "UTC"s)}));
}

TEST(Startup, CutsLongNamesButThoseOfForks) {
  const auto database_of = [](const std::string& name) {
    return decode_startup("\0\3\0\0user\0ann\0database\0"s + name + "\0\0"s).database;
  };
  EXPECT_EQ(database_of(std::string(70, 'a')).size(), 63U);
  EXPECT_EQ(database_of("app~" + std::string(66, 'a')).size(), 70U);
}

TEST(Startup, RefusesBadPackets) {
  EXPECT_EQ(failure_of(decode_startup, "\0\2\0\0\0"sv), SqlState::feature_not_supported);
  EXPECT_EQ(failure_of(decode_startup, "\0\3\0\0\0"sv), SqlState::invalid_authorization_specification);
  EXPECT_EQ(failure_of(decode_startup, "\0\3\0\0user\0ann\0"sv), SqlState::protocol_violation);
}

TEST(Backend, FramesReplies) {
  Buffer out;
  write_command_complete(out, "INSERT 0", 12);
  write_copy_in_response(out, true, 1);
  write_ready_for_query(out, TransactionStatus::failed);
  EXPECT_EQ(out.view(), "C\0\0\0\x10INSERT 0 12\0G\0\0\0\x09\1\0\1\0\1Z\0\0\0\5E"sv);
}

TEST(Backend, ADiagnosticHasOnlyItsSetFieldsAndNoStrayTerminator) {
  Buffer out;
  write_diagnostic(out,
                   {.severity = Severity::warning,
                    .state = SqlState::warning,
                    .message = "a\0b"s,
                    .hint = "h",
                    .origin = {"folder/f.cpp", 12, "r"}},
                   7);
  EXPECT_EQ(out.view(), "N\0\0\0\x35SWARNING\0VWARNING\0C01000\0Ma\0Hh\0P7\0Ff.cpp\0L12\0Rr\0\0"sv);
}

TEST(ReceiveBuffer, FindsTheSameMessagesHoweverTheBytesArrive) {
  std::mt19937 random(1);
  std::vector<std::string> sent(200);
  Buffer wire;
  for (std::string& body : sent) {
    body.assign(random() % (std::size_t{1} << random() % 20), static_cast<char>(random()));
    write_message(wire, Frontend::copy_data, body);
  }
  ReceiveBuffer buffer;
  std::vector<std::string> received;
  for (std::string_view rest = wire.view(); !rest.empty();) {
    rest.remove_prefix(feed(buffer, rest.substr(0, 1 + random() % (std::size_t{1} << random() % 18))));
    while (const std::optional<Message> message = buffer.take_message()) received.emplace_back(message->body);
  }
  EXPECT_TRUE(received == sent);
}

TEST(ReceiveBuffer, MemoryFollowsTheBytesAndNotTheClaimedLength) {
  const std::size_t before = charged_memory();
  ReceiveBuffer buffer;
  feed(buffer, "Q\x3f\0\0\0xyz"sv);
  EXPECT_FALSE(buffer.take_message());
  feed(buffer, "def");
  EXPECT_LE(charged_memory() - before, 8U << 10);
}

TEST(ReceiveBuffer, RetiringKeepsAMessageInPlace) {
  ReceiveBuffer buffer;
  ReceiveBuffer keeper;
  feed(buffer, "Q\0\0\0\6hid\0\0"sv);
  const std::string_view first = buffer.take_message()->body;
  buffer.retire_to(keeper);
  feed(buffer, "\0\x09later"sv);
  EXPECT_EQ(buffer.take_message()->body, "later");
  EXPECT_EQ(first, "hi");
}

}  // namespace
}  // namespace pgwisp::protocol
