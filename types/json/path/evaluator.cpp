#include "types/json/path/evaluator.h"

#include <array>

#include "runtime/interrupts.h"
#include "types/json/path/conversions.h"

namespace pgwisp::json_path {
namespace {

/// True, false, or nothing for unknown.
using Truth = std::optional<bool>;
/// Takes an item, and returns false to stop the evaluation.
using Sink = std::function<bool(Jsonb)>;

bool holds(std::string_view symbol, int order) {
  if (symbol == "!=") return order != 0;
  return order == 0 ? symbol.ends_with('=') : symbol.starts_with(order < 0 ? '<' : '>');
}

Truth compare_items(std::string_view symbol, Jsonb left, Jsonb right) {
  if (left.kind() != right.kind())
    return left.kind() == JsonKind::null || right.kind() == JsonKind::null ? Truth(symbol == "!=") : Truth();
  return left.is_scalar() ? Truth(holds(symbol, compare_jsonb(left, right))) : Truth();
}

class Evaluator {
 public:
  Evaluator(const Path& path, const Environment& environment, Found& found)
      : environment_(environment),
        found_(found),
        arena_(environment.arena),
        is_lax_(!path.is_strict),
        forgives_(is_lax_),
        current_(environment.document) {}

  bool each(const Node& node, const Sink& sink) {
    check_stack_depth();
    check_interrupts();
    if (node.is_predicate()) {
      const Truth truth = test(node);
      return sink(truth ? Jsonb::of_bool(*truth) : Jsonb());
    }
    switch (node.kind) {
      case Kind::literal: return sink(node.value);
      case Kind::root: return sink(environment_.document);
      case Kind::current: return sink(current_);
      case Kind::last: return sink(number(Numeric::small(last_index_)));
      case Kind::variable: return sink(variable(node.name));
      case Kind::arithmetic: return sink(calculate(node));
      case Kind::sign:
        return each_unwrapped(*node.operands[0], [&](Jsonb item) { return sink(with_sign(node, item)); });
      default: return each(*node.operands[0], [&](Jsonb item) { return access(node, item, is_lax_, sink); });
    }
  }

  /// The first item, for a lax test of whether there is any. A sign then passes over what is no number.
  std::optional<Jsonb> any_item(const Node& node) {
    std::optional<Jsonb> found;
    if (node.kind != Kind::sign) {
      each(node, [&](Jsonb item) { return found = item, false; });
      return found;
    }
    for (const Jsonb item : gather(*node.operands[0])) {
      if (item.kind() == JsonKind::number) return with_sign(node, item);
    }
    return found;
  }

 private:
  /// Gives a member another value while it exists.
  template <class T>
  struct Override {
    Override(T& member, T value) : member(member), saved(std::exchange(member, value)) {}
    ~Override() { member = saved; }
    T& member;
    T saved;
  };

  Jsonb number(Numeric value) const { return Jsonb::of_number(arena_, value); }

  const Datetime* datetime_of(Jsonb item) const { return found_.datetime_of(item); }

  Jsonb remember(const Item& item) {
    if (item.datetime) found_.datetimes.emplace(item.value.bytes().data(), *item.datetime);
    return item.value;
  }

  bool is_string(Jsonb item) const { return item.kind() == JsonKind::string && datetime_of(item) == nullptr; }

  Jsonb variable(const std::string& name) {
    if (const std::optional<Item> item = environment_.variables(name)) return remember(*item);
    throw SqlError(SqlState::undefined_object, "could not find jsonpath variable \"{}\"", name);
  }

  static bool each_child(Jsonb container, const Sink& sink) {
    for (std::size_t index = 0; index < container.size(); ++index) {
      check_interrupts();
      if (!sink(container[index])) return false;
    }
    return true;
  }

  bool each_unwrapped(const Node& node, const Sink& sink) {
    return each(node, [&](Jsonb item) {
      return is_lax_ && item.kind() == JsonKind::array ? each_child(item, sink) : sink(item);
    });
  }

  std::vector<Jsonb> gather(const Node& node, bool unwraps = true) {
    std::vector<Jsonb> items;
    const Sink keep = [&](Jsonb item) { return items.push_back(item), true; };
    unwraps ? each_unwrapped(node, keep) : each(node, keep);
    return items;
  }

  /// An accessor has met an item of the wrong shape.
  bool mismatch(SqlState state, std::string_view message) const {
    if (!forgives_) throw SqlError(state, "{}", message);
    return true;
  }

  bool access(const Node& node, Jsonb item, bool unwraps, const Sink& sink) {
    const bool takes_arrays = node.kind == Kind::any_element || node.kind == Kind::elements ||
                              node.kind == Kind::descendants ||
                              (node.kind == Kind::method && (node.name == "type" || node.name == "size"));
    if (unwraps && !takes_arrays && item.kind() == JsonKind::array)
      return each_child(item, [&](Jsonb element) { return access(node, element, false, sink); });
    switch (node.kind) {
      case Kind::member:
        if (const std::optional<Jsonb> member = item.field(node.name)) return sink(*member);
        return mismatch(SqlState::sql_json_member_not_found,
                        item.kind() == JsonKind::object ? "JSON object does not contain key \"" + node.name + '"'
                                                        : "jsonpath member accessor can only be applied to an object");
      case Kind::any_member:
        if (item.kind() == JsonKind::object) return each_child(item, sink);
        return mismatch(SqlState::sql_json_object_not_found,
                        "jsonpath wildcard member accessor can only be applied to an object");
      case Kind::descendants: {
        const Override forgiving(forgives_, true);
        return descend(node, item, 0, sink);
      }
      case Kind::filter: return !passes(*node.operands[1], item) || sink(item);
      case Kind::method: return call(node, item, sink);
      default:
        if (item.kind() != JsonKind::array && !is_lax_)
          return mismatch(SqlState::sql_json_array_not_found,
                          node.kind == Kind::elements
                              ? "jsonpath array accessor can only be applied to an array"
                              : "jsonpath wildcard array accessor can only be applied to an array");
        if (node.kind == Kind::elements) return each_subscripted(node, item, sink);
        return item.kind() == JsonKind::array ? each_child(item, sink) : sink(item);
    }
  }

  bool passes(const Node& predicate, Jsonb item) {
    const Override subject(current_, item);
    return test(predicate).value_or(false);
  }

  bool descend(const Node& node, Jsonb item, std::uint32_t level, const Sink& sink) {
    check_stack_depth();
    const bool wants_leaves = node.first_level == Node::deepest && node.last_level == Node::deepest;
    if ((wants_leaves ? item.is_scalar() && level > 0 : level >= node.first_level && level <= node.last_level) &&
        !sink(item))
      return false;
    return item.is_scalar() || level >= node.last_level ||
           each_child(item, [&](Jsonb child) { return descend(node, child, level + 1, sink); });
  }

  std::int64_t subscript(const Node& node, std::int64_t size) {
    const Override last(last_index_, size - 1);
    const std::vector<Jsonb> items = gather(node, false);
    if (items.size() != 1 || items[0].kind() != JsonKind::number) {
      throw SqlError(SqlState::invalid_sql_json_subscript, "jsonpath array subscript is not a single numeric value");
    }
    const std::optional<std::int64_t> index = numeric::to_int64(numeric::truncate(arena_, items[0].number(), 0));
    if (!index || !std::in_range<std::int32_t>(*index))
      throw SqlError(SqlState::invalid_sql_json_subscript, "jsonpath array subscript is out of integer range");
    return *index;
  }

  bool each_subscripted(const Node& node, Jsonb item, const Sink& sink) {
    const bool is_array = item.kind() == JsonKind::array;
    const std::int64_t size = is_array ? static_cast<std::int64_t>(item.size()) : 1;
    for (const Node* range : std::span(node.operands).subspan(1)) {
      const std::int64_t from = subscript(*range->operands[0], size);
      const std::int64_t to = range->operands.size() > 1 ? subscript(*range->operands[1], size) : from;
      if (from < 0 || from > to || to >= size)
        mismatch(SqlState::invalid_sql_json_subscript, "jsonpath array subscript is out of bounds");
      for (std::int64_t index = std::max<std::int64_t>(from, 0); index <= std::min(to, size - 1); ++index) {
        if (!sink(is_array ? item[index] : item)) return false;
      }
    }
    return true;
  }

  bool call(const Node& node, Jsonb item, const Sink& sink) {
    const std::string& method = node.name;
    if (method == "type") {
      const Datetime* datetime = datetime_of(item);
      return sink(Jsonb::of_string(arena_, datetime != nullptr ? datetime->type_name() : json_kind_name(item.kind())));
    }
    if (method == "keyvalue") return each_pair(item, sink);
    if (const std::optional<Item> converted = apply_conversion(node, found_.item_of(item), environment_))
      return sink(remember(*converted));
    if (method == "size") {
      if (item.kind() == JsonKind::array || is_lax_)
        return sink(
            number(Numeric::small(item.kind() == JsonKind::array ? static_cast<std::int64_t>(item.size()) : 1)));
      return mismatch(SqlState::sql_json_array_not_found,
                      "jsonpath item method .size() can only be applied to an array");
    }
    if (item.kind() != JsonKind::number)
      throw SqlError(SqlState::non_numeric_sql_json_item,
                     "jsonpath item method .{}() can only be applied to a numeric value", method);
    if (method == "abs") return sink(number(numeric::absolute(item.number())));
    return sink(
        number(method == "floor" ? numeric::floor(arena_, item.number()) : numeric::ceiling(arena_, item.number())));
  }

  bool each_pair(Jsonb object, const Sink& sink) {
    if (object.kind() != JsonKind::object)
      throw SqlError(SqlState::sql_json_object_not_found,
                     "jsonpath item method .keyvalue() can only be applied to an object");
    // An object's id is its place in the document; one from elsewhere gets a new number.
    const std::string_view document = environment_.document.bytes();
    const auto offset =
        reinterpret_cast<std::uintptr_t>(object.bytes().data()) - reinterpret_cast<std::uintptr_t>(document.data());
    const std::int64_t id =
        offset < document.size() ? static_cast<std::int64_t>(offset) : 10'000'000'000 * ++other_objects_;
    for (std::size_t index = 0; index < object.size(); ++index) {
      JsonbBuilder pair;
      pair.open(JsonKind::object);
      pair.add_key("key");
      pair.add_string(object.key(index));
      pair.add_key("value");
      pair.add(object[index]);
      pair.add_key("id");
      pair.add_number(Numeric::small(id));
      pair.close();
      if (!sink(pair.finish(arena_))) return false;
    }
    return true;
  }

  Jsonb with_sign(const Node& node, Jsonb item) const {
    if (item.kind() != JsonKind::number)
      throw SqlError(SqlState::sql_json_number_not_found,
                     "operand of unary jsonpath operator {} is not a numeric value", node.name);
    return node.name == "-" ? number(numeric::negate(item.number())) : item;
  }

  Jsonb calculate(const Node& node) {
    const auto operand = [&](std::size_t index) {
      const std::vector<Jsonb> items = gather(*node.operands[index]);
      if (items.size() == 1 && items[0].kind() == JsonKind::number) return items[0].number();
      throw SqlError(SqlState::singleton_sql_json_item_required,
                     "{} operand of jsonpath operator {} is not a single numeric value", index == 0 ? "left" : "right",
                     node.name);
    };
    static constexpr std::array operations{numeric::add, numeric::subtract, numeric::multiply, numeric::divide,
                                           numeric::modulo};
    const Numeric left = operand(0);
    return number(operations[std::string_view("+-*/%").find(node.name)](arena_, left, operand(1)));
  }

  Truth test(const Node& node) {
    check_stack_depth();
    if (node.kind == Kind::is_unknown) return !test(*node.operands[0]).has_value();
    if (node.kind == Kind::negation) {
      const Truth inner = test(*node.operands[0]);
      return inner ? Truth(!*inner) : inner;
    }
    if (node.kind == Kind::conjunction || node.kind == Kind::disjunction) {
      const bool deciding = node.kind == Kind::disjunction;
      const Truth left = test(*node.operands[0]);
      if (left == deciding) return left;
      const Truth right = test(*node.operands[1]);
      return right == !deciding ? left : right;
    }
    try {
      if (node.kind != Kind::exists) return test_items(node);
      return is_lax_ ? any_item(*node.operands[0]).has_value() : !gather(*node.operands[0], false).empty();
    } catch (const SqlError& error) {
      if (!is_suppressible(error)) throw;
      return std::nullopt;
    }
  }

  /// True if some pair of items is; an unknown pair makes a strict test unknown, and a lax one if none is true.
  Truth test_items(const Node& node) {
    const std::vector<Jsonb> lefts = gather(*node.operands[0]);
    const std::vector<Jsonb> rights = node.kind == Kind::like_regex
                                          ? std::vector<Jsonb>(1)
                                          : gather(*node.operands[1], node.kind == Kind::comparison);
    Truth result = false;
    for (const Jsonb left : lefts) {
      for (const Jsonb right : rights) {
        check_interrupts();
        const Truth pair = test_pair(node, left, right);
        if (is_lax_ ? pair == true : !pair) return pair;
        if (pair != false) result = pair;
      }
    }
    return result;
  }

  Truth test_pair(const Node& node, Jsonb left, Jsonb right) const {
    if (node.kind == Kind::comparison) return compare_pair(node.name, left, right);
    if (!is_string(left)) return std::nullopt;
    if (node.kind == Kind::like_regex) return environment_.matches(node, left.string());
    return is_string(right) ? Truth(left.string().starts_with(right.string())) : Truth();
  }

  Truth compare_pair(std::string_view symbol, Jsonb left, Jsonb right) const {
    const Datetime* first = datetime_of(left);
    const Datetime* second = datetime_of(right);
    if (first == nullptr && second == nullptr) return compare_items(symbol, left, right);
    if (first == nullptr || second == nullptr)
      return is_string(left) || is_string(right) ? Truth() : compare_items(symbol, left, right);
    const std::optional<int> order = compare(*first, *second, environment_.uses_zone ? &environment_.session : nullptr);
    return order ? Truth(holds(symbol, *order)) : Truth();
  }

  const Environment& environment_;
  Found& found_;
  Arena& arena_;
  bool is_lax_;
  /// Items of the wrong shape are skipped: in lax mode, and after `.**`.
  bool forgives_;
  Jsonb current_;
  std::int64_t last_index_ = 0;
  std::int64_t other_objects_ = 0;
};

}  // namespace

void evaluate(const Path& path, const Environment& environment, Found& found, bool wants_one) {
  Evaluator evaluator(path, environment, found);
  if (!wants_one || path.is_strict) {
    evaluator.each(*path.root, [&](Jsonb item) { return found.values.push_back(item), true; });
  } else if (const std::optional<Jsonb> item = evaluator.any_item(*path.root)) {
    found.values.push_back(*item);
  }
}

bool is_suppressible(const SqlError& error) {
  if (dynamic_cast<const PathFault*>(&error) != nullptr) return false;
  return error.state() != SqlState::invalid_regular_expression && sql_state_code(error.state()).starts_with("22");
}

}  // namespace pgwisp::json_path
