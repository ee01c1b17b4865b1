#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

namespace pgwisp::syntax {

/// A value in libpg_query's JSON: an object, a list, a scalar, or nothing. It borrows from its `NodeTree`.
///
/// The JSON leaves out fields that are zero, false or empty, so an absent node reads as just that, and so
/// do its fields. A wrapper such as `{"ColumnDef": {...}}` is seen through, and gives the node its kind.
class Node {
 public:
  class Iterator;

  Node() = default;

  /// False for an absent field, and for the `{}` that stands for a null element of a list.
  explicit operator bool() const { return position_.document != nullptr; }
  /// Such as "ColumnDef"; empty for a field that can hold only one kind, which the JSON does not wrap.
  std::string_view kind() const { return kind_; }
  bool is(std::string_view kind) const { return kind_ == kind; }

  Node operator[](std::string_view field) const;

  /// A string or an enumerator's name, or the text in a String, Float or BitString node.
  std::string_view text() const;
  /// A number, or the value of an Integer node. That reads as 0 if it is negative: see `Reader::integer`.
  std::int64_t integer() const;
  /// A boolean, or the value of a Boolean node.
  bool flag() const;
  /// The "location" field, a byte offset into the text; -1 if it is unknown.
  int location() const;

  /// The elements of a list or of a List node.
  Iterator begin() const;
  Iterator end() const;
  std::size_t size() const;
  /// Absent past the end. It takes time in proportion to the index.
  Node at(std::size_t index) const;

 private:
  friend class NodeTree;
  struct Access;
  struct Position {
    const void* document = nullptr;
    std::size_t index = 0;
    bool operator==(const Position&) const = default;
  };

  Position position_;
  std::string_view kind_;
};

class Node::Iterator {
 public:
  Node operator*() const;
  Iterator& operator++();
  bool operator==(const Iterator&) const = default;

 private:
  friend class Node;
  Position position_;
};

/// Parsed JSON. Text nested more deeply than any statement that could be run raises 54001.
class NodeTree {
 public:
  explicit NodeTree(std::string_view json);
  ~NodeTree();

  Node root() const;

 private:
  struct Document;
  std::unique_ptr<Document> document_;
};

}  // namespace pgwisp::syntax
