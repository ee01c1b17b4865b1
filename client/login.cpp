#include "client/login.h"

#include "client/transport.h"
#include "client/url.h"
#include "protocol/backend.h"
#include "protocol/frontend.h"
#include "protocol/password.h"
#include "protocol/scram.h"
#include "protocol/startup.h"

namespace pgwisp::client {
namespace {

using protocol::Authentication;
using protocol::Backend;

void send_startup(Transport& transport, const Url& url) {
  Buffer& out = transport.output();
  out.append_big_endian<std::uint32_t>(0);
  out.append_big_endian(protocol::version_3_0);
  for (const auto& [name, value] : url.parameters) {
    protocol::append_string(out, name);
    protocol::append_string(out, value);
  }
  out.append('\0');
  store_big_endian(out.data(), static_cast<std::uint32_t>(out.size()));
  transport.send();
}

protocol::Message receive(Transport& transport) {
  const protocol::Message message = transport.receive();
  if (Backend{message.type} == Backend::error_response) throw Error(ErrorResponse(message.body).error);
  return message;
}

struct Request {
  Authentication kind;
  std::string_view data;
};

Request receive_request(Transport& transport) {
  const protocol::Message message = receive(transport);
  if (Backend{message.type} != Backend::authentication) throw Error("08P01", "the server did not answer as PostgreSQL");
  ByteReader reader(message.body);
  return {Authentication{reader.read<std::int32_t>()}, reader.take_rest()};
}

/// Sends a response, and gives the data of the request that must follow it.
std::string_view respond(Transport& transport, std::string_view response, Authentication expected) {
  protocol::write_message(transport.output(), protocol::Frontend::password, response);
  transport.send();
  const Request request = receive_request(transport);
  if (request.kind != expected) throw Error("08P01", "the server skipped a step of authentication");
  return request.data;
}

void prove_by_scram(Transport& transport, const std::string& password) {
  protocol::ScramClient exchange(password, protocol::make_scram_nonce());
  Buffer first;
  protocol::append_string(first, protocol::scram_mechanism);
  first.append_big_endian(static_cast<std::uint32_t>(exchange.first_message().size()));
  first.append(exchange.first_message());
  const std::string proof = exchange.final_message(respond(transport, first.view(), Authentication::sasl_continue));
  if (!exchange.accepts(respond(transport, proof, Authentication::sasl_final))) {
    throw Error("28000", "the server could not prove that it knows the password");
  }
}

void authenticate(Transport& transport, const Url& url) {
  const Request request = receive_request(transport);
  if (request.kind == Authentication::ok) return;
  if (url.password.empty()) throw Error("28P01", "the server asks for a password, and the URL has none");
  if (request.kind == Authentication::sasl) return prove_by_scram(transport, url.password);
  std::string answer = url.password;
  if (request.kind == Authentication::md5_password) {
    answer = protocol::md5_response(protocol::make_md5_verifier(answer, url.parameters.at("user")), request.data);
  } else if (request.kind != Authentication::cleartext_password) {
    throw Error("0A000", "the server asks for an authentication method that this client lacks");
  }
  respond(transport, answer + '\0', Authentication::ok);
}

}  // namespace

void log_in(Transport& transport, const Url& url) {
  send_startup(transport, url);
  authenticate(transport, url);
  while (Backend{receive(transport).type} != Backend::ready_for_query) {
  }
}

}  // namespace pgwisp::client
