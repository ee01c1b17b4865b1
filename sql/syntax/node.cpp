#include "sql/syntax/node.h"

#include <simdjson.h>

#include <bit>

#include "base/ascii.h"
#include "base/memory_ledger.h"
#include "base/sql_error.h"

namespace pgwisp::syntax {
namespace {

namespace dom = simdjson::dom;

/// An operator adds two levels, so this is far beyond what a stack lets the binder walk.
constexpr std::size_t max_json_depth = 1 << 16;
/// A longer text gets a parser of its own, so that a thread does not keep its scratch space.
constexpr std::size_t max_shared_parser_bytes = 1 << 16;
/// simdjson allocates for the densest JSON there can be, and leaves most of it untouched.
constexpr std::int64_t bytes_per_byte = 14;
constexpr std::int64_t untouched_tape_per_byte = 8;
constexpr std::int64_t untouched_index_per_byte = 3;

void parse_json(dom::parser& parser, dom::document& document, std::string_view json, std::size_t capacity) {
  simdjson::error_code error = simdjson::SUCCESS;
  if (parser.capacity() < capacity) error = parser.allocate(capacity, max_json_depth);
  if (error == simdjson::SUCCESS) error = parser.parse_into_document(document, json.data(), json.size()).error();
  switch (error) {
    case simdjson::SUCCESS: return;
    case simdjson::DEPTH_ERROR: throw SqlError(SqlState::statement_too_complex, "stack depth limit exceeded");
    case simdjson::MEMALLOC: throw std::bad_alloc();
    case simdjson::CAPACITY: throw SqlError(SqlState::program_limit_exceeded, "statement is too long");
    case simdjson::UTF8_ERROR:
      throw SqlError(SqlState::character_not_in_repertoire, "invalid byte sequence for encoding \"UTF8\"");
    default: throw SqlError(SqlState::internal_error, "unreadable parse tree: {}", simdjson::error_message(error));
  }
}

}  // namespace

/// simdjson's elements and iterators are each a place on a document's tape, as `Position` is.
struct Node::Access {
  static dom::element element(const Node& node) { return std::bit_cast<dom::element>(node.position_); }

  static Node wrap(dom::element element, bool in_list) {
    Node node;
    dom::object object;
    if (element.get(object) == simdjson::SUCCESS) {
      const auto first = object.begin();
      if (first == object.end()) {
        if (in_list) return node;
      } else if (ascii::is_upper(*first.key_c_str())) {
        node.kind_ = first.key();
        element = first.value();
      }
    }
    node.position_ = std::bit_cast<Position>(element);
    return node;
  }

  /// The node itself, or the one field of a node such as String or List.
  static bool content(const Node& node, dom::element& content) {
    if (!node) return false;
    content = element(node);
    dom::object object;
    if (content.get(object) != simdjson::SUCCESS) return true;
    if (object.size() != 1) return false;
    content = object.begin().value();
    return true;
  }

  template <class T>
  static bool read(const Node& node, T& value) {
    dom::element found;
    return content(node, found) && found.get(value) == simdjson::SUCCESS;
  }

  template <class T>
  static T scalar(const Node& node, T absent) {
    T value;
    return read(node, value) ? value : absent;
  }
};

Node Node::operator[](std::string_view field) const {
  dom::element value;
  if (!*this || Access::element(*this)[field].get(value) != simdjson::SUCCESS) return {};
  return Access::wrap(value, false);
}

std::string_view Node::text() const { return Access::scalar<std::string_view>(*this, ""); }
std::int64_t Node::integer() const { return Access::scalar<std::int64_t>(*this, 0); }
bool Node::flag() const { return Access::scalar(*this, false); }
int Node::location() const { return static_cast<int>(Access::scalar<std::int64_t>((*this)["location"], -1)); }

Node::Iterator Node::begin() const {
  Iterator iterator;
  if (dom::array array; Access::read(*this, array)) iterator.position_ = std::bit_cast<Position>(array.begin());
  return iterator;
}

Node::Iterator Node::end() const {
  Iterator iterator;
  if (dom::array array; Access::read(*this, array)) iterator.position_ = std::bit_cast<Position>(array.end());
  return iterator;
}

std::size_t Node::size() const {
  constexpr std::size_t highest_own_count = 0xFFFFFF;
  dom::array array;
  if (!Access::read(*this, array)) return 0;
  return array.size() < highest_own_count ? array.size() : std::distance(array.begin(), array.end());
}

Node Node::at(std::size_t index) const {
  for (const Node element : *this) {
    if (index-- == 0) return element;
  }
  return {};
}

Node Node::Iterator::operator*() const { return Access::wrap(*std::bit_cast<dom::array::iterator>(position_), true); }

Node::Iterator& Node::Iterator::operator++() {
  position_ = std::bit_cast<Position>(++std::bit_cast<dom::array::iterator>(position_));
  return *this;
}

struct NodeTree::Document : dom::document {
  explicit Document(std::size_t json_size)
      : untouched(-untouched_tape_per_byte * static_cast<std::int64_t>(json_size)) {}
  memory::Correction untouched;
};

NodeTree::NodeTree(std::string_view json) : document_(std::make_unique<Document>(json.size())) {
  if (json.size() > max_shared_parser_bytes) {
    memory::require_room((bytes_per_byte - untouched_index_per_byte) * json.size());
    const memory::Correction untouched(-untouched_index_per_byte * std::ssize(json));
    dom::parser parser;
    parse_json(parser, *document_, json, json.size());
    return;
  }
  thread_local dom::parser parser;
  parse_json(parser, *document_, json, max_shared_parser_bytes);
}

NodeTree::~NodeTree() = default;

Node NodeTree::root() const { return Node::Access::wrap(document_->root(), false); }

}  // namespace pgwisp::syntax
