#include "base/memory_budget.h"
#include "conversion/utf8.h"
#include "extensions/pgcrypto/pgp/keys.h"
#include "extensions/pgcrypto/pgp/options.h"
#include "runtime/interrupts.h"
#include "types/controlled_sources.h"
#include "types/define.h"
#include "types/time/timestamp.h"

// The PGP functions. A message is a packet that gives the session's key, and one with the encrypted data.
namespace pgwisp::pgcrypto {
namespace {

constexpr std::string_view check_header = "\xD3\x14";
constexpr std::size_t check_size = 20;

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t found = 0; (found = text.find(from)) != std::string_view::npos;
       text.remove_prefix(found + from.size())) {
    check_interrupts();
    result.append(text.substr(0, found)).append(to);
  }
  result += text;
  return result;
}

void require_password(std::string_view password) {
  if (password.empty()) throw failure("Illegal argument to function");
}

/// Without a check code, the cipher starts afresh after the random prefix.
std::string run_unchecked(Direction direction, const SessionKey& session, Fields data) {
  const std::string_view prefix = data.take(session.cipher->block_size + 2);
  const std::string changed = session.cipher->run(direction, session.key, prefix);
  const std::string_view encrypted = direction == Direction::encrypt ? changed : prefix;
  return changed + session.cipher->run(direction, session.key, data.rest, encrypted.substr(2));
}

std::string content_of(std::string_view data, bool is_text, const PgpOptions& options) {
  const char format = !is_text ? 'b' : options.form.is_unicode != 0 ? 'u' : 't';
  const std::int64_t now = controlled_time() / microseconds_per_second + epoch_in_unix_seconds;
  std::string body = std::string{format, '\0'} + big_endian(static_cast<std::uint32_t>(now), 4);
  body += is_text && options.converts_line_ends ? replaced(data, "\n", "\r\n") : data;
  std::string literal = packet(Tag::literal, body);
  if (options.form.compression == 0 || options.compression_level == 0) return literal;
  return packet(Tag::compressed, compress_packets(literal, options.form.compression, options.compression_level));
}

Bytea message_of(Arena& arena, std::string message, const SessionKey& session, std::string_view content,
                 bool lacks_check) {
  std::string plain = controlled_bytes(session.cipher->block_size);
  plain += plain.substr(plain.size() - 2);
  plain += content;
  if (lacks_check) {
    message += packet(Tag::encrypted, run_unchecked(Direction::encrypt, session, {plain}));
  } else {
    plain += check_header;
    plain += Hasher(EVP_sha1()).add(plain).finish();
    message += packet(Tag::encrypted_with_check,
                      big_endian(1, 1) + session.cipher->run(Direction::encrypt, session.key, plain));
  }
  check_value_size(message.size());
  return arena.copy(message);
}

SessionKey random_session_key(int cipher_number) {
  const Cipher& cipher = Cipher::of(cipher_number);
  return {&cipher, controlled_bytes(cipher.key_size)};
}

template <class Data>
Bytea encrypt_by_password(Arena& arena, Data data, Text password, Text option_text) {
  const PgpOptions options(option_text);
  const MessageForm& form = options.form;
  require_password(password);
  const Cipher& outer = Cipher::of(form.has_session_key != 0 && form.s2k_cipher >= 0 ? form.s2k_cipher : form.cipher);
  const KeyRecipe recipe = KeyRecipe::make(form.s2k_mode, form.s2k_hash, form.s2k_count);
  std::string body = big_endian(4, 1) + big_endian(outer.number, 1) + recipe.bytes();
  SessionKey session{&outer, recipe.key_from(password, outer.key_size)};
  if (form.has_session_key != 0) {
    const SessionKey inner = random_session_key(form.cipher);
    body += outer.run(Direction::encrypt, session.key, big_endian(form.cipher, 1) + inner.key);
    session = inner;
  }
  return message_of(arena, packet(Tag::key_from_password, body), session,
                    content_of(data, std::is_same_v<Data, Text>, options), form.lacks_check != 0);
}

template <class Data>
Bytea encrypt_for_key(Arena& arena, Data data, Bytea key, Text option_text) {
  const PgpOptions options(option_text);
  const SessionKey session = random_session_key(options.form.cipher);
  return message_of(arena, packet(Tag::key_for_recipient, Subkey::public_one(key, arena).seal(session)), session,
                    content_of(data, std::is_same_v<Data, Text>, options), options.form.lacks_check != 0);
}

/// Opens one message, with a key or else with a password.
class Decryption {
 public:
  Decryption(CallFrame& frame, std::string_view options, bool wants_text)
      : frame_(frame), options_(options), wants_text_(wants_text) {}

  std::string_view open(Fields stream, const Subkey* key, std::string_view password) {
    while (const std::optional<Packet> packet = take_packet(stream, frame_.arena())) {
      if (packet->tag == Tag::marker) continue;
      if (packet->tag == Tag::key_for_recipient && key != nullptr && !content_) {
        session_ = key->unseal(packet->body);
      } else if (packet->tag == Tag::key_from_password && key == nullptr && !content_) {
        if (session_.cipher == nullptr) read_password_packet(packet->body, password);
      } else if (session_.cipher != nullptr && !content_) {
        read_content({frame_.arena().copy(decrypted(*packet))}, true);
      } else {
        throw corrupt_data();
      }
    }
    if (!content_) throw corrupt_data();
    found_.cipher = static_cast<int>(session_.cipher->number);
    options_.report_surprises(found_, frame_.context());
    if (!wants_text_) return *content_;
    utf8::validate(*content_);
    return options_.converts_line_ends ? frame_.arena().copy(replaced(*content_, "\r\n", "\n")) : *content_;
  }

 private:
  void read_password_packet(Fields body, std::string_view password) {
    if (body.number() != 4) throw corrupt_data();
    const Cipher& outer = Cipher::of(body.number());
    const KeyRecipe recipe = KeyRecipe::read(body);
    session_ = {&outer, recipe.key_from(password, outer.key_size)};
    found_ = {.s2k_mode = static_cast<int>(recipe.mode),
              .s2k_count = recipe.count(),
              .s2k_hash = static_cast<int>(recipe.hash),
              .has_session_key = body.rest.empty() ? 0 : 1,
              .s2k_cipher = static_cast<int>(outer.number)};
    if (body.rest.empty()) return;
    const std::string inner = outer.run(Direction::decrypt, session_.key, body.rest);
    const Cipher* cipher = Cipher::find_number(static_cast<unsigned char>(inner[0]));
    if (cipher == nullptr) throw corrupt_data();
    session_ = {cipher, inner.substr(1)};
  }

  /// The packets inside, once they have been found whole.
  std::string decrypted(Packet packet) {
    std::string plain;
    if (packet.tag == Tag::encrypted) {
      found_.lacks_check = 1;
      plain = run_unchecked(Direction::decrypt, session_, packet.body);
    } else {
      if (packet.tag != Tag::encrypted_with_check || packet.body.number() != 1) throw corrupt_data();
      plain = session_.cipher->run(Direction::decrypt, session_.key, packet.body.rest);
      const std::string_view checked = Fields{plain}.take(plain.size() - check_size);
      if (!checked.ends_with(check_header) || !plain.ends_with(Hasher(EVP_sha1()).add(checked).finish()))
        throw corrupt_data();
      plain.resize(checked.size() - check_header.size());
    }
    const std::string_view prefix = Fields{plain}.take(session_.cipher->block_size + 2);
    if (!prefix.ends_with(prefix.substr(prefix.size() - 4, 2))) throw corrupt_data();
    plain.erase(0, prefix.size());
    return plain;
  }

  void read_content(Fields stream, bool may_be_compressed) {
    std::optional<Packet> packet = take_packet(stream, frame_.arena());
    if (!packet || !stream.rest.empty()) throw corrupt_data();
    if (packet->tag == Tag::compressed && may_be_compressed) {
      found_.compression = static_cast<int>(Fields(packet->body).number());
      return read_content({frame_.arena().copy(expand_packets(packet->body))}, false);
    }
    if (packet->tag != Tag::literal) throw corrupt_data();
    const std::uint32_t format = packet->body.number();
    // The file's name and time.
    packet->body.take(packet->body.number() + 4);
    if (wants_text_ && format != 't' && format != 'u') throw failure("Not text data");
    found_.is_unicode = format == 'u' ? 1 : 0;
    content_ = packet->body.rest;
  }

  CallFrame& frame_;
  const PgpOptions options_;
  const bool wants_text_;
  SessionKey session_;
  MessageForm found_;
  std::optional<std::string_view> content_;
};

template <class Data>
Data decrypt_by_password(CallFrame& frame, Bytea message, Text password, Text options) {
  Decryption decryption(frame, options, std::is_same_v<Data, Text>);
  require_password(password);
  return decryption.open({message.view()}, nullptr, password);
}

template <class Data>
Data decrypt_by_key(CallFrame& frame, Bytea message, Bytea key, Text password, Text options) {
  Decryption decryption(frame, options, std::is_same_v<Data, Text>);
  const Subkey subkey = Subkey::secret_one(key, password, frame.arena());
  return decryption.open({message.view()}, &subkey, {});
}

// The overloads that leave out the last arguments.

template <class Data>
Bytea plainly_by_password(Arena& arena, Data data, Text password) {
  return encrypt_by_password(arena, data, password, {});
}

template <class Data>
Bytea plainly_for_key(Arena& arena, Data data, Bytea key) {
  return encrypt_for_key(arena, data, key, {});
}

template <class Data>
Data open_by_password(CallFrame& frame, Bytea message, Text password) {
  return decrypt_by_password<Data>(frame, message, password, {});
}

template <class Data>
Data open_by_locked_key(CallFrame& frame, Bytea message, Bytea key, Text password) {
  return decrypt_by_key<Data>(frame, message, key, password, {});
}

template <class Data>
Data open_by_key(CallFrame& frame, Bytea message, Bytea key) {
  return decrypt_by_key<Data>(frame, message, key, {}, {});
}

template <class Data>
constexpr auto functions_for(std::string_view sym_encrypt, std::string_view sym_decrypt, std::string_view pub_encrypt,
                             std::string_view pub_decrypt) {
  return builtins(function<plainly_by_password<Data>>(sym_encrypt).volatile_(),
                  function<encrypt_by_password<Data>>(sym_encrypt).volatile_(),
                  function<open_by_password<Data>>(sym_decrypt), function<decrypt_by_password<Data>>(sym_decrypt),
                  function<plainly_for_key<Data>>(pub_encrypt).volatile_(),
                  function<encrypt_for_key<Data>>(pub_encrypt).volatile_(), function<open_by_key<Data>>(pub_decrypt),
                  function<open_by_locked_key<Data>>(pub_decrypt), function<decrypt_by_key<Data>>(pub_decrypt));
}

Text key_id(Arena& arena, Bytea data) { return arena.copy(Subkey::id_in(data, arena)); }

constexpr auto functions =
    builtins(functions_for<Text>("pgp_sym_encrypt", "pgp_sym_decrypt", "pgp_pub_encrypt", "pgp_pub_decrypt"),
             functions_for<Bytea>("pgp_sym_encrypt_bytea", "pgp_sym_decrypt_bytea", "pgp_pub_encrypt_bytea",
                                  "pgp_pub_decrypt_bytea"),
             function<key_id>("pgp_key_id"));

}  // namespace

extern constinit const Module pgp_module{.functions = functions};

}  // namespace pgwisp::pgcrypto
