#include "base/sql_error.h"
#include "extensions/tablefunc/changes.h"
#include "extensions/tablefunc/declared_rows.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "types/text/quoting.h"

// `connectby`: a walk down a tree that a table holds, depth first.
namespace pgwisp::tablefunc {
namespace {

/// The first four are pieces of SQL, which the caller is documented to quote.
struct Tree {
  std::string_view table;
  std::string_view key;
  std::string_view parent;
  std::optional<std::string_view> order;
  /// None unless a column shows the branch.
  std::optional<std::string_view> delimiter;
  /// 0 for no limit.
  int max_depth = 0;
};

SqlError bad_columns(std::string_view why) {
  return SqlError(SqlState::datatype_mismatch, "invalid {}return type",
                  changes::classed_tablefunc_errors.apply() ? "connectby " : "")
      .detail("{}", why);
}

class Walk {
 public:
  Walk(CallFrame& frame, const Tree& tree)
      : frame_(frame), tree_(tree), delimiter_(tree.delimiter.value_or("~")), result_(frame) {
    std::vector<Oid> wanted{result_.column(0).type, result_.column(0).type, oid::int4};
    if (tree.delimiter) wanted.push_back(oid::text);
    if (tree.order) wanted.push_back(oid::int4);
    if (result_.width() != wanted.size()) throw bad_columns(fmt::format("There must be {} columns.", wanted.size()));
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      if (result_.column(index).type == wanted[index]) continue;
      throw bad_columns(
          fmt::format("Column {} must be of type {}.", index + 1, frame.context().type_name(wanted[index], -1)));
    }
  }

  DeclaredRows from(std::string_view root) && {
    add(root, std::nullopt, 0, root);
    descend(root, 1, std::string(root));
    return std::move(result_);
  }

 private:
  void add(Cell key, Cell parent, int level, std::string_view branch) {
    const std::span<Cell> row = result_.add();
    row[0] = key;
    row[1] = parent;
    row[2] = frame_.arena().copy(std::to_string(level));
    if (tree_.delimiter) row[3] = frame_.arena().copy(branch);
    if (tree_.order) row.back() = frame_.arena().copy(std::to_string(++serial_));
  }

  TextQuery children_of(std::string_view key) const {
    std::string sql = fmt::format("SELECT {0}, {1} FROM {2} WHERE {1} = {3} AND {0} IS NOT NULL AND {0} <> {1}",
                                  tree_.key, tree_.parent, tree_.table, quote_literal(key));
    if (tree_.order) sql.append(" ORDER BY ").append(*tree_.order);
    TextQuery children(sql, statement_context(frame_), frame_.arena());
    if (children.rows.empty()) return children;
    if (children.types.size() < 2 && changes::classed_tablefunc_errors.apply())
      throw SqlError(SqlState::invalid_parameter_value, "invalid connectby source data query");
    if (children.types.size() < 2) throw bad_columns("The query must return at least two columns.");
    for (const std::size_t index : {0, 1}) {
      const Field& declared = result_.column(index);
      const bound::ValueType& found = children.types[index];
      if (declared.type != found.oid || (declared.typmod >= 0 && declared.typmod != found.typmod))
        throw bad_columns(fmt::format("Column {} must be of type {}.", index + 1,
                                      frame_.context().type_name(found.oid, found.typmod)));
    }
    return children;
  }

  void descend(std::string_view parent, int level, const std::string& branch) {
    check_stack_depth();
    if (tree_.max_depth > 0 && level > tree_.max_depth) return;
    const auto enclosed = [&](std::string_view text) { return fmt::format("{0}{1}{0}", delimiter_, text); };
    for (const std::span<const Cell> child : children_of(parent).rows) {
      const Cell& key = child[0];
      if (key && enclosed(branch).find(enclosed(*key)) != std::string::npos)
        throw SqlError(SqlState::invalid_recursion, "infinite recursion detected");
      const std::string longer = key ? fmt::format("{}{}{}", branch, delimiter_, *key) : branch;
      add(key, child[1], level, longer);
      if (key) descend(*key, level + 1, longer);
    }
  }

  CallFrame& frame_;
  const Tree tree_;
  const std::string_view delimiter_;
  DeclaredRows result_;
  std::int64_t serial_ = 0;
};

template <class... Delimiter>
DeclaredRows unordered(CallFrame& frame, Text table, Text key, Text parent, Text root, std::int32_t depth,
                       Delimiter... delimiter) {
  return Walk(frame, {table.view(), key.view(), parent.view(), std::nullopt, Cell(delimiter.view()...), depth})
      .from(root);
}

template <class... Delimiter>
DeclaredRows ordered(CallFrame& frame, Text table, Text key, Text parent, Text order, Text root, std::int32_t depth,
                     Delimiter... delimiter) {
  return Walk(frame, {table.view(), key.view(), parent.view(), order.view(), Cell(delimiter.view()...), depth})
      .from(root);
}

constexpr auto functions =
    builtins(set_function<unordered<>>("connectby").stable(), set_function<unordered<Text>>("connectby").stable(),
             set_function<ordered<>>("connectby").stable(), set_function<ordered<Text>>("connectby").stable());

}  // namespace

extern constinit const Module connectby_module{.functions = functions};

}  // namespace pgwisp::tablefunc
